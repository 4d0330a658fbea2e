import { randomUUID } from "node:crypto";
import {
  type Current,
  type Entity,
  findKeyModeProblem,
  HIGHEST_MAX_BODY_BYTES,
  modeOf,
  type Payload,
  PermanentError,
  type Provider,
  parseJson,
  REFRESHED_TYPE,
  type RunContext,
  readApiVersion,
  readMode,
  type Source,
  scalarText,
  vendorTenantOf,
  type WebhookEvent,
} from "@hookwell/core";
import { type ApiAccess, ApiKeyError, findApiAccess } from "./api-access.ts";
import { readUpTo, refusalError, sendToApi } from "./outside-call.ts";

export type CurrentRequest = NonNullable<ReturnType<NonNullable<Provider["fetchCurrent"]>["request"]>>;

interface Asked {
  /** The entity's last webhook. Its payload is undefined if there is none. */
  event: WebhookEvent | undefined;
  entity: Entity | undefined;
  tenant: string | undefined;
  access: ApiAccess;
  version: string | undefined;
}

/**
 * The provider's request for an entity. Where no webhook names it, its id may have come from a visitor's URL, and the
 * provider may not escape it. So the provider gets a harmless marker in place of each other character, and the markers
 * are then replaced by escapes.
 */
export function buildRequest(
  source: Source,
  { event, entity, tenant, access, version }: Asked,
): CurrentRequest | undefined {
  const { key, baseUrl } = access;
  const given = { key, baseUrl, version, tenant: vendorTenantOf(source, tenant) };
  const request = source.provider.fetchCurrent?.request.bind(source.provider.fetchCurrent);
  if (event?.payload !== undefined) return request?.({ ...given, event, entity });
  // A URL parser removes these from a path, escaped or not.
  if (!entity || /^\.{1,2}$/.test(entity.id)) return undefined;

  const marker = randomUUID().replaceAll("-", "");
  const id = entity.id.replace(/[^\w-]+/g, (text) => `${marker}${Buffer.from(text).toString("hex")}_`);
  const labels = { id: "", source: source.name, key: "", type: REFRESHED_TYPE, tenant: tenant || undefined };
  const standIn = {
    ...labels,
    payload: {},
    body: Buffer.alloc(0),
    headers: {},
    receivedAt: new Date(),
    ordering: null,
  };
  const built = request?.({ ...given, event: standIn, entity: { ...entity, id } });
  if (!built?.url.includes(id)) return undefined;
  const toEscape = (_: string, hex: string) => encodeURIComponent(Buffer.from(hex, "hex").toString());
  return { ...built, url: built.url.replace(new RegExp(`${marker}([\\da-f]+)_`, "g"), toEscape) };
}

/** Sends the request that the provider described, and returns the answer both parsed and as it came, with its date. */
export async function requestCurrent(
  { provider }: Source,
  request: CurrentRequest,
  signal: AbortSignal,
): Promise<{ raw: Payload; body: Buffer; date: string | null }> {
  const response = await sendToApi(request.url, { headers: request.headers, signal });
  if (!response.ok) throw refusalError(`The ${provider.name} API`, response);
  const body = await readUpTo(response, HIGHEST_MAX_BODY_BYTES);
  const raw = parseJson(body);
  if (typeof raw !== "object" || raw === null)
    throw new Error(`The ${provider.name} API answered with no JSON object.`);
  return { raw, body, date: response.headers.get("date") };
}

export async function fetchCurrent(
  source: Source,
  directory: string,
  { event, entity, signal }: Pick<RunContext, "event" | "entity" | "signal">,
): Promise<Current> {
  const { provider } = source;
  if (!provider.fetchCurrent)
    throw new PermanentError(`fetchCurrent: the ${provider.name} provider has no API to read.`);
  const access = await findApiAccess(source, event.tenant, directory).catch((error) => {
    if (!(error instanceof ApiKeyError)) throw error;
    const message = `fetchCurrent: ${error.message}`;
    throw error.temporary
      ? new Error(message)
      : new PermanentError(`${message} Replay the run once that is corrected.`);
  });
  // A live event shows that its source is live, so Postgres need not be asked.
  const wrongMode = findKeyModeProblem(source, access.key, modeOf(source, readMode(source, event) === "live"));
  if (wrongMode) throw new Error(`fetchCurrent: ${wrongMode}`);
  const hasOwnVersion = event.payload !== undefined && readApiVersion(source, event) !== undefined;
  const version = hasOwnVersion ? undefined : source.options.api?.version;
  const request = buildRequest(source, { event, entity, tenant: event.tenant, access, version });
  if (!request) throw new PermanentError(`fetchCurrent: a ${event.type} event names no object that the API returns.`);
  const { raw } = await requestCurrent(source, request, signal);
  return { status: scalarText(provider.fetchCurrent.status(raw)) ?? null, raw };
}

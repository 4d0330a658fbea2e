import {
  type Current,
  type Payload,
  PermanentError,
  parseJson,
  type RunContext,
  type Source,
  scalarText,
} from "@hookwell/core";
import { ApiKeyError, findApiAccess } from "./api-access.ts";
import { refusalError, sendToApi } from "./outside-call.ts";

/** Sends the request that the provider described, and returns the answer both parsed and as it came. */
export async function requestCurrent(
  { provider }: Source,
  request: { url: string; headers: Record<string, string> },
  signal: AbortSignal,
): Promise<{ raw: Payload; body: Buffer }> {
  const response = await sendToApi(request.url, { headers: request.headers, signal });
  if (!response.ok) throw refusalError(`The ${provider.name} API`, response);
  const body = Buffer.from(await response.arrayBuffer());
  const raw = parseJson(body);
  if (typeof raw !== "object" || raw === null)
    throw new Error(`The ${provider.name} API answered with no JSON object.`);
  return { raw, body };
}

export async function fetchCurrent(
  source: Source,
  directory: string,
  { event, entity, signal }: Pick<RunContext, "event" | "entity" | "signal">,
): Promise<Current> {
  const { provider } = source;
  if (!provider.fetchCurrent)
    throw new PermanentError(`fetchCurrent: the ${provider.name} provider has no API to read.`);
  const { key, baseUrl } = await findApiAccess(source, event.tenant, directory).catch((error) => {
    if (!(error instanceof ApiKeyError)) throw error;
    const message = `fetchCurrent: ${error.message}`;
    throw error.temporary
      ? new Error(message)
      : new PermanentError(`${message} Replay the run once that is corrected.`);
  });
  const request = provider.fetchCurrent.request({ event, entity, key, baseUrl });
  if (!request) throw new PermanentError(`fetchCurrent: a ${event.type} event names no object that the API returns.`);
  const { raw } = await requestCurrent(source, request, signal);
  return { status: scalarText(provider.fetchCurrent.status(raw)) ?? null, raw };
}

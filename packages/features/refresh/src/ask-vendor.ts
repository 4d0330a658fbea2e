// One call to the vendor's API about one entity. A failure becomes one of our own sentences, because it is shown and
// logged, and an error from `tenants.api` or from the network may quote a secret.
import {
  type EntityName,
  type EntityState,
  type EventId,
  findKeyModeProblem,
  formatChangedAt,
  hasTenantSecrets,
  isSetupError,
  readAnswer,
  readApiVersion,
  readContent,
  requestedDelayMs,
  type Source,
  timeOfRead,
  tryRead,
} from "@hookwell/core";
import {
  type Database,
  fields,
  type Keyring,
  LOWEST_NEW_VERSION,
  onlyRow,
  readBasis,
  readLatestDeliveries,
  readSourceMode,
} from "@hookwell/db";
import {
  type ApiAccess,
  buildRequest,
  type CurrentRequest,
  errorCode,
  findApiAccess,
  requestCurrent,
  traceError,
  withDeadline,
} from "@hookwell/service";
import type { FetchedAnswer } from "./store-answers.ts";

export const CALL_TIMEOUT_MS = 10_000;

export interface AskParts {
  sql: Database;
  keyring: Keyring;
  /** Where relative secret files are. */
  directory: string;
}

/** A request that is ready to send. */
export interface Question {
  name: EntityName;
  /** Whether a stored event has given the entity that name. A notice that holds only an id may lack the tenant. */
  isKnown: boolean;
  request: CurrentRequest;
  /** The payload of the entity's last webhook. */
  basis: unknown;
  key: string;
}

/** A call that gave no usable answer. */
export interface CallFailure {
  problem: string;
  /** Which other calls would fail too: all with the key, as in an outage, those for one account, or none. */
  affects: "key" | "account" | "entity";
  status?: number;
  retryAfterMs?: number;
  /** Whether the API does not have the entity. */
  isGone?: boolean;
  /** It may quote a secret, so it is never stored or logged. */
  cause?: unknown;
}

export const isFailure = (result: object): result is CallFailure => "problem" in result;

function describeFailure(api: string, error: unknown, { account }: CurrentRequest): CallFailure {
  const { status } = Object(error);
  if (typeof status !== "number") {
    const cause = errorCode(error) ?? traceError(error).class;
    return { problem: `${api} gave no usable answer (${cause}).`, affects: "key", cause: error };
  }
  const retryAfterMs = requestedDelayMs(error);
  const answered = `${api} answered ${status}.`;
  if (status === 403 && account && retryAfterMs === undefined) {
    return { problem: `${answered} The account may have been disconnected.`, affects: "account", status };
  }
  const isKeyRefused = status === 401 || status === 403;
  const isAboutEntity = status >= 400 && status < 500 && !isKeyRefused && status !== 408 && status !== 429;
  return {
    problem: isKeyRefused ? `${answered} Check the API key.` : answered,
    affects: isAboutEntity && retryAfterMs === undefined ? "entity" : "key",
    status,
    retryAfterMs,
    isGone: status === 404 || status === 410,
  };
}

/** The API version of the source's webhooks, so that an answer has the shape that handlers expect. */
export async function findApiVersion({ sql, keyring }: AskParts, source: Source, tenant: string | undefined) {
  if (source.options.api?.version || !source.provider.apiVersion) return source.options.api?.version;
  const own = hasTenantSecrets(source) ? tenant : undefined;
  // The latest usually has one, but a notice may not.
  for (const limit of [1, 20]) {
    const latest = await readLatestDeliveries(sql, keyring, source.name, own, limit);
    const version = latest.map((one) => readApiVersion(source, readContent(source, one))).find(Boolean);
    if (version || latest.length < limit) return version;
  }
  return undefined;
}

/** Postgres's time in microseconds, and a function that returns it again in milliseconds without another query. */
export async function startClock(sql: Database) {
  const { askedAtUs } = onlyRow(await sql`select ${fields({ askedAtUs: LOWEST_NEW_VERSION })}`);
  const startedAt = performance.now();
  return { askedAtUs, nowMs: () => askedAtUs / 1000 + performance.now() - startedAt };
}

async function findAccess(source: Source, tenant: string, directory: string, stopping: AbortSignal) {
  // The user's lookup cannot be cancelled, and must not hold the caller for ever.
  const lookUp = (signal: AbortSignal) =>
    new Promise<ApiAccess>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      findApiAccess(source, tenant || undefined, directory).then(resolve, reject);
    });
  return withDeadline(CALL_TIMEOUT_MS, stopping, lookUp).catch((cause): CallFailure => {
    const ownProblem = isSetupError(cause) ? cause.message : "The source has no usable api.key.";
    const hasOwnKey = tenant && source.options.tenants?.api;
    return {
      problem: hasOwnKey ? "tenants.api failed, or returned no key for the tenant." : ownProblem,
      affects: "key",
      cause,
    };
  });
}

/**
 * `state` is undefined for an entity that has none yet. `noticeId` is the notice that causes the call. It throws only if
 * Postgres cannot be read.
 */
export async function prepareQuestion(
  parts: AskParts,
  source: Source,
  { state, noticeId, ...name }: EntityName & { state: EntityState | undefined; noticeId?: EventId },
  signal: AbortSignal,
): Promise<Question | CallFailure> {
  const { tenant, kind, id, scope } = name;
  const access = await findAccess(source, tenant, parts.directory, signal);
  if (isFailure(access)) return access;
  const wrongMode = findKeyModeProblem(source, access.key, await readSourceMode(parts.sql, source));
  if (wrongMode) return { problem: wrongMode, affects: "key" };
  const basisId = noticeId ?? state?.eventId;
  const stored = basisId && (await readBasis(parts.sql, parts.keyring, basisId));
  const event = !stored ? undefined : { ...stored, payload: readContent(source, stored).payload };
  const { status = null, conflict = false, changedAtNs = 0n } = state ?? {};
  const entity = {
    kind,
    id,
    scope: scope || undefined,
    status,
    conflict,
    changedAt: formatChangedAt(changedAtNs, stored ? stored.receivedAt : new Date()),
  };
  const version = await findApiVersion(parts, source, tenant);
  const request = tryRead(() => buildRequest(source, { event, entity, tenant, access, version }));
  if (!request) {
    const problem = `The ${source.provider.name} API does not serve this entity, or the provider needs one of its webhooks to ask.`;
    return { problem, affects: "entity", isGone: true };
  }
  const isKnown = state !== undefined || (noticeId !== undefined && !(source.options.tenants?.from && !tenant));
  return { name: { tenant, kind, id, scope }, isKnown, request, basis: event?.payload, key: access.key };
}

/** Takes `CALL_TIMEOUT_MS` at most. It throws only if Postgres cannot be read. */
export async function askVendor(
  { sql }: AskParts,
  source: Source,
  { name, isKnown, request, basis, key }: Question,
  stopping: AbortSignal,
): Promise<FetchedAnswer | CallFailure> {
  const api = `The ${source.provider.name} API`;
  const { askedAtUs, nowMs } = await startClock(sql);
  const reply = await withDeadline(CALL_TIMEOUT_MS, stopping, (signal) =>
    requestCurrent(source, request, signal),
  ).catch((error) => describeFailure(api, error, request));
  if (isFailure(reply)) return reply;
  const readAtNs = timeOfRead(reply.date, nowMs());
  const facts = readAnswer(source, reply.raw, reply.body, { ...name, changedAtNs: readAtNs, basis, key });
  const refuse = (what: string): CallFailure => ({ problem: `${api} answered ${what}.`, affects: "entity" });
  // Storing it would replace a known status with none. An object that names its entity need not have one.
  if (facts.status === null && !(facts.name && source.provider.object)) return refuse("with no status");
  const { entity, tenants } = source.options;
  const isNameRead = source.provider.fetchCurrent?.asWebhook && source.provider.object && !entity && !tenants?.from;
  if (isNameRead && !facts.name) return refuse("with no object");
  // A source's own `entity` function may need a field that only webhooks have.
  const named = (!(isKnown && entity) && facts.name) || name;
  if (named.kind !== name.kind || named.id !== name.id) return refuse("about another entity");
  const found = isKnown ? name : named;
  if (name.tenant && found.tenant !== name.tenant) return refuse("about another tenant's entity");
  return { ...facts, name: found, body: reply.body, readAtNs, askedAtUs };
}

// Takes one request from its first byte to its outcome: read, find the keys, verify, store. The body holds its share of
// the memory budget until all of that has ended, even if the sender has already had a 503.
import { checkCredentials, type HeaderMap, isRefusal, isTenantId, type Refusal, refuse } from "@hookwell/core";
import { type Arrival, acceptDelivery, answerGetHandshake, answerProbe, NOT_STORED, type Outcome } from "./accept.ts";
import type { BodyBudget } from "./body-budget.ts";
import { BodyCollector, type BodyProblem } from "./body-collector.ts";
import { COMMIT_DEADLINE_MS, type Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";
import { findKeys, verifySignature } from "./find-keys.ts";
import type { RejectionKeeper } from "./rejection-keeper.ts";
import type { Tally } from "./tally.ts";
import type { LastDeliveries } from "./tenants/last-deliveries.ts";
import { MISSING_TENANT, UNKNOWN_TENANT, verifyForTenant } from "./tenants/verify-for-tenant.ts";

/** A request whose headers have arrived, from any kind of server. */
export interface IncomingRequest {
  /** The part of the path that names the source. */
  source: string;
  /** The part of the path after the source's name, if there is one. */
  tenant: string | undefined;
  method: string;
  /** The query with its `?`, or an empty string. */
  query: string;
  headers: HeaderMap;
  /**
   * Passes each chunk to the collector. Resolves with the whole body, or at the first problem. The result is "consumed"
   * if the app around Hookwell has read the body already.
   */
  readBody(collector: BodyCollector): Promise<Buffer | BodyProblem | "consumed">;
}

export interface ReceiveParts {
  budget: BodyBudget;
  commits: Commits;
  rejections: RejectionKeeper;
  tally: Tally;
  lastDeliveries: LastDeliveries;
  onLookupError(source: string, error: unknown): void;
  onProviderError(source: string, error: unknown): void;
}

const KEYS_UNAVAILABLE: Outcome = { kind: "unavailable", cause: "keys" };

async function verifyAndStore(parts: ReceiveParts, endpoint: Endpoint, arrival: Arrival): Promise<Outcome> {
  const { source, tenants } = endpoint;
  const { delivery, tenant, receivedAtMs } = arrival;
  let verdict: ReturnType<typeof verifySignature>;
  let storedId: string | undefined = tenant;
  try {
    let keys = findKeys(endpoint, tenant);
    if (keys instanceof Promise) keys = await keys;
    if (tenants && keys.secrets.length === 0)
      return { kind: "rejected", refusal: tenant ? UNKNOWN_TENANT : MISSING_TENANT };
    if (delivery.method === "GET") return answerGetHandshake(source, keys, delivery.query);
    verdict =
      checkCredentials(source, keys, delivery.headers) ??
      (tenants
        ? verifyForTenant(endpoint, tenants, keys, arrival)
        : verifySignature(endpoint, keys, delivery, receivedAtMs));
    if (verdict instanceof Promise) verdict = await verdict;
    if (tenants && !isRefusal(verdict)) storedId = await tenants.storedId(tenant, verdict);
  } catch (error) {
    parts.onLookupError(source.name, error);
    return KEYS_UNAVAILABLE;
  }
  if (isRefusal(verdict)) return { kind: "rejected", refusal: verdict };
  parts.tally.matched(source.name, verdict.matched, receivedAtMs);
  if (storedId === undefined) return NOT_STORED;
  if (!tenants) return await acceptDelivery(parts.commits, source, arrival, verdict);
  const outcome = await acceptDelivery(parts.commits, source, { ...arrival, tenant: storedId }, verdict);
  const leftNoEvent = outcome.kind === "duplicate" || outcome.kind === "skipped";
  if (leftNoEvent) parts.lastDeliveries.note(source.name, storedId, receivedAtMs);
  return outcome;
}

/** A made-up id must not get a tenant's share of the kept rejections, so the tenant is looked up first. */
async function refuseLargeBody(parts: ReceiveParts, endpoint: Endpoint, tenant: string): Promise<Refusal | undefined> {
  try {
    if (endpoint.tenants && (await findKeys(endpoint, tenant)).secrets.length === 0)
      return tenant ? UNKNOWN_TENANT : MISSING_TENANT;
  } catch (error) {
    parts.onLookupError(endpoint.source.name, error);
    return undefined;
  }
  return refuse("body_too_large", `The body is over ${endpoint.source.options.maxBodyBytes} bytes (maxBodyBytes).`);
}

const NO_BODY = Buffer.alloc(0);

/** Resolves with undefined if the sender hung up, and with "unavailable" if there is no outcome by the deadline. */
export function receive(
  parts: ReceiveParts,
  endpoint: Endpoint,
  request: IncomingRequest,
  trace: string | null,
): Promise<Outcome | undefined> {
  const { source } = endpoint;
  const { method, query, headers } = request;
  const tenant = request.tenant !== undefined && isTenantId(request.tenant) ? request.tenant : "";
  const receivedAtMs = Date.now();

  function reject(refusal: Refusal, body: Buffer | null): Outcome {
    // A GET has no event that a retry could recover, and its query holds a token.
    if (method !== "GET")
      parts.rejections.keep(source, refusal, { tenant, method, query, headers, body }, receivedAtMs);
    return { kind: "rejected", refusal };
  }

  async function findOutcome(answerEarly: (outcome: Outcome) => void): Promise<Outcome | undefined> {
    const share = parts.budget.share();
    let deadline: NodeJS.Timeout | undefined;
    try {
      const { maxBodyBytes } = source.options;
      const collector = new BodyCollector(Number(headers["content-length"] ?? 0), maxBodyBytes, share);
      const body = method === "GET" ? NO_BODY : (collector.reserve() ?? (await request.readBody(collector)));
      if (body === "aborted") return undefined;
      if (body === "full") return { kind: "unavailable", cause: "full" };
      if (body === "consumed") return { kind: "unavailable", cause: "body_consumed" };
      if (body === "too_large") {
        const refusal = await refuseLargeBody(parts, endpoint, tenant);
        return refusal ? reject(refusal, null) : KEYS_UNAVAILABLE;
      }

      deadline = setTimeout(answerEarly, COMMIT_DEADLINE_MS, NOT_STORED);
      const delivery = { method, query, headers, body };
      const outcome = await verifyAndStore(parts, endpoint, { delivery, tenant, receivedAtMs, trace, share });
      if (outcome.kind !== "rejected") return outcome;
      const reply = outcome.refusal.code === "body_too_large" ? undefined : answerProbe(source, delivery);
      return reply ? { kind: "handshake", reply } : reject(outcome.refusal, body);
    } catch (error) {
      parts.onProviderError(source.name, error);
      return { kind: "unavailable", cause: "provider" };
    } finally {
      clearTimeout(deadline);
      share.release();
    }
  }

  return new Promise((resolve) => void findOutcome(resolve).then(resolve));
}

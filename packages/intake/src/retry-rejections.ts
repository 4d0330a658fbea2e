import { isRefusal, type Refusal, readOffered, refuse, type Verified } from "@hookwell/core";
import {
  type Database,
  type Keyring,
  leaveOutErased,
  type RequestedRetry,
  type RetryOutcome,
  settleRetry,
  takeRequestedRetries,
} from "@hookwell/db";
import { acceptDelivery } from "./accept.ts";
import type { Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";
import { verifySignature } from "./find-keys.ts";
import { verifyWithSecrets } from "./tenants/verify-for-tenant.ts";

// With bodies of up to 1 MiB each, this bounds the memory that a retry takes.
const BATCH = 25;

interface Parts {
  sql: Database;
  keyring: Keyring;
  commits: Commits;
  endpoints: ReadonlyMap<string, Endpoint>;
  refreshSecrets(): void;
  onLookupError(source: string, error: unknown): void;
}

const CHANGED_SOURCE = refuse("unknown_tenant", "The source has gained or lost tenants.secrets since.");

/** Verifies as of the time of arrival. Basic credentials were checked then and not stored, so they are skipped. */
async function verifyAgain(endpoint: Endpoint, retry: RequestedRetry): Promise<Verified | Refusal> {
  const { keys, tenants } = endpoint;
  if (tenants && retry.tenant) return verifyWithSecrets(endpoint, await tenants.refresh(retry.tenant), retry);
  return tenants || retry.tenant ? CHANGED_SOURCE : verifySignature(endpoint, keys, retry.delivery, retry.receivedAtMs);
}

/** Removes the sender's requested time window, which would refuse the delivery again whatever the source allows. */
function withoutSendersWindow({ source: { scheme } }: Endpoint, retry: RequestedRetry): RequestedRetry {
  if (!scheme.windowHeader) return retry;
  const headers = { ...retry.delivery.headers, [scheme.windowHeader]: undefined };
  return { ...retry, delivery: { ...retry.delivery, headers } };
}

/** A batch that was kept for other people's events may also have some of a person who has been erased since. */
function withoutErased(sql: Database, commits: Commits): Pick<Commits, "commit"> {
  return {
    async commit(source, delivery) {
      const headers = JSON.parse(delivery.headers);
      const events = await leaveOutErased(sql, source.name, delivery.events, (event) => ({
        event: readOffered(source, { ...event, headers, tenant: event.tenant ?? delivery.keyTenant }),
        atMs: delivery.receivedAtMs,
      }));
      return events.length > 0 ? commits.commit(source, { ...delivery, events }) : [];
    },
  };
}

/** Returns undefined if the delivery could not be stored. The retry is then attempted again later. */
async function retryOne({ sql, commits, endpoints }: Parts, retry: RequestedRetry): Promise<RetryOutcome | undefined> {
  const endpoint = endpoints.get(retry.source) as Endpoint;
  const verdict = await verifyAgain(endpoint, withoutSendersWindow(endpoint, retry));
  if (isRefusal(verdict)) return "refused";
  const tenant = endpoint.tenants ? await endpoint.tenants.storedId(retry.tenant, verdict) : retry.tenant;
  if (tenant === undefined) return undefined;
  const outcome = await acceptDelivery(
    withoutErased(sql, commits),
    endpoint.source,
    { ...retry, tenant, trace: null },
    verdict,
  );
  if (outcome.kind === "unavailable") return undefined;
  if (verdict.confirmed) return "accepted";
  if (outcome.kind === "rejected" || outcome.kind === "handshake") return "refused";
  const isErased = outcome.events.length > 0 && outcome.ids.length === 0;
  return isErased ? "skipped" : outcome.kind;
}

/** Verifies the rejections that an operator marked for retry. Returns whether there may be more. */
export async function retryRejections(parts: Parts): Promise<boolean> {
  const retries = await takeRequestedRetries(parts.sql, parts.keyring, [...parts.endpoints.keys()], BATCH);
  if (retries.length === 0) return false;
  // The operator may have saved the new secret a moment ago.
  parts.refreshSecrets();
  const outcomes = await Promise.all(
    retries.map((retry) => retryOne(parts, retry).catch((error) => parts.onLookupError(retry.source, error))),
  );
  for (const [index, { id }] of retries.entries()) {
    const outcome = outcomes[index];
    if (outcome) await settleRetry(parts.sql, parts.keyring, id, outcome);
  }
  return true;
}

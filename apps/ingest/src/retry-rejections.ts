import { checkSignature, isRefusal } from "@hookwell/core";
import { type Database, type RequestedRetry, type RetryOutcome, settleRetry, takeRequestedRetries } from "@hookwell/db";
import { acceptDelivery } from "./accept.ts";
import type { Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";

// With bodies of up to 1 MiB each, this bounds the memory that a retry takes.
const BATCH = 25;

interface Parts {
  sql: Database;
  commits: Commits;
  endpoints: ReadonlyMap<string, Endpoint>;
  refreshSecrets(): void;
}

/** Undefined where it could not be stored, which leaves it to be taken again. */
async function retryOne({ commits, endpoints }: Parts, retry: RequestedRetry): Promise<RetryOutcome | undefined> {
  const { source, keys } = endpoints.get(retry.source) as Endpoint;
  // Its credentials passed on arrival and were not kept. The window is that of its arrival.
  const verdict = checkSignature(source, keys, retry.delivery, retry.receivedAtMs);
  if (isRefusal(verdict)) return "refused";
  const { kind } = await acceptDelivery(commits, source, { ...retry, trace: null }, verdict);
  if (kind === "unavailable") return undefined;
  return kind === "accepted" || kind === "duplicate" ? kind : "refused";
}

/** Verifies again the rejections that an operator marked. Gives whether there may be more. */
export async function retryRejections(parts: Parts): Promise<boolean> {
  const retries = await takeRequestedRetries(parts.sql, [...parts.endpoints.keys()], BATCH);
  if (retries.length === 0) return false;
  // The operator may have saved the new secret a moment ago.
  parts.refreshSecrets();
  const outcomes = await Promise.all(retries.map((retry) => retryOne(parts, retry)));
  for (const [index, { id }] of retries.entries()) {
    const outcome = outcomes[index];
    if (outcome) await settleRetry(parts.sql, id, outcome);
  }
  return true;
}

// The messages that one destination has not accepted yet. They go in order, so that an end never overtakes its start,
// and each destination has its own outbox, so that one that is down does not hold back the others.
import type { Alert } from "./alert.ts";
import type { Failure } from "./send.ts";

const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 300_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
const KEEP_MS = 86_400_000;
const MAX_WAITING = 200;

export interface Outbox {
  waiting: Alert[];
  /** Set from a failed request until the next one that succeeds. */
  failure?: { reason: string; count: number; atMs: number; retryAtMs: number };
}

/** Adds the alerts, and leaves out the oldest ones where a destination has been failing for too long. */
export function fillOutbox(outbox: Outbox | undefined, alerts: readonly Alert[], nowMs: number): Outbox {
  const all = [...(outbox?.waiting ?? []), ...alerts];
  const waiting = all.filter(({ atMs }) => nowMs - atMs < KEEP_MS).slice(-MAX_WAITING);
  const failure = outbox?.failure && nowMs - outbox.failure.atMs < KEEP_MS ? outbox.failure : undefined;
  return { waiting, failure };
}

export function nextDue(outbox: Outbox | undefined, nowMs: number): Alert | undefined {
  return nowMs >= (outbox?.failure?.retryAtMs ?? 0) ? outbox?.waiting[0] : undefined;
}

/** Returns the outbox after a request with its first message. */
export function afterSending(
  { waiting, failure: earlier }: Outbox,
  failure: Failure | undefined,
  nowMs: number,
): Outbox {
  if (!failure) return { waiting: waiting.slice(1) };
  const count = (earlier?.count ?? 0) + 1;
  const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** (count - 1), LONGEST_RETRY_MS);
  const askedMs = Math.min(failure.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
  return {
    waiting: failure.isFinal ? waiting.slice(1) : waiting,
    failure: { reason: failure.reason, count, atMs: nowMs, retryAtMs: nowMs + Math.max(backoffMs, askedMs) },
  };
}

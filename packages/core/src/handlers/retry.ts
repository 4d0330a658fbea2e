export interface RetryPolicy {
  attempts: number;
  delayMs: number;
  maxDelayMs: number;
}

/** Limits an extreme `Retry-After` to a delay that timers and Postgres can represent. */
const MAX_REQUESTED_DELAY_MS = 30 * 24 * 60 * 60 * 1000;

export interface FailedAttempt {
  attempt: number;
  permanent: boolean;
  requestedDelayMs: number | undefined;
  /** Whether the backoff still applies where it is longer than the requested delay. */
  delayIsMinimum?: boolean;
}

/** Returns the delay before the next attempt, or undefined if the run is dead. `random` is in [0, 1). */
export function retryDelayMs(policy: RetryPolicy, failed: FailedAttempt, random: number): number | undefined {
  if (failed.permanent || failed.attempt >= policy.attempts) return undefined;
  const requested = Math.ceil(Math.min(Math.max(failed.requestedDelayMs ?? 0, 0), MAX_REQUESTED_DELAY_MS));
  if (failed.requestedDelayMs !== undefined && !failed.delayIsMinimum) return requested;
  // Jitter lengthens the delay, so `delayMs` is a minimum. Near `maxDelayMs`, it shortens the delay instead.
  const doubled = policy.delayMs * 2 ** Math.min(failed.attempt - 1, 64);
  const shortest = Math.min(doubled, Math.max(policy.maxDelayMs * 0.8, policy.delayMs));
  return Math.max(requested, Math.ceil(Math.min(shortest * (1 + random / 4), policy.maxDelayMs)));
}

/** A `Retry-After` header holds seconds or an HTTP date. */
export function parseRetryAfterMs(header: string | null, nowMs: number): number | undefined {
  const text = header?.trim() ?? "";
  if (/^\d+$/.test(text)) return Number(text) * 1000;
  const at = text.endsWith("GMT") ? Date.parse(text) : Number.NaN;
  return Number.isNaN(at) ? undefined : Math.max(at - nowMs, 0);
}

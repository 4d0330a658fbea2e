// How far back a stored key can be relied on. An older event that is not stored may still have been handled.

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

export interface KeyReach {
  keyDays: number;
  /** The time up to which keys have been pruned, if any have. */
  keysPrunedUntilMs?: number;
}

/** Allows for a vendor's clock that runs fast. */
export const clockMarginMs = (keyDays: number) => Math.min((keyDays * DAY_MS) / 100, 10 * MINUTE_MS);

/** The earliest time whose events still have their keys. */
export function earliestSafeMs({ keyDays, keysPrunedUntilMs }: KeyReach, nowMs: number): number {
  const byRetention = nowMs - keyDays * DAY_MS + clockMarginMs(keyDays);
  return Math.ceil(Math.max(byRetention, keysPrunedUntilMs ?? byRetention));
}

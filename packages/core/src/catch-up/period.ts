// Which period a catch-up may list. An event whose key has been pruned looks missing, and would be handled again. So no
// period reaches past `keyDays`, whatever was asked for.

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** Each pass lists this much of the one before again, because a vendor may add an event to its list late. */
export const OVERLAP_MS = 15 * MINUTE_MS;

/** Both ends are included, in Unix milliseconds. */
export interface CatchUpPeriod {
  sinceMs: number;
  untilMs: number;
}

export interface Reach {
  keyDays: number;
  /** How far back the vendor keeps its list. */
  historyDays: number | undefined;
}

/** The earliest time whose events still have their keys. The margin allows for a vendor's clock that runs fast. */
export function earliestSafeMs(keyDays: number, nowMs: number): number {
  const keptMs = keyDays * DAY_MS;
  return Math.ceil(nowMs - keptMs + Math.min(keptMs / 100, 10 * MINUTE_MS));
}

/** Moves a start forward to what can be listed, and names the limit if one applied. */
export function limitStart(sinceMs: number, { keyDays, historyDays }: Reach, nowMs: number) {
  const byKeys = earliestSafeMs(keyDays, nowMs);
  const byHistory = Math.ceil(nowMs - (historyDays ?? Number.POSITIVE_INFINITY) * DAY_MS);
  if (sinceMs >= Math.max(byKeys, byHistory)) return { sinceMs, limit: undefined };
  return byKeys > byHistory
    ? { sinceMs: byKeys, limit: "keyDays" as const }
    : { sinceMs: byHistory, limit: "history" as const };
}

export interface Coverage {
  switchedOnMs: number;
  /** The end of the last complete pass. */
  coveredUntilMs: number;
  everyMs: number;
}

/** The period of the next scheduled pass. Its `gap` is what no pass has listed and none now can. */
export function nextPeriod({ switchedOnMs, coveredUntilMs, everyMs }: Coverage, reach: Reach, nowMs: number) {
  const { sinceMs } = limitStart(Math.max(switchedOnMs, coveredUntilMs - OVERLAP_MS), reach, nowMs);
  // The newest events are left to their deliveries. Fetching one that is on its way would count it as missed.
  const untilMs = Math.max(nowMs - Math.min(everyMs, MINUTE_MS), sinceMs);
  const gap: CatchUpPeriod | undefined =
    sinceMs > coveredUntilMs ? { sinceMs: coveredUntilMs, untilMs: sinceMs } : undefined;
  return { sinceMs, untilMs, gap };
}

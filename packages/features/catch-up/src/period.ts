// Which period a catch-up may list. An event whose key has been pruned looks missing, and would be handled again. So no
// period reaches past `keyDays`, or into a time whose keys a shorter retention has pruned, whatever was asked for.
import { clockMarginMs, DAY_MS, MINUTE_MS, type Source } from "@hookwell/core";
import { type Queryable, readKeysPrunedUntilMs } from "@hookwell/db";

/** Each pass lists this much of the one before again, because a vendor may add an event to its list late. */
const OVERLAP_MS = 15 * MINUTE_MS;

/** Both ends are included, in Unix milliseconds. */
export interface CatchUpPeriod {
  sinceMs: number;
  untilMs: number;
}

export interface Reach {
  keyDays: number;
  /** The time up to which keys have been pruned, if any have. */
  keysPrunedUntilMs?: number;
  /** How far back the vendor keeps its list. */
  historyDays?: number;
}

export async function readReach(sql: Queryable, { name, provider }: Source, keyDays: number): Promise<Reach> {
  const keysPrunedUntilMs = await readKeysPrunedUntilMs(sql, name);
  return { keyDays, keysPrunedUntilMs, historyDays: provider.listEvents?.historyDays };
}

/** The earliest time whose events still have their keys. */
export function earliestSafeMs({ keyDays, keysPrunedUntilMs }: Reach, nowMs: number): number {
  const byRetention = nowMs - keyDays * DAY_MS + clockMarginMs(keyDays);
  return Math.ceil(Math.max(byRetention, keysPrunedUntilMs ?? byRetention));
}

/** Moves a start forward to what can be listed, and names the limit if one applied. */
export function limitStart(sinceMs: number, reach: Reach, nowMs: number) {
  const { keyDays, historyDays } = reach;
  const byKeys = earliestSafeMs(reach, nowMs);
  const byHistory = Math.ceil(nowMs - (historyDays ?? Number.POSITIVE_INFINITY) * DAY_MS);
  if (sinceMs >= Math.max(byKeys, byHistory)) return { sinceMs, limit: undefined };
  if (byHistory >= byKeys) return { sinceMs: byHistory, limit: "history" as const };
  return { sinceMs: byKeys, limit: byKeys > earliestSafeMs({ keyDays }, nowMs) ? "prunedKeys" : "keyDays" } as const;
}

export interface Coverage {
  switchedOnAt: Date;
  /** The end of the last complete pass. */
  coveredUntil: Date;
  /** By Postgres's clock, like the other two. */
  now: Date;
}

/** The period of the next scheduled pass. Its `gap` is what no pass has listed and none now can. */
export function nextPeriod({ switchedOnAt, coveredUntil, now }: Coverage, everyMs: number, reach: Reach) {
  const [coveredUntilMs, nowMs] = [coveredUntil.getTime(), now.getTime()];
  const { sinceMs } = limitStart(Math.max(switchedOnAt.getTime(), coveredUntilMs - OVERLAP_MS), reach, nowMs);
  // The newest events are left to their deliveries. Fetching one that is on its way would count it as missed.
  const untilMs = Math.max(nowMs - Math.min(everyMs, MINUTE_MS), sinceMs);
  const gap: CatchUpPeriod | undefined =
    sinceMs > coveredUntilMs ? { sinceMs: coveredUntilMs, untilMs: sinceMs } : undefined;
  return { sinceMs, untilMs, gap };
}

// A rate limit is a fixed window that all workers share. It opens with its first call, and only a call that starts is
// counted. It lives in Postgres, so losing Redis neither lifts nor resets it.

import type { Database, Queryable } from "../../connect.ts";
import { rateWindows } from "../../schema/runs.ts";
import { milliseconds } from "../../sql/conditions.ts";
import { aliasOf, fragment, type Value } from "../../sql/fragment.ts";
import { fields, list, type RowOf } from "../../sql/lists.ts";

export interface RateLimit {
  max: number;
  perMs: number;
}

const w = aliasOf(rateWindows, "w");
const WINDOW = {
  calls: w.calls,
  ageMs: fragment<number>`extract(epoch from clock_timestamp() - ${w.startedAt})::float8 * 1000`,
};

export type RateWindow = RowOf<typeof WINDOW>;

/** Locks the handler's window until the transaction ends, and starts a new one if the last is over or unused. */
export function lockRateWindow(tx: Queryable, handler: string, { perMs }: RateLimit) {
  const { startedAt, calls } = rateWindows;
  return tx`
    insert into ${w} (${list(rateWindows.handler, startedAt, calls)}) values (${handler}, clock_timestamp(), 0)
    on conflict (${rateWindows.handler}) do update set (${startedAt}, ${calls}) = (
      select case when is_open then ${w.startedAt} else clock_timestamp() end, case when is_open then ${w.calls} else 0 end
      from (select ${w.calls} > 0 and ${w.startedAt} + ${milliseconds(perMs)} > clock_timestamp() as is_open offset 0) current
    )
    returning ${fields(WINDOW)}`;
}

/** How many more calls may start in the window that the transaction has locked, before it has had `max`. */
export const callsLeftOf = (handler: string, max: number) =>
  fragment`(select greatest(${max} - ${w.calls}, 0) from ${w} where ${w.handler} = ${handler})`;

export const countCalls = (handler: string, count: Value) =>
  fragment`update ${w} set ${rateWindows.calls} = ${w.calls} + ${count} where ${w.handler} = ${handler}`;

export const waitForRateMs = ({ ageMs }: RateWindow, { perMs }: RateLimit) => Math.max(Math.ceil(perMs - ageMs), 1);

/** Counts a call that no claim has counted. Returns 0 if it may start, or else the time to wait before asking again. */
export async function takeRateSlot(sql: Database, handler: string, limit: RateLimit): Promise<number> {
  const [[window], taken] = await sql.batch([
    lockRateWindow(sql, handler, limit),
    sql`${countCalls(handler, 1)} and ${w.calls} < ${limit.max} returning true`,
  ]);
  return window && taken.length === 0 ? waitForRateMs(window, limit) : 0;
}

// A rate limit is a fixed window that all workers share. It opens with its first call, and only a call that starts is
// counted. It lives in Postgres, so losing Redis neither lifts nor resets it.
import type { Database, Queryable } from "../../connect.ts";

export interface RateLimit {
  max: number;
  perMs: number;
}

export interface RateWindow {
  calls: number;
  ageMs: number;
}

/** Locks the handler's window until the transaction ends, and starts a new one if the last is over or unused. */
export function lockRateWindow(tx: Queryable, handler: string, { perMs }: RateLimit) {
  const isOpen = () =>
    tx`w.calls > 0 and w.started_at + ${perMs}::float8 * interval '1 millisecond' > clock_timestamp()`;
  return tx<RateWindow[]>`
    insert into hookwell_private.rate_windows as w values (${handler}, clock_timestamp(), 0)
    on conflict (handler) do update set (started_at, calls) = (
      select case when is_open then w.started_at else clock_timestamp() end, case when is_open then w.calls else 0 end
      from (select ${isOpen()} as is_open offset 0) current
    )
    returning calls, extract(epoch from clock_timestamp() - started_at)::float8 * 1000 as "ageMs"`;
}

export const waitForRateMs = ({ ageMs }: RateWindow, { perMs }: RateLimit) => Math.max(Math.ceil(perMs - ageMs), 1);

/** Counts a call that no claim has counted. Returns 0 if it may start, or else the time to wait before asking again. */
export async function takeRateSlot(sql: Database, handler: string, limit: RateLimit): Promise<number> {
  const [[window], taken] = await sql.batch([
    lockRateWindow(sql, handler, limit),
    sql`
      update hookwell_private.rate_windows set calls = calls + 1
      where handler = ${handler} and calls < ${limit.max} returning calls`,
  ]);
  return window && taken.length === 0 ? waitForRateMs(window, limit) : 0;
}

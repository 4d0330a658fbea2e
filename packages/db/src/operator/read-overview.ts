import type { Queryable } from "../connect.ts";
import { planned } from "./planned.ts";

export interface CountBucket {
  source: string;
  /** Whole buckets since `from`. */
  bucket: number;
  accepted: number;
  duplicate: number;
  rejected: number;
}

export async function readDeliveryCounts(sql: Queryable, from: Date, bucketSeconds: number): Promise<CountBucket[]> {
  return planned(
    sql,
    sql<CountBucket[]>`
      select source, floor(date_part('epoch', minute - ${from}::timestamptz) / ${bucketSeconds}::float8)::int as bucket,
        sum(accepted)::float8 as accepted, sum(duplicate)::float8 as duplicate, sum(rejected)::float8 as rejected
      from hookwell_private.delivery_counts where minute >= ${from}::timestamptz group by 1, 2`,
  );
}

export interface DeadError {
  handler: string;
  /** The message's first line, and that of its cause. */
  error: string | null;
  count: number;
  lastAt: Date;
  eventId: string;
}

/** The errors of each handler's latest dead runs, latest first. */
export async function readDeadErrors(sql: Queryable, perHandler: number): Promise<DeadError[]> {
  return planned(
    sql,
    sql<DeadError[]>`
      select h.name as handler,
        left(split_part(r.error, e'\\n', 1), 200) || coalesce(
          ': ' || nullif(left(split_part(split_part(r.error, e'\\nCaused by: ', 2), e'\\n', 1), 200), ''), ''
        ) as error,
        count(*)::int, max(r.ended_at) as "lastAt", max(r.event_id) as "eventId"
      from hookwell_private.handlers h
      cross join lateral (
        select error, ended_at, event_id from hookwell_private.runs
        where state = 'dead' and handler = h.name order by event_id desc limit ${perHandler}
      ) r
      group by 1, 2 order by "lastAt" desc`,
  );
}

export async function readTotals(sql: Queryable): Promise<{ empty: boolean; conflicts: number }> {
  const [row] = await sql`
    select not exists (select from hookwell_private.events) as empty,
      (select count(*)::int from hookwell_private.entities where conflict) as conflicts`;
  return { empty: row?.empty, conflicts: row?.conflicts };
}

export interface ServerFacts {
  version: string;
  now: Date;
  /** Those of the settings that a commit's safety rests on which are off. */
  unsafeSettings: string[];
}

/** Needs none of our tables. */
export async function readServerFacts(sql: Queryable): Promise<ServerFacts> {
  const [row] = await sql<[ServerFacts]>`
    select split_part(current_setting('server_version'), ' ', 1) as version, clock_timestamp() as now,
      array(
        select name from unnest(array['fsync', 'synchronous_commit', 'full_page_writes']) as name
        where current_setting(name) = 'off'
      ) as "unsafeSettings"`;
  return row;
}

export async function countLiveWorkers(sql: Queryable): Promise<number> {
  const [row] = await sql`select count(*)::int from hookwell_private.workers where expires_at > now()`;
  return row?.count;
}

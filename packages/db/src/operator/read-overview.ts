import type { Queryable } from "../connect.ts";
import { withCustomPlan } from "../planner.ts";

export interface CountBucket {
  source: string;
  /** Whole buckets since `from`. */
  bucket: number;
  accepted: number;
  duplicate: number;
  rejected: number;
}

export async function readDeliveryCounts(sql: Queryable, from: Date, bucketSeconds: number): Promise<CountBucket[]> {
  return withCustomPlan(
    sql,
    sql<CountBucket[]>`
      select source, floor(date_part('epoch', minute - ${from}::timestamptz) / ${bucketSeconds}::float8)::int as bucket,
        sum(accepted)::float8 as accepted, sum(duplicate)::float8 as duplicate, sum(rejected)::float8 as rejected
      from hookwell_private.delivery_counts where minute >= ${from}::timestamptz group by 1, 2`,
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
  /** The durability settings that are turned off. */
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

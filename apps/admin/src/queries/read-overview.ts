import type { Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";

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

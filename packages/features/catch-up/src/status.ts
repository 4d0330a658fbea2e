import type { Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";

export interface CatchUpStatus {
  source: string;
  everyMs: number;
  switchedOnAt: Date;
  coveredUntil: Date;
  lastPassAt: Date | null;
  /** Since the last complete pass, or since the schedule was switched on. */
  secondsSincePass: number;
  lastListed: number;
  lastRecovered: number;
  failures: number;
  problem: string | null;
  /** This and the rest fall back to nothing a day after the last pass that added to them. */
  recovered: number;
  unrecoverable: number;
  gapSince: Date | null;
  gapUntil: Date | null;
}

/** The schedules of these sources that are switched on. */
export function readCatchUps(sql: Queryable, sources: readonly string[]): Promise<CatchUpStatus[]> {
  return sql<CatchUpStatus[]>`
    select source, every_ms as "everyMs", switched_on_at as "switchedOnAt", covered_until as "coveredUntil",
      last_pass_at as "lastPassAt", last_listed as "lastListed", last_recovered as "lastRecovered", failures, problem,
      extract(epoch from now() - coalesce(last_pass_at, switched_on_at))::float8 as "secondsSincePass",
      case when recovered_at > yesterday then recovered else 0 end as recovered,
      case when unrecoverable_at > yesterday then unrecoverable else 0 end as unrecoverable,
      case when gap_found_at > yesterday then gap_since end as "gapSince",
      case when gap_found_at > yesterday then gap_until end as "gapUntil"
    from hookwell_private.catch_ups, (select now() - interval '1 day' as yesterday) given
    where source = any (${sources}::text[]) and switched_off_at is null order by source`;
}

/** Those of the keys that are stored, with or without their bodies. */
export async function findStoredKeys(
  sql: Queryable,
  { source, keyTenant }: { source: string; keyTenant: string },
  keys: readonly string[],
): Promise<Set<string>> {
  if (keys.length === 0) return new Set();
  const rows = await withCustomPlan(
    sql,
    sql`
      select key from hookwell_private.events
      where key = any (${keys}::text[]) and source = ${source} and key_tenant = ${keyTenant}`,
  );
  return new Set(rows.map((row) => row.key));
}

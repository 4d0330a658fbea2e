import type { Queryable } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";

export interface SeedPlace {
  source: string;
  tenant: string;
  /** The tenant that the keys are unique within, which is empty if they are unique in the whole source. */
  keyTenant: string;
}

export async function countStoredKeys(sql: Queryable, place: SeedPlace, keys: readonly string[]): Promise<number> {
  const [row] = await withCustomPlan(
    sql,
    sql`
      select count(*)::int from hookwell_private.events
      where key = any (${keys}::text[]) and source = ${place.source} and key_tenant = ${place.keyTenant}`,
  );
  return row?.count;
}

/** Stores keys as events that have no body and await no dispatch. They go in by key, as ingest's do. */
export async function seedKeys(tx: Queryable, place: SeedPlace, keys: readonly string[]): Promise<number> {
  const seeded = await tx`
    insert into hookwell_private.events (source, tenant, key_tenant, key, type, received_at)
    select ${place.source}, ${place.tenant}, ${place.keyTenant}, key, 'seeded', now()
    from unnest(${keys}::text[]) as key order by key collate "C"
    on conflict do nothing`;
  return seeded.count;
}

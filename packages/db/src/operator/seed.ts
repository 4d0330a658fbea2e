import type { Queryable } from "../connect.ts";
import { planned } from "./planned.ts";

export async function countStoredKeys(sql: Queryable, source: string, keys: readonly string[]): Promise<number> {
  const [row] = await planned(
    sql,
    sql`select count(*)::int from hookwell_private.events where key = any (${keys}::text[]) and source = ${source}`,
  );
  return row?.count;
}

/** Stores keys as events that have no body and await no dispatch. They go in by key, as ingest's do. */
export async function seedKeys(tx: Queryable, source: string, keys: readonly string[]): Promise<number> {
  const seeded = await tx`
    insert into hookwell_private.events (source, key, type, received_at)
    select ${source}, key, 'seeded', now() from unnest(${keys}::text[]) as key order by key collate "C"
    on conflict do nothing`;
  return seeded.count;
}

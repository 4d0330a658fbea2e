// Deletes everything that is stored under a source's name. Its record goes last, so an interrupted retirement can be
// seen and finished.
import type { Queryable } from "@hookwell/db";
import { deleteUnusedHeaders, withCustomPlan } from "@hookwell/db";

const BATCH = 2000;

export async function countSourceData(sql: Queryable, source: string) {
  const [counts] = await withCustomPlan(
    sql,
    sql<[{ events: number; entities: number; undispatched: number }]>`
      select (select count(*)::int from hookwell_private.events where source = ${source}) as events,
        (select count(*)::int from hookwell_private.entities where source = ${source}) as entities,
        (select count(*)::int from hookwell_private.inbox where source = ${source}) as undispatched`,
  );
  return counts;
}

/** Deletes the next events with their runs, and returns their ids. */
export async function deleteSourceEvents(tx: Queryable, source: string, afterId: string): Promise<string[]> {
  const rows = await withCustomPlan(
    tx,
    tx<{ id: string }[]>`
      select id from hookwell_private.events where source = ${source} and id > ${afterId}
      order by id limit ${BATCH} for update`,
  );
  const ids = rows.map(({ id }) => id);
  await tx.batch([
    tx`delete from hookwell_private.inbox where source = ${source} and event_id = any (${ids}::bigint[])`,
    tx`delete from hookwell_private.reindex_queue where event_id = any (${ids}::bigint[])`,
    tx`delete from hookwell_private.runs where event_id = any (${ids}::bigint[])`,
    tx`delete from hookwell_private.dispatches where event_id = any (${ids}::bigint[])`,
    tx`delete from hookwell_private.events where id = any (${ids}::bigint[])`,
  ]);
  return ids;
}

/** Deletes the next entities, and returns their refs. */
export async function deleteSourceEntities(tx: Queryable, source: string, afterRef: string): Promise<string[]> {
  const rows = await withCustomPlan(
    tx,
    tx<{ ref: string }[]>`
      select ref from hookwell_private.entities where source = ${source} and ref > ${afterRef} order by ref limit ${BATCH}`,
  );
  const refs = rows.map(({ ref }) => ref);
  await tx.batch([
    tx`delete from hookwell_private.committed_statuses where entity_ref = any (${refs}::bigint[])`,
    tx`delete from hookwell_private.refresh_checks where entity_ref = any (${refs}::bigint[])`,
    tx`delete from hookwell_private.entities where ref = any (${refs}::bigint[])`,
  ]);
  return refs;
}

const SMALL_TABLES = [
  "rejections",
  "delivery_counts",
  "secret_matches",
  "catch_ups",
  "refresh_checks",
  "refresh_pauses",
  "refresh_turns",
  "retentions",
];

export async function forgetSource(tx: Queryable, source: string): Promise<void> {
  await tx.batch([
    ...SMALL_TABLES.map((table) => tx`delete from hookwell_private.${tx.unsafe(table)} where source = ${source}`),
    deleteUnusedHeaders(tx),
    tx`delete from hookwell_private.sources where name = ${source}`,
  ]);
}

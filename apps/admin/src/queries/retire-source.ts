// Deletes everything that is stored under a source's name. Its record goes last, so an interrupted retirement can be
// seen and finished.
import { type EntityRef, type EventId, NO_EVENT } from "@hookwell/core";
import {
  COUNT,
  catchUps,
  deleteEntities,
  deleteEvents,
  deleteUnusedHeaders,
  deliveryCounts,
  e,
  fields,
  fragment,
  i,
  isAnyOf,
  n,
  notices,
  onlyRow,
  type Queryable,
  refreshChecks,
  refreshPauses,
  refreshSearches,
  rejectionLosses,
  rejections,
  removeFromInbox,
  renamings,
  retentions,
  secretMatches,
  sources,
  taskKeys,
  tenantDeliveries,
  tenantSpellings,
  turns,
  withCustomPlan,
} from "@hookwell/db";

import { removeFromQueue } from "@hookwell/reindex";

const BATCH = 2000;

export async function countSourceData(sql: Queryable, source: string) {
  const count = (table: typeof e | typeof n | typeof i) =>
    fragment<number>`(select ${COUNT} from ${table} where ${table.source} = ${source})`;
  const counts = fields({ events: count(e), entities: count(n), undispatched: count(i) });
  return onlyRow(await withCustomPlan(sql, sql`select ${counts}`));
}

export async function findLastEvent(sql: Queryable, source: string): Promise<EventId> {
  const newest = sql`select ${fields({ id: e.id })} from ${e} where ${e.source} = ${source} order by ${e.id} desc limit 1`;
  return (await withCustomPlan(sql, newest))[0]?.id ?? NO_EVENT;
}

/** Deletes the next events with their runs, and returns their ids. */
export async function deleteSourceEvents(tx: Queryable, source: string, after: EventId): Promise<EventId[]> {
  const next = tx`
    select ${fields({ id: e.id })} from ${e} where ${e.source} = ${source} and ${e.id} > ${after}
    order by ${e.id} limit ${BATCH} for update`;
  const ids = (await withCustomPlan(tx, next)).map(({ id }) => id);
  await tx.batch([removeFromInbox(tx, source, ids), removeFromQueue(tx, ids), ...deleteEvents(tx, ids)]);
  return ids;
}

/** Deletes the next entities, and returns their refs. */
export async function deleteSourceEntities(tx: Queryable, source: string, after: EntityRef): Promise<EntityRef[]> {
  const next = tx`
    select ${fields({ ref: n.ref })} from ${n} where ${n.source} = ${source} and ${n.ref} > ${after}
    order by ${n.ref} limit ${BATCH}`;
  const refs = (await withCustomPlan(tx, next)).map(({ ref }) => ref);
  await tx.batch([tx.delete(refreshChecks).where(isAnyOf(refreshChecks.entityRef, refs)), deleteEntities(tx, refs)]);
  return refs;
}

const SMALL_TABLES = [
  rejections,
  rejectionLosses,
  deliveryCounts,
  secretMatches,
  catchUps,
  notices,
  refreshChecks,
  refreshPauses,
  refreshSearches,
  turns,
  retentions,
  tenantDeliveries,
  tenantSpellings,
  renamings,
  taskKeys,
];

export async function forgetSource(tx: Queryable, source: string): Promise<void> {
  await tx.batch([
    ...SMALL_TABLES.map((table) => tx`delete from ${table} where ${table.source} = ${source}`),
    deleteUnusedHeaders(tx),
    tx`delete from ${sources} where ${sources.name} = ${source}`,
  ]);
}

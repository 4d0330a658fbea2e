import type { Retention } from "@hookwell/core";
import {
  type Database,
  deleteUnusedHeaders,
  deliveryCounts,
  expireRejections,
  fragment,
  jsonb,
  pruneProcesses,
  REJECTION_CAPS,
  rejections,
  taskKeys,
  withCustomPlan,
} from "@hookwell/db";
import { prunePreviews } from "@hookwell/operations";

type DaysBySource = Record<string, number>;

/** A rejection holds a body, so it never outlives its source's `bodyDays`. */
function pruneRejections(sql: Database, bodyDays: DaysBySource) {
  const days = fragment`least(${REJECTION_CAPS.days}::float8, (${jsonb(bodyDays)} ->> ${rejections.source})::float8)`;
  return expireRejections(sql, days);
}

const pruneDeliveryCounts = (sql: Database) =>
  sql`delete from ${deliveryCounts} where ${deliveryCounts.minute} < now() - interval '31 days'`;

const KEY_BATCH = 5000;

/** Returns whether there may be more. */
async function pruneTaskKeys(sql: Database, source: string, keyDays: number): Promise<boolean> {
  const expired = fragment`
    select ${taskKeys.hash} from ${taskKeys}
    where ${taskKeys.source} = ${source} and ${taskKeys.createdAt} < now() - ${keyDays}::float8 * interval '1 day'
    limit ${KEY_BATCH} for update skip locked`;
  const deleted = await withCustomPlan(
    sql,
    sql`delete from ${taskKeys} where ${taskKeys.hash} = any (array(${expired}))`,
  );
  return deleted.count === KEY_BATCH;
}

/** Deletes old rows from the tables that do not follow an event. */
export async function pruneRecords(sql: Database, retentions: readonly [source: string, Retention][]): Promise<void> {
  await pruneRejections(sql, Object.fromEntries(retentions.map(([source, { bodyDays }]) => [source, bodyDays])));
  for (const [source, { keyDays }] of retentions) while (await pruneTaskKeys(sql, source, keyDays));
  await pruneDeliveryCounts(sql);
  await pruneProcesses(sql);
  await prunePreviews(sql);
  await deleteUnusedHeaders(sql);
}

import type { Retention } from "@hookwell/core";
import {
  attemptCounts,
  type Database,
  deleteUnusedHeaders,
  deliveryCounts,
  expireRejections,
  failureTrends,
  fragment,
  h,
  jsonb,
  pruneProcesses,
  REJECTION_CAPS,
  rejections,
  taskKeys,
  tenantDeliveries,
  withCustomPlan,
} from "@hookwell/db";
import { prunePreviews } from "@hookwell/operations";

type DaysBySource = Record<string, number>;

/** A rejection holds a body, so it never outlives its source's `bodyDays`. */
function pruneRejections(sql: Database, bodyDays: DaysBySource) {
  const days = fragment`least(${REJECTION_CAPS.days}::float8, (${jsonb(bodyDays)} ->> ${rejections.source})::float8)`;
  return expireRejections(sql, days);
}

/** The console's longest range is 30 days. */
function pruneTallies(sql: Database) {
  const oldest = fragment`now() - interval '31 days'`;
  return sql.batch([
    sql`delete from ${deliveryCounts} where ${deliveryCounts.minute} < ${oldest}`,
    sql`delete from ${attemptCounts} where ${attemptCounts.minute} < ${oldest}`,
    sql`delete from ${tenantDeliveries} where ${tenantDeliveries.receivedAt} < ${oldest}`,
    sql`delete from ${failureTrends} where ${failureTrends.handler} not in (select ${h.name} from ${h})`,
  ]);
}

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
  await pruneTallies(sql);
  await pruneProcesses(sql);
  await prunePreviews(sql);
  await deleteUnusedHeaders(sql);
}

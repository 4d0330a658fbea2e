import {
  type Database,
  deleteUnusedHeaders,
  deliveryCounts,
  fragment,
  jsonb,
  pruneProcesses,
  REJECTION_CAPS,
  rejections,
} from "@hookwell/db";
import { prunePreviews } from "@hookwell/operations";

type DaysBySource = Record<string, number>;

/** A rejection holds a body, so it never outlives its source's `bodyDays`. */
function pruneRejections(sql: Database, bodyDays: DaysBySource) {
  const days = fragment`least(${REJECTION_CAPS.days}::float8, (${jsonb(bodyDays)} ->> ${rejections.source})::float8)`;
  return sql`delete from ${rejections} where ${rejections.receivedAt} < now() - interval '1 day' * ${days}`;
}

const pruneDeliveryCounts = (sql: Database) =>
  sql`delete from ${deliveryCounts} where ${deliveryCounts.minute} < now() - interval '31 days'`;

/** Deletes old rows from the small tables. */
export async function pruneRecords(sql: Database, bodyDays: DaysBySource): Promise<void> {
  await pruneRejections(sql, bodyDays);
  await pruneDeliveryCounts(sql);
  await pruneProcesses(sql);
  await prunePreviews(sql);
  await deleteUnusedHeaders(sql);
}

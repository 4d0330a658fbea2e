import type { KeyedSubscription } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { h, i, r } from "../../sql/aliases.ts";
import { COUNT, fromNow, secondsSince } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { arrayOf, fields, rowsAs } from "../../sql/lists.ts";
import { onlyRow } from "../../sql/queryable.ts";
import { isWaiting, type QueuePosition } from "./next-in-line.ts";

/** Which of these handlers have a due run and are not paused. It costs one index lookup for each. */
export async function findHandlersWithWork(sql: Database, subscriptions: readonly KeyedSubscription[]) {
  const given = rowsAs("given", subscriptions, { handler: runs.handler, key: runs.subscription });
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ handler: given.handler })}
      from ${given}, lateral (select from ${r} where ${isWaiting(given)} order by ${r.dueAt} limit 1) due
      except select ${h.name} from ${h} where ${h.paused}`,
  ]);
  return rows.map((row) => row.handler);
}

/** Which of these sources have an event that has waited that long for dispatch. */
export async function findSourcesWithWork(sql: Database, sources: readonly string[], olderThanMs: number) {
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ source: i.source })} from unnest(${arrayOf(i.source, sources)}) as given, lateral (
        select ${i.source} from ${i} where ${i.source} = given and ${i.storedAt} <= ${fromNow(-olderThanMs)}
        order by ${i.eventId} limit 1
      ) i`,
  ]);
  return rows.map((row) => row.source);
}

/** The time until a batch should start: 0 if it is full or its oldest run has waited enough, undefined if it is empty. */
export async function findBatchWaitMs(
  sql: Database,
  subscription: KeyedSubscription,
  { maxSize, maxWaitMs }: { maxSize: number; maxWaitMs: number },
  after: QueuePosition,
): Promise<number | undefined> {
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ count: COUNT, waitedSeconds: secondsSince(fragment`min(${r.dueAt})`) })} from (
        select ${r.dueAt} from ${r} where ${isWaiting(subscription, after)} order by ${r.dueAt}, ${r.id} limit ${maxSize}
      ) r`,
  ]);
  const { count, waitedSeconds } = onlyRow(rows);
  if (count === 0) return undefined;
  return count === maxSize ? 0 : Math.max(Math.ceil(maxWaitMs - waitedSeconds * 1000), 0);
}

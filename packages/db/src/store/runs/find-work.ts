import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { h, i, r } from "../../sql/aliases.ts";
import { COUNT, fromNow, secondsSince } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { arrayOf, fields, rowsAs } from "../../sql/lists.ts";
import { onlyRow } from "../../sql/queryable.ts";
import { isWaiting, type QueuePosition, type RunLane } from "./next-in-line.ts";

/** The lanes as a numbered table. */
export const laneRows = (lanes: readonly RunLane[]) =>
  rowsAs(
    "given",
    lanes.map(({ subscription: { handler, key }, background }) => ({ handler, key, background })),
    { handler: runs.handler, key: runs.subscription, background: runs.background },
    { numbered: true },
  );

export const PAUSED_HANDLERS = fragment<string[]>`array(select ${h.name} from ${h} where ${h.paused})`;

/** Which of these lanes have a due run and are not paused. It costs one index lookup for each. */
export async function findLanesWithWork<Lane extends RunLane>(sql: Database, lanes: readonly Lane[]): Promise<Lane[]> {
  const given = laneRows(lanes);
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ place: given.place })}
      from ${given}, lateral (select from ${r} where ${isWaiting(given, given.background)} order by ${r.dueAt} limit 1) due
      where ${given.handler} <> all (${PAUSED_HANDLERS})`,
  ]);
  return rows.map(({ place }) => lanes[Number(place) - 1] as Lane);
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
  { subscription, background }: RunLane,
  { maxSize, maxWaitMs }: { maxSize: number; maxWaitMs: number },
  after: QueuePosition,
): Promise<number | undefined> {
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ count: COUNT, waitedSeconds: secondsSince(fragment`min(${r.dueAt})`) })} from (
        select ${r.dueAt} from ${r} where ${isWaiting(subscription, background, after)} order by ${r.dueAt}, ${r.id} limit ${maxSize}
      ) r`,
  ]);
  const { count, waitedSeconds } = onlyRow(rows);
  if (count === 0) return undefined;
  return count === maxSize ? 0 : Math.max(Math.ceil(maxWaitMs - waitedSeconds * 1000), 0);
}

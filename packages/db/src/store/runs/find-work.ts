import type { KeyedSubscription } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import type { QueuePosition } from "./claim-runs.ts";

/** Which of these handlers have a due run and are not paused. It costs one index lookup for each. */
export async function findHandlersWithWork(
  sql: Database,
  subscriptions: readonly KeyedSubscription[],
): Promise<string[]> {
  const [handlers, keys] = [subscriptions.map(({ handler }) => handler), subscriptions.map(({ key }) => key)];
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql<{ name: string }[]>`
      select name from unnest(${handlers}::text[], ${keys}::text[]) as given (name, key), lateral (
        select from hookwell_private.runs
        where state = 'pending' and handler = name and subscription = key and due_at <= now() order by due_at limit 1
      ) due
      except select name from hookwell_private.handlers where paused`,
  ]);
  return rows.map((row) => row.name);
}

/** Which of these sources have an event that has waited that long for dispatch. */
export async function findSourcesWithWork(sql: Database, sources: readonly string[], olderThanMs: number) {
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql<{ name: string }[]>`
      select name from unnest(${sources}::text[]) as name, lateral (
        select from hookwell_private.inbox
        where source = name and stored_at <= now() - ${olderThanMs}::float8 * interval '1 millisecond'
        order by event_id limit 1
      ) overdue`,
  ]);
  return rows.map((row) => row.name);
}

/** The time until a batch should start: 0 if it is full or its oldest run has waited enough, undefined if it is empty. */
export async function findBatchWaitMs(
  sql: Database,
  { handler, key }: KeyedSubscription,
  { maxSize, maxWaitMs }: { maxSize: number; maxWaitMs: number },
  after: QueuePosition,
): Promise<number | undefined> {
  const [, [due]] = await sql.batch([
    keepIndexedPlan(sql),
    sql<[{ count: number; waitedMs: number }]>`
      select count(*)::int, extract(epoch from now() - min(due_at))::float8 * 1000 as "waitedMs" from (
        select due_at from hookwell_private.runs
        where state = 'pending' and handler = ${handler} and subscription = ${key} and due_at <= now()
          and (due_at, id) > (${after.dueAt}::text::timestamptz, ${after.runId}::bigint)
        order by due_at, id limit ${maxSize}
      ) due`,
  ]);
  if (due.count === 0) return undefined;
  return due.count === maxSize ? 0 : Math.max(Math.ceil(maxWaitMs - due.waitedMs), 0);
}

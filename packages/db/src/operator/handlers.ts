import type { Subscription } from "@hookwell/core";
import type { Database, Queryable } from "../connect.ts";

export interface RegisteredHandler extends Subscription {
  paused: boolean;
}

export async function listRegisteredHandlers(sql: Queryable): Promise<RegisteredHandler[]> {
  return sql<RegisteredHandler[]>`
    select name as handler, source, patterns, entity_kind as "entityKind", paused
    from hookwell_private.handlers order by name`;
}

export async function setPaused(sql: Queryable, handler: string, paused: boolean): Promise<void> {
  await sql`update hookwell_private.handlers set paused = ${paused} where name = ${handler}`;
}

/** The hosts of the live workers that have the handler in their config, and would register it again. */
export async function findWorkersNaming(sql: Queryable, handler: string): Promise<string[]> {
  const rows = await sql`
    select distinct host from hookwell_private.workers
    where expires_at > now() and subscriptions @> jsonb_build_array(jsonb_build_object('handler', ${handler}::text))
    order by host`;
  return rows.map((row) => row.host);
}

// Each state has a partial index of its own, which `state in (…)` would not use.
function unfinishedRuns(sql: Queryable, handler: string) {
  return sql`
    select id from hookwell_private.runs where handler = ${handler} and state = 'pending'
    union all select id from hookwell_private.runs where handler = ${handler} and state = 'running'
    union all select id from hookwell_private.runs where handler = ${handler} and state = 'dead'`;
}

export async function countUnfinishedRuns(sql: Queryable, handler: string): Promise<number> {
  const [row] = await sql`select count(*)::int from (${unfinishedRuns(sql, handler)}) unfinished`;
  return row?.count;
}

/** Stops dispatch from making runs for the handler, and cancels one batch of its open and dead runs. */
export async function retireBatch(sql: Queryable, handler: string): Promise<number> {
  await sql`delete from hookwell_private.handlers where name = ${handler}`;
  const cancelled = await sql`
    update hookwell_private.runs set state = 'cancelled', claim = null, ended_at = now()
    where id = any (array(${unfinishedRuns(sql, handler)} limit 1000)) and state in ('pending', 'running', 'dead')`;
  return cancelled.count;
}

/** A new handler of the same name must not inherit a `previousStatus`. */
export async function forgetCommittedStatuses(sql: Queryable, handler: string): Promise<void> {
  await sql`delete from hookwell_private.committed_statuses where handler = ${handler}`;
}

/** Retires a handler whole, and gives the number of runs cancelled. A live worker that names it registers it again. */
export async function retireHandler(sql: Database, handler: string): Promise<number> {
  let cancelled = 0;
  do cancelled += await retireBatch(sql, handler);
  while ((await countUnfinishedRuns(sql, handler)) > 0);
  await forgetCommittedStatuses(sql, handler);
  return cancelled;
}

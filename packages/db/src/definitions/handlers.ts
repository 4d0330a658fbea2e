import { setTimeout as sleep } from "node:timers/promises";
import type { KeyedSubscription } from "@hookwell/core";
import { and } from "drizzle-orm";
import type { Database, Queryable } from "../connect.ts";
import { hasHandler } from "../processes/leases.ts";
import { isLiveWorker } from "../processes/presence.ts";
import { p } from "../sql/aliases.ts";

export interface RegisteredHandler extends KeyedSubscription {
  paused: boolean;
}

export async function listRegisteredHandlers(sql: Queryable): Promise<RegisteredHandler[]> {
  return sql<RegisteredHandler[]>`
    select name as handler, source, patterns, entity_kind as "entityKind", subscription as key, paused
    from hookwell_private.handlers order by name`;
}

/** Locks the handler against other changes until `tx` ends. Returns undefined if it is not registered. */
export async function lockHandler(tx: Queryable, handler: string): Promise<RegisteredHandler | undefined> {
  await tx`select pg_advisory_xact_lock(hashtextextended('hookwell handler ' || ${handler}, 0))`;
  return (await listRegisteredHandlers(tx)).find((one) => one.handler === handler);
}

export async function setPaused(sql: Queryable, handler: string, paused: boolean): Promise<void> {
  await sql`update hookwell_private.handlers set paused = ${paused} where name = ${handler}`;
}

/** The hosts of the live workers that have the handler in their config, and would register it again. */
export async function findWorkersNaming(sql: Queryable, handler: string): Promise<string[]> {
  const rows = await sql
    .selectDistinct({ host: p.host })
    .from(p)
    .where(and(isLiveWorker, hasHandler(handler)))
    .orderBy(p.host);
  return rows.map((row) => row.host);
}

// Each state has a partial index of its own, which `state in (…)` would not use.
function unfinishedRuns(sql: Queryable, handler: string) {
  return sql`
    select id, state from hookwell_private.runs where handler = ${handler} and state = 'pending'
    union all select id, state from hookwell_private.runs where handler = ${handler} and state = 'running'
    union all select id, state from hookwell_private.runs where handler = ${handler} and state = 'dead'`;
}

export async function countUnfinishedRuns(sql: Queryable, handler: string) {
  return sql<{ state: string; count: number }[]>`
    select state, count(*)::int from (${unfinishedRuns(sql, handler)}) unfinished group by state order by count desc`;
}

/** Ends the subscription, and waits for any dispatch that has already read it and may still create a run. */
export async function unregisterHandler(sql: Database, handler: string): Promise<void> {
  await sql.transaction(async (tx) => {
    await lockHandler(tx, handler);
    await tx`delete from hookwell_private.handlers where name = ${handler}`;
    await tx`delete from hookwell_private.rate_windows where handler = ${handler}`;
  });
  const inboxWriters = async (): Promise<string[]> => {
    const rows = await sql`
      select virtualtransaction from pg_locks
      where relation = 'hookwell_private.inbox'::regclass and mode = 'RowExclusiveLock'
        and database = (select oid from pg_database where datname = current_database())`;
    return rows.map((row) => row.virtualtransaction);
  };
  const earlier = await inboxWriters();
  while ((await inboxWriters()).some((writer) => earlier.includes(writer))) await sleep(20);
}

/** Cancels one batch of a retired handler's open and dead runs. The last batch also deletes its committed statuses. */
export async function retireBatch(sql: Queryable, handler: string): Promise<{ cancelled: number; more: boolean }> {
  const [{ cancelled, more }] = await sql<[{ cancelled: number; more: boolean }]>`
    with found as (${unfinishedRuns(sql, handler)} limit 1000), cancelled as (
      update hookwell_private.runs set state = 'cancelled', claim = null, ended_at = now()
      where id = any (array(select id from found)) and state in ('pending', 'running', 'dead') returning id
    )
    select (select count(*)::int from cancelled) as cancelled, exists (table found) as more`;
  // A new handler of the same name must not inherit a `previousStatus`.
  if (!more) await sql`delete from hookwell_private.committed_statuses where handler = ${handler}`;
  return { cancelled, more };
}

/**
 * Retires a handler completely, and returns the number of cancelled runs. A live worker that has the handler in its
 * config will register it again.
 */
export async function retireHandler(sql: Database, handler: string): Promise<number> {
  await unregisterHandler(sql, handler);
  for (let total = 0; ; ) {
    const { cancelled, more } = await retireBatch(sql, handler);
    total += cancelled;
    if (!more) return total;
  }
}

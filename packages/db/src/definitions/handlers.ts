import type { KeyedSubscription } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Database, Queryable } from "../connect.ts";
import { hasHandler } from "../processes/leases.ts";
import { isLiveWorker } from "../processes/presence.ts";
import { inbox } from "../schema/events.ts";
import { handlers, rateWindows, runs } from "../schema/runs.ts";
import { h, p } from "../sql/aliases.ts";
import { allOf, COUNT } from "../sql/conditions.ts";
import { fields, pick } from "../sql/lists.ts";
import { deleteCommittedStatuses } from "../store/entities/remove-entities.ts";
import { cancelRunsOfHandler, unfinishedRunsOf } from "../store/runs/cancel-runs.ts";
import { waitForWriters } from "../store/wait-for-writers.ts";

export interface RegisteredHandler extends KeyedSubscription {
  paused: boolean;
}

export async function listRegisteredHandlers(sql: Queryable): Promise<RegisteredHandler[]> {
  const definition = {
    handler: h.name,
    ...pick(h, "source", "patterns", "entityKind", "timer", "paused"),
    key: h.subscription,
  };
  return sql.select(definition).from(h).orderBy(h.name);
}

/** Locks the handler against other changes until `tx` ends. Returns undefined if it is not registered. */
export async function lockHandler(tx: Queryable, handler: string): Promise<RegisteredHandler | undefined> {
  await tx`select pg_advisory_xact_lock(hashtextextended('hookwell handler ' || ${handler}, 0))`;
  return (await listRegisteredHandlers(tx)).find((one) => one.handler === handler);
}

export async function setPaused(sql: Queryable, handler: string, paused: boolean): Promise<void> {
  await sql.update(handlers).set({ paused }).where(eq(handlers.name, handler));
}

/** The hosts of the live workers that have the handler in their config, and would register it again. */
export async function findWorkersNaming(sql: Queryable, handler: string): Promise<string[]> {
  const rows = await sql
    .selectDistinct({ host: p.host })
    .from(p)
    .where(allOf(isLiveWorker, hasHandler(handler)))
    .orderBy(p.host);
  return rows.map((row) => row.host);
}

export async function countUnfinishedRuns(sql: Queryable, handler: string) {
  return sql`
    select ${fields({ state: runs.state, count: COUNT })} from (${unfinishedRunsOf(handler)}) unfinished
    group by ${runs.state} order by count desc`;
}

/** Ends the subscription, and waits for any dispatch that has already read it and may still create a run. */
export async function unregisterHandler(sql: Database, handler: string): Promise<void> {
  await sql.transaction(async (tx) => {
    await lockHandler(tx, handler);
    await tx.delete(handlers).where(eq(handlers.name, handler));
    await tx.delete(rateWindows).where(eq(rateWindows.handler, handler));
  });
  await waitForWriters(sql, inbox);
}

/** Cancels one batch of a retired handler's open and dead runs. The last batch also deletes its committed statuses. */
export async function retireBatch(sql: Queryable, handler: string): Promise<{ cancelled: number; more: boolean }> {
  const batch = await cancelRunsOfHandler(sql, handler);
  if (!batch.more) await deleteCommittedStatuses(sql, handler);
  return batch;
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

import { randomUUID } from "node:crypto";
import { closeDatabase, databaseOn, finishRuns, prepareIfDirect } from "@hookwell/db";
import { confirmClaim, openHandlerPool, RunTransaction } from "@hookwell/tx";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { createStack } from "../harness/stack.ts";

const messages = (error) => (error ? `${error.message ?? error}\n${messages(error.cause)}` : "");

/**
 * A database with a table `items`, on which `attempt` takes a handler through its transaction as a worker does. The pool
 * has one connection, so each attempt meets whatever the one before left in the session.
 */
export function useDatabase() {
  const site = { sql: undefined, url: undefined, pool: undefined, attempt, names };
  let stop;

  beforeAll(async () => {
    const stack = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stop = end) });
    Object.assign(site, { sql: stack.sql, url: stack.databaseUrl, pool: openHandlerPool(stack.databaseUrl, 1) });
    await prepareIfDirect(site.pool.sql);
    await site.sql`create table public.items (name text unique)`;
  });
  beforeEach(() => site.sql`delete from items`);
  afterAll(async () => {
    await closeDatabase(site.pool.sql);
    await stop();
  });

  async function names() {
    return (await site.sql`select name from items order by name`).map((row) => row.name);
  }

  /** Returns the states of the runs afterwards, with the handler's result or the messages of its error. */
  async function attempt(
    handler,
    { statuses = [null], onLateUse, pool = site.pool, timeoutMs = 60_000, isFresh = false } = {},
  ) {
    const token = randomUUID();
    const inserted = await site.sql`
      insert into hookwell_private.runs (event_id, entity_ref, handler, state, claim)
      select n, n, ${token}::text, 'running', ${token}::uuid from generate_series(1, ${statuses.length}::int) n returning id`;
    const ids = inserted.map((run) => run.id);
    const runs = ids.map((runId, n) => ({ runId, token, status: statuses[n] }));
    const controller = new AbortController();
    const transaction = new RunTransaction(pool, {
      runs,
      timeoutMs,
      signal: controller.signal,
      onLateUse,
      holdsClaim: (send) => isFresh || confirmClaim(send, runs),
      admit: async () => () => {},
    });
    const outcome = {};
    try {
      outcome.result = await transaction.run(async (tx) => handler(tx, { ids, token }));
      if (!(await transaction.commit())) throw new Error("lost");
      await finishRuns(databaseOn(site.sql), runs);
    } catch (error) {
      controller.abort();
      await transaction.rollBack();
      Object.assign(outcome, { error: messages(error), thrown: error });
    }
    const states = await site.sql`select distinct state from hookwell_private.runs where id = any (${ids}::bigint[])`;
    const state = states
      .map((row) => row.state)
      .sort()
      .join();
    return { ...outcome, state, token, connectionLost: transaction.connectionLost };
  }

  return site;
}

// Handlers that have a `database` of their own. Clients share no way to nest transactions, so each run really commits.
import { AsyncResource } from "node:async_hooks";
import { randomInt } from "node:crypto";
import { type AnyHandler, type DatabaseAdapter, memoize, type Transaction } from "@hookwell/core";
import { holdOpenOnClient, MOST_HOLD_MS } from "./races.ts";
import { isPipelineDatabase } from "./saved-tables.ts";

export interface OwnClient {
  adapter: DatabaseAdapter;
  /** Whether it reaches the database of the pipeline whose `db` was given, so that its tables can be restored. */
  isInPipeline: boolean;
}

const PROBE_TIMEOUT_MS = 10_000;

/** The name of a Drizzle object's dialect. Other clients have none. */
const dialectOf = (drizzle: unknown) => Object(drizzle).dialect?.constructor.name;

/** Returns undefined if the client's transactions are of the same kind as those of `db`, which can then take their place. */
async function probe(adapter: DatabaseAdapter, db: object | undefined): Promise<OwnClient | undefined> {
  const client = { adapter, isInPipeline: false };
  if (!db) return client;
  let isLikeDb = false;
  await adapter.transact(
    async (tx, send) => {
      isLikeDb = dialectOf(tx) !== undefined && dialectOf(tx) === dialectOf(db);
      if (adapter.dialect !== "postgres" || !isPipelineDatabase(db)) return;
      const lock = randomInt(2 ** 47);
      await send(`select pg_advisory_xact_lock(${lock})`);
      const [tried] = await db.execute(`select pg_try_advisory_xact_lock(${lock}) as free`);
      client.isInPipeline = !tried?.free;
    },
    { timeoutMs: PROBE_TIMEOUT_MS },
  );
  return isLikeDb ? undefined : client;
}

/**
 * Finds the handlers that must run on their own client. A Drizzle handler can run on `db` even if its client has no server
 * in the test. So a client that cannot connect is only noted in `unusable`, to explain a failure.
 */
export async function findOwnClients(handlers: readonly AnyHandler[], db: object | undefined) {
  const clients = new Map<AnyHandler, OwnClient>();
  const unusable = new Map<AnyHandler, unknown>();
  const probeOnce = memoize((adapter: DatabaseAdapter) => probe(adapter, db));
  for (const handler of handlers) {
    if (!handler.database) continue;
    await probeOnce(handler.database as DatabaseAdapter).then(
      (client) => client && clients.set(handler, client),
      (error) => unusable.set(handler, error),
    );
  }
  return { clients, unusable };
}

/** Commits `call` in a transaction of the client. `meanwhile` starts another run, for which the commit waits. */
export async function commitOnClient<Called extends { returned: unknown }>(
  { adapter }: OwnClient,
  { timeoutMs }: AnyHandler,
  call: (tx: Transaction) => Promise<Called>,
  meanwhile?: () => Promise<unknown>,
): Promise<Called> {
  // Some clients keep the open transaction in the async context, and the other run must not join it.
  const holdOpen = AsyncResource.bind(holdOpenOnClient);
  let called: Called | undefined;
  await adapter.transact(
    async (tx, send) => {
      called = await call(tx as Transaction);
      // postgres.js and Prisma let a handler return a list of queries, and send each only when it is awaited.
      if (Array.isArray(called.returned)) await Promise.all(called.returned);
      if (meanwhile) await holdOpen(adapter, send, meanwhile);
    },
    { timeoutMs: timeoutMs + MOST_HOLD_MS },
  );
  return called as Called;
}

import { type AppDatabase, type DatabaseAdapter, SetupError } from "@hookwell/core";
import { type DatabaseOptions, readOptions } from "./options.ts";
import { ignore, type PooledConnection, transactOnPool } from "./pooled.ts";

/** What Hookwell needs of pg's `Pool`. Both forms of `connect` are here, so that TypeScript can infer the client. */
export interface PgPool<Client> {
  connect(): Promise<Client>;
  connect(callback: never): void;
  readonly totalCount: number;
}

interface PooledClient extends PooledConnection {
  release(destroy: boolean): void;
}

export const isPgPool = (value: unknown): value is PgPool<unknown> => typeof Object(value).totalCount === "number";

/**
 * Gives a handler a client from a node-postgres pool as its `tx`.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromPg(pool),
 *   run: ({ event, tx }) => tx.query("insert into payments (event_key) values ($1)", [event.key]),
 * });
 */
export function fromPg<Client>(pool: PgPool<Client>, options?: DatabaseOptions): AppDatabase<Client> {
  if (!isPgPool(pool)) {
    throw new SetupError("fromPg needs a pg Pool. A single Client cannot hold several transactions at once.");
  }
  // pg ends the process when Postgres closes an idle connection and nothing listens.
  const emitter = pool as unknown as NodeJS.EventEmitter;
  if (emitter.listenerCount("error") === 0) emitter.on("error", ignore);

  const adapter: DatabaseAdapter = {
    ...readOptions("fromPg", "postgres", options),
    client: pool,
    isGuarded: true,
    canDeferBegin: true,
    transact: transactOnPool(
      () => pool.connect() as Promise<PooledClient>,
      (client, isClean) => client.release(!isClean),
    ),
  };
  return adapter as DatabaseAdapter<Client>;
}

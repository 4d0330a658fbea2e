import { type AppDatabase, type DatabaseAdapter, SetupError } from "@hookwell/core";
import { type DatabaseOptions, readOptions } from "./options.ts";
import { type PooledConnection, transactOnPool } from "./pooled.ts";

/** What Hookwell needs of a pool from `mysql2/promise`. */
export interface Mysql2Pool<Connection> {
  getConnection(): Promise<Connection>;
}

interface Mysql2Connection extends PooledConnection {
  release(): void;
  destroy(): void;
}

/** The pool of the callback API has the same method, and also `promise`. */
export const isMysql2Pool = (value: unknown): value is Mysql2Pool<unknown> =>
  typeof Object(value).getConnection === "function" && !("promise" in Object(value));

/**
 * Gives a handler a connection from a `mysql2/promise` pool as its `tx`, for MySQL 8 or MariaDB. It always uses receipts.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromMysql2(pool),
 *   run: ({ event, tx }) => tx.execute("insert into payments (event_key) values (?)", [event.key]),
 * });
 */
export function fromMysql2<Connection>(
  pool: Mysql2Pool<Connection>,
  options?: DatabaseOptions,
): AppDatabase<Connection> {
  if (!isMysql2Pool(pool)) {
    throw new SetupError(
      'fromMysql2 needs a pool from "mysql2/promise". For a pool from "mysql2", pass pool.promise().',
    );
  }
  const adapter: DatabaseAdapter = {
    ...readOptions("fromMysql2", "mysql", options),
    client: Object(pool).pool ?? pool,
    isGuarded: true,
    transact: transactOnPool(
      () => pool.getConnection() as Promise<Mysql2Connection>,
      (connection, isClean) => (isClean ? connection.release() : connection.destroy()),
    ),
  };
  return adapter as DatabaseAdapter<Connection>;
}

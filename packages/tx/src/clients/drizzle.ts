// Drizzle's own way to open a transaction loses the connection if BEGIN fails, and lets a late query through. So the
// driver's adapter opens it. Drizzle has no public way to reach its driver, so this reads `session.client`. The package
// accepts only one minor version of Drizzle.
import { type AppDatabase, type DatabaseAdapter, SetupError } from "@hookwell/core";
import { fromMysql2, isMysql2Pool } from "./mysql2.ts";
import { type DatabaseOptions, readOptions } from "./options.ts";
import { fromPg, isPgPool } from "./pg.ts";
import { fromPostgres, type PostgresSql } from "./postgres.ts";

/** What Hookwell needs of a Drizzle database. */
export interface DrizzleDatabase<Tx> {
  transaction(work: (tx: Tx) => Promise<unknown>): Promise<unknown>;
}

interface Session<Tx> extends DrizzleDatabase<Tx> {
  client: unknown;
}

/** Makes Drizzle's transaction object for a connection whose transaction is already open. */
async function transactionOn<Tx>(session: Session<Tx>, connection: unknown): Promise<Tx> {
  const sendsNothing = {
    // The result has the form of both pg's and mysql2's.
    query: async () => Object.assign([{}], { rows: [] }),
    begin: (work: (connection: unknown) => unknown) => work(connection),
  };
  const own: Session<Tx> = Object.assign(Object.create(session), { client: sendsNothing });
  const tx = await own.transaction(async (made) => made);
  own.client = connection;
  return tx as Tx;
}

function adaptDriver(client: unknown, options: DatabaseOptions | undefined): AppDatabase {
  if (isMysql2Pool(client))
    return fromMysql2(client, { receipts: readOptions("fromDrizzle", "mysql", options).receipts });
  const { receipts } = readOptions("fromDrizzle", "postgres", options);
  if (isPgPool(client)) return fromPg(client, { receipts });
  if (typeof Object(client).begin === "function") return fromPostgres(client as PostgresSql<unknown>, { receipts });
  throw new SetupError(
    "fromDrizzle needs the result of drizzle(…) on postgres.js, a pg Pool or a mysql2 pool. For another driver, use defineDatabase.",
  );
}

/**
 * Gives a handler a transaction of the app's own Drizzle database as its `tx`, with its schema and `tx.query`. The
 * driver may be postgres.js, a node-postgres pool or a mysql2 pool.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromDrizzle(db),
 *   run: ({ event, tx }) => tx.insert(payments).values({ eventKey: event.key }),
 * });
 */
export function fromDrizzle<Tx>(db: DrizzleDatabase<Tx>, options?: DatabaseOptions): AppDatabase<Tx> {
  const session: Session<Tx> = Object(db).session;
  const driver = adaptDriver(session?.client, options) as DatabaseAdapter;
  const adapter: DatabaseAdapter<Tx> = {
    ...driver,
    transact: (work, limits) =>
      driver.transact(async (connection, send) => work(await transactionOn(session, connection), send), limits),
  };
  return adapter;
}

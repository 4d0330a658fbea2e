// Drizzle has no public way to reach the driver of a transaction, so this reads `session.client`. The package accepts
// only one minor version of Drizzle.
import { type AppDatabase, type DatabaseAdapter, SetupError } from "@hookwell/core";
import { fromPg, isPgPool } from "./pg.ts";
import { type SendsText, sendThrough } from "./postgres.ts";

/** What Hookwell needs of a Drizzle database. */
export interface DrizzleDatabase<Tx> {
  transaction(work: (tx: Tx) => Promise<unknown>): Promise<unknown>;
}

interface Session<Tx> extends DrizzleDatabase<Tx> {
  client: unknown;
}

const sessionOf = <Tx>(db: unknown): Session<Tx> | undefined => Object(db).session;

const SENDS_NOTHING = { query: async () => ({ rows: [] }) };

/**
 * Makes Drizzle's transaction object for a pg client whose transaction is already open. Drizzle's own way to open one
 * loses the client if BEGIN fails, and lets a late query through, so `fromPg` does that part.
 */
async function transactionOn<Tx>(session: Session<Tx>, client: unknown): Promise<Tx> {
  const own: Session<Tx> = Object.assign(Object.create(session), { client: SENDS_NOTHING });
  const tx = await own.transaction(async (made) => made);
  own.client = client;
  return tx as Tx;
}

/**
 * Gives a handler a transaction of the app's own Drizzle database as its `tx`, with its schema and `tx.query`. The
 * driver may be postgres.js or a node-postgres pool.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromDrizzle(db),
 *   run: ({ event, tx }) => tx.insert(payments).values({ eventKey: event.key }),
 * });
 */
export function fromDrizzle<Tx>(db: DrizzleDatabase<Tx>): AppDatabase<Tx> {
  const session = sessionOf<Tx>(db);
  if (session && isPgPool(session.client)) {
    const pool = fromPg(session.client) as DatabaseAdapter;
    return {
      transact: (work, options) =>
        pool.transact(async (client, send) => work(await transactionOn(session, client), send), options),
    } satisfies DatabaseAdapter<Tx>;
  }
  if (typeof Object(session?.client).begin !== "function") {
    throw new SetupError(
      "fromDrizzle needs the result of drizzle(…) on postgres.js or on a pg Pool. For another driver, use defineDatabase.",
    );
  }
  return {
    transact: async (work) => db.transaction((tx) => work(tx, sendThrough(sessionOf(tx)?.client as SendsText))),
  } satisfies DatabaseAdapter<Tx>;
}

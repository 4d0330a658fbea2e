import type { AppDatabase, DatabaseAdapter } from "@hookwell/core";
import { requireMethod } from "./define-database.ts";

/** What Hookwell needs of `Kysely`. */
export interface KyselyDatabase<Tx> {
  transaction(): { execute(work: (tx: Tx) => Promise<unknown>): Promise<unknown> };
}

interface ExecutesQueries {
  executeQuery(query: object): Promise<unknown>;
}

/** The same as Kysely's `CompiledQuery.raw`, which Hookwell cannot import. */
const compiled = (sql: string, parameters: string[]) => ({
  sql,
  parameters,
  query: { kind: "RawNode", sqlFragments: [sql], parameters: [] },
  queryId: { queryId: "hookwell" },
});

/**
 * Gives a handler Kysely's own `Transaction<DB>` as its `tx`.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromKysely(db),
 *   run: ({ event, tx }) => tx.insertInto("payments").values({ event_key: event.key }).execute(),
 * });
 */
export function fromKysely<Tx>(db: KyselyDatabase<Tx>): AppDatabase<Tx> {
  requireMethod(db, "selectFrom", "fromKysely needs a Kysely instance");
  return {
    transact: async (work) =>
      db
        .transaction()
        .execute((tx) => work(tx, (text, values) => (tx as ExecutesQueries).executeQuery(compiled(text, values)))),
  } satisfies DatabaseAdapter<Tx>;
}

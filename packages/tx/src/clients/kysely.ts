import type { AppDatabase, DatabaseAdapter } from "@hookwell/core";
import { type DatabaseOptions, readOptions, requireMethod } from "./options.ts";

/** What Hookwell needs of `Kysely`. */
export interface KyselyDatabase<Tx> {
  transaction(): { execute(work: (tx: Tx) => Promise<unknown>): Promise<unknown> };
}

interface ExecutesQueries {
  executeQuery(query: object): Promise<unknown>;
}

/** The same as Kysely's `CompiledQuery.raw`, which Hookwell cannot import. */
const compiled = (sql: string) => ({
  sql,
  parameters: [],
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
export function fromKysely<Tx>(db: KyselyDatabase<Tx>, options?: DatabaseOptions): AppDatabase<Tx> {
  requireMethod(db, "selectFrom", "fromKysely needs a Kysely instance");
  // Kysely does not name its dialect, but only MySQL's quotes a name with backticks.
  const isMysql = Object(db).selectFrom("any").selectAll().compile().sql.includes("`");
  const adapter: DatabaseAdapter<Tx> = {
    ...readOptions("fromKysely", isMysql ? "mysql" : "postgres", options),
    client: db,
    isGuarded: false,
    transact: async (work) =>
      db.transaction().execute((tx) => work(tx, (text) => (tx as ExecutesQueries).executeQuery(compiled(text)))),
  };
  return adapter;
}

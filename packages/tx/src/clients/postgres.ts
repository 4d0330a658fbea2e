import type { AppDatabase, DatabaseAdapter } from "@hookwell/core";
import { requireMethod } from "./define-database.ts";

/** What Hookwell needs of postgres.js. Both forms of `begin` are here, so that TypeScript can infer the transaction. */
export interface PostgresSql<Tx> {
  begin(work: (tx: Tx) => Promise<void>): Promise<unknown>;
  begin(mode: string, work: (tx: Tx) => Promise<void>): Promise<unknown>;
}

export interface SendsText {
  unsafe(text: string, values: string[], options: { prepare: boolean }): PromiseLike<unknown>;
}

/** Preparing saves a round trip for each later use. The client's own `prepare: false` overrides it. */
export const sendThrough = (sql: SendsText) => (text: string, values: string[]) =>
  sql.unsafe(text, values, { prepare: true });

/**
 * Gives a handler a postgres.js transaction as its `tx`.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromPostgres(sql),
 *   run: ({ event, tx }) => tx`insert into payments (event_key) values (${event.key})`,
 * });
 */
export function fromPostgres<Tx>(sql: PostgresSql<Tx>): AppDatabase<Tx> {
  requireMethod(sql, "begin", "fromPostgres needs the result of postgres(…)");
  return {
    transact: async (work) => sql.begin((tx) => work(tx, sendThrough(tx as SendsText))),
  } satisfies DatabaseAdapter<Tx>;
}

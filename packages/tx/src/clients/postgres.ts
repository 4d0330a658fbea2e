import type { AppDatabase, DatabaseAdapter, QueryGuard } from "@hookwell/core";
import { guardPostgres, unlessOver } from "./guards.ts";
import { type DatabaseOptions, readOptions, requireMethod } from "./options.ts";

/** What Hookwell needs of postgres.js. Both forms of `begin` are here, so that TypeScript can infer the transaction. */
export interface PostgresSql<Tx> {
  begin(work: (tx: Tx) => Promise<void>): Promise<unknown>;
  begin(mode: string, work: (tx: Tx) => Promise<void>): Promise<unknown>;
}

interface SendsText {
  unsafe(text: string): PromiseLike<unknown>;
}

async function transact<Tx>(
  sql: PostgresSql<Tx>,
  work: Parameters<DatabaseAdapter<Tx>["transact"]>[0],
  guard: QueryGuard | undefined,
): Promise<unknown> {
  // `begin` rejects as soon as its connection closes, while its callback goes on.
  let isOver = false;
  function inTransaction(tx: Tx): Promise<void> {
    const send = (text: string) =>
      isOver ? Promise.reject(new Error("The transaction has ended.")) : (tx as SendsText).unsafe(text);
    return unlessOver(
      () => work(guard ? guardPostgres(tx, guard) : tx, send),
      () => isOver,
    );
  }
  try {
    return await sql.begin(inTransaction);
  } finally {
    isOver = true;
  }
}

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
export function fromPostgres<Tx>(sql: PostgresSql<Tx>, options?: DatabaseOptions): AppDatabase<Tx> {
  requireMethod(sql, "begin", "fromPostgres needs the result of postgres(…)");
  const adapter: DatabaseAdapter<Tx> = {
    ...readOptions("fromPostgres", "postgres", options),
    client: sql,
    isGuarded: true,
    transact: (work, { guard }) => transact(sql, work, guard),
  };
  return adapter;
}

import { type AppDatabase, type DatabaseAdapter, SetupError } from "@hookwell/core";

export interface DatabaseDefinition<Tx> {
  /**
   * Opens a transaction and calls `work` in it. It commits when `work` resolves, and otherwise rolls back and rethrows.
   * If the client limits how long a transaction may last, use `timeoutMs` as that limit.
   */
  transaction(work: (tx: Tx) => Promise<void>, options: { timeoutMs: number }): PromiseLike<unknown>;
  /** Runs one SQL statement in the transaction, and rejects if it fails. It has no parameters, and its rows are unused. */
  query(tx: Tx, text: string): PromiseLike<unknown>;
}

/** A string literal that has no character which any client could take for a placeholder or a quote. */
function literal(value: string): string {
  const escaped = value.replace(/[^\w {},"-]/gu, (one) => `\\U${one.codePointAt(0)?.toString(16).padStart(8, "0")}`);
  return `E'${escaped}'`;
}

/** Throws unless the argument of an adapter has the method that the adapter needs. */
export function requireMethod(client: unknown, method: string, expected: string): void {
  if (typeof Object(client)[method] !== "function") throw new SetupError(`${expected}.`);
}

/**
 * Adapts any Postgres client for a handler's `database` option.
 *
 * @example
 * const database = defineDatabase<Knex.Transaction>({
 *   transaction: (work) => knex.transaction(work),
 *   query: (tx, text) => tx.raw(text),
 * });
 */
export function defineDatabase<Tx>(definition: DatabaseDefinition<Tx>): AppDatabase<Tx> {
  for (const method of ["transaction", "query"]) {
    requireMethod(definition, method, `defineDatabase needs a function named ${method}`);
  }
  // Clients write placeholders in different ways, so the values go into the text.
  const send = (tx: Tx) => (text: string, values: string[]) =>
    definition.query(
      tx,
      text.replace(/\$(\d)/g, (_, number) => literal(values[number - 1] as string)),
    );
  return {
    transact: async (work, { timeoutMs }) => definition.transaction((tx) => work(tx, send(tx)), { timeoutMs }),
  } satisfies DatabaseAdapter<Tx>;
}

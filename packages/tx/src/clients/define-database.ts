import { type AppDatabase, type DatabaseAdapter, type QueryGuard, SetupError } from "@hookwell/core";
import { guardConnection, guardPostgres, unlessOver } from "./guards.ts";
import { type DatabaseOptions, readOptions, requireMethod } from "./options.ts";

export interface DatabaseDefinition<Tx> extends DatabaseOptions {
  /** `postgres` by default. MariaDB's is `mysql`. */
  dialect?: "postgres" | "mysql";
  /**
   * Opens a transaction and calls `work` in it. It commits when `work` resolves, and otherwise rolls back and rethrows.
   * If the client limits how long a transaction may last, use `timeoutMs` as that limit.
   */
  transaction(work: (tx: Tx) => Promise<void>, options: { timeoutMs: number }): PromiseLike<unknown>;
  /**
   * Runs one SQL statement in the transaction, and rejects if it fails. It has no parameters, and its rows are unused.
   * Hookwell reads the server's code in an error, so pass errors on as they are, or as a `cause`.
   */
  query(tx: Tx, text: string): PromiseLike<unknown>;
}

const has = (tx: unknown, ...methods: string[]) => methods.every((name) => typeof Object(tx)[name] === "function");
const isOfPostgresJs = (tx: unknown) => has(tx, "unsafe", "savepoint");
const isOfPgOrMysql2 = (tx: unknown) => has(tx, "query", "escapeLiteral") || has(tx, "query", "execute", "escapeId");

/** A bare driver's connection gets the guard that its own adapter would give it. */
function guardIfKnown<Tx>(tx: Tx, guard: QueryGuard | undefined): Tx {
  if (!guard) return tx;
  if (isOfPgOrMysql2(tx)) return guardConnection(tx as object, guard) as Tx;
  return isOfPostgresJs(tx) ? guardPostgres(tx, guard) : tx;
}

/**
 * Adapts any client for a handler's `database` option.
 *
 * Unless `tx` is a bare connection of pg, postgres.js or mysql2, Hookwell does not see the handler's queries. The same
 * is true for Kysely and Prisma. A COMMIT or ROLLBACK from the handler then makes the run dead in Postgres, and later
 * writes remain. In MySQL, a ROLLBACK fails the attempt, and after a COMMIT the run is never called again.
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
  const { dialect = "postgres", receipts } = definition;
  if (dialect !== "postgres" && dialect !== "mysql") {
    throw new SetupError('The dialect in defineDatabase must be "postgres" or "mysql". For MariaDB, it is "mysql".');
  }
  const adapter: DatabaseAdapter<Tx> = {
    ...readOptions("defineDatabase", dialect, { receipts }),
    client: definition,
    isGuarded: false,
    async transact(work, { timeoutMs, guard }) {
      let isOver = false;
      function inTransaction(tx: Tx): Promise<void> {
        const given = guardIfKnown(tx, guard);
        // The check for late queries must meet what a handler would.
        const call = () => work(given, (text) => definition.query(isOver ? given : tx, text));
        return isOfPostgresJs(tx) ? unlessOver(call, () => isOver) : call();
      }
      try {
        return await definition.transaction(inTransaction, { timeoutMs });
      } finally {
        isOver = true;
      }
    },
  };
  return adapter;
}

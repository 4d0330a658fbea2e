/** The SQL that a database speaks. MariaDB's is `mysql`. */
export type Dialect = "postgres" | "mysql";

/** Runs one of Hookwell's own statements in a transaction. It has no parameters, and its rows are never read. */
export type SendStatement = (text: string) => PromiseLike<unknown>;

/** For an adapter that sees the handler's queries before its client sends them. */
export interface QueryGuard {
  /** Whether the handler may no longer send any query. */
  readonly isClosed: boolean;
  /** Throws if the handler may not send this SQL. Otherwise the query counts as running until `ended` is called. */
  start(text: string): void;
  ended(): void;
  /** Takes the error of a failed query, and returns the error to reject with. */
  watch(error: unknown): unknown;
}

/**
 * The app's own database client, for a handler's `database` option. `Tx` is the type of that client's transactions.
 * Make one with a function from `hookwell/database`.
 */
export interface AppDatabase<Tx = unknown> {
  /** For Hookwell's own use. Calls `work` in a transaction, which commits if `work` resolves. */
  transact(work: (tx: Tx) => Promise<void>, options: { timeoutMs: number }): Promise<unknown>;
}

export interface TransactOptions {
  timeoutMs: number;
  guard?: QueryGuard;
  /** Lets an adapter that `canDeferBegin` save a round trip, by sending BEGIN together with the first statement. */
  mayDeferBegin?: boolean;
}

/** What every `AppDatabase` really is. The extra parts are between an adapter and the worker, and are not public. */
export interface DatabaseAdapter<Tx = unknown> {
  /** Adapters with the same client share its connections. */
  client: object;
  dialect: Dialect;
  /** Whether receipts go in the app's own table, so that the client may reach any database. */
  receipts: boolean;
  /** Whether every query of the handler passes the guard, and a transaction that has failed cannot seem to commit. */
  isGuarded: boolean;
  canDeferBegin?: boolean;
  transact(work: (tx: Tx, send: SendStatement) => Promise<void>, options: TransactOptions): Promise<unknown>;
}

/** Runs one of Hookwell's own statements in a transaction. The values are for `$1`, `$2` and so on. */
export type SendStatement = (text: string, values: string[]) => PromiseLike<unknown>;

/** For an adapter whose client does not protect a transaction by itself. */
export interface QueryGuard {
  /** Throws if the handler may not send this SQL, or may no longer send any. */
  check(text: string): void;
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

/** What every `AppDatabase` really is. The extra parameters are between an adapter and the worker, and are not public. */
export interface DatabaseAdapter<Tx = unknown> {
  transact(
    work: (tx: Tx, send: SendStatement) => Promise<void>,
    options: { timeoutMs: number; guard?: QueryGuard },
  ): Promise<unknown>;
}

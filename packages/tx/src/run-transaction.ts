// A handler's default `tx`: a Drizzle transaction that commits together with its runs' receipts.
//
// It either does what the handler's code says, or fails the attempt with a message that names the mistake. The danger
// is a run that ends as done while a write is missing, doubled or changed, so every query passes through here. It is
// checked, waits for its turn, and if it fails, the failure is remembered even if the handler catches it.
import { setImmediate } from "node:timers/promises";
import type { Transaction } from "@hookwell/core";
import postgres from "postgres";
import { DrizzleTx, RunDialect, type TxTarget } from "./drizzle-tx.ts";
import type { HandlerPool } from "./handler-pool.ts";
import type { HandlerTransaction } from "./handler-transaction.ts";
import { inspectSql } from "./inspect-sql.ts";
import { RunConnection, type RunConnectionOptions } from "./run-connection.ts";
import { Scope } from "./scope.ts";
import { addLikelyCause } from "./template-mistakes.ts";
import { UnawaitedWork } from "./unawaited-work.ts";
import { toParameters } from "./values.ts";

const NEVER_SENT =
  "The handler built a query with tx but did not await it, so Drizzle never sent it. Await every query inside run.";
const SAVEPOINT_NOT_AWAITED = "The handler returned while a tx.transaction was still running. Await it inside run.";
const SAVEPOINT_ROLLED_BACK = "This query belongs to a tx.transaction that has already been rolled back.";

export class RunTransaction implements HandlerTransaction {
  readonly tx: Transaction;
  readonly #pool: HandlerPool;
  readonly #options: RunConnectionOptions;
  readonly #connection: RunConnection;
  readonly #dialect: RunDialect;
  readonly #root = new Scope();
  readonly #unawaited = new UnawaitedWork();
  /** The error that made the transaction fail. Only a rollback to a savepoint clears it. */
  #failure: unknown;
  #rolledBack = false;
  #savepoints = 0;
  #unfinishedSavepoints = 0;

  constructor(pool: HandlerPool, options: RunConnectionOptions) {
    this.#pool = pool;
    this.#options = options;
    this.#connection = new RunConnection(pool, options);
    this.#dialect = new RunDialect(pool.dialect);
    this.tx = new DrizzleTx(this.#dialect, this.#targetFor(this.#root));
  }

  get unavailable(): unknown {
    return this.#connection.unavailable;
  }

  get connectionLost(): boolean {
    return this.#connection.broken || this.unavailable !== undefined;
  }

  get isRefused(): boolean {
    return this.#connection.isRefused;
  }

  get hasReceipts(): boolean {
    return this.#connection.wasUsed;
  }

  get isInDoubt(): boolean {
    return this.#connection.isInDoubt;
  }

  run(handler: (tx: Transaction) => Promise<unknown>): Promise<unknown> {
    return handler(this.tx);
  }

  #targetFor(scope: Scope): TxTarget {
    return {
      query: (text, values, rowsAsArrays) => this.#inTurn(scope, () => this.#send(text, values, rowsAsArrays)),
      savepoint: (work) => {
        this.#unfinishedSavepoints++;
        return this.#inTurn(scope, (parent) => this.#savepoint(parent, work)).finally(
          () => this.#unfinishedSavepoints--,
        );
      },
    };
  }

  #inTurn<Result>(own: Scope, work: (scope: Scope) => Promise<Result>): Promise<Result> {
    const { signal } = this.#options;
    if (signal.aborted) return Promise.reject(this.#unawaited.watch(signal.reason));
    if (this.#unawaited.closed) return Promise.reject(this.#unawaited.refuseLateQuery());
    if (own.state === "rolled back") return Promise.reject(this.#unawaited.watch(new Error(SAVEPOINT_ROLLED_BACK)));
    const scope = own.forCaller();
    return scope.inTurn(() => work(scope));
  }

  async #send(text: string, values: readonly unknown[] = [], rowsAsArrays = false): Promise<unknown> {
    try {
      this.#options.signal.throwIfAborted();
      if (this.#rolledBack) throw this.#unawaited.refuseLateQuery();
      const facts = inspectSql(text);
      if (this.#failure !== undefined && (!facts.recovers || this.connectionLost)) throw this.#failure;
      const parameters = toParameters(this.#pool.sql.driver, values);
      const result = await this.#connection.send({ text, parameters, rowsAsArrays, facts });
      this.#failure = undefined;
      return result;
    } catch (error) {
      if (error !== this.#failure && error instanceof postgres.PostgresError) addLikelyCause(error, text);
      this.#failure ??= error;
      throw this.#unawaited.watch(error);
    }
  }

  async #savepoint<Result>(parent: Scope, work: (inner: TxTarget) => Promise<Result>): Promise<Result> {
    const name = `hookwell_${this.#savepoints++}`;
    await this.#send(`savepoint ${name}`);
    const scope = new Scope(parent);
    try {
      const result = await scope.enter(() => work(this.#targetFor(scope)));
      scope.state = "released";
      await scope.idle();
      // If the callback caught a query's error and went on, this throws that error.
      await this.#send(`release ${name}`);
      return result;
    } catch (error) {
      scope.state = "rolled back";
      await scope.idle();
      await this.#send(`rollback to ${name}; release ${name}`);
      throw this.#unawaited.watch(error);
    }
  }

  async commit(): Promise<boolean> {
    const unawaited = this.#unawaited;
    unawaited.closed = true;
    if (this.#unfinishedSavepoints > 0) throw new Error(SAVEPOINT_NOT_AWAITED);
    if (this.#root.unfinished > 0) {
      // Wait for queries that were sent but not awaited, then for one event loop turn, in case their callers send more.
      await this.#root.idle();
      await setImmediate();
    }
    if (this.#failure !== undefined) throw this.#failure;
    unawaited.throwIfSeen();
    if (this.#dialect.unsentWrites > 0) throw new Error(NEVER_SENT);

    const { wasUsed } = this.#connection;
    const committed = !wasUsed || (await this.#connection.commit());
    if (committed) unawaited.reportTo((error) => this.#options.onLateUse?.(error, !wasUsed));
    return committed;
  }

  rollBack(): Promise<void> {
    this.#unawaited.closed = this.#rolledBack = true;
    return this.#connection.rollBack();
  }
}

// A run's transaction on the app's own client. The client opens and commits it, and Hookwell sends two statements
// inside: `begin_run` before the handler, and `end_run` after it, which checks the claim. Clients differ in how they
// return rows, so these statements return nothing, and report problems as errors.
import { setTimeout as sleep } from "node:timers/promises";
import { type AppDatabase, type DatabaseAdapter, PermanentError, type SendStatement } from "@hookwell/core";
import {
  CLAIM_LOST,
  type Finished,
  fenceArguments,
  ROLLBACK_DEADLINE_MS,
  runSessionName,
  serverTimeoutMs,
} from "@hookwell/db";
import { hasSqlState, lostConnection } from "./client-errors.ts";
import type { HandlerTransaction, HandlerTransactionOptions } from "./handler-transaction.ts";
import { refuseTransactionEnd } from "./inspect-sql.ts";
import { UnawaitedWork } from "./unawaited-work.ts";

const TRANSACTION_ENDED = "HW003";
const IN_FAILED_TRANSACTION = "25P02";

/** A rollback that takes longer than this is probably waiting behind a query. */
const CANCEL_AFTER_MS = 100;

const BEGIN_RUN = "select hookwell.begin_run($1::text, $2::integer)";
const END_RUN = "select hookwell.end_run($1::uuid, $2::bigint[], $3::text::jsonb)";
const CANCEL_QUERY = `
  select pg_cancel_backend(pid) from pg_stat_activity
  where application_name = $1::text and usename = session_user and state = 'active'`;

const ENDED_BY_HANDLER =
  "The handler ended its transaction with COMMIT or ROLLBACK, which it must not do. Anything that it wrote after that " +
  "was committed apart from the run, so check those writes before you replay it.";
const CAUGHT_FAILURE =
  "A query in tx failed, and the handler went on. Postgres cannot commit such a transaction. " +
  "Let the error end the attempt, or run the query in a savepoint.";

function deferred<Value>() {
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<Value>((...settle) => ([resolve, reject] = settle));
  // It may be rejected before anyone waits for it.
  promise.catch(() => {});
  return { promise, resolve, reject };
}

function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const settled = () => true;
  return Promise.race([work.then(settled, settled), sleep(ms, false, { ref: false })]);
}

/** postgres.js and Prisma let a transaction return a list of queries, and send a query only when it is awaited. */
const awaitEach = (result: unknown) => (Array.isArray(result) ? Promise.all(result) : result);

export class AppTransaction implements HandlerTransaction {
  unavailable: unknown;
  readonly #database: DatabaseAdapter;
  readonly #options: HandlerTransactionOptions;
  readonly #unawaited = new UnawaitedWork();
  /** The runs to finish. The client's callback waits for them, and rolls back if this rejects. */
  readonly #verdict = deferred<readonly Finished[]>();
  readonly #aborted = deferred<never>();
  /** The client's own call, which settles after its COMMIT or ROLLBACK. */
  #transaction: Promise<unknown> = Promise.resolve();
  #connected = false;
  #broken = false;
  #fenced = false;
  /** Whether the attempt failed by itself, as opposed to being cut short by the signal. */
  #failedByItself = false;
  /** A COMMIT or ROLLBACK that was refused. It fails the attempt even if the handler catches it. */
  #refusal: unknown;

  constructor(database: AppDatabase, options: HandlerTransactionOptions) {
    this.#database = database as DatabaseAdapter;
    this.#options = options;
  }

  get connectionLost(): boolean {
    return this.#broken || this.unavailable !== undefined;
  }

  run(handler: (tx: unknown) => Promise<unknown>): Promise<unknown> {
    const { token, timeoutMs, signal } = this.#options;
    const returned = deferred<unknown>();
    signal.addEventListener("abort", () => {
      if (!this.#connected && signal.reason?.name === "TimeoutError") this.unavailable ??= signal.reason;
      this.#aborted.reject(signal.reason);
    });

    const inTransaction = async (tx: unknown, send: SendStatement) => {
      // Some clients can repeat a transaction after a conflict, but here that is the job of the next attempt.
      if (this.#connected) throw new Error("The client ran the transaction's callback twice. Turn its retries off.");
      this.#connected = true;
      signal.throwIfAborted();
      await send(BEGIN_RUN, [runSessionName(token), String(serverTimeoutMs(timeoutMs))]);
      signal.throwIfAborted();
      // It is called from here so that it has the async context in which some libraries keep the transaction.
      handler(tx).then(awaitEach).then(returned.resolve, fail);
      await send(END_RUN, fenceArguments(await this.#verdict.promise));
      this.#unawaited.throwIfSeen();
      this.#fenced = true;
    };
    const fail = (error: unknown) => {
      this.#broken ||= lostConnection(error);
      this.#failedByItself ||= !signal.aborted;
      if (!this.#connected && !signal.aborted) this.unavailable = error;
      returned.reject(error);
    };

    const guard = {
      check: (text: string) => this.#check(text),
      watch: (error: unknown) => this.#unawaited.watch(error),
    };
    this.#transaction = (async () => {
      await this.#database.transact(inTransaction, { timeoutMs: serverTimeoutMs(timeoutMs), guard });
      if (!this.#fenced)
        throw new Error("The client's transaction function must await its callback, and rethrow errors.");
    })();
    this.#transaction.catch(fail);
    return returned.promise;
  }

  #check(text: string): void {
    const { signal } = this.#options;
    if (signal.aborted) throw this.#unawaited.watch(signal.reason);
    if (this.#unawaited.closed) throw this.#unawaited.refuseLateQuery();
    try {
      refuseTransactionEnd(text);
    } catch (error) {
      this.#refusal ??= error;
      throw this.#unawaited.watch(error);
    }
  }

  async commit(finished: readonly Finished[]): Promise<boolean> {
    this.#unawaited.closed = true;
    if (this.#refusal) throw this.#refusal;
    this.#verdict.resolve(finished);
    try {
      await Promise.race([this.#transaction, this.#aborted.promise]);
    } catch (error) {
      if (hasSqlState(error, CLAIM_LOST)) return false;
      // Another attempt would commit the same stray writes again.
      if (hasSqlState(error, TRANSACTION_ENDED)) throw new PermanentError(ENDED_BY_HANDLER);
      throw hasSqlState(error, IN_FAILED_TRANSACTION) ? new Error(CAUGHT_FAILURE, { cause: error }) : error;
    }
    this.#unawaited.reportTo((error) => this.#options.onLateUse?.(error, false));
    return true;
  }

  async rollBack(): Promise<void> {
    this.#unawaited.closed = true;
    this.#verdict.reject(new Error("The attempt did not succeed."));
    if (!this.#connected || (await settlesWithin(CANCEL_AFTER_MS, this.#transaction))) return;
    // Only the same role may cancel a query, so this goes through the app's client too. If that has no free connection,
    // the statement timeout from begin_run ends the query.
    const cancel = async (_: unknown, send: SendStatement) => {
      await send(CANCEL_QUERY, [runSessionName(this.#options.token)]);
    };
    // The halves of a batch that failed by itself run next under the same name, and a late cancel could hit them.
    if (!this.#failedByItself) this.#database.transact(cancel, { timeoutMs: ROLLBACK_DEADLINE_MS }).catch(() => {});
    await settlesWithin(ROLLBACK_DEADLINE_MS, this.#transaction);
  }
}

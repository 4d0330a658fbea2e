import type { Finished } from "@hookwell/db";
import {
  CLAIM_LOST,
  fenceArguments,
  ROLLBACK_DEADLINE_MS,
  runSessionName,
  serverTimeoutMs,
  sqlState,
} from "@hookwell/db";
import type postgres from "postgres";
import { lostConnection } from "./client-errors.ts";
import type { HandlerTransactionOptions } from "./handler-transaction.ts";
import type { SqlFacts } from "./inspect-sql.ts";
import { untyped } from "./values.ts";

type Query = postgres.PendingQuery<postgres.Row[]>;

export interface RunConnectionOptions extends HandlerTransactionOptions {
  /** Waits for the handler's share of the pool, and returns the function that gives the share back. */
  admit(): Promise<() => void>;
}

export interface Statement {
  text: string;
  parameters: unknown[];
  rowsAsArrays: boolean;
  facts: SqlFacts;
}

const READ_ONLY = "25006";

/**
 * The connection behind one run's `tx`, which is taken on first use. BEGIN travels with the first statement, and COMMIT
 * with the statement that finishes the run, so a handler with one statement needs two round trips. The caller sends one
 * statement at a time.
 */
export class RunConnection {
  /** The reason if no connection was available. */
  unavailable: unknown;
  broken = false;
  readonly #pool: postgres.Sql;
  readonly #options: RunConnectionOptions;
  #sql: postgres.ReservedSql | undefined;
  #leave: (() => void) | undefined;
  /** The wait for a connection or the query that an abort must cancel. */
  #running: { cancel(): unknown } | undefined;
  #sending: Promise<unknown> | undefined;
  #cleanUp: readonly string[] = [];

  constructor(pool: postgres.Sql, options: RunConnectionOptions) {
    this.#pool = pool;
    this.#options = options;
  }

  get wasUsed(): boolean {
    return this.#sending !== undefined;
  }

  send(statement: Statement): Promise<unknown> {
    const { cleanUp } = statement.facts;
    if (cleanUp.length > 0) this.#cleanUp = [...new Set([...this.#cleanUp, ...cleanUp])];
    this.#sending = this.#sql ? this.#run(build(this.#sql, statement)) : this.#begin(statement);
    return this.#sending;
  }

  async #run<Result>(query: PromiseLike<Result>): Promise<Result> {
    this.#options.signal.throwIfAborted();
    // A batch and a wait for a connection can be cancelled like a query, although their types do not say so.
    this.#running = query as unknown as Query;
    try {
      return await query;
    } catch (error) {
      this.broken ||= lostConnection(error);
      throw error;
    } finally {
      this.#running = undefined;
    }
  }

  async #begin(statement: Statement): Promise<unknown> {
    const { signal, admit } = this.#options;
    signal.addEventListener("abort", () => void Promise.resolve(this.#running?.cancel()).catch(() => {}));
    try {
      this.#leave = await admit();
      signal.throwIfAborted();
      this.#sql = await this.#run(this.#pool.reserve());
    } catch (error) {
      // Any other abort means that the attempt had already ended for a reason of its own.
      if (!signal.aborted) this.unavailable = error;
      else if (signal.reason?.name === "TimeoutError") this.unavailable = signal.reason;
      throw error;
    }
    const sql = this.#sql;
    const opening = [sql`begin`, ...this.#settings(sql, statement.facts)];
    if (statement.facts.isSeveral) {
      await this.#run(sql.batch(opening));
      return this.#run(build(sql, statement));
    }
    return (await this.#run(sql.batch([...opening, build(sql, statement)]))).at(-1);
  }

  #settings(sql: postgres.ReservedSql, first: SqlFacts): Query[] {
    const name = runSessionName(this.#options.token);
    const idleMs = serverTimeoutMs(this.#options.timeoutMs);
    if (first.isPlain) {
      return [
        sql`select set_config('application_name', ${untyped(sql, name)}, true),
          set_config('idle_in_transaction_session_timeout', ${untyped(sql, idleMs)}, true)`,
      ];
    }
    // These cost more, but after a SELECT the handler could no longer choose an isolation level.
    return [
      sql.unsafe<postgres.Row[]>(`set local application_name = '${name}'`),
      sql.unsafe<postgres.Row[]>(`set local idle_in_transaction_session_timeout = ${idleMs}`),
    ];
  }

  /** Marks the runs as done and commits. Returns false if a claim was lost. */
  async commit(finished: readonly Finished[]): Promise<boolean> {
    const sql = this.#sql as postgres.ReservedSql;
    const [token, ids, statuses] = fenceArguments(finished).map((value) => untyped(sql, value));
    const ending = [
      sql`select hookwell.finish_runs(${token as never}, ${ids as never}, ${statuses as never})`,
      sql`commit`,
    ];
    // The clean-up is in the same batch, because a pooler could send a later one to another session.
    const cleanUp = this.#cleanUp.map((text) => sql.unsafe<postgres.Row[]>(text));
    try {
      await this.#run(sql.batch([...ending, ...cleanUp]));
    } catch (error) {
      const failedAt = (error as postgres.PostgresError).index ?? 0;
      if (failedAt === 0 && sqlState(error) === CLAIM_LOST) return false;
      if (failedAt === 0 && sqlState(error) === READ_ONLY) {
        throw new Error("tx is read-only, so the run cannot be marked as done in it.", { cause: error });
      }
      if (failedAt < ending.length) throw error;
      // The commit succeeded, and only the clean-up must be repeated.
      await this.rollBack();
    }
    this.#release();
    return true;
  }

  /** Abort the signal first, or this waits for the running query. */
  async rollBack(): Promise<void> {
    await this.#sending?.catch(() => {});
    // If this fails, the pool closes the connection on release, which rolls back too.
    await this.#sql
      ?.unsafe(["rollback", ...this.#cleanUp].join("; "))
      .signal(AbortSignal.timeout(ROLLBACK_DEADLINE_MS))
      .catch(() => {});
    this.#release();
  }

  #release(): void {
    this.#sql?.release();
    this.#leave?.();
    this.#sql = this.#leave = undefined;
  }
}

function build(sql: postgres.ReservedSql, { text, parameters, rowsAsArrays }: Statement): Query {
  const query = sql.unsafe<postgres.Row[]>(text, parameters as never[]);
  return rowsAsArrays ? (query.values() as unknown as Query) : query;
}

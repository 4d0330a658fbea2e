import { ROLLBACK_DEADLINE_MS, runLockKeys, serverTimeoutMs, sqlState } from "@hookwell/db";
import type postgres from "postgres";
import { lostConnection, UNIQUE_VIOLATION } from "./client-errors.ts";
import type { HandlerPool } from "./handler-pool.ts";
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
 * The connection behind one run's `tx`, which is taken on first use. BEGIN and the receipts travel with the first
 * statement, so a handler with one statement needs two round trips. The caller sends one statement at a time.
 */
export class RunConnection {
  /** The reason if no connection was available. */
  unavailable: unknown;
  broken = false;
  isRefused = false;
  isInDoubt = false;
  readonly #pool: HandlerPool;
  readonly #options: RunConnectionOptions;
  #sql: postgres.ReservedSql | undefined;
  #leave: (() => void) | undefined;
  /** The wait for a connection or the query that an abort must cancel. */
  #running: { cancel(): unknown } | undefined;
  #sending: Promise<unknown> | undefined;
  #cleanUp: readonly string[] = [];
  #hasBegun = false;
  #hasReceipts = false;

  constructor(pool: HandlerPool, options: RunConnectionOptions) {
    this.#pool = pool;
    this.#options = options;
  }

  get wasUsed(): boolean {
    return this.#sending !== undefined;
  }

  send(statement: Statement): Promise<unknown> {
    const { cleanUp } = statement.facts;
    if (cleanUp.length > 0) this.#cleanUp = [...new Set([...this.#cleanUp, ...cleanUp])];
    this.#sending = this.#sql && this.#hasReceipts ? this.#run(build(this.#sql, statement)) : this.#open(statement);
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

  async #connect(): Promise<postgres.ReservedSql> {
    const { signal, admit } = this.#options;
    signal.addEventListener("abort", () => void Promise.resolve(this.#running?.cancel()).catch(() => {}));
    try {
      this.#leave = await admit();
      signal.throwIfAborted();
      this.#sql = await this.#run(this.#pool.sql.driver.reserve());
      return this.#sql;
    } catch (error) {
      // Any other abort means that the attempt had already ended for a reason of its own.
      if (!signal.aborted) this.unavailable = error;
      else if (signal.reason?.name === "TimeoutError") this.unavailable = signal.reason;
      throw error;
    }
  }

  /** Sends a statement together with what must go before it. Without a statement, it sends only that. */
  async #open(statement?: Statement): Promise<unknown> {
    const sql = this.#sql ?? (await this.#connect());
    const isFirst = !this.#hasBegun;
    const opening: Query[] = isFirst ? this.#begin(sql) : [];
    this.#hasBegun = true;
    this.#hasReceipts = !statement?.facts.mustBeFirst;
    if (this.#hasReceipts) opening.push(this.#writeReceipts(sql));
    const joins = statement && !statement.facts.isSeveral;
    try {
      const results = await this.#run(sql.batch(joins ? [...opening, build(sql, statement)] : opening));
      if (joins) return results.at(-1);
    } catch (error) {
      if (((error as postgres.PostgresError).index ?? opening.length) >= opening.length) throw error;
      this.isRefused = sqlState(error) === UNIQUE_VIOLATION;
      if (sqlState(error) !== READ_ONLY) throw error;
      if (isFirst) this.unavailable = error;
      throw new Error("tx is read-only, so the run's receipt cannot be written in it.", { cause: error });
    }
    return statement && this.#run(build(sql, statement));
  }

  /** It has no query, after which the handler could no longer choose an isolation level. */
  #begin(sql: postgres.ReservedSql): Query[] {
    const idleMs = serverTimeoutMs(this.#options.timeoutMs);
    const { link } = this.#pool;
    const settings = [...link.handlerSetUp];
    if (idleMs !== this.#pool.idleMs || !link.passesSettings)
      settings.push(`set local idle_in_transaction_session_timeout = ${idleMs}`);
    return [sql`begin`, ...settings.map((text) => sql.unsafe<postgres.Row[]>(text))];
  }

  #writeReceipts(sql: postgres.ReservedSql): Query {
    const { runs } = this.#options;
    const [high, low] = runLockKeys(runs[0].token);
    return sql`
      insert into hookwell_private.receipts (run_id)
      select unnest(${runIds(sql, runs)}::bigint[])
      where pg_try_advisory_xact_lock_shared(${untyped(sql, high)}::int, ${untyped(sql, low)}::int) is not null`;
  }

  /**
   * Tasks are staged under the claim. A fresh claim is otherwise trusted, but a failover can lose it, and the run would
   * then commit without its tasks.
   */
  #stageTasks(sql: postgres.ReservedSql, tasks: string): Query {
    const { runs } = this.#options;
    return sql`
      select hookwell.confirm_claim(${untyped(sql, runs[0].token)}::uuid, ${runIds(sql, runs)}::bigint[]),
        hookwell.stage_tasks(${untyped(sql, tasks)}::text)`;
  }

  /** Returns false if a claim was lost. */
  async commit(): Promise<boolean> {
    const sql = this.#sql as postgres.ReservedSql;
    if (!this.#hasReceipts) await this.#open();
    if (!(await this.#options.holdsClaim((text) => this.#run(sql.unsafe(text))))) return false;
    // The clean-up is in the same batch, because a pooler could send a later one to another session.
    const cleanUp = this.#cleanUp.map((text) => sql.unsafe<postgres.Row[]>(text));
    const tasks = this.#options.tasks?.encoded();
    const staging = tasks ? [this.#stageTasks(sql, tasks)] : [];
    const statements = [...staging, sql`commit`, ...cleanUp];
    this.isInDoubt = true;
    try {
      await this.#run<unknown>(statements.length > 1 ? sql.batch(statements) : (statements[0] as Query));
    } catch (error) {
      const { index = 0 } = error as postgres.PostgresError;
      if (index < staging.length && sqlState(error) === UNIQUE_VIOLATION) return false;
      if (index <= staging.length) throw error;
      // The commit succeeded, and only the clean-up must be repeated.
      await this.rollBack();
    }
    this.#release();
    return true;
  }

  /** Abort the signal first, or this waits for the running query. */
  async rollBack(): Promise<void> {
    await this.#sending?.catch(() => {});
    // If this fails, the pool closes the connection on release, but the server may not hear of it.
    await this.#sql
      ?.unsafe(["rollback", ...this.#cleanUp].join("; "))
      .signal(AbortSignal.timeout(ROLLBACK_DEADLINE_MS))
      .catch((error) => {
        this.broken ||= lostConnection(error);
        this.isInDoubt = true;
      });
    this.#release();
  }

  #release(): void {
    this.#sql?.release();
    this.#leave?.();
    this.#sql = this.#leave = undefined;
  }
}

const runIds = (sql: postgres.ReservedSql, runs: RunConnectionOptions["runs"]) =>
  untyped(sql, `{${runs.map((run) => run.runId).join()}}`);

function build(sql: postgres.ReservedSql, { text, parameters, rowsAsArrays }: Statement): Query {
  const query = sql.unsafe<postgres.Row[]>(text, parameters as never[]);
  return rowsAsArrays ? (query.values() as unknown as Query) : query;
}

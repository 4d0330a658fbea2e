import type { Transaction } from "@hookwell/core";
import { PgDialect } from "drizzle-orm/pg-core";
import { drizzle, PostgresJsSession, PostgresJsTransaction } from "drizzle-orm/postgres-js";
import type postgres from "postgres";
import { type Database, openDatabase, sqlState } from "../connect.ts";
import { type Finished, finishRunOrRaise } from "./settle-runs.ts";

type Casing = "snake_case" | "camelCase" | undefined;
type Query = postgres.PendingQuery<postgres.Row[]>;
type Build = (sql: postgres.ReservedSql) => Query;
type NoSchema = Record<string, never>;

export interface HandlerPool {
  sql: Database;
  /** Drizzle on the pool, outside any run. */
  db: ReturnType<typeof drizzle<NoSchema>>;
  dialect: PgDialect;
}

/** A pool of its own, because Drizzle changes how its client writes dates and JSON. */
export function openHandlerPool(url: string, connections: number, casing: Casing): HandlerPool {
  const sql = openDatabase(url, { name: "handlers", connections, timeoutSeconds: 0 });
  return { sql, db: drizzle(sql, { casing }), dialect: new PgDialect({ casing }) };
}

/** The `application_name` of a run's open transaction, by which the sweep ends it if the claim expires. */
export const RUN_SESSION_PREFIX = "hookwell-run-";

const DIVISION_BY_ZERO = "22012";
const IN_FAILED_TRANSACTION = "25P02";
const ROLLBACK_DEADLINE_MS = 2000;

export interface RunTransactionOptions {
  token: string;
  /** The longest that the attempt may take. */
  timeoutMs: number;
  /** Cancels the running query and refuses later ones. */
  signal: AbortSignal;
  /** Waits for the handler's share of the pool, and gives the way to return it. */
  admit(): Promise<() => void>;
}

/** A handler's `tx`. It takes a connection on first use, so a handler that only calls out holds none. */
export class RunTransaction {
  readonly tx: Transaction;
  readonly #pool: HandlerPool;
  readonly #options: RunTransactionOptions;
  #connection: postgres.ReservedSql | undefined;
  #leave: (() => void) | undefined;
  /** The first query, which carries BEGIN. Later ones wait for it, so none can ever run outside the transaction. */
  #opening: Promise<unknown> | undefined;
  /** Settles after every query so far. One still on its way at the end could otherwise follow COMMIT or ROLLBACK. */
  #sent: Promise<unknown> = Promise.resolve();
  #lastError: unknown;
  #ended = false;
  #savepoints = 0;

  constructor(pool: HandlerPool, options: RunTransactionOptions) {
    this.#pool = pool;
    this.#options = options;
    const session = new PostgresJsSession<never, NoSchema, NoSchema>(this.#client() as never, pool.dialect, undefined);
    this.tx = new PostgresJsTransaction(pool.dialect, session, undefined);
  }

  /** The two methods of a postgres.js transaction that Drizzle calls. */
  #client(): object {
    const unsafe = (text: string, parameters: never[]) => {
      const build = (sql: postgres.ReservedSql) => sql.unsafe<postgres.Row[]>(text, parameters, { prepare: true });
      // Text with several statements cannot be part of a batch.
      const apart = text.includes(";");
      return {
        values: () => this.#send((sql) => build(sql).values() as unknown as Query, apart),
        // biome-ignore lint/suspicious/noThenProperty: Drizzle either awaits the query or calls values() on it
        then: (resolve: () => void, reject: () => void) => this.#send(build, apart).then(resolve, reject),
      };
    };
    const savepoint = async (work: (client: object) => unknown) => {
      const name = `hookwell_${this.#savepoints++}`;
      await this.#send((sql) => sql.unsafe<postgres.Row[]>(`savepoint ${name}`));
      try {
        return await work(this.#client());
      } catch (error) {
        await this.#send((sql) => sql.unsafe<postgres.Row[]>(`rollback to ${name}`));
        throw error;
      }
    };
    return { unsafe, savepoint };
  }

  async #open(build: Build, apart: boolean): Promise<unknown> {
    const { token, timeoutMs, signal, admit } = this.#options;
    this.#leave = await admit();
    const sql = await this.#pool.sql.reserve().signal(signal);
    this.#connection = sql;
    const idleMs = timeoutMs + ROLLBACK_DEADLINE_MS;
    const begin = [
      sql`begin`,
      sql.unsafe<postgres.Row[]>(`set local application_name = '${RUN_SESSION_PREFIX}${token}'`),
      // Frees the locks where the rollback never arrives, as over a connection that was dropped in silence.
      sql.unsafe<postgres.Row[]>(`set local idle_in_transaction_session_timeout = ${idleMs}`, [], { prepare: true }),
    ];
    if (!apart) return (await this.#batch(sql, [...begin, build(sql)]))[begin.length];
    await this.#batch(sql, begin);
    return build(sql).signal(signal);
  }

  // A batch is a query, and can be cancelled like one, though its type does not say so.
  #batch(sql: postgres.ReservedSql, queries: Query[]): Query {
    return (sql.batch(queries) as unknown as Query).signal(this.#options.signal);
  }

  async #opened(): Promise<postgres.ReservedSql> {
    await this.#opening;
    return this.#connection as postgres.ReservedSql;
  }

  async #send(build: Build, apart = false): Promise<unknown> {
    const { signal } = this.#options;
    signal.throwIfAborted();
    if (this.#ended) throw new Error("tx was used after its run ended. Await every query inside run.");
    const result = this.#opening ? this.#opened().then((sql) => build(sql).signal(signal)) : this.#open(build, apart);
    this.#opening ??= result;
    const before = this.#sent;
    this.#sent = result.then(
      () => before,
      (error) => {
        if (sqlState(error) !== IN_FAILED_TRANSACTION) this.#lastError = error;
        return before;
      },
    );
    return result;
  }

  /** Commits the handler's writes with the run's end, in one round trip. False where the claim was lost. */
  async commit(finished: Finished, finishUnopened: (finished: Finished) => Promise<boolean>): Promise<boolean> {
    this.#ended = true;
    if (!this.#opening) return finishUnopened(finished);
    await this.#sent;
    const sql = await this.#opened();
    try {
      await this.#batch(sql, [finishRunOrRaise(sql, finished), sql`commit`]);
    } catch (error) {
      if (sqlState(error) === DIVISION_BY_ZERO && (error as postgres.PostgresError).index === 0) return false;
      // The handler caught a query's error and went on, but Postgres had already given the transaction up.
      throw sqlState(error) === IN_FAILED_TRANSACTION ? (this.#lastError ?? error) : error;
    }
    this.#release();
    return true;
  }

  /** Abort the signal first, or this waits for the running query. */
  async rollBack(): Promise<void> {
    this.#ended = true;
    await this.#sent;
    const sql = this.#connection;
    // If this fails, the pool closes the connection on release, which rolls back too.
    if (sql) await sql`rollback`.signal(AbortSignal.timeout(ROLLBACK_DEADLINE_MS)).catch(() => {});
    this.#release();
  }

  #release(): void {
    this.#connection?.release();
    this.#leave?.();
    this.#connection = this.#leave = undefined;
  }
}

// The Drizzle object that a handler gets as `tx`. It builds on classes that Drizzle exports but does not document,
// which is why the package accepts only one minor version of Drizzle.
import type { Transaction } from "@hookwell/core";
import type { SQL } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import { PostgresJsSession, PostgresJsTransaction } from "drizzle-orm/postgres-js";
import { refuseArrayAsValue } from "./template-mistakes.ts";

type NoSchema = Record<string, never>;
type Arguments<Method extends keyof PgDialect> = Parameters<Extract<PgDialect[Method], (...args: never) => unknown>>;

/** Where a `tx` sends its work. */
export interface TxTarget {
  query(text: string, values: readonly unknown[], rowsAsArrays: boolean): Promise<unknown>;
  savepoint<Result>(work: (inner: TxTarget) => Promise<Result>): Promise<Result>;
}

/** One run's dialect. Drizzle sends a query only when it is awaited, so this counts the writes that never were. */
export class RunDialect extends PgDialect {
  unsentWrites = 0;
  #built: WeakSet<object> | undefined;

  constructor(shared: PgDialect) {
    super();
    // The cache of column names.
    Object.assign(this, shared);
  }

  /** A query can be built twice, as for `toSQL`. That must not make up for another query that was never sent. */
  #noteBuilt(query: object): void {
    this.#built ??= new WeakSet();
    if (!this.#built.has(query)) this.unsentWrites--;
    this.#built.add(query);
  }

  override sqlToQuery(query: SQL, invokeSource?: "indexes") {
    refuseArrayAsValue(query.queryChunks);
    return super.sqlToQuery(query, invokeSource);
  }

  override buildInsertQuery(...args: Arguments<"buildInsertQuery">) {
    this.#noteBuilt(args[0]);
    return super.buildInsertQuery(...args);
  }

  override buildUpdateQuery(...args: Arguments<"buildUpdateQuery">) {
    this.#noteBuilt(args[0]);
    return super.buildUpdateQuery(...args);
  }

  override buildDeleteQuery(...args: Arguments<"buildDeleteQuery">) {
    this.#noteBuilt(args[0]);
    return super.buildDeleteQuery(...args);
  }
}

/** The one method of postgres.js that Drizzle's session calls. Drizzle awaits the result or calls its `values`. */
function clientFor(target: TxTarget) {
  return {
    unsafe: (text: string, values: unknown[]) => ({
      values: () => target.query(text, values, true),
      // biome-ignore lint/suspicious/noThenProperty: a postgres.js query is sent when it is awaited
      then: (resolve: () => void, reject: () => void) => target.query(text, values, false).then(resolve, reject),
    }),
  };
}

export class DrizzleTx extends PostgresJsTransaction<NoSchema, NoSchema> {
  readonly #dialect: RunDialect;
  readonly #target: TxTarget;

  constructor(dialect: RunDialect, target: TxTarget) {
    super(dialect, new PostgresJsSession(clientFor(target) as never, dialect, undefined), undefined);
    this.#dialect = dialect;
    this.#target = target;
  }

  #counted<Query>(query: Query): Query {
    this.#dialect.unsentWrites++;
    return query;
  }

  override insert(table: never): never {
    return this.#counted(super.insert(table)) as never;
  }

  override update(table: never): never {
    return this.#counted(super.update(table)) as never;
  }

  override delete(table: never): never {
    return this.#counted(super.delete(table)) as never;
  }

  override with(...queries: never[]): never {
    const builders = super.with(...queries);
    return {
      ...builders,
      insert: (table: never) => this.#counted(builders.insert(table)),
      update: (table: never) => this.#counted(builders.update(table)),
      delete: (table: never) => this.#counted(builders.delete(table)),
    } as never;
  }

  override execute(query: never): never {
    const raw = this.#counted(super.execute(query));
    const send = raw.execute;
    raw.execute = () => {
      this.#dialect.unsentWrites--;
      return send();
    };
    return raw as never;
  }

  override transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const dialect = this.#dialect;
    return this.#target.savepoint(async (inner) => {
      const before = dialect.unsentWrites;
      try {
        return await work(new DrizzleTx(dialect, inner));
      } catch (error) {
        // The handler did not forget to await the queries that the error skipped.
        dialect.unsentWrites = Math.min(before, dialect.unsentWrites);
        throw error;
      }
    });
  }
}

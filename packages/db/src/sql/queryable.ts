// Runs statements on a pool or a transaction, whether they come from Drizzle's builder or are written by hand.
//
// Drizzle's own driver does not serve here. It changes how its client reads and writes dates and JSON, it prepares no
// statement unless each is given a name, it cannot batch, and its errors quote the parameters, which hold payloads.
import type { Query } from "drizzle-orm";
import {
  PgDatabase,
  type PgInsertBase,
  type PgInsertValue,
  type PgSession,
  type PgTable,
  type PgUpdateBuilder,
  type PgUpdateSetSource,
  type SelectedFieldsOrdered,
} from "drizzle-orm/pg-core";
import type { PostgresJsQueryResultHKT as Kind } from "drizzle-orm/postgres-js";
import type postgres from "postgres";
import { dialect, flatten, type Parts, partsOfQuery, type Value } from "./fragment.ts";
import type { Fields, OnlyColumns } from "./lists.ts";

const BUILDERS = ["select", "selectDistinct", "insert", "update", "delete"] as const;

/** A statement that has not been sent. It is sent when it is awaited, or as part of a batch. */
export type Statement<Result = unknown> = PromiseLike<Result> & { execute(): unknown };

type RowIn<Item> = Item extends Fields<infer Row extends object> ? Row : never;
type RowsOf<Values extends Value[]> = [RowIn<Values[number]>] extends [never] ? object[] : RowIn<Values[number]>[];

/** A pool or a transaction. A builder's selection must be flat. */
export interface Queryable extends Pick<PgDatabase<Kind>, "select" | "selectDistinct" | "delete"> {
  insert<Target extends PgTable>(
    table: Target,
  ): {
    values<Row extends PgInsertValue<Target>>(
      rows: OnlyColumns<Target, Row> | OnlyColumns<Target, Row>[],
    ): PgInsertBase<Target, Kind>;
  };
  update<Target extends PgTable>(
    table: Target,
  ): {
    set<Row extends PgUpdateSetSource<Target>>(
      changes: OnlyColumns<Target, Row>,
    ): ReturnType<PgUpdateBuilder<Target, Kind>["set"]>;
  };
  /** A hand-written statement. See fragment.ts. The second type parameter only tells this form from the next. */
  <Values extends Value[], _>(strings: TemplateStringsArray, ...values: Values): postgres.PendingQuery<RowsOf<Values>>;
  /** For Postgres's own catalogs and functions, whose rows the schema does not describe. */
  <Rows extends readonly object[]>(strings: TemplateStringsArray, ...values: Value[]): postgres.PendingQuery<Rows>;
  /** Several statements in one round trip and one transaction. */
  batch<Items extends readonly Statement[] | []>(
    statements: Items,
  ): Promise<{ -readonly [Index in keyof Items]: Awaited<Items[Index]> }>;
  unsafe: postgres.ISql["unsafe"];
}

export interface Database extends Queryable {
  /** The driver's own pool, for code that runs the user's SQL. */
  driver: postgres.Sql;
  /** Runs `work` in a READ COMMITTED transaction, whatever the server's default is. */
  transaction<Result>(work: (tx: Queryable) => Promise<Result>): Promise<Result>;
}

function send(driver: postgres.ISql, { strings, values }: Parts) {
  return driver(Object.assign(strings, { raw: strings }), ...(values as postgres.ParameterOrFragment<never>[]));
}

/** For each hand-written statement, the text that it had last. */
const lastTexts = new WeakMap<TemplateStringsArray, string[]>();

/** The driver finds a prepared statement fastest by the identity of its strings, so unchanged ones are used again. */
function partsOfTemplate(template: TemplateStringsArray, given: Value[]): Parts {
  const { strings, values } = flatten(template, given);
  const last = lastTexts.get(template);
  if (last?.length === strings.length && last.every((text, at) => text === strings[at]))
    return { strings: last, values };
  lastTexts.set(template, strings);
  return { strings, values };
}

type Result = postgres.RowList<postgres.Row[]>;

/** What Drizzle's builders get from their session. The driver has parsed the values, so no column's decoder is used. */
class BuiltStatement {
  readonly query: postgres.PendingQuery<postgres.Row[]>;
  readonly #keys: string[] | undefined;

  constructor(driver: postgres.ISql, built: Query, selection: SelectedFieldsOrdered | undefined) {
    this.query = send(driver, partsOfQuery(built));
    this.#keys = selection?.map(({ path }) => path.join("."));
    if (selection) this.query.values();
  }

  /** The builder leaves columns unnamed, and expects its keys to be given to them by position. */
  name(rows: Result): Result {
    const keys = this.#keys;
    if (!keys) return rows;
    for (const [index, row] of rows.entries()) rows[index] = Object.fromEntries(keys.map((key, at) => [key, row[at]]));
    return rows;
  }

  setToken = () => this;
  execute = async () => this.name(await this.query);
}

function queryableOn(driver: postgres.ISql): Queryable {
  const sql = (strings: TemplateStringsArray, ...values: Value[]) => send(driver, partsOfTemplate(strings, values));

  async function batch(statements: readonly (BuiltStatement["query"] | { prepare(): BuiltStatement })[]) {
    const built = statements.map((one) => ("prepare" in one ? one.prepare() : { query: one, name: undefined }));
    const results = await driver.batch(built.map(({ query }) => query));
    return results.map((rows, index) => built[index]?.name?.(rows) ?? rows);
  }

  const prepareQuery = (built: Query, selection?: SelectedFieldsOrdered) =>
    new BuiltStatement(driver, built, selection);
  const builder = new PgDatabase(dialect, { prepareQuery } as unknown as PgSession, undefined);
  const builders = Object.fromEntries(BUILDERS.map((name) => [name, builder[name].bind(builder)]));
  return Object.assign(sql, builders, { batch, unsafe: driver.unsafe }) as unknown as Queryable;
}

export function databaseOn(driver: postgres.Sql): Database {
  async function transaction<Result>(work: (tx: Queryable) => Promise<Result>): Promise<Result> {
    // In an object, because the driver would await the items of an array.
    const inObject = async (tx: postgres.ISql) => ({ result: await work(queryableOn(tx)) });
    return (await driver.begin("isolation level read committed", inObject)).result;
  }
  return Object.assign(queryableOn(driver), { driver, transaction });
}

/** The row of a statement that always returns one, such as a count or an insert. */
export function onlyRow<Row>(rows: readonly Row[]): Row {
  if (rows[0] === undefined) throw new Error("A statement that must return a row returned none.");
  return rows[0];
}

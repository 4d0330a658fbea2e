// The lists in a hand-written statement, with their types taken from the schema's columns.

import { type Column, type GetColumnData, getTableColumns, type SQL, type Table } from "drizzle-orm";
import { getTableConfig, type PgColumn } from "drizzle-orm/pg-core";
import { type Fragment, fragment, joined, literal, type Value } from "./fragment.ts";

type Expression = Column | SQL;
type TypeOf<Item> = Item extends Column ? GetColumnData<Item> : Item extends SQL<infer Type> ? Type : never;

/** The row that a selection returns, whether it is given to `fields` or to Drizzle's builder. */
export type RowOf<Selection> = { -readonly [Key in keyof Selection]: TypeOf<Selection[Key]> };

export type Fields<Row> = Fragment & { readonly row: Row };

/** The list after the SELECT or RETURNING whose rows a statement returns. Use `listOf` in its subqueries. */
export const fields = <Selection extends Record<string, Expression>>(selection: Selection) =>
  listOf(selection) as Fields<RowOf<Selection>>;

export function listOf(selection: Record<string, Expression>): Fragment {
  return list(...Object.entries(selection).map(([key, item]) => fragment`${item} as ${literal(`"${key}"`)}`));
}

export const list = (...items: Value[]): Fragment => joined(items, ", ");

/** The columns that a subquery called `name` has, if it has `listOf(selection)` or `definitionsOf(selection)`. */
export function columnsOf<Selection extends Record<string, Expression | string>>(name: string, selection: Selection) {
  const columns = Object.keys(selection).map((key) => [key, literal(`${name}."${key}"`)]);
  return Object.fromEntries(columns) as { [Key in keyof Selection]: Fragment<TypeOf<Selection[Key]>> };
}

/** @example fields({ ...pick(e, "id", "key"), status: d.status }) */
export function pick<Source, Key extends keyof Source>(table: Source, ...keys: Key[]): Pick<Source, Key> {
  return Object.fromEntries(keys.map((key) => [key, table[key]])) as Pick<Source, Key>;
}

/** Picks the keys that `model` has. */
export const pickLike = <Source, Key extends keyof Source>(table: Source, model: Record<Key, unknown>) =>
  pick(table, ...(Object.keys(model) as Key[]));

/** For a column on the optional side of a left join, in a hand-written statement. */
export const nullable = <Item extends Expression>(item: Item) => fragment<TypeOf<Item> | null>`${item}`;

type Columns<Target extends Table> = Target["_"]["columns"];
export type Changes<Target extends Table> = {
  [Key in keyof Columns<Target>]?: GetColumnData<Columns<Target>[Key]> | Expression;
};

/** The compiler looks for unknown keys only in a literal, and Drizzle ignores them. A renamed column would go unwritten. */
export type OnlyColumns<Target extends Table, Row> = Row & Record<Exclude<keyof Row, keyof Columns<Target>>, never>;

function columnsAndValues(table: Table, changes: object): [Column, Value][] {
  const columns: Record<string, Column> = getTableColumns(table);
  return Object.entries(changes).flatMap(([key, value]) =>
    value === undefined ? [] : [[columns[key] as Column, value]],
  );
}

/** What follows SET. Give it the table, and not an alias. A change that is undefined is left out. */
export function assignments<Target extends Table, Row extends Changes<Target>>(
  table: Target,
  changes: OnlyColumns<Target, Row>,
): Fragment {
  return list(...columnsAndValues(table, changes).map(([column, value]) => fragment`${column} = ${value}`));
}

/** @example sql`${insertSelect(inbox, { eventId: e.id, source: e.source })} from ${e} on conflict do nothing` */
export function insertSelect<Target extends Table, Row extends Changes<Target>>(
  table: Target,
  row: OnlyColumns<Target, Row>,
): Fragment {
  const pairs = columnsAndValues(table, row);
  const values = pairs.map(([column, value]) => fragment`(${value})::${typeOf(column)}`);
  return fragment`insert into ${table} (${list(...pairs.map(([column]) => column))}) select ${list(...values)}`;
}

/** In ON CONFLICT DO UPDATE: takes these columns from the row that could not be inserted. */
export function fromExcluded<Target extends Table, Key extends keyof Columns<Target>>(table: Target, ...keys: Key[]) {
  const columns: Columns<Target> = getTableColumns(table);
  const changes = keys.map((key) => [key, fragment`excluded.${columns[key] as Column}`]);
  return Object.fromEntries(changes) as Record<Key, Fragment<never>>;
}

const typeOf = (type: Column | string) => literal(typeof type === "string" ? type : type.getSQLType());

/** An array parameter with the column's type. */
export const arrayOf = <Item extends Column>(column: Item, values: readonly (GetColumnData<Item> | null)[]) =>
  fragment`${values}::${typeOf(column)}[]`;

/** The next value of an identity column, for a row whose id must be known before it is inserted. */
export function nextValueOf<Item extends PgColumn>(column: Item) {
  const { schema, name } = getTableConfig(column.table);
  return literal<GetColumnData<Item>>(`nextval('${schema}.${name}_${column.name}_seq')`);
}

/** The column definitions that `json_to_recordset` needs. */
export const definitionsOf = (types: ColumnTypes) =>
  list(...Object.entries(types).map(([key, type]) => fragment`${literal(`"${key}"`)} ${typeOf(type)}`));

type ColumnTypes = Record<string, Column | string>;
type GivenValue<Type> = Type extends Column ? GetColumnData<Type> | null | undefined : unknown;

/**
 * Rows as a table in a FROM clause, sent as one array for each column. A column has the type of a schema's column, or
 * the one that it names. With `numbered`, the table also has the column `place`, which counts from 1.
 *
 * @example
 * const given = rowsAs("given", claims, { runId: runs.id, token: runs.claim, delayMs: "float8" });
 * sql`update ${r} set … from ${given} where ${r.id} = ${given.runId}`;
 */
export function rowsAs<Types extends ColumnTypes>(
  name: string,
  rows: readonly NoInfer<{ [Key in keyof Types]: GivenValue<Types[Key]> }>[],
  types: Types,
  { numbered = false } = {},
) {
  const arrays = Object.entries(types).map(([key, type]) => {
    const values = rows.map((row) => row[key] ?? null);
    return fragment`${values}::${typeOf(type)}[]`;
  });
  const keys = [...Object.keys(types), ...(numbered ? ["place"] : [])];
  const columns = keys.map((key) => [key, literal(`${name}."${key}"`)]);
  const heading = `${numbered ? "with ordinality " : ""}as ${name} (${keys.map((key) => `"${key}"`).join(", ")})`;
  type Given = { [Key in keyof Types]: Fragment<TypeOf<Types[Key]>> } & { place: Fragment<string> };
  return Object.assign(fragment`unnest(${list(...arrays)}) ${literal(heading)}`, Object.fromEntries(columns) as Given);
}

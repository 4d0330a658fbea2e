// Hand-written SQL names every table and column through the Drizzle schema, so a change to the schema fails the type
// check wherever it matters. In a statement, sql`…`, and in a piece of one, fragment`…`:
//
//   ${runs}  ${runs.dueAt}    hookwell_private.runs        due_at      A bare name, as INSERT and SET need it
//   ${r}     ${r.dueAt}       hookwell_private.runs as r   r.due_at    The aliases are in aliases.ts
//   ${fields({ id: r.id })}   r.id as "id"                             It also gives the statement its row type
//
// A fragment, or a condition or query from Drizzle's builder, is included as it is. Anything else is one parameter.
import { Column, getTableColumns, is, isSQLWrapper, SQL, sql, Table } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { alias, getTableConfig, getViewConfig, PgDialect, type PgTable, PgView } from "drizzle-orm/pg-core";

/** Anything but undefined, which is always a mistake in a statement. */
export type Value = NonNullable<unknown> | null;

/** Stands for a parameter in the text that Drizzle builds. Postgres allows it in no statement. */
const PARAMETER = "\0";

class SplittingDialect extends PgDialect {
  override escapeParam = () => PARAMETER;
}

export const dialect = new SplittingDialect({ casing: "snake_case" });

/** Text and parameters, as a template has them: `strings` has one item more than `values`. */
export interface Parts {
  strings: string[];
  values: unknown[];
}

export const partsOfQuery = (query: { sql: string; params: unknown[] }): Parts => ({
  strings: query.sql.split(PARAMETER),
  values: query.params,
});

/** A piece of SQL, for a statement or for Drizzle's builder. `Type` is that of its value, if it has one. */
export class Fragment<Type = unknown> extends SQL<Type> {
  readonly parts: Parts;

  constructor(parts: Parts) {
    // Only the builder needs these chunks, so the hot statements never pay for them.
    const getSQL = () =>
      sql(parts.strings as unknown as TemplateStringsArray, ...parts.values.map((one) => sql.param(one)));
    super([{ getSQL, shouldOmitSQLParens: () => true }]);
    this.parts = parts;
  }
}

/** The text for each table and column that has been used. */
const names = new WeakMap<object, string>();

function nameOf(item: Table | PgView | Column): string {
  if (is(item, Column)) return `"${toSnakeCase(item.name)}"`;
  const { schema, name } = is(item, PgView) ? getViewConfig(item) : getTableConfig(item as PgTable);
  return `${schema}.${name}`;
}

/** Drizzle's `alias`, but usable in hand-written SQL too. It may also stand for a subquery with the table's columns. */
export function aliasOf<Original extends PgTable, Name extends string>(table: Original, name: Name) {
  const aliased = alias(table, name);
  // Drizzle would create a new column at each access, whose text could not be looked up.
  const columns: Record<string, Column> = getTableColumns(aliased as PgTable);
  const fixed: typeof aliased = Object.assign(Object.create(aliased), columns);
  names.set(fixed, `${nameOf(table)} as ${name}`);
  for (const column of Object.values(columns)) names.set(column, `${name}.${nameOf(column)}`);
  return fixed;
}

/** Undefined for a parameter. The commonest cases come first, because Drizzle's `is` is slow. */
function textOf(value: unknown): Parts | string | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  if (value instanceof Fragment) return value.parts;
  const known = names.get(value);
  if (known !== undefined) return known;
  if (is(value, Table) || is(value, PgView) || is(value, Column)) return names.set(value, nameOf(value)).get(value);
  return isSQLWrapper(value) ? partsOfQuery(dialect.sqlToQuery(value.getSQL())) : undefined;
}

/** Puts the text of tables, columns and fragments into the strings, and leaves only parameters among the values. */
export function flatten(strings: readonly string[], values: readonly unknown[]): Parts {
  const parts: Parts = { strings: [], values: [] };
  let text = strings[0] as string;
  for (let index = 0; index < values.length; index++) {
    const inner = textOf(values[index]) ?? { strings: ["", ""], values: [values[index]] };
    if (typeof inner === "string") text += inner;
    else {
      text += inner.strings[0];
      for (let at = 0; at < inner.values.length; at++) {
        parts.strings.push(text);
        parts.values.push(inner.values[at]);
        text = inner.strings[at + 1] as string;
      }
    }
    text += strings[index + 1];
  }
  parts.strings.push(text);
  return parts;
}

/** @example const age = fragment<number>`extract(epoch from now() - ${r.dueAt})::float8`; */
export function fragment<Type = unknown>(strings: TemplateStringsArray, ...values: Value[]): Fragment<Type> {
  return new Fragment(flatten(strings, values));
}

/** Text that goes into the statement as it is, and so must never come from outside. */
export const literal = <Type = unknown>(text: string) => new Fragment<Type>({ strings: [text], values: [] });

export function joined(items: readonly Value[], separator: string): Fragment {
  return new Fragment(flatten(["", ...items.map((_, index) => (index < items.length - 1 ? separator : ""))], items));
}

// Conditions and times that many statements need. They work in Drizzle's builder and in hand-written SQL alike.
import type { Column, GetColumnData, SQL } from "drizzle-orm";
import { type Fragment, fragment, joined, literal } from "./fragment.ts";
import { arrayOf } from "./lists.ts";

export interface PageOptions {
  /** The last row of the page before. */
  cursor: string | undefined;
  limit: number;
}

export type Condition = SQL | undefined | null | "" | false;

/** Leaves out the absent conditions, and is true if none is left. Unlike Drizzle's `and`, it puts each in brackets. */
export function allOf(...conditions: Condition[]): Fragment<boolean> {
  const given = conditions.flatMap((one) => (one ? [fragment`(${one})`] : []));
  return fragment`(${given.length > 0 ? joined(given, " and ") : literal("true")})`;
}

/** Unlike Drizzle's `inArray`, it sends one parameter, so the statement is the same for any number of values. */
export const isAnyOf = <Item extends Column>(column: Item, values: readonly GetColumnData<Item, "raw">[]) =>
  fragment<boolean>`${column} = any (${arrayOf(column, values as GetColumnData<Item>[])})`;

/** Only a column with a fixed set of values, so that no text from outside can become part of a statement. */
type StateOf<Item extends Column> = string extends GetColumnData<Item, "raw"> ? never : GetColumnData<Item, "raw">;

function quoted(states: readonly unknown[]): Fragment {
  if (!states.every((state) => /^\w+$/.test(String(state)))) throw new Error("A state must be a single word.");
  return literal(states.map((state) => `'${state}'`).join(", "));
}

/** The states are written into the statement, because a kept plan cannot use a partial index for a parameter. */
export const isIn = <Item extends Column>(column: Item, ...states: StateOf<Item>[]) =>
  fragment<boolean>`${column} in (${quoted(states)})`;

/** Like `isIn`, but it keeps Postgres from the partial indexes, where it might read a whole backlog to find one row. */
export const isInUnindexed = <Item extends Column>(column: Item, ...states: StateOf<Item>[]) =>
  fragment<boolean>`${column} || '' in (${quoted(states)})`;

/** Times come from Postgres, so that the clocks of processes need not agree. */
export const NOW = fragment<Date>`now()`;

export const milliseconds = (ms: number | SQL) => fragment`${ms}::float8 * interval '1 millisecond'`;
export const fromNow = (ms: number | SQL) => fragment<Date>`(now() + ${milliseconds(ms)})`;
export const secondsSince = (time: Column | SQL) => fragment<number>`extract(epoch from now() - ${time})::float8`;

/** A time that was read as text. The driver would drop its microseconds if it knew the type. */
export const exactTime = (text: string | null) => fragment<Date>`${text}::text::timestamptz`;

/** The driver would guess the type of an array or a boolean, and would encode a string twice. */
export const jsonb = <Type>(value: Type) => fragment<Type>`${JSON.stringify(value)}::text::jsonb`;

export const COUNT = fragment<number>`count(*)::int`;
export const countWhere = (condition: SQL) => fragment<number>`count(*) filter (where ${condition})::int`;

/** Reads an `optionalName` the way that an operator sees it. */
export const nullIfEmpty = (column: Column) => fragment<string | null>`nullif(${column}, '')`;

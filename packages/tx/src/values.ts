// How the values in a handler's query reach Postgres.
//
// A prepared statement keeps the parameter types that Postgres inferred when it first saw the statement. After the app
// changes a column from `real` to `numeric`, such a statement still rounds each value to `real`, and reports success.
// So handlers' statements are never prepared. To avoid a round trip that asks for the types, each value is sent as text
// of unknown type, which Postgres reads as the type that the column has now.
import type postgres from "postgres";

const UNKNOWN_TYPE = 705;
const JSON_TYPES = [114, 3802];
const TEXT_TYPE = 25;
/** Dates, times and their arrays, and arrays of `numeric`. Drizzle makes the driver accept only strings for these. */
const TYPES_DRIZZLE_RESTRICTS = [1082, 1083, 1114, 1184, 1115, 1182, 1185, 1231];

/** Whether a value is a Date, or an instant of Day.js, Moment or Luxon. */
const isInstant = (value: unknown) => "toISOString" in Object(value) || "toISO" in Object(value);

/** Lets a pool that Drizzle has set up accept Dates and objects again. A string is still taken as finished text. */
export function acceptPlainValues(sql: postgres.Sql): void {
  const serializers = sql.options.serializers as Record<number, (value: unknown) => unknown>;
  const toText = serializers[TEXT_TYPE] as (value: unknown) => string;
  for (const type of TYPES_DRIZZLE_RESTRICTS) {
    serializers[type] = (value) => toText(isInstant(value) ? new Date(Number(value)) : value);
  }
  for (const type of JSON_TYPES) {
    serializers[type] = (value) => (typeof value === "string" || Buffer.isBuffer(value) ? value : toJson(value));
  }
}

/** A parameter that Postgres gives a type to, with no extra round trip. */
export const untyped = (sql: Pick<postgres.Sql, "typed">, value: unknown) => sql.typed(value, UNKNOWN_TYPE);

/** Whether JSON would lose an object's content, as it does for a Map, a Promise, Headers or an Error. */
function isLostInJson(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (value instanceof Promise || value instanceof Map || value instanceof Set) return true;
  return (Symbol.toStringTag in value || value instanceof Error) && Object.keys(value).length === 0;
}

function toJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) => {
    if (!isLostInJson(inner)) return inner;
    const kind = Object.prototype.toString.call(inner).slice("[object ".length, -1);
    throw new TypeError(
      `A value holds an object of the type ${kind}, which JSON would store as {}. Await or convert it first.`,
    );
  });
}

function findProblem(value: unknown): string | undefined {
  if (value === undefined) return "is undefined. Pass null for SQL's NULL";
  if (typeof value === "function" || typeof value === "symbol") return `is a ${typeof value}`;
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof Promise) return "is a Promise. Await it first";
  if (value instanceof Date && Number.isNaN(value.getTime())) return "is an invalid Date";
  if (value instanceof Map || value instanceof Set) {
    return `is a ${value.constructor.name}. Convert it to an object or an array first`;
  }
  return undefined;
}

/**
 * Checks a query's values and converts them to postgres.js parameters. The text of bytes, an array or an instance of a
 * class such as Decimal depends on the column's type, so only for these does the driver first ask Postgres for it.
 */
export function toParameters(sql: postgres.Sql, values: readonly unknown[]): unknown[] {
  return values.map((value, index) => {
    if (typeof value === "string" || value === null) return untyped(sql, value);
    const problem = findProblem(value);
    if (problem) throw new TypeError(`The query's value $${index + 1} ${problem}.`);
    if (typeof value !== "object" || value instanceof Date) return untyped(sql, value);
    if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    if (value instanceof ArrayBuffer) return Buffer.from(value);
    // A payload may have a field named toString.
    const hasOwnText = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
    return hasOwnText ? value : untyped(sql, toJson(value));
  });
}

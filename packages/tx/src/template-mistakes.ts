// Drizzle's `sql` template surprises people who know postgres.js in two ways. It writes an array as a list, `($1, $2)`,
// and it writes nothing at all for `undefined`. Postgres usually rejects the result with a message that names neither.
// For an array of one item it accepts `($1)`, and stores the item in place of the array.
import { is, isSQLWrapper, type SQL, StringChunk } from "drizzle-orm";
import type postgres from "postgres";

const ARRAY_ADVICE =
  "The sql template writes an array as a list, for `in`. To pass it as one value, wrap it in sql.param(array).";
const UNDEFINED_ADVICE = "The sql template leaves a gap for a value that is undefined. Pass null for SQL's NULL.";
const PARAMETER_ADVICE =
  "Postgres takes no value at this place. For SET, use select set_config(name, value, true). " +
  "For the name of a table or column, use sql.identifier(name).";

const SYNTAX_ERROR = "42601";
const BEFORE_A_VALUE = /[(,=<>]\s*$/;

/** The literal text of a chunk of a template, or "" for a value. */
function textOf(chunk: unknown): string {
  return is(chunk, StringChunk) ? chunk.value.join("") : "";
}

const isJsonItem = (item: unknown) => item?.constructor === Object && !isSQLWrapper(item);

/** Throws if a query has an array that Postgres could accept as a list although it is meant as one value. */
export function refuseArrayAsValue(chunks: readonly unknown[]): void {
  for (let index = 0; index < chunks.length; index++) {
    const chunk = chunks[index];
    if (!Array.isArray(chunk)) {
      const inner = (chunk as SQL | undefined)?.queryChunks;
      if (inner && isSQLWrapper(chunk)) refuseArrayAsValue(inner);
    } else if (chunk.some(isSQLWrapper)) {
      refuseArrayAsValue(chunk);
    } else {
      const before = textOf(chunks[index - 1]);
      const isList = /\bin\s*\(\s*$/i.test(before) || (before.trim() === "," && Array.isArray(chunks[index - 2]));
      const standsAsValue = !isList && BEFORE_A_VALUE.test(before);
      if (chunk.length <= 1 && (standsAsValue || isJsonItem(chunk[0]))) throw new TypeError(ARRAY_ADVICE);
    }
  }
}

/** Adds the likely cause to an error that Postgres raised for a statement. */
export function addLikelyCause(error: postgres.PostgresError, text: string): void {
  if (/\btype record\b|\brecord to\b|[ =]record$|ANY\/ALL \(array\)/.test(error.message)) {
    error.message += `. ${ARRAY_ADVICE}`;
  } else if (error.code === SYNTAX_ERROR && /"\$\d+"/.test(error.message)) {
    error.message += `. ${PARAMETER_ADVICE}`;
  } else if (error.code === SYNTAX_ERROR && BEFORE_A_VALUE.test(text.slice(0, Number(error.position) - 1).trimEnd())) {
    error.message += `. ${UNDEFINED_ADVICE}`;
  }
}

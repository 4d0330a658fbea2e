// Reads the keys out of a list or a spreadsheet export. A wrong guess would seed values that match no event and still
// report success. So a column is used only if it is the only one, is plainly the event's id, or is named by the operator.

import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { counted, firstFew } from "@hookwell/core";
import { OperationError } from "@hookwell/operations";
import { CsvError, type Options, parse } from "csv-parse";
import { quoted, refuseDamagedKeys } from "./damaged-keys.ts";

export const MAX_SEED_KEYS = 1_000_000;

const SEPARATORS = [",", ";", "\t", "|"];
/** The file holds no NUL, so with this separator each line is one cell. */
const NO_SEPARATOR = "\0";

/** The header must be among this many first rows. They also decide the separator. */
const FIRST_ROWS = 20;

/** Names as `simplify` writes them. A plain "id" is often the number of a row in the old receiver's own table. */
const KEY_COLUMN = /^(\w*event(id|key)|key)s?$/;
const POSSIBLE_KEY_COLUMN = /^(\w*event|delivery|webhook|message|notification|idempotency)?(id|key|uuid|guid)s?$/;

/** What psql, mysql, Excel and Markdown write around a table. */
const DECORATION = /^(sep=.|```\w*|\(\d+ rows?\)|[-+=|: ]*[-=]{3}[-+=|: ]*) *\r?$/gm;

const TOTAL = /^(grand )?totals?:?$/i;

const PIECE_BYTES = 16_384;

interface Row {
  cells: string[];
  line: number;
}

const refusal = (detail: string) => new OperationError("invalid_request", detail);
const simplify = (name: string) => name.toLowerCase().replace(/[\s_.:#-]/g, "");

/** Also removes the `="007"` in which exports wrap a number to keep it from a spreadsheet. */
const cleanCell = (cell: string) => cell.trim().replace(/^="(.*)"$/, "$1");

/** Pauses between pieces, because ingest may share this process and a large file takes seconds to parse. */
async function* inPieces(text: string): AsyncGenerator<Buffer> {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    yield bytes.subarray(at, at + PIECE_BYTES);
    await setImmediate();
  }
}

async function readRows(text: string, delimiter: string, options: Options = {}): Promise<Row[]> {
  const rows: Row[] = [];
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    bom: true,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_empty_lines: true,
    on_record(record, { lines }) {
      const cells = record.map(cleanCell);
      if (cells.some(Boolean)) rows.push({ cells, line: lines });
      return null;
    },
    ...options,
  });
  await pipeline(inPieces(text), parser.resume());
  return rows;
}

async function readFirstRows(text: string, delimiter: string): Promise<Row[]> {
  const rows = await readRows(text.slice(0, 200_000), delimiter, { skip_records_with_error: true });
  return rows.slice(0, FIRST_ROWS);
}

/** Whether a cell names the wanted column or, if none is wanted, any column that may hold keys. */
const namesColumn = (cell: string, column: string | undefined) =>
  column === undefined ? POSSIBLE_KEY_COLUMN.test(simplify(cell)) : simplify(cell) === simplify(column);

const findHeader = (rows: readonly Row[], column: string | undefined) =>
  rows.find(({ cells }) => cells.some((cell) => namesColumn(cell, column)));

/**
 * The separator under which the file has a header. Failing that, the one that splits most rows into the most cells.
 * csv-parse's `delimiter_auto` splits a plain list into columns, and throws on text that is not ASCII. Given all the
 * separators at once, csv-parse reads `1,234,567;paid` as the key `1`.
 */
async function findSeparator(text: string, name: string | undefined): Promise<string> {
  const reading = SEPARATORS.map(async (separator) => {
    const rows = await readFirstRows(text, separator);
    const widths = rows.map(({ cells }) => cells.length).sort((left, right) => left - right);
    const header = findHeader(rows, name) ?? findHeader(rows, undefined);
    return { separator, headerWidth: header?.cells.length ?? 0, width: widths[Math.floor(widths.length / 2)] ?? 1 };
  });
  const readings = await Promise.all(reading);
  const [best] = readings.sort((left, right) => right.headerWidth - left.headerWidth || right.width - left.width);
  if (!best || (best.headerWidth || best.width) === 1) return NO_SEPARATOR;
  return best.separator;
}

/** The indexes of the columns that hold anything. */
function usedColumns(rows: readonly Row[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) for (const [index, cell] of cells.entries()) if (cell) used.add(index);
  return [...used].sort((left, right) => left - right);
}

function describeColumns(rows: readonly Row[], columns: readonly number[]): string {
  const widest = rows
    .slice(0, FIRST_ROWS)
    .reduce((first, row) => (usedColumns([row]).length > usedColumns([first]).length ? row : first));
  const listed = columns.map((index) => `${index + 1} ${quoted(widest.cells[index] ?? "")}`);
  return `Line ${widest.line} has: ${firstFew(listed, 12)}.`;
}

/** `table` starts with the header, if there is one. */
function chooseColumn(table: readonly Row[], header: Row | undefined, column: string | undefined): number {
  const columns = usedColumns(table);
  const named = (test: (name: string) => boolean) =>
    columns.filter((index) => test(simplify(header?.cells[index] ?? "")));
  const choices = describeColumns(header ? [header] : table, columns);
  if (column === undefined) {
    const isPlain = named((name) => POSSIBLE_KEY_COLUMN.test(name)).length === 1;
    const [only, ...others] = columns.length === 1 ? columns : named((name) => isPlain && KEY_COLUMN.test(name));
    if (only !== undefined && others.length === 0) return only;
    throw refusal(
      `The file has ${columns.length} columns. Give the name or number of the one with the keys (\`--column\`). ${choices} ` +
        "If each whole line is one key, put the lines in double quotes.",
    );
  }
  const matches = /^\d+$/.test(column)
    ? columns.filter((index) => index + 1 === Number(column))
    : named((name) => name === simplify(column));
  if (matches.length > 1)
    throw refusal(`The file has several columns named ${quoted(column)}. Give its number. ${choices}`);
  if (matches[0] === undefined) throw refusal(`The file has no column ${quoted(column)}. ${choices}`);
  return matches[0];
}

/** A separator that should have been in quotes moves every later cell, so the keys' column may hold something else. */
function refuseShiftedRows(header: Row, rows: readonly Row[], column: number): void {
  const shifted = column > 0 && rows.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (!shifted) return;
  throw refusal(
    `Line ${shifted.line} has ${shifted.cells.length} cells, but the header has ${header.cells.length}. ` +
      "Put any cell that holds the separator in double quotes.",
  );
}

/** In a file with a line for each field, names would pass for keys. Its seeming header comes again with other values. */
function refuseFieldLines(header: Row, above: readonly Row[], rows: readonly Row[], column: string | undefined): void {
  const at = header.cells.findIndex((cell) => namesColumn(cell, column) || namesColumn(cell, undefined));
  // A single record repeats nothing.
  const start =
    above.find(({ cells }) => cells[0]?.startsWith("-[ RECORD")) ??
    rows.find(({ cells }) => cells[at] === header.cells[at]);
  if (!start) return;
  throw refusal(
    `Line ${start.line} begins a record with a line for each field, or a table with another header. ` +
      "Export one row for each event, as psql does without -x.",
  );
}

/** What stands above the header is left out as a title. It must not be a key, as in two files that were joined. */
function refuseKeysAbove(header: Row, above: readonly Row[], column: number, keys: readonly string[]): void {
  const shapeOf = (text = "") => text.replace(/[\p{L}\p{Nd}]/gu, "a");
  const shapes = new Set(keys.slice(0, FIRST_ROWS).map(shapeOf));
  const lost = above.find(({ cells }) => /\d/.test(cells[column] ?? "") && shapes.has(shapeOf(cells[column])));
  if (!lost) return;
  throw refusal(`Line ${lost.line} seems to hold a key, but is above the header on line ${header.line}. Move it down.`);
}

/** Database clients do not quote cells, so a `"` in one row and another in a later row would hide the rows between. */
function refuseSwallowedRows(rows: readonly Row[], separator: string): void {
  if (separator !== "|" && separator !== "\t") return;
  const last = rows.find(({ cells }) => cells.some((cell) => /[\r\n]/.test(cell) && cell.includes(separator)));
  if (!last) return;
  throw refusal(
    `A cell that ends on line ${last.line} begins with a double quote, and seems to hold other rows. ` +
      "Export the keys alone, or as CSV with commas.",
  );
}

/** The command checks this too, because such a file grows several times in a request. */
export function findWrongFormat(file: string): string | undefined {
  if (file.startsWith("PK\x03\x04")) return "is a workbook or a zip archive. Save it as CSV UTF-8.";
  if (/^\s*(\{\s*"|\[\s*["{\d])/.test(file)) return "is JSON. Save it as CSV, or one key on each line.";
  if (!file.includes("\0")) return undefined;
  return (
    "is not UTF-8 text. Excel's \"Unicode Text\" and Windows PowerShell's > write UTF-16. " +
    "Save it as CSV UTF-8, or with `Set-Content -Encoding utf8`."
  );
}

async function readTable(text: string, separator: string): Promise<Row[]> {
  try {
    return await readRows(text, separator);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a double quote is never closed" : `see line ${error.lines}`;
    throw refusal(`The file is not valid CSV: ${cause}. Export it again.`);
  }
}

/**
 * Returns a file's keys, and notes on how it was read. `column` is a name in the header, or a number from 1.
 *
 * @example
 * const { keys } = await readKeyFile("event_id;handled_at\nevt_1;2026-03-01\n"); // ["evt_1"]
 */
export async function readKeyFile(
  file: string,
  { column, unchecked }: { column?: string; unchecked?: boolean } = {},
): Promise<{ keys: string[]; notes: string[] }> {
  const wrongFormat = findWrongFormat(file);
  if (wrongFormat) throw refusal(`The file ${wrongFormat}`);

  const text = file.replace(/^\uFEFF/, "").replace(DECORATION, "");
  const name = column && !/^\d+$/.test(column) ? column : undefined;
  const separator = await findSeparator(text, name);
  const all = await readTable(text, separator);
  refuseSwallowedRows(all, separator);
  const first = all.slice(0, FIRST_ROWS);
  const header = findHeader(first, name) ?? findHeader(first, undefined);
  const table = header ? all.slice(all.indexOf(header)) : all;
  // Files that were joined repeat their header.
  const rows = header ? table.filter(({ cells }) => cells.some((cell, at) => cell !== header.cells[at])) : table;
  const totalRow = header && TOTAL.test(rows.at(-1)?.cells[0] ?? "") ? rows.pop() : undefined;
  const above = header ? first.slice(0, first.indexOf(header)) : [];
  if (header) refuseFieldLines(header, above, rows, name);
  if (rows.length === 0) throw refusal("The file holds no keys. Give one key on each line, or a CSV file.");

  const index = chooseColumn(table, header, column);
  if (header) refuseShiftedRows(header, rows, index);
  const filled = rows.filter(({ cells }) => cells[index]);
  const keys = filled.map(({ cells }) => cells[index] as string);
  if (keys.length === 0) throw refusal(`Column ${index + 1} of the file holds no keys.`);
  if (keys.length > MAX_SEED_KEYS) throw refusal(`The file holds over ${counted(MAX_SEED_KEYS, "key")}. Split it.`);
  if (header) refuseKeysAbove(header, above, index, keys);
  if (!unchecked) refuseDamagedKeys(keys, "file", (at) => `${quoted(keys[at] as string)} on line ${filled[at]?.line}`);

  const empty = rows.length - filled.length;
  const notes = [
    ...(header
      ? [`The keys are column ${quoted(header.cells[index] ?? "")}, below the header on line ${header.line}.`]
      : []),
    ...(totalRow ? [`Line ${totalRow.line} is a total, and is left out.`] : []),
    ...(empty > 0 ? [`${counted(empty, "row has", "rows have")} nothing in that column.`] : []),
  ];
  return { keys, notes };
}

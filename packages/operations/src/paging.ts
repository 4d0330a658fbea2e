import type { PageOptions } from "@hookwell/db";
import type { Page } from "./schemas/common.ts";

/** Reads one row more than asked for, which tells whether there is a next page. */
export async function readPage<Row, Item>(
  { cursor, limit = 50 }: Partial<PageOptions>,
  read: (options: PageOptions) => Promise<Row[]>,
  cursorOf: (row: Row) => string,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  const rows = await read({ cursor, limit: limit + 1 });
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(present), next: last ? cursorOf(last) : null };
}

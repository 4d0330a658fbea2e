import { ALIAS_TYPE } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { type Content, type ContentRow, contentColumns, decodeContent } from "../encryption/codec.ts";

export interface KeyHolder {
  key: string;
  /** Undefined for a seeded key, and once the body is pruned or erased. */
  content: Content | undefined;
}

/** Returns the stored events that have any of these keys. An alias has no body to compare, and is left out. */
export async function findKeyHolders(
  sql: Queryable,
  { source, keyTenant = "" }: { source: string; keyTenant?: string },
  keys: readonly string[],
): Promise<KeyHolder[]> {
  const rows = await sql<(ContentRow & { key: string })[]>`
    select key, ${contentColumns(sql)} from hookwell_private.events e
    where key = any (${keys}::text[]) and source = ${source} and key_tenant = ${keyTenant} and type <> ${ALIAS_TYPE}`;
  return rows.map((row) => ({ key: row.key, content: decodeContent(sql, row) }));
}

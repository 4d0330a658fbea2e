import { ALIAS_TYPE } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { type Content, type ContentRow, contentColumns, decodeContent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";

export interface KeyHolder {
  key: string;
  /** Undefined for a seeded key, and once the body is pruned or erased. */
  content: Content | undefined;
}

/** Returns the stored events that have any of these keys. An alias has no body to compare, and is left out. */
export async function findKeyHolders(
  sql: Queryable,
  keyring: Keyring,
  { source, keyTenant = "" }: { source: string; keyTenant?: string },
  keys: readonly string[],
): Promise<KeyHolder[]> {
  const rows = await sql<(ContentRow & { key: string })[]>`
    select key, ${contentColumns(sql)} from hookwell_private.events e
    where key = any (${keys}::text[]) and source = ${source} and key_tenant = ${keyTenant} and type <> ${ALIAS_TYPE}`;
  return rows.map((row) => ({ key: row.key, content: decodeContent(keyring, row) }));
}

/** Those of the tenants that have a stored event. */
export async function findTenantsWithEvents(sql: Queryable, tenants: readonly string[]): Promise<string[]> {
  const rows = await sql<{ id: string }[]>`
    select id from unnest(${tenants}::text[]) as asked (id)
    where (select true from hookwell_private.events where tenant = asked.id and tenant <> '' order by tenant limit 1)`;
  return rows.map((row) => row.id);
}

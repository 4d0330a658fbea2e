import type { Queryable } from "../connect.ts";
import { type Content, type ContentRow, contentColumns, decodeContent } from "../encryption/codec.ts";
import { beginNewIdentities } from "../upgrade-gate.ts";

export interface KeyHolder {
  key: string;
  digest: string | null;
  /** Undefined for a seeded key, and once the body is pruned or erased. */
  content: Content | undefined;
}

/** Returns the stored events that have any of these keys. */
export async function findKeyHolders(
  sql: Queryable,
  { source, keyTenant = "" }: { source: string; keyTenant?: string },
  keys: readonly string[],
): Promise<KeyHolder[]> {
  const rows = await sql<(ContentRow & Omit<KeyHolder, "content">)[]>`
    select key, encode(digest, 'hex') as digest, ${contentColumns(sql)} from hookwell_private.events e
    where key = any (${keys}::text[]) and source = ${source} and key_tenant = ${keyTenant}`;
  return rows.map((row) => ({ key: row.key, digest: row.digest, content: decodeContent(sql, row) }));
}

/** An ingest of version 0.1 has no heartbeat. It is recognized by a connection name that only that version uses. */
export async function isOldIngestConnected(sql: Queryable): Promise<boolean> {
  const sessions = await sql`
    select from pg_stat_activity where datname = current_database() and application_name = 'hookwell-ingest-chores'`;
  return sessions.length > 0;
}

/** Returns whether no process of version 0.1 is left. */
export async function canUseCorrectedKeys(sql: Queryable): Promise<boolean> {
  return !(await isOldIngestConnected(sql)) && (await beginNewIdentities(sql));
}

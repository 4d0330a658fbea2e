// Finds out which keys the stored rows need. Every query here reads a bounded number of rows.

import { type Queryable, readKeyUsers, withCustomPlan } from "@hookwell/db";
import type postgres from "postgres";

/** In place of a key's id: a row in plain text, and a run whose error messages do not all have the same key. */
export const PLAIN_TEXT = 0;
export const SEVERAL_KEYS = -1;

/** Counting stops here, for each table and key. */
export const MAX_COUNTED_ROWS = 100_000;

/** The rows of a table that hold content, and the column that names their key. */
export interface KeyedRows {
  table: postgres.Fragment;
  key: postgres.Fragment;
  hasContent: postgres.Fragment;
}

/** The conditions for events and runs are those of their indexes. The other two tables are small. */
export const keyedRows = (sql: Queryable) =>
  ({
    encryptedEvents: {
      table: sql`hookwell_private.events`,
      key: sql`encryption_key`,
      hasContent: sql`encryption_key is not null and body is not null`,
    },
    errors: {
      table: sql`hookwell_private.runs`,
      key: sql`error_key`,
      hasContent: sql`(error is not null or failures is not null)`,
    },
    rejections: {
      table: sql`hookwell_private.rejections`,
      key: sql`coalesce(encryption_key, 0)`,
      hasContent: sql`true`,
    },
    batchHeaders: {
      table: sql`hookwell_private.batch_headers`,
      key: sql`coalesce(encryption_key, 0)`,
      hasContent: sql`true`,
    },
  }) satisfies Record<string, KeyedRows>;

/** The keys that the rows have. It costs one index lookup for each. */
export async function findKeyIds(sql: Queryable, { table, key, hasContent }: KeyedRows): Promise<number[]> {
  const rows = await withCustomPlan(
    sql,
    sql<{ key_id: number }[]>`
      with recursive found (key_id) as (
        select ${SEVERAL_KEYS - 1}::int
        union all
        select (select ${key} from ${table} where ${hasContent} and ${key} > found.key_id order by 1 limit 1)
        from found where key_id is not null
      )
      select key_id from found where key_id >= ${SEVERAL_KEYS}::int`,
  );
  return rows.map((row) => row.key_id);
}

/** The keys that rows of any table have, with repeats. */
export async function readStoredKeyIds(sql: Queryable): Promise<number[]> {
  const keyIds: number[] = [];
  for (const keyed of Object.values(keyedRows(sql))) keyIds.push(...(await findKeyIds(sql, keyed)));
  return keyIds;
}

export interface KeyUsage {
  /** How many rows have each key, `PLAIN_TEXT` or `SEVERAL_KEYS`. */
  rows: Map<number, number>;
  /** Whether so many events have yet to be checked for plain text that they were not all read. */
  hasUncheckedEvents: boolean;
}

export async function readKeyUsage(sql: Queryable): Promise<KeyUsage> {
  const rows = new Map<number, number>();
  const add = (keyId: number, count: number) => count > 0 && rows.set(keyId, (rows.get(keyId) ?? 0) + count);
  for (const keyed of Object.values(keyedRows(sql))) {
    const { table, key, hasContent } = keyed;
    for (const keyId of await findKeyIds(sql, keyed)) {
      const [{ count }] = await withCustomPlan(
        sql,
        sql<[{ count: number }]>`
          select count(*)::int from (
            select from ${table} where ${hasContent} and ${key} = ${keyId}::int limit ${MAX_COUNTED_ROWS}
          ) found`,
      );
      add(keyId, count);
    }
  }
  const [{ read, plain }] = await withCustomPlan(
    sql,
    sql<[{ read: number; plain: number }]>`
      select count(*)::int as read, count(*) filter (where is_plain)::int as plain from (
        select encryption_key is null and body is not null as is_plain from hookwell_private.events
        where id > coalesce((select checked_event_id from hookwell_private.encryption_progress), 0)
        order by id limit ${MAX_COUNTED_ROWS}
      ) unchecked`,
  );
  add(PLAIN_TEXT, plain);
  return { rows, hasUncheckedEvents: read === MAX_COUNTED_ROWS };
}

/** Whether any process has keys or any event is encrypted. It lets doctor skip the counts where encryption is off. */
export async function isEncryptionInUse(sql: Queryable): Promise<boolean> {
  if ((await findKeyIds(sql, keyedRows(sql).encryptedEvents)).length > 0) return true;
  return (await readKeyUsers(sql)).some(({ keyIds }) => keyIds.length > 0);
}

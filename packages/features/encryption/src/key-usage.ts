// Finds out which keys the stored rows need. Every query here reads a bounded number of rows.
import type { EventId } from "@hookwell/core";
import {
  batchHeaders,
  COUNT,
  encryptionProgress,
  events,
  fields,
  fragment,
  HAS_ERRORS,
  type KeyUser,
  literal,
  onlyRow,
  p,
  pick,
  type Queryable,
  readKeyUsers,
  rejections,
  runs,
  tasks,
  withCustomPlan,
} from "@hookwell/db";
import type { Column, SQL, Table } from "drizzle-orm";

/** In place of a key's id: a row in plain text, and a run whose error messages do not all have the same key. */
export const PLAIN_TEXT = 0;
export const SEVERAL_KEYS = -1;

/** Counting stops here, for each table and key. */
export const MAX_COUNTED_ROWS = 100_000;

/** The rows of a table that hold content, and the column that names their key. */
export interface KeyedRows {
  table: Table & { id: Column };
  key: Column | SQL;
  hasContent: SQL;
}

const allRowsOf = (table: typeof rejections | typeof batchHeaders) => ({
  table,
  key: fragment`coalesce(${table.encryptionKey}, 0)`,
  hasContent: fragment`true`,
});

/** The conditions for events, runs and tasks are those of their indexes. The other two tables are small. */
export const KEYED_ROWS = {
  encryptedEvents: {
    table: events,
    key: events.encryptionKey,
    hasContent: fragment`${events.encryptionKey} is not null and ${events.body} is not null`,
  },
  errors: { table: runs, key: runs.errorKey, hasContent: HAS_ERRORS },
  tasks: { table: tasks, key: tasks.encryptionKey, hasContent: fragment`true` },
  rejections: allRowsOf(rejections),
  batchHeaders: allRowsOf(batchHeaders),
} satisfies Record<string, KeyedRows>;

export const IS_PLAIN_EVENT = fragment`${events.encryptionKey} is null and ${events.body} is not null`;

/** No event up to this id is stored in plain text. */
export const CHECKED_EVENT_ID = fragment<EventId>`coalesce((select ${encryptionProgress.checkedEventId} from ${encryptionProgress}), 0)`;

/** The keys that the rows have. It costs one index lookup for each. */
export async function findKeyIds(sql: Queryable, { table, key, hasContent }: KeyedRows): Promise<number[]> {
  const rows = await withCustomPlan(
    sql,
    sql`
      with recursive found (key_id) as (
        select ${SEVERAL_KEYS - 1}::int
        union all
        select (select ${key} from ${table} where ${hasContent} and ${key} > found.key_id order by 1 limit 1)
        from found where key_id is not null
      )
      select ${fields({ keyId: literal<number>("key_id") })} from found where key_id >= ${SEVERAL_KEYS}::int`,
  );
  return rows.map((row) => row.keyId);
}

/** The keys that rows of any table have, with repeats. */
export async function readStoredKeyIds(sql: Queryable): Promise<number[]> {
  const keyIds: number[] = [];
  for (const keyed of Object.values(KEYED_ROWS)) keyIds.push(...(await findKeyIds(sql, keyed)));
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
  for (const keyed of Object.values(KEYED_ROWS)) {
    const { table, key, hasContent } = keyed;
    for (const keyId of await findKeyIds(sql, keyed)) {
      const counting = sql`
        select ${fields({ count: COUNT })}
        from (select from ${table} where ${hasContent} and ${key} = ${keyId}::int limit ${MAX_COUNTED_ROWS}) found`;
      add(keyId, onlyRow(await withCustomPlan(sql, counting)).count);
    }
  }
  const checking = sql`
    select ${fields({ read: COUNT, plain: fragment<number>`count(*) filter (where is_plain)::int` })} from (
      select ${IS_PLAIN_EVENT} as is_plain from ${events}
      where ${events.id} > ${CHECKED_EVENT_ID} order by ${events.id} limit ${MAX_COUNTED_ROWS}
    ) unchecked`;
  const { read, plain } = onlyRow(await withCustomPlan(sql, checking));
  add(PLAIN_TEXT, plain);
  return { rows, hasUncheckedEvents: read === MAX_COUNTED_ROWS };
}

/** Whether any process has keys or any event is encrypted. It lets alerts skip the other tables where encryption is off. */
export async function isEncryptionInUse(sql: Queryable): Promise<boolean> {
  if ((await findKeyIds(sql, KEYED_ROWS.encryptedEvents)).length > 0) return true;
  return (await readKeyUsers(sql)).some(({ keyIds }) => keyIds.length > 0);
}

/** The live processes that have no key. An admin without keys does not announce itself. */
export async function readPlainWriters(sql: Queryable): Promise<KeyUser[]> {
  return sql
    .selectDistinct(pick(p, "role", "host", "keyIds"))
    .from(p)
    .where(fragment`${p.expiresAt} > now() and ${p.keyIds} = '{}'`)
    .orderBy(p.role, p.host);
}

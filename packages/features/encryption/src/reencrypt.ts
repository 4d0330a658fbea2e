// Moves stored rows to the current key: those in plain text, and those with an older key. It works in small transactions
// that skip locked rows, so any number of workers may run it, and a crash only repeats a batch. Each row is written once
// more, so a pass makes about as much WAL as the stored bodies take.

import { type EventId, MIB } from "@hookwell/core";
import {
  allOf,
  batchHeaders,
  type Cipher,
  type Database,
  encryptionProgress,
  events,
  fields,
  findSettledEventId,
  fragment,
  isIn,
  type Keyring,
  limitIdleTime,
  onlyRow,
  PREFER_INDEXES,
  type Rewrite,
  readKeyUsers,
  rejections,
  rewriteBatchHeaders,
  rewriteErrors,
  rewriteEvents,
  rewriteRejections,
  rewriteTasks,
  runs,
  tasks,
} from "@hookwell/db";
import type { Column, SQL } from "drizzle-orm";
import { recordKeys } from "./key-history.ts";
import {
  CHECKED_EVENT_ID,
  findKeyIds,
  IS_PLAIN_EVENT,
  KEYED_ROWS,
  type KeyedRows,
  PLAIN_TEXT,
  SEVERAL_KEYS,
} from "./key-usage.ts";

/** A batch ends with the row that takes it past this size. */
const BATCH = { rows: 200, bytes: 2 * MIB };

/** How many events one transaction checks for plain text. */
const EVENTS_PER_CHECK = 5000;

interface Pass {
  sql: Database;
  keyring: Keyring;
  cipher: Cipher;
}

interface Table extends KeyedRows {
  bytes: Column | SQL;
  /** It is given only ids from its own table. */
  rewrite(...given: Parameters<Rewrite<string>>): Promise<number>;
}

const EVENTS: Table = {
  ...KEYED_ROWS.encryptedEvents,
  bytes: fragment`octet_length(${events.body})`,
  rewrite: rewriteEvents,
};

const TABLES: Table[] = [
  { ...KEYED_ROWS.rejections, bytes: rejections.bytes, rewrite: rewriteRejections },
  {
    ...KEYED_ROWS.batchHeaders,
    bytes: fragment`octet_length(${batchHeaders.headers})`,
    rewrite: rewriteBatchHeaders,
  },
  {
    ...KEYED_ROWS.errors,
    // A change to a running run would make its handler's REPEATABLE READ transaction fail.
    hasContent: fragment`${KEYED_ROWS.errors.hasContent} and not ${isIn(runs.state, "running")}`,
    bytes: fragment`coalesce(octet_length(${runs.failures}::text), 0)`,
    rewrite: rewriteErrors,
  },
  { ...KEYED_ROWS.tasks, bytes: fragment`octet_length(${tasks.body})`, rewrite: rewriteTasks },
  EVENTS,
];

/** Rewrites the first rows that meet the condition. `lastId` is undefined if there were none. */
function rewriteBatch({ sql, keyring, cipher }: Pass, { table, bytes, rewrite }: Table, condition: SQL) {
  const id = fragment<string>`${table.id}`;
  return sql.transaction(async (tx) => {
    // A resend of an event that is being rewritten waits for this transaction, so a frozen worker must not keep it open.
    await tx`select ${PREFER_INDEXES}, ${limitIdleTime(3000)}`;
    const rows = await tx`
      select ${fields({ id })} from (
        select ${id}, sum(size) over (order by ${id}) - size as before from (
          select ${id}, ${bytes} as size from ${table} where ${condition}
          order by ${id} limit ${BATCH.rows} for no key update skip locked
        ) locked
      ) sized
      where before < ${BATCH.bytes} order by ${id}`;
    const ids = rows.map((row) => row.id);
    return { lastId: ids.at(-1), written: ids.length > 0 ? await rewrite(tx, keyring, cipher, ids) : 0 };
  });
}

/** Records that no plain event comes before the first that `isPlain` finds, or up to `last`. Returns the recorded id. */
async function recordProgress(sql: Database, isPlain: SQL, last: EventId): Promise<EventId> {
  const { checkedEventId, isOnlyRow } = encryptionProgress;
  const found = fragment`(select ${events.id} - 1 from ${events} where ${isPlain} order by ${events.id} limit 1)`;
  const furthest = fragment`greatest(${encryptionProgress}.${checkedEventId}, excluded.${checkedEventId})`;
  const rows = await sql
    .insert(encryptionProgress)
    .values({ checkedEventId: fragment`coalesce(${found}, ${last}::bigint)` })
    .onConflictDoUpdate({ target: isOnlyRow, set: { checkedEventId: furthest } })
    .returning({ checkedEventId });
  return onlyRow(rows).checkedEventId;
}

/**
 * An index of plain events would slow down every installation that has no encryption. So each event is checked once, in
 * the order of the ids. That never ends, because an ingest with an older config may still store plain text.
 */
async function* encryptPlainEvents(pass: Pass): AsyncGenerator<number> {
  const { sql } = pass;
  const { id } = events;
  const settledId = await findSettledEventId(sql);
  while (settledId) {
    const page = fields({ after: CHECKED_EVENT_ID, last: fragment<EventId | null>`max(${id})` });
    const { after, last } = onlyRow(
      await sql`
        select ${page} from (
          select ${id} from ${events} where ${id} > ${CHECKED_EVENT_ID} and ${id} <= ${settledId}
          order by ${id} limit ${EVENTS_PER_CHECK}
        ) page`,
    );
    if (last === null) return;
    const isPlain = fragment`${id} > ${after}::bigint and ${id} <= ${last}::bigint and ${IS_PLAIN_EVENT}`;
    const { written } = await rewriteBatch(pass, EVENTS, isPlain);
    const checked = await recordProgress(sql, isPlain, last);
    yield written;
    // The next plain event is locked by someone else.
    if (checked === after) return;
  }
}

async function* replaceOtherKeys(pass: Pass, keyed: Table): AsyncGenerator<number> {
  const { table, key, hasContent } = keyed;
  const readable = [PLAIN_TEXT, SEVERAL_KEYS, ...pass.keyring.keyIds];
  for (const keyId of await findKeyIds(pass.sql, keyed)) {
    if (keyId === pass.cipher.id || !readable.includes(keyId)) continue;
    // Once its rows are rewritten, nothing else shows that this key is an old one.
    if (pass.keyring.keyIds.includes(keyId)) await recordKeys(pass.sql, [keyId]);
    for (let after: string | undefined; ; ) {
      const isNext = allOf(hasContent, fragment`${key} = ${keyId}::int`, after && fragment`${table.id} > ${after}`);
      const { lastId, written } = await rewriteBatch(pass, keyed, isNext);
      if (!lastId) break;
      after = lastId;
      yield written;
    }
  }
}

/**
 * One pass over everything that does not have the current key. It yields the number of rows after each batch, so that
 * the caller can pause or stop. It does nothing until every live process encrypts with the same key: during a deploy,
 * two workers could undo each other's work, or take rows away from a worker that lacks the new key.
 */
export async function* reencrypt(sql: Database, keyring: Keyring): AsyncGenerator<number> {
  const cipher = keyring.current;
  if (!cipher) return;
  const isAgreed = async () => (await readKeyUsers(sql)).every(({ keyIds }) => keyIds[0] === cipher.id);
  if (!(await isAgreed())) return;
  await recordKeys(sql, keyring.keyIds);
  const pass = { sql, keyring, cipher };
  for (const step of [...TABLES.map((table) => replaceOtherKeys(pass, table)), encryptPlainEvents(pass)]) {
    for await (const written of step) {
      yield written;
      // A pass can take hours, and a key file or a deploy may change the current key meanwhile.
      if (!(await isAgreed())) return;
    }
  }
}

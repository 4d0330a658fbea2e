// Moves stored rows to the current key: those in plain text, and those with an older key. It works in small transactions
// that skip locked rows, so any number of workers may run it, and a crash only repeats a batch.

import { setTimeout as sleep } from "node:timers/promises";
import { MIB } from "@hookwell/core";
import {
  type Cipher,
  type Database,
  type Keyring,
  PREFER_INDEXES,
  type Queryable,
  type Rewrite,
  readKeyUsers,
  rewriteBatchHeaders,
  rewriteErrors,
  rewriteEvents,
  rewriteRejections,
} from "@hookwell/db";
import type postgres from "postgres";
import { findKeyIds, type KeyedRows, keyedRows, PLAIN_TEXT, SEVERAL_KEYS } from "./key-usage.ts";

/** A batch ends with the row that takes it past this size. */
const BATCH = { rows: 200, bytes: 2 * MIB };

/** How many events one transaction checks for plain text. */
const EVENTS_PER_CHECK = 5000;

interface Table extends KeyedRows {
  bytes: postgres.Fragment;
  rewrite: Rewrite;
}

function tables(sql: Queryable) {
  const { encryptedEvents, errors, rejections, batchHeaders } = keyedRows(sql);
  return {
    events: { ...encryptedEvents, bytes: sql`octet_length(body)`, rewrite: rewriteEvents },
    errors: {
      ...errors,
      // A change to a running run would make its handler's REPEATABLE READ transaction fail.
      hasContent: sql`${errors.hasContent} and state <> 'running'`,
      bytes: sql`coalesce(octet_length(failures::text), 0)`,
      rewrite: rewriteErrors,
    },
    rejections: { ...rejections, bytes: sql`bytes`, rewrite: rewriteRejections },
    batchHeaders: { ...batchHeaders, bytes: sql`octet_length(headers)`, rewrite: rewriteBatchHeaders },
  } satisfies Record<string, Table>;
}

/** Rewrites the first rows that meet the condition. `lastId` is undefined if there were none. */
function rewriteBatch(
  sql: Database,
  keyring: Keyring,
  cipher: Cipher,
  { table, bytes, rewrite }: Table,
  condition: postgres.Fragment,
) {
  return sql.transaction(async (tx) => {
    // A resend of an event that is being rewritten waits for this transaction, so a frozen worker must not keep it open.
    await tx`select ${PREFER_INDEXES}, set_config('idle_in_transaction_session_timeout', '3s', true)`;
    const rows = await tx<{ id: string }[]>`
      select id from (
        select id, sum(bytes) over (order by id) - bytes as before from (
          select id, ${bytes} as bytes from ${table} where ${condition}
          order by id limit ${BATCH.rows} for no key update skip locked
        ) locked
      ) sized
      where before < ${BATCH.bytes} order by id`;
    const ids = rows.map((row) => row.id);
    return { lastId: ids.at(-1), written: ids.length > 0 ? await rewrite(tx, keyring, cipher, ids) : 0 };
  });
}

/**
 * Returns an id up to which no more events can appear, or undefined if that is not yet known. A transaction locks the
 * table before it takes an id, so it is enough to wait for the transactions that hold such a lock now.
 */
async function findSettledEventId(sql: Database): Promise<string | undefined> {
  const findWriters = () => sql<{ writer: string }[]>`
    select virtualtransaction as writer from pg_locks
    where relation = 'hookwell_private.events'::regclass and mode = 'RowExclusiveLock'
      and database = (select oid from pg_database where datname = current_database())`;
  const [{ id }] = await sql<[{ id: string }]>`select coalesce(max(id), 0) as id from hookwell_private.events`;
  const writers = new Set((await findWriters()).map((row) => row.writer));
  for (let tries = 0; writers.size > 0; tries++) {
    if (tries === 20) return undefined;
    await sleep(50);
    if (!(await findWriters()).some((row) => writers.has(row.writer))) break;
  }
  return id;
}

/**
 * An index of plain events would slow down every installation that has no encryption. So each event is checked once, in
 * the order of the ids. That never ends, because an ingest with an older config may still store plain text.
 */
async function* encryptPlainEvents(sql: Database, keyring: Keyring, cipher: Cipher): AsyncGenerator<number> {
  const settledId = await findSettledEventId(sql);
  while (settledId) {
    const [{ after, last }] = await sql<[{ after: string; last: string | null }]>`
      select after, (
        select max(id) from (
          select id from hookwell_private.events where id > after and id <= ${settledId} order by id limit ${EVENTS_PER_CHECK}
        ) page
      ) as last
      from (select coalesce(max(checked_event_id), 0) as after from hookwell_private.encryption_progress) progress`;
    if (last === null) return;
    const isPlain = sql`id > ${after}::bigint and id <= ${last}::bigint and encryption_key is null and body is not null`;
    const { written } = await rewriteBatch(sql, keyring, cipher, tables(sql).events, isPlain);
    const [{ checked }] = await sql<[{ checked: string }]>`
      insert into hookwell_private.encryption_progress as progress (checked_event_id)
      select coalesce((select id - 1 from hookwell_private.events where ${isPlain} order by id limit 1), ${last}::bigint)
      on conflict (is_only_row) do update
      set checked_event_id = greatest(progress.checked_event_id, excluded.checked_event_id)
      returning checked_event_id as checked`;
    yield written;
    // The next plain event is locked by someone else.
    if (checked === after) return;
  }
}

async function* replaceOtherKeys(
  sql: Database,
  keyring: Keyring,
  cipher: Cipher,
  table: Table,
): AsyncGenerator<number> {
  const readable = [PLAIN_TEXT, SEVERAL_KEYS, ...keyring.keyIds];
  for (const keyId of await findKeyIds(sql, table)) {
    if (keyId === cipher.id || !readable.includes(keyId)) continue;
    for (let after: string | undefined; ; ) {
      const isNext = sql`${table.hasContent} and ${table.key} = ${keyId}::int ${after ? sql`and id > ${after}` : sql``}`;
      const { lastId, written } = await rewriteBatch(sql, keyring, cipher, table, isNext);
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
  if (!cipher || (await readKeyUsers(sql)).some(({ keyIds }) => keyIds[0] !== cipher.id)) return;
  const { events, errors, rejections, batchHeaders } = tables(sql);
  const steps = [
    ...[rejections, batchHeaders, errors, events].map((table) => replaceOtherKeys(sql, keyring, cipher, table)),
    encryptPlainEvents(sql, keyring, cipher),
  ];
  for (const step of steps) {
    for await (const written of step) {
      yield written;
      // A pass can take hours, and a key file or a deploy may change the current key meanwhile.
      if ((await readKeyUsers(sql)).some(({ keyIds }) => keyIds[0] !== cipher.id)) return;
    }
  }
}

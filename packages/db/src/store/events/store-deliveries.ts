import type { EventId, EventOrigin, NewEvent } from "@hookwell/core";
import { type Database, type Queryable, retryingConflicts } from "../../connect.ts";
import { PREFER_INDEXES } from "../../planner.ts";
import { batchHeaders, events, inbox } from "../../schema/events.ts";
import { type Fragment, fragment, literal } from "../../sql/fragment.ts";
import { columnsOf, definitionsOf, fields, insertSelect, nextValueOf, pick, rowsAs } from "../../sql/lists.ts";
import type { Cipher } from "../content/cipher.ts";
import { encodeBatchHeaders, encryptEvent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { idOfErased } from "../erased/keys.ts";
import { shareHeaders } from "./batch-headers.ts";
import { idInOwnPlace } from "./shared-keys.ts";

export interface NewDelivery {
  source: string;
  /** The tenant whose own secret verified it. Its events belong to that tenant, and their keys are unique within it. */
  keyTenant?: string;
  /** The fingerprint of the reading that identified the events. A worker with another one identifies them again. */
  reading?: string;
  receivedAtMs: number;
  /** JSON, without credentials. */
  headers: string;
  trace: string | null;
  /** `delivery` by default. */
  origin?: EventOrigin;
  events: readonly NewEvent[];
}

/** An event as it travels to Postgres. Its body and headers are ranges of the commit's blob. */
const OFFERED = {
  ...pick(events, "source", "tenant", "keyTenant", "key", "type", "trace", "origin", "batchHeadersId"),
  reading: inbox.reading,
  digest: "text",
  receivedMs: "float8",
  headersAt: "int",
  headersBytes: "int",
  bodyAt: "int",
  bodyBytes: "int",
  readBytes: "int",
};

/**
 * Writes a commit's parameters. Bodies and headers travel as one value that the server slices, so that neither side
 * has to escape them. A field that is undefined is left out of the JSON, and so costs nothing.
 */
function encode(deliveries: readonly NewDelivery[], cipher: Cipher | undefined) {
  const chunks: Buffer[] = [];
  let length = 0;
  const append = (chunk: Buffer) => {
    chunks.push(chunk);
    length += chunk.length;
    return length - chunk.length + 1;
  };
  const rows: Partial<Record<keyof typeof OFFERED, unknown>>[] = [];
  const batches: { id: string; headers: string }[] = [];
  for (const { source, keyTenant, reading, receivedAtMs, trace, origin, headers, events: own } of deliveries) {
    const batchHeadersId = shareHeaders(headers, own.length);
    if (batchHeadersId)
      batches.push({ id: batchHeadersId, headers: encodeBatchHeaders(cipher, batchHeadersId, headers) });
    const ownHeaders = Buffer.from(batchHeadersId ? "" : headers);
    const headersAt = cipher ? 1 : append(ownHeaders);
    for (const { key, digest, type, body, tenant } of own) {
      const stored = cipher
        ? encryptEvent(cipher, { source, keyTenant: keyTenant ?? "", key, batchHeadersId }, ownHeaders, body)
        : body;
      rows.push({
        source,
        tenant: tenant ?? (keyTenant || undefined),
        keyTenant: keyTenant || undefined,
        key,
        digest: digest ?? undefined,
        type,
        receivedMs: receivedAtMs,
        trace: trace ?? undefined,
        origin,
        reading,
        headersAt,
        headersBytes: cipher ? 0 : ownHeaders.length,
        batchHeadersId,
        bodyAt: append(stored),
        bodyBytes: stored.length,
        readBytes: body.length + headers.length,
      });
    }
  }
  // The driver would encode bytes as hex, which is longer than base64, and would copy them twice more.
  return { rows: JSON.stringify(rows), blob: Buffer.concat(chunks, length).toString("base64"), batches };
}

/**
 * Stores deliveries in one commit. For each of their events it returns the new id, or null for a duplicate. A conflict
 * with an uncommitted row waits for that row, so an event is a duplicate only once the original is committed.
 */
export function storeDeliveries(
  sql: Database,
  keyring: Keyring,
  deliveries: readonly NewDelivery[],
): Promise<(EventId | null)[][]> {
  return retryingConflicts(() => insertDeliveries(sql, keyring, deliveries, { awaitDispatch: true }));
}

const o = columnsOf("o", OFFERED);
const OFFERED_COLUMNS = definitionsOf(OFFERED);
const KEY_TENANT = fragment`coalesce(${o.keyTenant}, '')`;
const NEW_ID = literal<EventId>("new_id");
const NEXT_EVENT_ID = nextValueOf(events.id);
const POSITIONS = fields({ position: literal<number>("ordinality::int"), id: NEW_ID });

// Ids follow the order of arrival. Rows are inserted in key order, so that two ingests rarely deadlock on duplicates.
const insertOffered = (condition: Fragment) => fragment`
  ${insertSelect(events, {
    ...pick(o, "source", "key", "type", "trace", "batchHeadersId"),
    id: NEW_ID,
    tenant: fragment`coalesce(${o.tenant}, '')`,
    keyTenant: KEY_TENANT,
    origin: fragment`coalesce(${o.origin}, 'delivery')`,
    digest: fragment`decode(${o.digest}, 'hex')`,
    receivedAt: fragment`to_timestamp(${o.receivedMs} / 1000)`,
    headers: fragment`convert_from(substring(blob from ${o.headersAt} for ${o.headersBytes}), 'UTF8')`,
    body: fragment`substring(blob from ${o.bodyAt} for ${o.bodyBytes})`,
    encryptionKey: literal("key_id"),
  })}
  from (
    select * from offered o where ${idOfErased({ ...pick(o, "source", "key", "digest"), keyTenant: KEY_TENANT })} is null ${condition}
    order by ${o.key} collate "C", ${o.source} collate "C", ${o.keyTenant} collate "C", new_id
  ) o, given
  on conflict do nothing
  returning ${events.id}`;

const INSERT_OFFERED = insertOffered(fragment``);

/** A tenant's own place may have the key, although the event that had it first has been pruned. */
const SHARING_TENANT = fragment`case when ${o.keyTenant} is null then ${o.tenant} end`;
const INSERT_WITH_SHARED_KEYS = insertOffered(fragment`and ${idInOwnPlace({ ...o, tenant: SHARING_TENANT })} is null`);

const INSERT_WAITING = fragment`
  ${insertSelect(inbox, { ...pick(o, "source", "reading"), tenant: fragment`coalesce(${o.tenant}, '')`, eventId: NEW_ID, bytes: o.readBytes })}
  from fresh o`;

function insertBatchHeaders(batches: readonly { id: string; headers: string }[], encryptionKey: number | null) {
  const batch = rowsAs("batch", batches, pick(batchHeaders, "id", "headers"));
  const range = { firstEventId: literal("first_id"), lastEventId: literal("last_id") };
  return fragment`shared as (
    ${insertSelect(batchHeaders, { id: batch.id, headers: batch.headers, encryptionKey, ...range })} from ${batch}
    join (select ${o.batchHeadersId}, min(new_id) as first_id, max(new_id) as last_id from fresh o group by 1) o
      on ${o.batchHeadersId} = ${batch.id}
  ),`;
}

/** The statement behind `storeDeliveries`. Without `awaitDispatch`, the caller's transaction must dispatch the events. */
export async function insertDeliveries(
  sql: Queryable,
  keyring: Keyring,
  deliveries: readonly NewDelivery[],
  { awaitDispatch }: { awaitDispatch: boolean },
): Promise<(EventId | null)[][]> {
  const cipher = keyring.current;
  const { rows, blob, batches } = encode(deliveries, cipher);
  const keyId = cipher?.id ?? null;
  const sharesKeys = deliveries.some(({ keyTenant, events }) => !keyTenant && events.some(({ tenant }) => tenant));
  const insert = sql`
    with offered as (
      select ${NEXT_EVENT_ID} as new_id, o.*
      from rows from (json_to_recordset(${rows}::text::json) as (${OFFERED_COLUMNS})) with ordinality as o
    ), given as materialized (
      select decode(${blob}, 'base64') as blob, ${keyId}::int as key_id
    ), stored as (
      ${sharesKeys ? INSERT_WITH_SHARED_KEYS : INSERT_OFFERED}
    ), fresh as (
      select * from offered where new_id in (table stored)
    ), ${batches.length > 0 ? insertBatchHeaders(batches, keyId) : fragment``} waiting as (
      ${INSERT_WAITING} where ${awaitDispatch}
    )
    select ${POSITIONS} from fresh`;
  const stored = sharesKeys ? (await sql.batch([sql`select ${PREFER_INDEXES}`, insert]))[1] : await insert;
  const ids = new Map(stored.map((row) => [row.position, row.id]));
  let position = 0;
  return deliveries.map((delivery) => delivery.events.map(() => ids.get(++position) ?? null));
}

/** An insert of no rows needs the same access, privileges and locks as a real one. It cannot find a full disk. */
export async function storeNothing(sql: Queryable): Promise<void> {
  await sql`${insertSelect(events, { source: "" })} where false`;
}

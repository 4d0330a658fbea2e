import type { EventOrigin, NewEvent } from "@hookwell/core";
import { type EventId } from "@hookwell/core";
import { type Database, type Queryable, retryingConflicts } from "../../connect.ts";
import type { Cipher } from "../content/cipher.ts";
import { encodeBatchHeaders, encryptEvent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { shareHeaders } from "./batch-headers.ts";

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
  const rows: object[] = [];
  const batches: { id: string; headers: string }[] = [];
  for (const { source, keyTenant, reading, receivedAtMs, trace, origin, headers, events } of deliveries) {
    const batchHeadersId = shareHeaders(headers, events.length);
    if (batchHeadersId)
      batches.push({ id: batchHeadersId, headers: encodeBatchHeaders(cipher, batchHeadersId, headers) });
    const ownHeaders = Buffer.from(batchHeadersId ? "" : headers);
    const headersAt = cipher ? 1 : append(ownHeaders);
    for (const { key, digest, type, body, tenant } of events) {
      const stored = cipher
        ? encryptEvent(cipher, { source, keyTenant: keyTenant ?? "", key, batchHeadersId }, ownHeaders, body)
        : body;
      rows.push({
        source,
        tenant: tenant ?? (keyTenant || undefined),
        key_tenant: keyTenant || undefined,
        key,
        digest: digest ?? undefined,
        type,
        received_ms: receivedAtMs,
        trace: trace ?? undefined,
        origin,
        reading,
        headers_at: headersAt,
        headers_bytes: cipher ? 0 : ownHeaders.length,
        batch_headers_id: batchHeadersId,
        body_at: append(stored),
        body_bytes: stored.length,
        read_bytes: body.length + headers.length,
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
  const storeBatchHeaders = () => sql`
    batch_headers as (
      insert into hookwell_private.batch_headers (id, first_event_id, last_event_id, headers, encryption_key)
      select b.id, first_id, last_id, b.headers, ${keyId}::int
      from json_to_recordset(${JSON.stringify(batches)}::text::json) as b (id uuid, headers text)
      join (select batch_headers_id, min(id) as first_id, max(id) as last_id from fresh group by 1) f
        on f.batch_headers_id = b.id
    ),`;

  // Ids follow the order of arrival. Rows are inserted in key order, so that two ingests rarely deadlock on duplicates.
  const stored = await sql<{ position: number; id: EventId }[]>`
      with offered as (
        select nextval('hookwell_private.events_id_seq') as id, o.*
        from rows from (json_to_recordset(${rows}::text::json) as (
          source text, tenant text, key_tenant text, key text, digest text, type text, received_ms float8, trace text,
          headers_at int, headers_bytes int, batch_headers_id uuid, body_at int, body_bytes int, read_bytes int,
          origin text, reading text
        )) with ordinality as o
      ), given as materialized (
        select decode(${blob}, 'base64') as blob
      ), stored as (
        insert into hookwell_private.events
          (id, source, tenant, key_tenant, key, digest, type, received_at, trace, origin, batch_headers_id, headers, body,
            encryption_key)
        select id, source, coalesce(tenant, ''), coalesce(key_tenant, ''), key, decode(digest, 'hex'), type,
          to_timestamp(received_ms / 1000), trace, coalesce(origin, 'delivery'), batch_headers_id,
          convert_from(substring(blob from headers_at for headers_bytes), 'UTF8'),
          substring(blob from body_at for body_bytes), ${keyId}::int
        from (select * from offered order by key collate "C", source collate "C", key_tenant collate "C", id) sorted, given
        on conflict do nothing
        returning id
      ), fresh as (
        select id, ordinality, source, tenant, batch_headers_id, read_bytes, reading
        from offered where id in (select id from stored)
      ), ${batches.length > 0 ? storeBatchHeaders() : sql``} waiting as (
        insert into hookwell_private.inbox (source, tenant, event_id, bytes, reading)
        select source, coalesce(tenant, ''), id, read_bytes, reading from fresh where ${awaitDispatch}
      )
      select ordinality::int as position, id from fresh`;

  const ids = new Map(stored.map((row) => [row.position, row.id]));
  let position = 0;
  return deliveries.map(({ events }) => events.map(() => ids.get(++position) ?? null));
}

export interface Duplicate {
  source: string;
  keyTenant: string;
  key: string;
  digest: string | null;
}

export async function countDuplicates(sql: Database, copies: readonly Duplicate[]): Promise<void> {
  await retryingConflicts(
    () => sql`
      with counted as (
        select coalesce(
          (select id from hookwell_private.events e
            where e.key = c.key and e.source = c.source and e.key_tenant = c.key_tenant),
          (select id from hookwell_private.events e
            where e.digest = decode(c.digest, 'hex') and e.source = c.source and e.key_tenant = c.key_tenant)
        ) as id, count(*) as copies
        from unnest(
          ${copies.map((copy) => copy.source)}::text[],
          ${copies.map((copy) => copy.keyTenant)}::text[],
          ${copies.map((copy) => copy.key)}::text[],
          ${copies.map((copy) => copy.digest)}::text[]
        ) as c (source, key_tenant, key, digest)
        group by 1
      ), locked as (
        select id from hookwell_private.events
        where id = any (array(select id from counted)) order by id for no key update
      )
      update hookwell_private.events e set duplicates = least(e.duplicates + counted.copies, 2147483647)
      from counted where e.id = any (array(select id from locked)) and e.id = counted.id`,
  );
}

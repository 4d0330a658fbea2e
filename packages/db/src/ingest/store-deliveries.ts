import type { NewEvent } from "@hookwell/core";
import { type Database, retryingConflicts } from "../connect.ts";

export interface NewDelivery {
  source: string;
  receivedAtMs: number;
  /** JSON, without credentials. */
  headers: string;
  trace: string | null;
  events: readonly NewEvent[];
}

/**
 * Stores deliveries in one commit. For each of their events it gives the new id, or null for a duplicate. A conflict
 * with an uncommitted row waits for that row, so a copy is a duplicate only once its original is safe.
 */
export async function storeDeliveries(sql: Database, deliveries: readonly NewDelivery[]): Promise<(string | null)[][]> {
  // Bodies and headers travel as one value that the server slices, which spares both sides the escaping of arrays.
  const chunks: Buffer[] = [];
  let length = 0;
  const append = (chunk: Buffer) => {
    chunks.push(chunk);
    length += chunk.length;
    return length - chunk.length + 1;
  };
  const rows = deliveries.flatMap(({ source, receivedAtMs, trace, headers, events }) => {
    const headerBytes = Buffer.from(headers);
    const shared = [source, receivedAtMs, trace, append(headerBytes), headerBytes.length];
    return events.map(({ key, digest, type, body }) => [...shared, key, digest, type, append(body), body.length]);
  });
  // The driver would spell bytes in hex, which is longer, and copy them twice more.
  const blob = Buffer.concat(chunks, length).toString("base64");
  const column = (index: number) => rows.map((row) => row[index] ?? null);

  // Ids follow arrival, but rows go in by key, so that two ingests seldom wait on each other's copies.
  const stored = await retryingConflicts(
    () => sql<{ position: number; id: string }[]>`
      with offered as (
        select nextval('hookwell_private.events_id_seq') as id, o.*
        from unnest(
          ${column(0)}::text[], ${column(1)}::float8[], ${column(2)}::text[], ${column(3)}::int[], ${column(4)}::int[],
          ${column(5)}::text[], ${column(6)}::text[], ${column(7)}::text[], ${column(8)}::int[], ${column(9)}::int[]
        ) with ordinality
          as o (source, received_ms, trace, headers_at, headers_bytes, key, digest, type, body_at, bytes, position)
      ), given as materialized (
        select decode(${blob}, 'base64') as blob
      ), stored as (
        insert into hookwell_private.events (id, source, key, digest, type, received_at, trace, headers, body)
        select id, source, key, decode(digest, 'hex'), type, to_timestamp(received_ms / 1000), trace,
          convert_from(substring(blob from headers_at for headers_bytes), 'UTF8'),
          substring(blob from body_at for bytes)
        from (select * from offered order by key collate "C", source collate "C", id) sorted, given
        on conflict do nothing
        returning id, source, octet_length(body) as bytes
      ), waiting as (
        insert into hookwell_private.inbox (source, event_id, bytes) select source, id, bytes from stored
      )
      select position::int, id from offered where id in (select id from stored)`,
  );

  const ids = new Map(stored.map((row) => [row.position, row.id]));
  let position = 0;
  return deliveries.map(({ events }) => events.map(() => ids.get(++position) ?? null));
}

export interface Duplicate {
  source: string;
  key: string;
  digest: string | null;
}

export async function countDuplicates(sql: Database, copies: readonly Duplicate[]): Promise<void> {
  await retryingConflicts(
    () => sql`
      with counted as (
        select coalesce(
          (select id from hookwell_private.events e where e.key = c.key and e.source = c.source),
          (select id from hookwell_private.events e where e.digest = decode(c.digest, 'hex') and e.source = c.source)
        ) as id, count(*) as copies
        from unnest(
          ${copies.map((copy) => copy.source)}::text[],
          ${copies.map((copy) => copy.key)}::text[],
          ${copies.map((copy) => copy.digest)}::text[]
        ) as c (source, key, digest)
        group by 1
      ), locked as (
        select id from hookwell_private.events
        where id = any (array(select id from counted)) order by id for no key update
      )
      update hookwell_private.events e set duplicates = least(e.duplicates + counted.copies, 2147483647)
      from counted where e.id = any (array(select id from locked)) and e.id = counted.id`,
  );
}

// Reads dispatched events that still have a body, together with what dispatch recorded about them.

import { type EventId, type EventRecord, MIB, type Ordering, type OrderingReason } from "@hookwell/core";
import {
  CONTENT,
  type ContentRow,
  decodeContent,
  ID_OF_BASIS,
  type Keyring,
  listOf,
  type Queryable,
  UnreadableError,
  withCustomPlan,
} from "@hookwell/db";
import type postgres from "postgres";
import { type KeptEvent, type Reindexing, rereadSome } from "./rules/reread.ts";

/** Bodies are read this much at a time. A larger body is read alone. */
const PAGE_BYTES = 4 * MIB;

export interface KeptRow extends ContentRow {
  id: EventId;
  key: string;
  type: string;
  tenant: string;
  key_tenant: string;
  origin: string;
  body: Buffer;
  received_at: Date;
  subject: string | null;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  entity_kind: string | null;
  entity_scope: string;
  entity_id: string | null;
  status: string | null;
  changed_at_ns: string | null;
}

/** A condition on `events e`. */
export const isKept = (sql: Queryable) => sql`(e.body is not null)`;

/** The columns of a `KeptRow`, from `events e` and `dispatches d`. */
export const keptColumns = (sql: Queryable) => sql`
  e.id, e.key, e.type, e.tenant, e.key_tenant, e.origin, ${listOf(CONTENT)}, e.received_at,
  d.subject, d.ordering, d.reason, d.entity_kind, d.entity_scope, d.entity_id, d.status, d.changed_at_ns`;

/** One event that cannot be decrypted must not keep all the others from being read. */
function contentOf(keyring: Keyring, row: KeptRow) {
  try {
    return { content: decodeContent(keyring, row) };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return { content: { body: Buffer.alloc(0), headers: {} }, decryptionError: error };
  }
}

export function keptEventOf(keyring: Keyring, row: KeptRow): KeptEvent {
  const { id, key, type, tenant, origin, subject, ordering, reason, status } = row;
  const { entity_kind: kind, entity_scope: scope, entity_id: entityId } = row;
  const changedAtNs = row.changed_at_ns === null ? undefined : BigInt(row.changed_at_ns);
  const entity: EventRecord["entity"] =
    kind === null || entityId === null ? undefined : { tenant, kind, scope, id: entityId, status, changedAtNs };
  const { content, decryptionError } = contentOf(keyring, row);
  return {
    stored: { id, key, type, ...content, receivedAt: row.received_at },
    decryptionError,
    keyTenant: row.key_tenant,
    origin,
    subject,
    record: { tenant, ordering, reason, entity },
  };
}

interface KeptPage {
  events: KeptEvent[];
  /** The given ids that the page covers, including those of events that are not kept. */
  ids: string[];
}

/** Gives each refresh its basis, which decides what entity it belongs to today. */
async function withBases(sql: Queryable, keyring: Keyring, events: KeptEvent[]): Promise<KeptEvent[]> {
  const refreshIds = events.filter(({ origin }) => origin === "refresh").map(({ stored }) => stored.id);
  if (refreshIds.length === 0) return events;
  const rows = await withCustomPlan(
    sql,
    sql<(KeptRow & { refresh_id: string })[]>`
      select refresh_id, ${keptColumns(sql)}
      from (
        select e.id as refresh_id, ${ID_OF_BASIS} as basis_id
        from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id
        where e.id = any (${refreshIds}::bigint[]) offset 0
      ) refreshes
      join hookwell_private.events e on e.id = basis_id join hookwell_private.dispatches d on d.event_id = e.id`,
  );
  const bases = new Map(rows.map((row) => [row.refresh_id, keptEventOf(keyring, row)]));
  return events.map((event) => ({ ...event, basis: bases.get(event.stored.id) }));
}

/** Reads the kept events among the first of `ids`, in that order, up to a few megabytes of them. */
export async function readKept(sql: Queryable, keyring: Keyring, ids: readonly string[]): Promise<KeptPage> {
  const rows = await withCustomPlan(
    sql,
    sql<(KeptRow & { fits: boolean })[]>`
      with sized as (
        select e.id, place, sum(octet_length(e.body)) over (order by place) - octet_length(e.body) < ${PAGE_BYTES} as fits
        from unnest(${ids}::bigint[]) with ordinality as given (id, place)
        join hookwell_private.events e on e.id = given.id and ${isKept(sql)}
        join hookwell_private.dispatches d on d.event_id = e.id
      )
      select s.fits, kept.*, s.id from sized s
      left join lateral (
        select ${keptColumns(sql)} from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id
        where e.id = s.id and s.fits
      ) kept on true
      order by s.place`,
  );
  const firstLeft = rows.find((row) => !row.fits)?.id;
  return {
    events: await withBases(
      sql,
      keyring,
      rows.filter((row) => row.fits).map((row) => keptEventOf(keyring, row)),
    ),
    ids: firstLeft === undefined ? [...ids] : ids.slice(0, ids.indexOf(firstLeft)),
  };
}

/** Like `readKept`, but it also reads the events again. The page ends early if that is slow. */
export async function rereadPage(sql: Queryable, keyring: Keyring, reindexing: Reindexing, ids: readonly string[]) {
  const page = await readKept(sql, keyring, ids);
  const events = rereadSome(reindexing, page.events);
  const firstLeft = page.events[events.length]?.stored.id;
  return { events, ids: firstLeft === undefined ? page.ids : page.ids.slice(0, page.ids.indexOf(firstLeft)) };
}

const idsOf = async (sql: Queryable, query: postgres.PendingQuery<{ id: string }[]>) =>
  (await withCustomPlan(sql, query)).map((row) => row.id);

/** The ids of a source's next events, kept or not, so that the query's work is bounded however many were pruned. */
export function listEventIds(
  sql: Queryable,
  source: string,
  range: { after: string; last: string },
): Promise<string[]> {
  return idsOf(
    sql,
    sql<{ id: string }[]>`
      select id from hookwell_private.events
      where source = ${source} and id > ${range.after} and id <= ${range.last} order by id limit 1000`,
  );
}

/** Some of a source's events, in random order: the first and last `ends` of them, and twenty runs of `run` between. */
export function sampleEventIds(sql: Queryable, source: string, { ends, run }: { ends: number; run: number }) {
  const ofSource = () => sql`select id from hookwell_private.events where source = ${source}`;
  return idsOf(
    sql,
    sql<{ id: string }[]>`
      with ends as ((${ofSource()} order by id limit ${ends}) union (${ofSource()} order by id desc limit ${ends}))
      select id from (
        table ends
        union
        select some_events.id from (select min(id) as low, max(id) as high from ends) span, generate_series(1, 20) step,
          lateral (${ofSource()} and id >= low + (high - low) * step / 21 order by id limit ${run}) some_events
      ) sample order by md5(id::text)`,
  );
}

/** How many events of a source a reindex would read, and the range of their ids. */
export async function countKept(sql: Queryable, source: string) {
  const [row] = await withCustomPlan(
    sql,
    sql<[{ count: number; after: string; last: string }]>`
      select count(*)::int as count, coalesce(min(id) - 1, 0) as after, coalesce(max(id), 0) as last
      from hookwell_private.events e
      where source = ${source} and ${isKept(sql)}
        and not exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id)`,
  );
  return row;
}

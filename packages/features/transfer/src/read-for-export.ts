import { type ExportedEvent, MIB } from "@hookwell/core";
import {
  CONTENT,
  type ContentRow,
  decodeContent,
  type Keyring,
  listOf,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import { type EventFilter, matches } from "@hookwell/operations";

/** Bodies are read this much at a time. A larger body is read alone. */
const PAGE_BYTES = 2 * MIB;

/** The ids that an export has yet to cover: above `after`, and up to `last`. */
export interface ExportRange {
  after: string;
  last: string;
}

/** The range excludes the events that arrive after the export has started. */
export async function countForExport(sql: Queryable, filter: EventFilter) {
  const [row] = await withCustomPlan(
    sql,
    sql<[ExportRange & { count: number }]>`
      select count(*)::int as count, coalesce(min(e.id) - 1, 0) as after, coalesce(max(e.id), 0) as last
      from hookwell_private.events e where ${matches(sql, filter)}`,
  );
  return row;
}

/** The ids of the next events, in order. */
export async function listForExport(sql: Queryable, filter: EventFilter, { after, last }: ExportRange) {
  const rows = await withCustomPlan(
    sql,
    sql<{ id: string }[]>`
      select e.id from hookwell_private.events e
      where e.id > ${after} and e.id <= ${last} and ${matches(sql, filter)} order by e.id limit 1000`,
  );
  return rows.map(({ id }) => id);
}

interface ExportRow extends ContentRow, Omit<ExportedEvent, "content" | "entity"> {
  id: string;
  kind: string;
  scope: string;
  entity_id: string;
  status: string | null;
  changed_at_ns: string | null;
}

/** Reads the first of `ids`, which must be in order, up to a few megabytes of them. `rest` has the ids that are left. */
export async function readForExport(sql: Queryable, keyring: Keyring, ids: readonly string[]) {
  const rows = await withCustomPlan(
    sql,
    sql<ExportRow[]>`
      select e.id, e.source, e.tenant, e.key, encode(e.digest, 'hex') as digest, e.type, e.origin,
        e.received_at as "receivedAt", ${listOf(CONTENT)},
        d.subject, d.entity_kind as kind, d.entity_scope as scope, d.entity_id, d.status, d.changed_at_ns
      from hookwell_private.events e left join hookwell_private.dispatches d on d.event_id = e.id
      where e.id = any (array(
        select id from (
          select id, sum(octet_length(body)) over (order by id rows unbounded preceding exclude current row) as before
          from hookwell_private.events where id = any (${ids}::bigint[])
        ) sized
        where coalesce(before, 0) < ${PAGE_BYTES}
      ))
      order by e.id`,
  );
  const events = rows.map((row): ExportedEvent => {
    const { source, tenant, key, digest, type, origin, receivedAt, subject, kind, scope, status } = row;
    const entity =
      row.changed_at_ns === null
        ? undefined
        : { kind, scope, id: row.entity_id, status, changedAtNs: BigInt(row.changed_at_ns) };
    return {
      source,
      tenant,
      key,
      digest,
      type,
      origin,
      receivedAt,
      subject,
      entity,
      content: decodeContent(keyring, row),
    };
  });
  const last = rows.at(-1);
  return { events, rest: last ? ids.slice(ids.indexOf(last.id) + 1) : [] };
}

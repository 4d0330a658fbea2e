import type { EntityName, Ordering, OrderingReason } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { allOf, type EventState } from "./event-filter.ts";
import { planned } from "./planned.ts";
import type { PageOptions, RunState } from "./read-events.ts";

export type SourcedEntityName = EntityName & { source: string };

export interface EntityRow extends SourcedEntityName {
  cursor: string;
  status: string | null;
  changedAtNs: string | null;
  conflict: boolean;
  eventId: string | null;
  subject: string | null;
}

/** With a search this goes by events, so that it also finds an entity of which every event is unordered. */
export async function listEntities(
  sql: Queryable,
  { search, conflict }: { search: string | undefined; conflict: boolean },
  { cursor, limit }: PageOptions,
): Promise<EntityRow[]> {
  const named = search
    ? sql`
      select e.source, d.entity_kind as kind, d.entity_id as id, max(d.event_id) as cursor, max(d.subject) as subject
      from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
      where (d.entity_id = ${search} or d.subject = ${search}) and d.entity_id is not null and d.ordering is not null
      group by 1, 2, 3`
    : sql`
      select source, kind, id, ref as cursor, null as subject from hookwell_private.entities
      where ${allOf(sql, [conflict && sql`conflict`])}`;
  return planned(
    sql,
    sql<EntityRow[]>`
      select named.source, named.kind, named.id, named.cursor, n.status, n.changed_at_ns as "changedAtNs",
        coalesce(n.conflict, false) as conflict, n.event_id as "eventId", coalesce(won.subject, named.subject) as subject
      from (${named}) named
      left join hookwell_private.entities n on (n.id, n.kind, n.source) = (named.id, named.kind, named.source)
      left join hookwell_private.dispatches won on won.event_id = n.event_id
      where ${allOf(sql, [conflict && sql`n.conflict`, cursor && sql`named.cursor < ${cursor}`])}
      order by named.cursor desc limit ${limit}`,
  );
}

export async function readEntity(sql: Queryable, { source, kind, id }: SourcedEntityName) {
  const [row] = await sql<Pick<EntityRow, "status" | "changedAtNs" | "conflict" | "eventId">[]>`
    select status, changed_at_ns as "changedAtNs", conflict, event_id as "eventId"
    from hookwell_private.entities where (id, kind, source) = (${id}, ${kind}, ${source})`;
  return row;
}

export interface TimelineRow {
  eventId: string;
  key: string;
  type: string;
  receivedAt: Date;
  state: EventState;
  status: string | null;
  changedAtNs: string | null;
  subject: string | null;
  ordering: Ordering;
  reason: OrderingReason;
  arrival: number;
  position: number | null;
  tied: boolean;
  /** Of the whole timeline. */
  total: number;
}

/** Numbers all of an entity's events both ways, and gives the newest of the ordered and of the unordered ones. */
export async function readTimeline(
  sql: Queryable,
  { source, kind, id }: SourcedEntityName,
  limits: { ordered: number; unordered: number },
): Promise<TimelineRow[]> {
  return planned(
    sql,
    sql<TimelineRow[]>`
      with numbered as (
        select d.event_id, d.status, d.changed_at_ns, d.subject, d.ordering, d.reason,
          count(*) over ()::int as total,
          row_number() over (order by d.event_id)::int as arrival,
          case when d.changed_at_ns is not null then row_number() over (
            order by d.changed_at_ns, d.event_id = n.event_id, e.key collate "C"
          )::int end as position,
          d.changed_at_ns is not null and count(*) over (partition by d.changed_at_ns) > 1 as tied
        from hookwell_private.dispatches d
        join hookwell_private.events e on e.id = d.event_id and e.source = ${source}
        left join hookwell_private.entities n on (n.id, n.kind, n.source) = (${id}, ${kind}, ${source})
        where d.entity_id = ${id} and d.entity_kind = ${kind} and d.ordering is not null
      ), shown as (
        (select * from numbered where position is not null order by position desc limit ${limits.ordered})
        union all
        (select * from numbered where position is null order by arrival desc limit ${limits.unordered})
      )
      select s.event_id as "eventId", e.key, e.type, e.received_at as "receivedAt", e.state, s.status,
        s.changed_at_ns as "changedAtNs", s.subject, s.ordering, s.reason, s.arrival, s.position, s.tied, s.total
      from shown s join hookwell.events e on e.id = s.event_id
      order by s.position desc nulls last, s.arrival desc`,
  );
}

/** Where each `onLatest` handler of the entity's kind stands with it. */
export async function readEntityHandlers(sql: Queryable, { source, kind, id }: SourcedEntityName) {
  return sql<{ name: string; committedStatus: string | null; state: RunState | null }[]>`
    select h.name, c.status as "committedStatus",
      (select state from hookwell_private.runs
        where event_id = n.event_id and handler = h.name order by id desc limit 1) as state
    from hookwell_private.handlers h
    left join hookwell_private.entities n on (n.id, n.kind, n.source) = (${id}, ${kind}, ${source})
    left join hookwell_private.committed_statuses c on c.entity_ref = n.ref and c.handler = h.name
    where h.source = ${source} and h.entity_kind = ${kind}
    order by h.name`;
}

import type { Ordering, OrderingReason, RunState, SourcedEntityName } from "@hookwell/core";
import type { PageOptions, Queryable } from "@hookwell/db";
import { allOf, withCustomPlan } from "@hookwell/db";
import type { EventState } from "@hookwell/operations";

export interface EntityRow extends SourcedEntityName {
  cursor: string;
  status: string | null;
  changedAtNs: string | null;
  conflict: boolean;
  eventId: string | null;
  subject: string | null;
}

export interface EntityFilter {
  search?: string;
  tenant?: string;
  conflict: boolean;
  status?: string;
  changedBeforeNs?: bigint;
}

/** A search goes through the events, so that it also finds an entity whose events are all unordered. */
export async function listEntities(
  sql: Queryable,
  { search, tenant, conflict, status, changedBeforeNs }: EntityFilter,
  { cursor, limit }: PageOptions,
): Promise<EntityRow[]> {
  const hasWantedState = () =>
    allOf(
      conflict && sql`n.conflict`,
      status && sql`n.status = ${status}`,
      // As a numeric, because a time after the year 2262 does not fit in a bigint.
      changedBeforeNs !== undefined && sql`n.changed_at_ns < ${String(changedBeforeNs)}::numeric`,
    );
  const named = search
    ? sql`
      select e.source, e.tenant, d.entity_kind as kind, d.entity_scope as scope, d.entity_id as id,
        max(d.event_id) as cursor, max(d.subject) as subject
      from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
      where (d.entity_id = ${search} or d.subject = ${search}) and d.entity_id is not null and d.ordering is not null
      group by 1, 2, 3, 4, 5`
    : sql`
      select source, tenant, kind, scope, id, ref as cursor, null as subject from hookwell_private.entities n
      where ${hasWantedState()}`;
  return withCustomPlan(
    sql,
    sql<EntityRow[]>`
      select named.source, named.tenant, named.kind, named.scope, named.id, named.cursor,
        n.status, n.changed_at_ns as "changedAtNs",
        coalesce(n.conflict, false) as conflict, n.event_id as "eventId", coalesce(won.subject, named.subject) as subject
      from (${named}) named
      left join hookwell_private.entities n
        on (n.id, n.kind, n.source, n.tenant, n.scope) = (named.id, named.kind, named.source, named.tenant, named.scope)
      left join hookwell_private.dispatches won on won.event_id = n.event_id
      where ${allOf(hasWantedState(), cursor && sql`named.cursor < ${cursor}`)}
        and ${tenant ? sql`named.tenant = ${tenant}` : sql`true`}
      order by named.cursor desc limit ${limit}`,
  );
}

/** A condition on `hookwell_private.entities n`. */
const isNamed = (sql: Queryable, { source, tenant, kind, scope, id }: SourcedEntityName) =>
  sql`(n.id, n.kind, n.source, n.tenant, n.scope) = (${id}, ${kind}, ${source}, ${tenant}, ${scope})`;

export async function readEntity(sql: Queryable, name: SourcedEntityName) {
  const [row] = await sql<Pick<EntityRow, "status" | "changedAtNs" | "conflict" | "eventId">[]>`
    select status, changed_at_ns as "changedAtNs", conflict, event_id as "eventId"
    from hookwell_private.entities n where ${isNamed(sql, name)}`;
  return row;
}

export interface TimelineRow {
  eventId: string;
  key: string;
  type: string;
  origin: string;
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

/** Numbers an entity's events by arrival and by time, and returns the newest ordered and unordered ones. */
export async function readTimeline(
  sql: Queryable,
  name: SourcedEntityName,
  limits: { ordered: number; unordered: number },
): Promise<TimelineRow[]> {
  const { source, tenant, kind, scope, id } = name;
  return withCustomPlan(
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
        join hookwell_private.events e on e.id = d.event_id and e.source = ${source} and e.tenant = ${tenant}
        left join hookwell_private.entities n on ${isNamed(sql, name)}
        where d.entity_id = ${id} and d.entity_kind = ${kind} and d.entity_scope = ${scope} and d.ordering is not null
      ), shown as (
        (select * from numbered where position is not null order by position desc limit ${limits.ordered})
        union all
        (select * from numbered where position is null order by arrival desc limit ${limits.unordered})
      )
      select s.event_id as "eventId", e.key, e.type, e.origin, e.received_at as "receivedAt", e.state, s.status,
        s.changed_at_ns as "changedAtNs", s.subject, s.ordering, s.reason, s.arrival, s.position, s.tied, s.total
      from shown s join hookwell.events e on e.id = s.event_id
      order by s.position desc nulls last, s.arrival desc`,
  );
}

/** Returns each `onLatest` handler's last committed status and run state for the entity. */
export async function readEntityHandlers(sql: Queryable, name: SourcedEntityName) {
  return sql<{ name: string; committedStatus: string | null; state: RunState | null; replayable: boolean }[]>`
    select h.name, c.status as "committedStatus",
      exists (select from hookwell_private.events where id = n.event_id and body is not null) as replayable,
      (select state from hookwell_private.runs
        where event_id = n.event_id and handler = h.name order by id desc limit 1) as state
    from hookwell_private.handlers h
    left join hookwell_private.entities n on ${isNamed(sql, name)}
    left join hookwell_private.committed_statuses c on c.entity_ref = n.ref and c.handler = h.name
    where h.source = ${name.source} and h.entity_kind = ${name.kind}
    order by h.name`;
}

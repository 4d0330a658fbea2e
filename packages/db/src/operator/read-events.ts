import type { Ordering, OrderingReason } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { allOf, type EventFilter, type EventState, matches } from "./event-filter.ts";
import { planned } from "./planned.ts";

export type RunState = "pending" | "running" | "done" | "superseded" | "dead" | "cancelled";

export interface PageOptions {
  /** The last row of the page before. */
  cursor: string | undefined;
  limit: number;
}

export interface EventRow {
  id: string;
  source: string;
  key: string;
  type: string;
  receivedAt: Date;
  state: EventState;
  duplicates: number;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  entityKind: string | null;
  entityId: string | null;
  status: string | null;
  changedAtNs: string | null;
  subject: string | null;
}

/** In the order of `ids`. */
export async function readEvents(sql: Queryable, ids: readonly string[]): Promise<EventRow[]> {
  return planned(
    sql,
    sql<EventRow[]>`
      select e.id, e.source, e.key, e.type, e.received_at as "receivedAt", e.state, e.duplicates, d.ordering, d.reason,
        d.entity_kind as "entityKind", d.entity_id as "entityId", d.status, d.changed_at_ns as "changedAtNs", d.subject
      from unnest(${ids}::bigint[]) with ordinality as asked (id, place)
      join hookwell.events e on e.id = asked.id
      left join hookwell_private.dispatches d on d.event_id = e.id
      order by place`,
  );
}

/** Newest first: by id, or by time where only the index of times can narrow the search. */
export async function listEvents(sql: Queryable, { types, ...filter }: EventFilter, { cursor, limit }: PageOptions) {
  const byTime = Boolean(filter.since || filter.until) && !types && !filter.source;
  const cursorTime = (id: string) =>
    sql`(select received_at from hookwell_private.events where id <= ${id} order by id desc limit 1)`;
  const before = (id: string) =>
    byTime
      ? sql`e.received_at <= ${cursorTime(id)} and (e.received_at < ${cursorTime(id)} or e.id < ${id})`
      : sql`e.id < ${id}`;
  const newest = sql<{ id: string }[]>`
    select e.id from hookwell_private.events e
    where ${allOf(sql, [matches(sql, filter), cursor && before(cursor), types && sql`e.type = wanted.type`])}
    order by ${byTime ? sql`e.received_at desc,` : sql``} e.id desc limit ${limit}`;
  // An index gives its rows in order for one type and not for a list, so each type is asked in turn.
  const found = await planned(
    sql,
    types
      ? sql<{ id: string }[]>`
        select id from unnest(${types}::text[]) as wanted (type), lateral (${newest}) newest
        order by id desc limit ${limit}`
      : newest,
  );
  return readEvents(
    sql,
    found.map((row) => row.id),
  );
}

export async function readEventContent(sql: Queryable, id: string) {
  const [row] = await sql<{ headers: string | null; body: Buffer | null }[]>`
    select headers, body from hookwell_private.events where id = ${id}`;
  return row;
}

export interface RunRow {
  id: string;
  handler: string;
  state: RunState;
  attempts: number;
  replay: boolean;
  idempotencyKey: string;
  createdAt: Date;
  startedAt: Date | null;
  endedAt: Date | null;
  dueAt: Date;
  error: string | null;
  failures: { attempt: number; at: string; error: string }[] | null;
}

export async function readRuns(sql: Queryable, eventId: string): Promise<RunRow[]> {
  return sql<RunRow[]>`
    select id, handler, state, attempts, replay, idempotency_key as "idempotencyKey", created_at as "createdAt",
      started_at as "startedAt", ended_at as "endedAt", due_at as "dueAt", error, failures
    from hookwell_private.runs where event_id = ${eventId} order by id`;
}

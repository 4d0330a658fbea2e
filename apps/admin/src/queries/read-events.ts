import type { Ordering, OrderingReason, RunId, RunState } from "@hookwell/core";
import {
  allOf,
  CONTENT,
  type Content,
  type ContentRow,
  decodeContent,
  decodeError,
  type Keyring,
  listOf,
  type PageOptions,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import { type EventFilter, type EventState, matches } from "@hookwell/operations";

export interface EventRow {
  id: string;
  source: string;
  tenant: string | null;
  key: string;
  type: string;
  origin: string;
  receivedAt: Date;
  state: EventState;
  deadIn: string[];
  duplicates: number;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  entityKind: string | null;
  entityScope: string | null;
  entityId: string | null;
  status: string | null;
  changedAtNs: string | null;
  subject: string | null;
}

/** In the order of `ids`. */
export async function readEvents(sql: Queryable, ids: readonly string[]): Promise<EventRow[]> {
  return withCustomPlan(
    sql,
    sql<EventRow[]>`
      select e.id, e.source, e.tenant, e.key, e.type, e.origin, e.received_at as "receivedAt", e.state, e.duplicates, d.ordering, d.reason,
        d.entity_kind as "entityKind", d.entity_id as "entityId", d.status, d.changed_at_ns as "changedAtNs", d.subject,
        nullif(d.entity_scope, '') as "entityScope",
        array(select distinct handler from hookwell_private.runs where event_id = e.id and state = 'dead') as "deadIn"
      from unnest(${ids}::bigint[]) with ordinality as asked (id, place)
      join hookwell.events e on e.id = asked.id
      left join hookwell_private.dispatches d on d.event_id = e.id
      order by place`,
  );
}

/** Newest first: by id, or by time where only the index of times can narrow the search. */
export async function listEvents(
  sql: Queryable,
  { type: types, ...filter }: EventFilter,
  { cursor, limit }: PageOptions,
) {
  const byTime = Boolean(filter.since || filter.until) && !types && !filter.source && !filter.tenant;
  const cursorTime = (id: string) =>
    sql`(select received_at from hookwell_private.events where id <= ${id} order by id desc limit 1)`;
  const before = (id: string) =>
    byTime
      ? sql`e.received_at <= ${cursorTime(id)} and (e.received_at < ${cursorTime(id)} or e.id < ${id})`
      : sql`e.id < ${id}`;
  const newest = sql<{ id: string }[]>`
    select e.id from hookwell_private.events e
    where ${allOf(matches(sql, filter), cursor && before(cursor), types && sql`e.type = wanted.type`)}
    order by ${byTime ? sql`e.received_at desc,` : sql``} e.id desc limit ${limit}`;
  // An index returns rows in order for one type but not for a list, so each type is queried separately.
  const found = await withCustomPlan(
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

/** Undefined if there is no such event. The body is null once it is pruned or erased, and for a seeded key. */
export async function readEventContent(sql: Queryable, keyring: Keyring, id: string) {
  const [row] = await sql<ContentRow[]>`select ${listOf(CONTENT)} from hookwell_private.events e where id = ${id}`;
  return row && (decodeContent(keyring, row) ?? { body: null, headers: {} as Content["headers"] });
}

export interface RunRow {
  id: RunId;
  handler: string;
  state: RunState;
  attempts: number;
  replay: boolean;
  retired: boolean;
  idempotencyKey: string;
  createdAt: Date;
  startedAt: Date | null;
  endedAt: Date | null;
  dueAt: Date;
  error: string | null;
  failures: { attempt: number; at: string; error: string }[] | null;
}

export async function readRuns(sql: Queryable, keyring: Keyring, eventId: string): Promise<RunRow[]> {
  const runs = await sql<RunRow[]>`
    select id, handler, state, attempts, replay, idempotency_key as "idempotencyKey", created_at as "createdAt",
      started_at as "startedAt", ended_at as "endedAt", due_at as "dueAt", error, failures,
      handler not in (select name from hookwell_private.handlers) as retired
    from hookwell_private.runs where event_id = ${eventId} order by id`;
  return runs.map((run) => ({
    ...run,
    error: decodeError(keyring, run.id, run.error),
    failures:
      run.failures?.map((failure) => ({ ...failure, error: decodeError(keyring, run.id, failure.error) })) ?? null,
  }));
}

import type { DispatchPlan, EntityName, HeaderMap, HeldEntity, Subscription } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import type { QueuedRun } from "./recover-runs.ts";

export interface StoredEvent {
  id: string;
  key: string;
  type: string;
  body: Buffer;
  headers: HeaderMap;
  receivedAt: Date;
}

export interface Taken {
  events: StoredEvent[];
  /** Whether a limit left events behind. */
  more: boolean;
  subscriptions: Subscription[];
  paused: Set<string>;
}

export interface TakeOptions {
  source: string;
  /** The events that jobs name, or any that have waited too long for one. */
  which: { ids: readonly string[] } | { olderThanMs: number };
  maxEvents: number;
  maxBytes: number;
  /** How long the transaction may stand idle, as in a frozen worker, before Postgres frees what it holds. */
  idleMs: number;
}

/** Takes events out of the inbox. They return to it unless `tx` commits. */
export async function takeEvents(tx: Queryable, options: TakeOptions): Promise<Taken> {
  const { source, which, maxEvents, maxBytes, idleMs } = options;
  const wanted =
    "ids" in which
      ? tx`event_id = any (${which.ids}::bigint[])`
      : tx`stored_at <= now() - ${which.olderThanMs}::float8 * interval '1 millisecond'`;
  const [, events, subscriptions] = await tx.batch([
    // The inbox is tiny until a burst fills it, and a scan planned for the tiny one would be kept for the full one.
    tx`
      select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
        set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, true)`,
    tx`
      with found as (
        select event_id, bytes from hookwell_private.inbox
        where source = ${source} and ${wanted} order by event_id limit ${maxEvents} for update skip locked
      ), taken as (
        delete from hookwell_private.inbox
        where source = ${source} and event_id = any (array(
          select event_id from (select event_id, sum(bytes) over (order by event_id) - bytes as before from found) sized
          where before < ${maxBytes}
        ))
        returning event_id
      )
      select id, key, type, body, headers, received_at, (select count(*)::int from found) as found
      from hookwell_private.events where id = any (array(select event_id from taken)) order by id`,
    // While two versions of a handler are live it gets what either wants, so neither can make the other miss an event.
    tx<(Subscription & { paused: boolean })[]>`
      select name as handler, source, patterns, entity_kind as "entityKind", paused
      from hookwell_private.handlers where source = ${source}
      union
      select s.handler, s.source, s.patterns, s."entityKind", h.paused
      from hookwell_private.workers w
      cross join jsonb_to_recordset(w.subscriptions) as s (handler text, source text, patterns text[], "entityKind" text)
      join hookwell_private.handlers h on h.name = s.handler
      where w.expires_at > now() and s.source = ${source}`,
  ]);
  const found: number = events[0]?.found ?? 0;
  return {
    events: events.map(({ id, key, type, body, headers, received_at }) => ({
      id,
      key,
      type,
      body: body ?? Buffer.alloc(0),
      headers: JSON.parse(headers ?? "{}"),
      receivedAt: received_at,
    })),
    more: found === maxEvents || found > events.length,
    subscriptions,
    paused: new Set(subscriptions.filter((row) => row.paused).map((row) => row.handler)),
  };
}

/** Locks entities until `tx` ends, making those that are new. Both steps go in a fixed order, against deadlocks. */
export async function holdEntities(tx: Queryable, source: string, names: readonly EntityName[]): Promise<HeldEntity[]> {
  if (names.length === 0) return [];
  const kinds = names.map((name) => name.kind);
  const ids = names.map((name) => name.id);
  const [, rows] = await tx.batch([
    tx`
      insert into hookwell_private.entities (source, kind, id)
      select ${source}, kind, id from unnest(${kinds}::text[], ${ids}::text[]) as named (kind, id)
      order by id collate "C", kind collate "C"
      on conflict do nothing`,
    tx`
      select ref, kind, id, status, changed_at_ns, rank, event_id, event_key, conflict, version
      from hookwell_private.entities
      where ref = any (array(
        select (select ref from hookwell_private.entities n where (n.id, n.kind, n.source) = (named.id, named.kind, ${source}))
        from unnest(${kinds}::text[], ${ids}::text[]) as named (kind, id)
      ))
      order by ref for no key update`,
  ]);
  return rows.map(({ ref, kind, id, status, changed_at_ns, rank, event_id, event_key, conflict, version }) => ({
    ref,
    kind,
    id,
    state:
      version === 0
        ? undefined
        : {
            eventId: event_id,
            eventKey: event_key,
            changedAtNs: BigInt(changed_at_ns),
            status,
            rank,
            conflict,
            version,
          },
  }));
}

/** Writes a plan, and gives its pending runs. */
export async function recordDispatch(tx: Queryable, { records, entities, runs }: DispatchPlan): Promise<QueuedRun[]> {
  const states = entities.map((entity) => entity.state);
  const [created] = await tx.batch([
    tx<QueuedRun[]>`
      with created as (
        insert into hookwell_private.runs (event_id, handler, state, entity_ref, entity_version, ended_at)
        select *, case when state <> 'pending' then now() end from unnest(
          ${runs.map((run) => run.eventId)}::bigint[],
          ${runs.map((run) => run.handler)}::text[],
          ${runs.map((run) => run.state)}::text[],
          ${runs.map((run) => run.entity?.ref ?? null)}::bigint[],
          ${runs.map((run) => run.entity?.version ?? null)}::int[]
        ) as planned (event_id, handler, state, entity_ref, entity_version)
        returning id, event_id, handler, state
      )
      select id as "runId", event_id as "eventId", handler, 0 as generation, false as alone
      from created where state = 'pending'`,
    tx`
      insert into hookwell_private.dispatches
        (event_id, ordering, reason, subject, entity_kind, entity_id, status, changed_at_ns)
      select * from unnest(
        ${records.map((record) => record.eventId)}::bigint[],
        ${records.map((record) => record.ordering)}::text[],
        ${records.map((record) => record.reason)}::text[],
        ${records.map((record) => record.subject)}::text[],
        ${records.map((record) => record.entity?.kind ?? null)}::text[],
        ${records.map((record) => record.entity?.id ?? null)}::text[],
        ${records.map((record) => record.entity?.status ?? null)}::text[],
        ${records.map((record) => record.entity?.changedAtNs?.toString() ?? null)}::bigint[]
      )`,
    tx`
      update hookwell_private.entities n
      set (event_id, event_key, status, changed_at_ns, rank, conflict, version) =
        (won.event_id, won.event_key, won.status, won.changed_at_ns, won.rank, won.conflict, won.version)
      from unnest(
        ${entities.map((entity) => entity.ref)}::bigint[],
        ${states.map((state) => state.eventId)}::bigint[],
        ${states.map((state) => state.eventKey)}::text[],
        ${states.map((state) => state.status)}::text[],
        ${states.map((state) => state.changedAtNs.toString())}::bigint[],
        ${states.map((state) => state.rank)}::float8[],
        ${states.map((state) => state.conflict)}::bool[],
        ${states.map((state) => state.version)}::int[]
      ) as won (ref, event_id, event_key, status, changed_at_ns, rank, conflict, version)
      where n.ref = won.ref`,
  ]);
  return created;
}

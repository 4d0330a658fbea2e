import {
  type DispatchPlan,
  type DispatchRecord,
  type EntityName,
  entityKey,
  type HeldEntity,
  planDispatch,
  type ReadEvent,
  type Subscription,
} from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import type { QueuedRun } from "./recover-runs.ts";

/** Locks entities until `tx` ends, making those that are new. Both steps go in a fixed order, against deadlocks. */
async function holdEntities(tx: Queryable, source: string, names: readonly EntityName[]): Promise<HeldEntity[]> {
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
async function recordDispatch(tx: Queryable, { records, entities, runs }: DispatchPlan): Promise<QueuedRun[]> {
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

/** Advances the entities of events that `tx` has taken from the inbox, and creates their runs. */
export async function dispatchEvents(
  tx: Queryable,
  source: string,
  events: readonly ReadEvent[],
  subscriptions: readonly Subscription[],
): Promise<{ records: DispatchRecord[]; runs: QueuedRun[] }> {
  const updates = events.flatMap(({ saying }) => (saying.kind === "update" ? [saying.update] : []));
  const named = [...new Map(updates.map((update) => [entityKey(update), update])).values()];
  const plan = planDispatch(events, await holdEntities(tx, source, named), subscriptions);
  return { records: plan.records, runs: await recordDispatch(tx, plan) };
}

import {
  type DispatchPlan,
  type DispatchRecord,
  entityKey,
  type HeldEntity,
  planDispatch,
  type ReadEvent,
  SetupError,
  type Source,
  type Subscription,
  usesNewIdentity,
  withFormerIdentity,
} from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { beginNewIdentities } from "../upgrade-gate.ts";
import { adoptEntities, type NewEntity } from "./adopt-entities.ts";
import { holdEntities } from "./hold-entities.ts";
import { withTiedEvents } from "./read-ties.ts";

/** A run that dispatch has made pending. */
export interface QueuedRun {
  eventId: string;
  handler: string;
}

/** Writes a plan, and returns its pending runs. */
async function recordDispatch(tx: Queryable, { records, entities, runs }: DispatchPlan): Promise<QueuedRun[]> {
  const states = entities.map((entity) => entity.state);
  const [created] = await tx.batch([
    tx<QueuedRun[]>`
      with created as (
        insert into hookwell_private.runs (event_id, handler, tenant, state, entity_ref, entity_version, ended_at)
        select *, case when state <> 'pending' then now() end from unnest(
          ${runs.map((run) => run.eventId)}::bigint[],
          ${runs.map((run) => run.handler)}::text[],
          ${runs.map((run) => run.tenant)}::text[],
          ${runs.map((run) => run.state)}::text[],
          ${runs.map((run) => run.entity?.ref ?? null)}::bigint[],
          ${runs.map((run) => run.entity?.version ?? null)}::int[]
        ) as planned (event_id, handler, tenant, state, entity_ref, entity_version)
        returning id, event_id, handler, state
      )
      select event_id as "eventId", handler
      from created where state = 'pending'`,
    tx`
      insert into hookwell_private.dispatches
        (event_id, ordering, reason, subject, entity_ref, entity_kind, entity_scope, entity_id, status, changed_at_ns)
      select * from unnest(
        ${records.map((record) => record.eventId)}::bigint[],
        ${records.map((record) => record.ordering)}::text[],
        ${records.map((record) => record.reason)}::text[],
        ${records.map((record) => record.subject)}::text[],
        ${records.map((record) => record.entityRef ?? null)}::bigint[],
        ${records.map((record) => record.entity?.kind ?? null)}::text[],
        ${records.map((record) => record.entity?.scope ?? "")}::text[],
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

/** The events with the identities that are safe to use now, which depends on the upgrade gate. */
async function withUsableIdentities(tx: Queryable, events: readonly ReadEvent[]): Promise<readonly ReadEvent[]> {
  if (!events.some(usesNewIdentity) || (await beginNewIdentities(tx))) return events;
  if (events.some((event) => event.tenant !== "")) {
    throw new SetupError("Tenants' events must wait until no worker of version 0.1 is live. Finish the upgrade first.");
  }
  return events.map(withFormerIdentity);
}

/** Locks the entities that the events update. One that is new continues from its former name, if it has one. */
async function holdUpdated(tx: Queryable, source: Source, events: readonly ReadEvent[]): Promise<HeldEntity[]> {
  const updates = events.flatMap(({ observation }) => (observation.kind === "update" ? [observation.update] : []));
  const names = [...new Map(updates.map((update) => [entityKey(update), update])).values()];
  const held = await holdEntities(tx, source.name, names);

  const created = new Map<string, NewEntity>();
  for (const entity of held)
    if (!entity.state) created.set(entityKey(entity), { formerly: [], eventIds: [], ...entity });
  for (const { id, observation } of events) {
    if (observation.kind !== "update") continue;
    const entity = created.get(entityKey(observation.update));
    entity?.formerly.push(...observation.update.formerly);
    entity?.eventIds.push(id);
  }
  const adopted = await adoptEntities(tx, source, [...created.values()]);
  if (adopted.size === 0) return held;
  const heldAgain = await holdEntities(tx, source.name, names);
  return heldAgain.map((entity) => ({ ...entity, unseen: adopted.get(entityKey(entity)) }));
}

/** Advances the entities of events that `tx` has taken from the inbox, and creates their runs. */
export async function dispatchEvents(
  tx: Queryable,
  source: Source,
  taken: readonly ReadEvent[],
  subscriptions: readonly Subscription[],
): Promise<{ records: DispatchRecord[]; runs: QueuedRun[] }> {
  const events = await withUsableIdentities(tx, taken);
  const held = await withTiedEvents(tx, source, await holdUpdated(tx, source, events), events);
  const plan = planDispatch(events, held, subscriptions);
  return { records: plan.records, runs: await recordDispatch(tx, plan) };
}

import { type EntityName, entityKey, entityOf, type HeldEntity, type ReindexPlan } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";
import { IS_LATEST_RUN } from "../runs/run-conditions.ts";
import { holdEntities } from "./hold-entities.ts";

type RefOf = (name: EntityName) => string;

/** Gives each renamed row its new name, and deletes the blank row that was created under that name. */
async function renameEntities(tx: Queryable, { renames }: ReindexPlan): Promise<void> {
  await tx.batch([
    tx`delete from hookwell_private.entities where ref = any (${renames.map(({ to }) => to.ref)}::bigint[])`,
    tx`
      update hookwell_private.entities n set (tenant, kind, scope, id) = (new.tenant, new.kind, new.scope, new.id)
      from unnest(
        ${renames.map(({ from }) => from.ref)}::bigint[],
        ${renames.map(({ to }) => to.tenant)}::text[], ${renames.map(({ to }) => to.kind)}::text[],
        ${renames.map(({ to }) => to.scope)}::text[], ${renames.map(({ to }) => to.id)}::text[]
      ) as new (ref, tenant, kind, scope, id)
      where n.ref = new.ref`,
  ]);
}

function writeStates(tx: Queryable, { states }: ReindexPlan, refOf: RefOf) {
  return tx`
    update hookwell_private.entities n
    set (event_id, event_key, status, changed_at_ns, rank, conflict, version) =
      (new.event_id, new.event_key, new.status, new.changed_at_ns, new.rank, new.conflict, new.version)
    from unnest(
      ${states.map(({ name }) => refOf(name))}::bigint[],
      ${states.map(({ state }) => state.eventId)}::bigint[],
      ${states.map(({ state }) => state.eventKey)}::text[],
      ${states.map(({ state }) => state.status)}::text[],
      ${states.map(({ state }) => String(state.changedAtNs))}::bigint[],
      ${states.map(({ state }) => state.rank)}::float8[],
      ${states.map(({ state }) => state.conflict)}::bool[],
      ${states.map(({ state }) => state.version)}::bigint[]
    ) as new (ref, event_id, event_key, status, changed_at_ns, rank, conflict, version)
    where n.ref = new.ref`;
}

/**
 * A winner's unfinished run goes with it, and so keeps its attempts and its `idempotencyKey`. If it is running under
 * another entity it starts again, because only one run of an entity may be in progress.
 */
function carryRuns(tx: Queryable, { announcements }: ReindexPlan, refOf: RefOf) {
  const refs = announcements.filter(({ to }) => to === "unseen").map(({ name }) => refOf(name));
  const restarts = tx`(r.state = 'running' and r.entity_ref <> n.ref)`;
  return tx`
    update hookwell_private.runs r
    set entity_ref = n.ref, entity_version = n.version, attempts = r.attempts - ${restarts}::int,
      state = case when ${restarts} then 'pending' else r.state end, claim = case when not ${restarts} then r.claim end,
      due_at = case when ${restarts} then now() else r.due_at end
    from hookwell_private.entities n
    where n.ref = any (${refs}::bigint[]) and r.event_id = n.event_id and r.entity_ref is not null
      and r.state || '' in ('pending', 'running', 'dead') and ${IS_LATEST_RUN}
      and (select entity_kind from hookwell_private.dispatches where event_id = r.event_id) = n.kind`;
}

/** Sets each handler's `previousStatus` to the last status that it committed among the entity's own events. */
async function restoreCommittedStatuses(tx: Queryable, { regrouped }: ReindexPlan, refOf: RefOf): Promise<void> {
  if (regrouped.length === 0) return;
  const refs = regrouped.flatMap(({ name, eventIds }) => eventIds.map(() => refOf(name)));
  await tx`delete from hookwell_private.committed_statuses where entity_ref = any (${refs}::bigint[])`;
  await withCustomPlan(
    tx,
    tx`
      insert into hookwell_private.committed_statuses (entity_ref, handler, status)
      select distinct on (own.ref, r.handler) own.ref, r.handler, d.status
      from unnest(${refs}::bigint[], ${regrouped.flatMap(({ eventIds }) => eventIds)}::bigint[]) as own (ref, event_id)
      join hookwell_private.dispatches d using (event_id)
      join hookwell_private.runs r using (event_id)
      where r.state = 'done' and r.entity_ref is not null
      order by own.ref, r.handler, r.ended_at desc, r.id desc
      on conflict do nothing`,
  );
}

const hashOfId = (tx: Queryable, kind: string, id: string) =>
  tx.unsafe(`md5(json_build_array(${kind}, ${id})::text)::uuid`);

/**
 * An `onLatest` run that is tied to the event's former entity is superseded, and if it is running it cannot commit.
 * One that is done keeps a note of the id that it committed, because a rollback may bring that id back.
 */
function writeRecords(tx: Queryable, { records }: ReindexPlan, refOf: RefOf) {
  const refs = records.map(entityOf).map((name) => (name ? refOf(name) : null));
  return tx`
    with new as (
      select * from unnest(
        ${records.map(({ eventId }) => eventId)}::bigint[], ${refs}::bigint[],
        ${records.map(({ tenant }) => tenant)}::text[],
        ${records.map(({ ordering }) => ordering)}::text[],
        ${records.map(({ reason }) => reason)}::text[],
        ${records.map(({ entity }) => entity?.kind ?? null)}::text[],
        ${records.map(({ entity }) => entity?.scope ?? "")}::text[],
        ${records.map(({ entity }) => entity?.id ?? null)}::text[],
        ${records.map(({ entity }) => entity?.status ?? null)}::text[],
        ${records.map(({ entity }) => entity?.changedAtNs?.toString() ?? null)}::bigint[]
      ) as given (event_id, ref, tenant, ordering, reason, kind, scope, id, status, changed_at_ns)
    ), recorded as (
      update hookwell_private.dispatches d
      set (ordering, reason, entity_kind, entity_scope, entity_id, status, changed_at_ns) =
        (new.ordering, new.reason, new.kind, new.scope, new.id, new.status, new.changed_at_ns)
      from new where d.event_id = new.event_id
    ), given_tenant as (
      update hookwell_private.events e set tenant = new.tenant from new where e.id = new.event_id and e.tenant <> new.tenant
    ), open_runs as (
      select r.id, new.tenant, r.entity_ref is not null and r.entity_ref is distinct from new.ref as is_orphan
      from new join hookwell_private.runs r on r.event_id = new.event_id
    ), noted as (
      update hookwell_private.runs r set committed_as = ${hashOfId(tx, "d.entity_kind", "d.entity_id")}
      from new join hookwell_private.dispatches d using (event_id)
      where (d.entity_kind, d.entity_id) is distinct from (new.kind, new.id) and r.event_id = new.event_id
        and r.state || '' = 'done' and r.entity_ref is not null and r.committed_as is null
    ), superseded as (
      update hookwell_private.runs r set state = 'superseded', claim = null, ended_at = now()
      from open_runs o where r.id = o.id and o.is_orphan and r.state || '' in ('pending', 'running', 'dead')
    )
    update hookwell_private.runs r set tenant = o.tenant
    from open_runs o where r.id = o.id and not o.is_orphan and r.tenant <> o.tenant and r.state || '' in ('pending', 'dead')`;
}

/** Events that have no body follow the rest of their entity, so that its timeline and its erasure still find them. */
function moveLostEvents(tx: Queryable, source: string, { removals }: ReindexPlan, refOf: RefOf) {
  const moves = removals.flatMap(({ name, successor }) => (successor ? [{ from: name, to: successor }] : []));
  return tx`
    with moved as (
      update hookwell_private.dispatches d
      set (entity_kind, entity_scope, entity_id) = (n.kind, n.scope, n.id)
      from unnest(
        ${moves.map(({ from }) => from.tenant)}::text[], ${moves.map(({ from }) => from.kind)}::text[],
        ${moves.map(({ from }) => from.scope)}::text[], ${moves.map(({ from }) => from.id)}::text[],
        ${moves.map(({ to }) => refOf(to))}::bigint[]
      ) as former (tenant, kind, scope, id, successor), hookwell_private.entities n, hookwell_private.events e
      where (d.entity_id, d.entity_kind, d.entity_scope) = (former.id, former.kind, former.scope)
        and e.id = d.event_id and (e.source, e.tenant) = (${source}, former.tenant)
        and d.changed_at_ns is not null and n.ref = former.successor
      returning d.event_id, n.tenant
    )
    update hookwell_private.events e set tenant = moved.tenant from moved where e.id = moved.event_id and e.tenant <> moved.tenant`;
}

function removeEntities(tx: Queryable, refs: readonly string[]) {
  return tx`
    with deleted as (delete from hookwell_private.entities where ref = any (${refs}::bigint[]))
    delete from hookwell_private.committed_statuses where entity_ref = any (${refs}::bigint[])`;
}

/** Only handlers that have an entity kind are joined, so no `onEvery` handler can get a run. */
function queueRuns(tx: Queryable, source: string, { announcements }: ReindexPlan, refOf: RefOf) {
  return tx`
    insert into hookwell_private.runs (event_id, handler, subscription, tenant, entity_ref, entity_version)
    select n.event_id, h.name, h.subscription, n.tenant, n.ref, n.version
    from unnest(
      ${announcements.map(({ name }) => refOf(name))}::bigint[], ${announcements.map(({ to }) => to)}::text[]
    ) as announced (ref, audience)
    join hookwell_private.entities n on n.ref = announced.ref
    join hookwell_private.handlers h on h.source = ${source} and h.entity_kind = n.kind
    where audience = 'all' or not exists (
      select from hookwell_private.runs r
      where r.event_id = n.event_id and r.handler || '' = h.name and r.state <> 'superseded'
        and (audience = 'unseen' or r.committed_as = ${hashOfId(tx, "n.kind", "n.id")})
    )
    order by n.ref
    returning id`;
}

/** Stores a plan for the entities that `tx` holds. Returns how many runs it queued. */
export async function writePlan(tx: Queryable, source: string, plan: ReindexPlan, held: readonly HeldEntity[]) {
  let entities = held;
  if (plan.renames.length > 0) {
    await renameEntities(tx, plan);
    // This makes a blank row under each former name, which the plan fills in or removes.
    entities = await holdEntities(tx, source, held);
  }
  const refs = new Map(entities.map((entity) => [entityKey(entity), entity.ref]));
  const refOf = (name: EntityName) => refs.get(entityKey(name)) as string;
  await withCustomPlan(tx, writeStates(tx, plan, refOf));
  await withCustomPlan(tx, carryRuns(tx, plan, refOf));
  await restoreCommittedStatuses(tx, plan, refOf);
  await withCustomPlan(tx, writeRecords(tx, plan, refOf));
  await withCustomPlan(tx, moveLostEvents(tx, source, plan, refOf));
  await removeEntities(
    tx,
    plan.removals.map(({ name }) => refOf(name)),
  );
  return (await withCustomPlan(tx, queueRuns(tx, source, plan, refOf))).length;
}

import {
  type EntityName,
  type EntityRef,
  entityKey,
  entityOf,
  type HeldEntity,
  type ReindexPlan,
} from "@hookwell/core";
import type { Column } from "drizzle-orm";
import { withCustomPlan } from "../../planner.ts";
import { dispatches, entities, events, renamings } from "../../schema/events.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { d, e, h, n, r } from "../../sql/aliases.ts";
import { isAnyOf, isIn, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, columnsOf, insertSelect, list, listOf, pick, pickLike, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { UNFINISHED } from "../runs/cancel-runs.ts";
import { createLatestRuns, MAY_HAVE_COMMITTED, reviveRuns } from "../runs/move-runs.ts";
import { IS_LATEST_RUN } from "../runs/run-conditions.ts";
import { describesEntity, ENTITY_NAME } from "./entity-names.ts";
import { holdEntities, LOWEST_NEW_VERSION, writeStates } from "./hold-entities.ts";
import { deleteEntities } from "./remove-entities.ts";

type RefOf = (name: EntityName) => EntityRef;

/** Gives each renamed row its new name, and deletes the blank row that was created under that name. */
async function renameEntities(tx: Queryable, { renames }: ReindexPlan): Promise<void> {
  const blanks = renames.map(({ to }) => to.ref);
  const rows = renames.map(({ from, to }) => ({ ...to, ref: from.ref }));
  const given = rowsAs("given", rows, { ref: entities.ref, ...ENTITY_NAME });
  await tx.batch([
    tx.delete(entities).where(isAnyOf(entities.ref, blanks)),
    tx`update ${n} set ${assignments(entities, pickLike(given, ENTITY_NAME))} from ${given} where ${n.ref} = ${given.ref}`,
  ]);
}

/**
 * A winner's unfinished run goes with it, and so keeps its attempts and its `idempotencyKey`. If it is running under
 * another entity it starts again, because only one run of an entity may be in progress.
 */
function carryRuns(tx: Queryable, { announcements }: ReindexPlan, refOf: RefOf) {
  const refs = announcements.filter(({ to }) => to === "unseen").map(({ name }) => refOf(name));
  const restarts = fragment`(${isIn(r.state, "running")} and ${r.entityRef} <> ${n.ref})`;
  const changes = assignments(runs, {
    entityRef: n.ref,
    entityVersion: n.version,
    attempts: fragment`${r.attempts} - ${restarts}::int`,
    state: fragment`case when ${restarts} then 'pending' else ${r.state} end`,
    dueAt: fragment`case when ${restarts} then now() else ${r.dueAt} end`,
  });
  return tx`
    update ${r} set ${changes} from ${n}
    where ${isAnyOf(n.ref, refs)} and ${r.eventId} = ${n.eventId} and ${r.entityRef} is not null
      and ${isInUnindexed(r.state, ...UNFINISHED)} and ${IS_LATEST_RUN}
      and (select ${d.entityKind} from ${d} where ${d.eventId} = ${r.eventId}) = ${n.kind}`;
}

/** Sets each handler's `previousStatus` to the last status that it committed among the entity's own events. */
async function restoreCommittedStatuses(tx: Queryable, { regrouped }: ReindexPlan, refOf: RefOf): Promise<void> {
  if (regrouped.length === 0) return;
  const rows = regrouped.flatMap(({ name, eventIds }) => eventIds.map((eventId) => ({ ref: refOf(name), eventId })));
  const refs = rows.map(({ ref }) => ref);
  const own = rowsAs("own", rows, pick(entities, "ref", "eventId"));
  const { entityRef, handler, status } = committedStatuses;
  await tx.delete(committedStatuses).where(isAnyOf(entityRef, refs));
  await withCustomPlan(
    tx,
    tx`
      insert into ${committedStatuses} (${list(entityRef, handler, status)})
      select distinct on (${own.ref}, ${r.handler}) ${list(own.ref, r.handler, d.status)}
      from ${own} join ${d} on ${d.eventId} = ${own.eventId} join ${r} on ${r.eventId} = ${own.eventId}
      where ${isIn(r.state, "done")} and ${r.entityRef} is not null
      order by ${own.ref}, ${r.handler}, ${r.endedAt} desc, ${r.id} desc
      on conflict do nothing`,
  );
}

const hashOfId = (kind: Column, id: Column) => fragment`md5(json_build_array(${kind}, ${id})::text)::uuid`;

const RECORD = pick(dispatches, "ordering", "reason", "entityKind", "entityScope", "entityId", "status", "changedAtNs");

/**
 * An `onLatest` run keeps a note of the id that it has or may have committed, because a rollback may bring that id back.
 * If it turns out not to have committed, settling it or claiming it again removes the note.
 */
function noteCommittedIds(tx: Queryable, { records }: ReindexPlan) {
  const rows = records.map(({ eventId, entity }) => ({ eventId, entityKind: entity?.kind, entityId: entity?.id }));
  const given = rowsAs("given", rows, pick(dispatches, "eventId", "entityKind", "entityId"));
  return tx`
    update ${r} set ${runs.committedAs} = ${hashOfId(d.entityKind, d.entityId)}
    from ${given} join ${d} on ${d.eventId} = ${given.eventId}
    where (${d.entityKind}, ${d.entityId}) is distinct from (${given.entityKind}, ${given.entityId})
      and ${r.eventId} = ${given.eventId} and (${isInUnindexed(r.state, "done")} or ${MAY_HAVE_COMMITTED})
      and ${r.entityRef} is not null and ${r.committedAs} is null`;
}

/** An `onLatest` run that is tied to the event's former entity is superseded, and if it is running it loses its claim. */
function writeRecords(tx: Queryable, { records }: ReindexPlan, refOf: RefOf) {
  const rows = records.map((record) => {
    const { kind, scope = "", id, status, changedAtNs } = record.entity ?? {};
    const name = entityOf(record);
    const described = { entityKind: kind, entityScope: scope, entityId: id, status };
    return { ...record, ...described, changedAtNs: changedAtNs?.toString(), ref: name && refOf(name) };
  });
  const given = rowsAs("given", rows, { ...pick(entities, "eventId", "ref", "tenant"), ...RECORD });
  const isOrphan = fragment<boolean>`${r.entityRef} is not null and ${r.entityRef} is distinct from ${given.ref}`;
  const run = { id: r.id, tenant: given.tenant, isOrphan };
  const tied = columnsOf("tied", run);
  return tx`
    with given as (select * from ${given}), recorded as (
      update ${d} set ${assignments(dispatches, pickLike(given, RECORD))} from given where ${d.eventId} = ${given.eventId}
    ), given_tenant as (
      update ${e} set ${events.tenant} = ${given.tenant}
      from given where ${e.id} = ${given.eventId} and ${e.tenant} <> ${given.tenant}
    ), tied as (
      select ${listOf(run)} from given join ${r} on ${r.eventId} = ${given.eventId}
    ), superseded as (
      update ${r} set ${assignments(runs, { state: "superseded", endedAt: NOW })}
      from tied where ${r.id} = ${tied.id} and ${tied.isOrphan} and ${isInUnindexed(r.state, ...UNFINISHED)}
    )
    update ${r} set ${runs.tenant} = ${tied.tenant} from tied
    where ${r.id} = ${tied.id} and not ${tied.isOrphan} and ${r.tenant} <> ${tied.tenant}
      and ${isInUnindexed(r.state, "scheduled", "pending", "dead")}`;
}

/** Events that have no body follow the rest of their entity, so that its timeline and its erasure still find them. */
function moveLostEvents(tx: Queryable, source: string, { removals }: ReindexPlan, refOf: RefOf) {
  const moves = removals.flatMap(({ name, successor }) => (successor ? { ...name, successor: refOf(successor) } : []));
  const former = rowsAs("former", moves, { ...ENTITY_NAME, successor: entities.ref });
  const event = { id: d.eventId, tenant: n.tenant };
  const moved = columnsOf("moved", event);
  return tx`
    with moved as (
      update ${d} set ${assignments(dispatches, { entityKind: n.kind, entityScope: n.scope, entityId: n.id })}
      from ${former}, ${n}, ${e}
      where ${describesEntity(former)}
        and ${e.id} = ${d.eventId} and ${e.source} = ${source} and ${e.tenant} = ${former.tenant}
        and ${d.changedAtNs} is not null and ${n.ref} = ${former.successor}
      returning ${listOf(event)}
    )
    update ${e} set ${events.tenant} = ${moved.tenant}
    from moved where ${e.id} = ${moved.id} and ${e.tenant} <> ${moved.tenant}`;
}

/** Only `onLatest` handlers are joined, so no other can get a run. */
async function queueRuns(tx: Queryable, source: string, { announcements }: ReindexPlan, refOf: RefOf): Promise<number> {
  const rows = announcements.map(({ name, to }) => ({ ref: refOf(name), to }));
  const announced = rowsAs("announced", rows, { ref: entities.ref, to: "text" });
  const owed = fragment`
    ${announced} join ${n} on ${n.ref} = ${announced.ref} join ${h} on ${h.source} = ${source} and ${h.entityKind} = ${n.kind}
      and ${h.timer} is null`;
  const isForState = fragment`${r.eventId} = ${n.eventId} and ${r.handler} || '' = ${h.name} and ${announced.to} <> 'all'
    and (${announced.to} = 'unseen' or ${r.committedAs} = ${hashOfId(n.kind, n.id)})`;
  const lacksRun = fragment`not exists (
    select from ${r} where ${isForState} and not ${isIn(r.state, "superseded")} and (
      ${announced.to} = 'unseen' or ${isInUnindexed(r.state, "done")}
        or (${list(r.entityRef, r.entityVersion)}) = (${list(n.ref, n.version)})
    )
  )`;
  const revived = await withCustomPlan(
    tx,
    tx`${reviveRuns(h.subscription)} from ${owed} where ${isForState} and ${MAY_HAVE_COMMITTED} and ${lacksRun}`,
  );
  const created = await withCustomPlan(
    tx,
    tx`${createLatestRuns({ handler: h.name, subscription: h.subscription, background: true })} from ${owed} where ${lacksRun} order by ${n.ref}`,
  );
  return revived.count + created.count;
}

/** Receipts in another database remember a state for each name, and must not hold it against that name's next owner. */
const noteRenaming = (tx: Queryable, source: string) => tx`
  ${insertSelect(renamings, { source, version: LOWEST_NEW_VERSION })}
  on conflict (${renamings.source}) do update set ${renamings.version} = excluded.${renamings.version}`;

/** Stores a plan for the entities that `tx` holds. Returns how many runs it queued. */
export async function writePlan(tx: Queryable, source: string, plan: ReindexPlan, held: readonly HeldEntity[]) {
  let current = held;
  if (plan.renames.length > 0) {
    await renameEntities(tx, plan);
    // This makes a blank row under each former name, which the plan fills in or removes.
    current = await holdEntities(tx, source, held);
  }
  const refs = new Map(current.map((entity) => [entityKey(entity), entity.ref]));
  const refOf = (name: EntityName) => refs.get(entityKey(name)) as EntityRef;
  const states = plan.states.map(({ name, state }) => ({ ref: refOf(name), state }));
  const removed = plan.removals.map(({ name }) => refOf(name));
  await withCustomPlan(tx, writeStates(tx, states));
  await withCustomPlan(tx, carryRuns(tx, plan, refOf));
  await restoreCommittedStatuses(tx, plan, refOf);
  await withCustomPlan(tx, noteCommittedIds(tx, plan));
  await withCustomPlan(tx, writeRecords(tx, plan, refOf));
  await withCustomPlan(tx, moveLostEvents(tx, source, plan, refOf));
  await deleteEntities(tx, removed);
  const queued = await queueRuns(tx, source, plan, refOf);
  if (plan.renames.length + plan.removals.length > 0) await noteRenaming(tx, source);
  return queued;
}

// Removes everything that events hold about their person. What stays makes a retry a duplicate and a late event stale.
import type { EventId } from "@hookwell/core";
import { subjectHash } from "../../keyed-hash.ts";
import { withCustomPlan } from "../../planner.ts";
import { dispatches, entities, events, inbox } from "../../schema/events.ts";
import { reindexQueue } from "../../schema/reindex.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { stays } from "../../schema/tasks.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, list } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { clearErrors, deleteObjects } from "../content/clear.ts";
import { IS_WINNER } from "../entities/entity-names.ts";
import { lockAgainstReindex } from "../erasure-lock.ts";
import { deleteUnusedHeaders } from "../events/batch-headers.ts";
import { cancelRunsOfEvents } from "../runs/cancel-runs.ts";
import { deleteTasks } from "../tasks/remove-tasks.ts";
import { hideKeys } from "./keys.ts";

export interface EventErasure {
  ids: readonly EventId[];
  /** Those whose keys are personal. `rememberKeys` must have had them. */
  withPersonalKeys: readonly EventId[];
}

/** Another admin may have erased some of the events meanwhile. They are not counted again. */
export async function eraseEvents(tx: Queryable, { ids, withPersonalKeys }: EventErasure) {
  await lockAgainstReindex(tx);
  // An event that admin could not read is still waiting. If a worker has it, this waits, and its runs are cancelled below.
  await withCustomPlan(
    tx,
    tx`
      delete from ${inbox}
      where (${list(inbox.source, inbox.eventId)}) in (select ${list(e.source, e.id)} from ${e} where ${isAnyOf(e.id, ids)})`,
  );
  const won = await withCustomPlan(
    tx,
    tx`
      select ${fields({ ref: n.ref })} from ${n}
      where ${n.ref} = any (array(
          select ${n.ref} from ${d} join ${n} on ${IS_WINNER} where ${isAnyOf(d.eventId, ids)} and not ${d.erased}
        ))
        and ${isAnyOf(n.eventId, ids)}
      order by ${n.ref} for no key update`,
  );
  const refs = won.map((row) => row.ref);
  const subjectHashes = fragment`
    case when ${d.subject} is null or ${subjectHash(d.subject)} = any (${d.subjectHashes}) then ${d.subjectHashes}
      else ${d.subjectHashes} || ${subjectHash(d.subject)} end`;
  // Runs come before committed statuses: once their claims are gone, no worker can write a status or error back.
  const [locked, , , cancelled] = await tx.batch([
    tx`
      select ${fields({ wasErased: fragment<boolean | null>`(select ${d.erased} from ${d} where ${d.eventId} = ${e.id})` })}
      from ${e} where ${isAnyOf(e.id, ids)} order by ${e.id} for update`,
    tx.update(events).set({ body: null, headers: null, trace: null }).where(isAnyOf(events.id, ids)),
    tx`
      update ${d} set ${assignments(dispatches, { status: null, subject: null, subjectHashes, erased: true })}
      where ${isAnyOf(d.eventId, ids)}`,
    cancelRunsOfEvents(tx, ids),
    ...clearErrors(tx, ids),
    deleteTasks(tx, ids),
    deleteObjects(tx, ids),
    tx.delete(stays).where(isAnyOf(stays.entityRef, refs)),
    // These two hold unkeyed hashes of entities' names.
    tx
      .update(runs)
      .set({ committedAs: null })
      .where(allOf(isAnyOf(runs.eventId, ids), fragment`${runs.committedAs} is not null`)),
    tx.delete(reindexQueue).where(isAnyOf(reindexQueue.eventId, ids)),
    tx.update(entities).set({ status: null, conflict: false }).where(isAnyOf(entities.ref, refs)),
    tx.update(committedStatuses).set({ status: null }).where(isAnyOf(committedStatuses.entityRef, refs)),
    deleteUnusedHeaders(tx, ids),
    ...(withPersonalKeys.length > 0 ? hideKeys(tx, withPersonalKeys) : []),
  ]);
  return { events: locked.filter((row) => !row.wasErased).length, entities: refs.length, runs: cancelled.count };
}

/** Makes dispatched events lead to these subjects, although no rule recorded them. */
export async function addSubjectHashes(
  tx: Queryable,
  ids: readonly EventId[],
  hashes: readonly string[],
): Promise<void> {
  const subjectHashes = fragment`(select array_agg(distinct one) from unnest(${d.subjectHashes} || ${hashes}::uuid[]) one)`;
  await tx`update ${d} set ${assignments(dispatches, { subjectHashes })} where ${isAnyOf(d.eventId, ids)}`;
}

/**
 * Moves erased events and their runs from a tenant to its hash. Their keys must be hidden. An event that names an entity
 * moves with that entity, in `hideEntityNames`.
 */
export async function hideTenantOfEvents(tx: Queryable, ids: readonly EventId[], erasedTenant: string): Promise<void> {
  const hasEntity = fragment`exists (select from ${d} where ${d.eventId} = ${e.id} and ${d.entityId} is not null offset 0)`;
  const owners = assignments(events, {
    tenant: fragment`case when ${hasEntity} then ${e.tenant} else ${erasedTenant} end`,
    keyTenant: fragment`case when ${e.keyTenant} = '' then '' else ${erasedTenant} end`,
  });
  await tx.batch([
    tx`update ${e} set ${owners} where ${isAnyOf(e.id, ids)} and ${e.body} is null`,
    tx.update(runs).set({ tenant: erasedTenant }).where(isAnyOf(runs.eventId, ids)),
  ]);
}

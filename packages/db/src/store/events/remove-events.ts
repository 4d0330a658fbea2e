// Deletes events together with their runs, tasks, receipts and dispatches. The caller has locked the events.

import type { EventId } from "@hookwell/core";
import { sources } from "../../schema/definitions.ts";
import { erasedKeys } from "../../schema/erasure.ts";
import { dispatches, events } from "../../schema/events.ts";
import { receipts, runs } from "../../schema/runs.ts";
import { d, e, n, s } from "../../sql/aliases.ts";
import { isAnyOf, milliseconds } from "../../sql/conditions.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";
import { assignments } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { deleteObjects } from "../content/clear.ts";
import { clearSharedErrors } from "../content/shared-errors.ts";
import { IS_ENTITY_OF_EVENT } from "../entities/entity-names.ts";
import { deleteTasks } from "../tasks/remove-tasks.ts";

/** Statements for a batch. */
export const deleteEvents = (tx: Queryable, ids: readonly EventId[]) =>
  [
    tx`
      with deleted as (delete from ${runs} where ${isAnyOf(runs.eventId, ids)} returning ${runs.id})
      delete from ${receipts} where ${receipts.runId} = any (array(table deleted))`,
    tx.delete(dispatches).where(isAnyOf(dispatches.eventId, ids)),
    tx.delete(events).where(isAnyOf(events.id, ids)),
    tx.delete(erasedKeys).where(isAnyOf(erasedKeys.eventId, ids)),
    clearSharedErrors(tx, ids),
    deleteTasks(tx, ids),
    deleteObjects(tx, ids),
  ] as const;

const won = aliasOf(dispatches, "won");
const inherited = {
  subject: fragment`case when not ${won.erased} then shown end`,
  subjectHashes: fragment`(select array_agg(distinct one) from unnest(${won.subjectHashes} || hashes) one)`,
};

/** Like `deleteEvents`, for a source that lives on. `marginMs` allows for the difference between two clocks. */
export async function deleteExpiredEvents(tx: Queryable, ids: readonly EventId[], marginMs: number): Promise<void> {
  const [deleteRuns, deleteDispatches, deleteKeys, ...others] = deleteEvents(tx, ids);
  await tx.batch([
    deleteRuns,
    ...others,
    // A winner without a subject inherits those of the deleted events, or erasure could no longer find it.
    tx`
      with d as (${deleteDispatches} returning *), lost as (
        select ${n.eventId} as winner, max(${d.subject}) as shown, array_agg(distinct one) filter (where one is not null) as hashes
        from d join ${e} on ${e.id} = ${d.eventId} join ${n} on ${IS_ENTITY_OF_EVENT} left join unnest(${d.subjectHashes}) one on true
        where ${d.subject} is not null or one is not null group by 1
      )
      update ${won} set ${assignments(dispatches, inherited)} from lost where ${won.eventId} = winner and ${won.subject} is null`,
    // If the retention is raised later, catch-up and import must still know which keys are gone.
    tx`
      with deleted as (${deleteKeys} returning ${events.source}, ${events.receivedAt})
      update ${s} set ${sources.keysPrunedUntil} = greatest(${s.keysPrunedUntil}, newest + ${milliseconds(marginMs)})
      from (select ${events.source}, max(${events.receivedAt}) as newest from deleted group by 1) pruned
      where ${s.name} = pruned.${events.source}`,
  ]);
}

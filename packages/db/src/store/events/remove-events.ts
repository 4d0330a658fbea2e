// Deletes events together with their runs, receipts and dispatches. The caller has locked the events.
import type { EventId } from "@hookwell/core";
import { sources } from "../../schema/definitions.ts";
import { dispatches, events } from "../../schema/events.ts";
import { receipts, runs } from "../../schema/runs.ts";
import { d, e, n, s } from "../../sql/aliases.ts";
import { isAnyOf, milliseconds } from "../../sql/conditions.ts";
import { aliasOf } from "../../sql/fragment.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { IS_ENTITY_OF_EVENT } from "../entities/hold-entities.ts";

/** Statements for a batch. */
export const deleteEvents = (tx: Queryable, ids: readonly EventId[]) =>
  [
    tx`
      with deleted as (delete from ${runs} where ${isAnyOf(runs.eventId, ids)} returning ${runs.id})
      delete from ${receipts} where ${receipts.runId} = any (array(table deleted))`,
    tx.delete(dispatches).where(isAnyOf(dispatches.eventId, ids)),
    tx.delete(events).where(isAnyOf(events.id, ids)),
  ] as const;

const won = aliasOf(dispatches, "won");

/** Like `deleteEvents`, for a source that lives on. `marginMs` allows for the difference between two clocks. */
export async function deleteExpiredEvents(tx: Queryable, ids: readonly EventId[], marginMs: number): Promise<void> {
  const [deleteRuns, deleteDispatches, deleteKeys] = deleteEvents(tx, ids);
  await tx.batch([
    deleteRuns,
    // A winner without a subject inherits that of a deleted event, or erasure could no longer find it.
    tx`
      with d as (${deleteDispatches} returning *)
      update ${won} set ${dispatches.subject} = ${d.subject}
      from d join ${e} on ${e.id} = ${d.eventId} join ${n} on ${IS_ENTITY_OF_EVENT}
      where ${won.eventId} = ${n.eventId} and ${won.subject} is null and ${d.subject} is not null`,
    // If the retention is raised later, catch-up and import must still know which keys are gone.
    tx`
      with deleted as (${deleteKeys} returning ${events.source}, ${events.receivedAt})
      update ${s} set ${sources.keysPrunedUntil} = greatest(${s.keysPrunedUntil}, newest + ${milliseconds(marginMs)})
      from (select ${events.source}, max(${events.receivedAt}) as newest from deleted group by 1) pruned
      where ${s.name} = pruned.${events.source}`,
  ]);
}

// Removes what a payload left behind, and keeps the rows. An event's key stays, so a vendor's retry is still a duplicate.
// These are statements for a batch, whose caller has locked the rows and decides the order.
import type { EventId } from "@hookwell/core";
import { events, objects } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { clearSharedErrors } from "./shared-errors.ts";

/** The condition of the index `runs_error_key`. */
export const HAS_ERRORS = fragment<boolean>`(${runs.error} is not null or ${runs.failures} is not null)`;

export const deleteObjects = (tx: Queryable, ids: readonly EventId[]) =>
  tx.delete(objects).where(isAnyOf(objects.eventId, ids));

export const clearBodies = (tx: Queryable, ids: readonly EventId[]) => tx`
  with copies as (${deleteObjects(tx, ids)})
  ${tx.update(events).set({ body: null, headers: null }).where(isAnyOf(events.id, ids))}`;

export const clearErrors = (tx: Queryable, ids: readonly EventId[]) => [
  tx
    .update(runs)
    .set({ error: null, failures: null })
    .where(allOf(isAnyOf(runs.eventId, ids), HAS_ERRORS)),
  clearSharedErrors(tx, ids),
];

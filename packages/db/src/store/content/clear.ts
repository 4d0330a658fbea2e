// Removes what a payload left behind, and keeps the rows. An event's key stays, so a vendor's retry is still a duplicate.
// These are statements for a batch, whose caller has locked the rows and decides the order.
import type { EntityRef, EventId } from "@hookwell/core";
import { dispatches, entities, events } from "../../schema/events.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** The condition of the index `runs_error_key`. */
export const HAS_ERRORS = fragment<boolean>`(${runs.error} is not null or ${runs.failures} is not null)`;

export const clearBodies = (tx: Queryable, ids: readonly EventId[]) =>
  tx.update(events).set({ body: null, headers: null }).where(isAnyOf(events.id, ids));

export const clearErrors = (tx: Queryable, ids: readonly EventId[]) =>
  tx
    .update(runs)
    .set({ error: null, failures: null })
    .where(allOf(isAnyOf(runs.eventId, ids), HAS_ERRORS));

export const clearStatusesAndSubjects = (tx: Queryable, ids: readonly EventId[]) =>
  tx.update(dispatches).set({ status: null, subject: null }).where(isAnyOf(dispatches.eventId, ids));

export const clearEntityStatuses = (tx: Queryable, refs: readonly EntityRef[]) => [
  tx.update(entities).set({ status: null, conflict: false }).where(isAnyOf(entities.ref, refs)),
  tx.update(committedStatuses).set({ status: null }).where(isAnyOf(committedStatuses.entityRef, refs)),
];

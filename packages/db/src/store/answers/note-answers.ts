// What an answer changes besides its own event. The caller's transaction holds the entities.

import {
  type DispatchPlan,
  type EntityRef,
  type EventId,
  type KeyedSubscription,
  latestHandlersAmong,
} from "@hookwell/core";
import { entities } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { e, n, r } from "../../sql/aliases.ts";
import { isAnyOf, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { createLatestRuns } from "../runs/move-runs.ts";
import { AWAITS_RETRY } from "../runs/run-conditions.ts";
import type { QueuedRun } from "../runs/run-names.ts";

/** A webhook from before this time is in doubt, although the answer showed nothing new and was not stored. */
export function noteAnswers(tx: Queryable, answers: readonly { ref: EntityRef; atNs: bigint }[]) {
  const rows = answers.map(({ ref, atNs }) => ({ ref, atNs: String(atNs) }));
  const given = rowsAs("given", rows, { ref: entities.ref, atNs: entities.answeredAtNs });
  return tx`
    update ${n} set ${entities.answeredAtNs} = greatest(${n.answeredAtNs}, ${given.atNs})
    from ${given} where ${n.ref} = any (array[${given.ref}])`;
}

/** The runs that were made for entities' states in these events, and that are not superseded. */
export const findRunsForStates = (sql: Queryable, eventIds: readonly EventId[]) => sql`
  select ${fields({ ...pick(r, "handler", "state"), ref: fragment<EntityRef>`${r.entityRef}` })} from ${r}
  where ${isAnyOf(r.eventId, eventIds)} and ${r.entityRef} is not null
    and not ${isInUnindexed(r.state, "superseded")}`;

/** Gives an `onLatest` handler a run for each of the entities whose state it has had no run for. */
export function createMissingRuns(
  tx: Queryable,
  { handler, key, entityKind }: KeyedSubscription,
  refs: readonly EntityRef[],
  { background }: { background: boolean },
) {
  return tx`
    ${createLatestRuns({ handler, subscription: key, background })} from ${n}
    where ${isAnyOf(n.ref, refs)} and ${n.kind} = ${entityKind}
      and exists (select from ${e} where ${e.id} = ${n.eventId} and ${e.body} is not null for key share)
      and not exists (
        select from ${r}
        where ${r.eventId} = ${n.eventId} and ${r.handler} || '' = ${handler} and not ${isInUnindexed(r.state, "superseded")}
      )
    returning ${fields(pick(runs, "eventId", "handler"))}`;
}

/** Someone is waiting for the states in these events, so their runs no longer stand behind a backfill. */
export const bringRunsForward = (tx: Queryable, eventIds: readonly EventId[]) => tx`
  update ${r} set ${runs.background} = false
  where ${isAnyOf(r.eventId, eventIds)} and ${r.entityRef} is not null and ${r.background} and ${isInUnindexed(r.state, "pending")}
  returning ${fields(pick(r, "eventId", "handler"))}`;

/**
 * Someone is waiting for the state in this event, and may just have added the row that its runs lacked. The early attempt
 * is free, or a page that keeps asking would make a run dead. A run that chose to wait, or crashed, keeps its time.
 */
export const retryRunsEarly = (tx: Queryable, eventId: EventId) => tx`
  update ${r} set ${assignments(runs, { dueAt: NOW, attempts: fragment`greatest(${r.attempts} - 1, 0)` })}
  where ${r.eventId} = ${eventId} and ${r.entityRef} is not null and ${isInUnindexed(r.state, "pending")}
    and ${AWAITS_RETRY} and ${r.claim} is null and ${r.lostClaims} = 0
  returning ${fields(pick(r, "eventId", "handler"))}`;

/**
 * A webhook that loses to an answer would have run every `onLatest` handler. If that answer came from a backfill, as for a
 * customer who checks out during one, some have had no run for it. They get one now.
 */
export async function runForLostWebhooks(
  tx: Queryable,
  entities: DispatchPlan["answered"],
  subscriptions: readonly KeyedSubscription[],
  lane: { background: boolean },
): Promise<QueuedRun[]> {
  const handlers = latestHandlersAmong(subscriptions);
  if (entities.length === 0 || handlers.length === 0) return [];
  const [refs, eventIds] = [entities.map(({ ref }) => ref), entities.map(({ eventId }) => eventId)];
  const created = handlers.map((handler) => createMissingRuns(tx, handler, refs, lane));
  return (await tx.batch([...created, ...(lane.background ? [] : [bringRunsForward(tx, eventIds)])])).flat();
}

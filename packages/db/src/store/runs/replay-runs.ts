// A replay makes a dead or cancelled run pending again. If the handler has no such run for the event, it creates one.
import type { EntityRef, EventId } from "@hookwell/core";
import { withCustomPlan } from "../../planner.ts";
import { events } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { n, r } from "../../sql/aliases.ts";
import { exactTime, isAnyOf, isIn, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, columnsOf, fields, insertSelect, list, listOf, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { IS_LATEST_RUN } from "./run-conditions.ts";
import { keyOfNextRun } from "./run-key.ts";

export interface Replay {
  handler: string;
  /** The key of the subscription that was counted for. Runs without the handler's key are moved to it where they fit. */
  subscription?: string;
  /** For `onLatest` and `onStuck`. */
  entityKind: string | null;
  includeDone: boolean;
  /**
   * When the replay was counted, by Postgres's clock. A run that was made or has ended since is not the one that was
   * counted, and is left alone. So two previews of the same events never repeat an effect twice.
   */
  countedAt: string;
}

/** An event, and for `onLatest` the entity whose winner it is. */
export interface ReplayTarget {
  eventId: EventId;
  entityRef: EntityRef | null;
  entityVersion: string | null;
}

/** A condition on `r`. */
export const hasChangedSince = ({ countedAt }: Replay) =>
  fragment<boolean>`greatest(${r.createdAt}, ${r.endedAt}) > ${exactTime(countedAt)}`;

/** A dead run `r` of entity `n` that a later run has made pointless. */
export const isOutdatedDeadRun = (handler: string) => fragment<boolean>`
  ${isIn(r.state, "dead")} and ${r.handler} = ${handler} and ${r.entityRef} = ${n.ref}
  and (${r.eventId} <> ${n.eventId} or not ${IS_LATEST_RUN})`;

/** The changes that make a dead or cancelled run `r` start afresh. */
export const REOPENED = {
  state: "pending",
  dueAt: NOW,
  endedAt: null,
  attempts: 0,
  lostClaims: fragment<number>`least(${r.lostClaims}, 1)`,
  replay: true,
  background: true,
} as const;

/** Returns the runs that it made pending. `tx` must have locked the handler and the targets. */
export function replayRuns(tx: Queryable, replay: Replay, targets: readonly ReplayTarget[]) {
  const { handler, subscription = "", includeDone } = replay;
  const given = rowsAs("given", targets, pick(runs, "eventId", "entityRef", "entityVersion"));
  // A target, with its event's tenant and its open or newest run.
  const target = {
    ...pick(given, "eventId", "entityRef", "entityVersion"),
    runId: r.id,
    needsNew: fragment<boolean>`${r.state} is null or (${includeDone} and ${isIn(r.state, "done", "superseded")})`,
    tenant: fragment<string>`(select ${events.tenant} from ${events} where ${events.id} = ${given.eventId})`,
  };
  const judged = columnsOf("judged", target);
  const replayed = {
    ...pick(judged, "entityRef", "entityVersion", "tenant"),
    subscription,
    replay: true,
    background: true,
  };
  const idempotencyKey = keyOfNextRun({ ...judged, handler });
  return withCustomPlan(
    tx,
    tx`
      with judged as (
        select ${listOf(target)} from ${given} left join lateral (
          select ${list(runs.id, runs.state, runs.createdAt, runs.endedAt)} from ${runs}
          where ${runs.eventId} = ${given.eventId} and ${runs.handler} = ${handler}
          order by ${isIn(runs.state, "pending", "running")} desc, ${runs.id} desc limit 1
        ) r on true
        where (${hasChangedSince(replay)}) is not true
      ), reopened as (
        update ${r}
        set ${assignments(runs, { ...replayed, ...REOPENED })}
        from judged where ${r.id} = ${judged.runId} and ${isInUnindexed(r.state, "dead", "cancelled")}
        returning ${r.eventId}, ${r.entityRef}
      ), created as (
        ${insertSelect(runs, { ...replayed, eventId: judged.eventId, handler, idempotencyKey })} from judged
        where ${judged.needsNew} order by ${judged.eventId}
        returning ${runs.eventId}, ${runs.entityRef}
      )
      select ${fields(pick(runs, "eventId", "entityRef"))} from (table reopened union all table created) queued`,
  );
}

/** Follows `replayRuns` for an `onLatest` handler. Returns the entity of each run that it superseded. */
export function supersedeDeadRuns(tx: Queryable, handler: string, refs: readonly EntityRef[]) {
  return withCustomPlan(
    tx,
    tx`
      update ${r} set ${assignments(runs, { state: "superseded" })}
      from ${n} where ${isAnyOf(n.ref, refs)} and ${isOutdatedDeadRun(handler)}
      returning ${fields({ entityRef: n.ref })}`,
  );
}

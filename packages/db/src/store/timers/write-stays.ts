import type { EntityRef, RunId, RunState, Timer } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { stays } from "../../schema/tasks.ts";
import { n, r, stay } from "../../sql/aliases.ts";
import { allOf, isAnyOf, isIn, isInUnindexed, milliseconds, NOW } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import {
  assignments,
  columnsOf,
  fields,
  fromExcluded,
  insertSelect,
  list,
  listOf,
  nextValueOf,
  pick,
  rowsAs,
} from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { keyOfNextRun } from "../runs/run-key.ts";
import type { QueuedRun } from "../runs/run-names.ts";

export interface StayChange {
  ref: EntityRef;
  /** Undefined if the entity has no stay with a run any more. Without a `runId`, a new run is made. */
  stay: { runId: RunId | undefined; beganAtMs: number; firstPosition: bigint } | undefined;
  /** Runs that must not start. */
  outdated: readonly RunId[];
}

/** A timer that is overdue when it is set is due from now, so that it does not look like an old backlog. */
export const dueAtTime = (time: Fragment) => ({
  state: fragment<RunState>`case when ${time} > now() then 'scheduled' else 'pending' end`,
  dueAt: fragment<Date>`greatest(${time}, now())`,
});

const IS_WAITING = isInUnindexed(r.state, "scheduled", "pending");

/** Returns the runs that are due. */
export async function writeStays(
  tx: Queryable,
  { handler, key, timer }: Timer,
  changes: readonly StayChange[],
  replay: boolean,
): Promise<readonly QueuedRun[]> {
  if (changes.length === 0) return [];
  const outdated = changes.flatMap((change) => change.outdated);
  const ended = changes.filter((change) => !change.stay).map(({ ref }) => ref);
  const rows = changes.flatMap(({ ref, stay }) =>
    stay ? { ...stay, ref, firstPosition: String(stay.firstPosition) } : [],
  );
  const given = rowsAs("given", rows, { ref: n.ref, ...pick(stays, "runId", "firstPosition"), beganAtMs: "float8" });
  const PLANNED = {
    ...pick(n, "eventId", "tenant"),
    entityRef: n.ref,
    entityVersion: n.version,
    runId: fragment<RunId>`coalesce(${given.runId}, ${nextValueOf(runs.id)})`,
    isNew: fragment<boolean>`${given.runId} is null`,
    firstPosition: given.firstPosition,
    beganAt: fragment<Date>`timestamptz 'epoch' + ${milliseconds(given.beganAtMs)}`,
    formerBeganAt: fragment<Date | null>`(
      select ${stay.beganAt} from ${stay} where ${stay.entityRef} = ${n.ref} and ${stay.handler} = ${handler}
    )`,
  };
  const planned = columnsOf("planned", PLANNED);
  const ownTime = fragment`(${planned.beganAt} + ${milliseconds(timer.afterMs)})`;
  // A timer moves with its stay's start, and so keeps any time that the test kit has skipped.
  const moved = dueAtTime(
    fragment`case when ${r.subscription} = ${key} then ${r.dueAt} + (${planned.beganAt} - ${planned.formerBeganAt}) else ${ownTime} end`,
  );
  const mayMove = fragment`${r.startedAt} is null and (${isInUnindexed(r.state, "scheduled")} or ${r.subscription} <> ${key})`;
  // A waiting timer follows the winner, whose body it needs. An unsettled one must stay with the tasks that it has staged.
  const following = assignments(runs, {
    ...pick(planned, "entityRef", "tenant"),
    subscription: key,
    eventId: fragment`case when ${r.claim} is null then ${planned.eventId} else ${r.eventId} end`,
    entityVersion: fragment`case when ${r.claim} is null then ${planned.entityVersion} else ${r.entityVersion} end`,
    state: fragment`case when ${mayMove} then ${moved.state} else ${r.state} end`,
    dueAt: fragment`case when ${mayMove} then ${moved.dueAt} else ${r.dueAt} end`,
  });
  const run = { ...pick(planned, "eventId", "entityRef", "entityVersion", "tenant"), handler };
  const recorded = pick(planned, "entityVersion", "runId", "beganAt", "firstPosition");
  const returned = list(runs.eventId, runs.handler, runs.state);
  const [, , queued] = await tx.batch([
    tx
      .update(r)
      .set({ state: "superseded", endedAt: NOW })
      .where(allOf(isAnyOf(r.id, outdated), IS_WAITING)),
    tx`delete from ${stays} where ${isAnyOf(stays.entityRef, ended)} and ${stays.handler} = ${handler}`,
    tx`
      with planned as materialized (
        select ${listOf(PLANNED)} from ${given} join ${n} on ${n.ref} = any (array[${given.ref}])
      ), recorded as (
        ${insertSelect(stays, { ...recorded, entityRef: planned.entityRef, handler })} from planned
        on conflict (${stays.entityRef}, ${stays.handler})
        do update set ${assignments(stays, fromExcluded(stays, "entityVersion", "runId", "beganAt", "firstPosition"))}
      ), followed as (
        update ${r} set ${following} from planned
        where ${r.id} = any (array[${planned.runId}]) and not ${planned.isNew} and ${IS_WAITING}
        returning ${list(r.eventId, r.handler, r.state)}
      ), created as (
        ${insertSelect(runs, { ...run, ...dueAtTime(ownTime), id: planned.runId, subscription: key, replay, idempotencyKey: keyOfNextRun(run) })}
        from planned where ${planned.isNew} returning ${returned}
      )
      select ${fields(pick(runs, "eventId", "handler"))} from (table followed union all table created) queued
      where ${isIn(runs.state, "pending")}`,
  ]);
  return queued;
}

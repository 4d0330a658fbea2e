import type { EntityRef, RunId, Timer } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { stays } from "../../schema/tasks.ts";
import { n, r, stay } from "../../sql/aliases.ts";
import { allOf, isAnyOf, isInUnindexed, milliseconds, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import {
  assignments,
  columnsOf,
  fromExcluded,
  insertSelect,
  listOf,
  nextValueOf,
  pick,
  rowsAs,
} from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { keyOfNextRun } from "../runs/run-key.ts";

export interface StayChange {
  ref: EntityRef;
  /** Undefined if the entity has no stay with a run any more. Without a `runId`, a new run is made. */
  stay: { runId: RunId | undefined; beganAtMs: number; firstPosition: bigint } | undefined;
  /** Runs that must not start. */
  outdated: readonly RunId[];
}

const IS_WAITING = isInUnindexed(r.state, "scheduled", "pending");

/** Even a timer that is overdue starts as `scheduled`, so that `queueDueRuns` can hold it back. */
export async function writeStays(
  tx: Queryable,
  { handler, key, timer }: Timer,
  changes: readonly StayChange[],
  { replay, background }: { replay: boolean; background: boolean },
): Promise<void> {
  if (changes.length === 0) return;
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
  const ownTime = fragment<Date>`(${planned.beganAt} + ${milliseconds(timer.afterMs)})`;
  // A timer moves with its stay's start, and so keeps any time that the test kit has skipped.
  const movedTime = fragment`
    case when ${r.subscription} = ${key} then ${r.dueAt} + (${planned.beganAt} - ${planned.formerBeganAt}) else ${ownTime} end`;
  const mayMove = fragment`${r.startedAt} is null and (${isInUnindexed(r.state, "scheduled")} or ${r.subscription} <> ${key})`;
  // A waiting timer follows the winner, whose body it needs. An unsettled one must stay with the tasks that it has staged.
  const following = assignments(runs, {
    ...pick(planned, "entityRef", "tenant"),
    subscription: key,
    eventId: fragment`case when ${r.claim} is null then ${planned.eventId} else ${r.eventId} end`,
    entityVersion: fragment`case when ${r.claim} is null then ${planned.entityVersion} else ${r.entityVersion} end`,
    state: fragment`case when ${mayMove} then 'scheduled' else ${r.state} end`,
    dueAt: fragment`case when ${mayMove} then ${movedTime} else ${r.dueAt} end`,
  });
  const run = { ...pick(planned, "eventId", "entityRef", "entityVersion", "tenant"), handler };
  const recorded = pick(planned, "entityVersion", "runId", "beganAt", "firstPosition");
  const scheduled = { ...run, state: "scheduled", dueAt: ownTime, subscription: key, replay, background } as const;
  await tx.batch([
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
      )
      ${insertSelect(runs, { ...scheduled, id: planned.runId, idempotencyKey: keyOfNextRun(run) })}
      from planned where ${planned.isNew}`,
  ]);
}

// A replay gives an entity's current stay its run again, or its first. The run still waits until the stay is long enough.
import type { EntityRef, Timer } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { n, r, stay } from "../../sql/aliases.ts";
import { isAnyOf, isInUnindexed, milliseconds } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { hasChangedSince, REOPENED, type Replay } from "../runs/replay-runs.ts";
import { followStays } from "./follow-stays.ts";
import type { Reader } from "./read-stays.ts";

/** A condition on `n`. A run that retention has deleted was finished. */
export const needsTimer = (replay: Replay, { timer }: Timer) => fragment`
  ${isAnyOf(n.status, timer.statuses)} and not exists (
    select from ${stay} left join ${r} on ${r.id} = ${stay.runId}
    where ${stay.entityRef} = ${n.ref} and ${stay.handler} = ${replay.handler} and (
      ${isInUnindexed(r.state, "scheduled", "pending", "running")} or ${hasChangedSince(replay)}
        or (not ${replay.includeDone} and coalesce(${r.state}, 'done') = 'done')
    )
  )`;

/** `tx` must have locked the handler and the entities. Returns the entities that now have a waiting run. */
export async function replayTimers(
  tx: Queryable,
  reader: Reader,
  replay: Replay,
  timer: Timer,
  among: readonly EntityRef[],
) {
  const targets = await tx`
    select ${fields({ entityRef: n.ref, eventId: n.eventId })} from ${n} where ${isAnyOf(n.ref, among)} and ${needsTimer(replay, timer)}`;
  const refs = targets.map(({ entityRef }) => entityRef);
  const isTarget = fragment`${isAnyOf(stay.entityRef, refs)} and ${stay.handler} = ${timer.handler}`;
  const dueAt = fragment`${stay.beganAt} + ${milliseconds(timer.timer.afterMs)}`;
  await tx`
    with reopened as (
      update ${r} set ${assignments(runs, { ...REOPENED, state: "scheduled", dueAt, subscription: timer.key })} from ${stay}
      where ${isTarget} and ${r.id} = ${stay.runId} and ${isInUnindexed(r.state, "dead", "cancelled")}
      returning ${r.id}
    )
    delete from ${stay} where ${isTarget} and ${stay.runId} not in (table reopened)`;
  await followStays(tx, timer, refs, { ...reader, starts: "all", background: true });
  return targets;
}

// A replay makes a dead or cancelled task pending again, and gives a finished one a new run. Both need the task's data.
import type { RunId } from "@hookwell/core";
import { withCustomPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { tasks } from "../../schema/tasks.ts";
import { e, r, t } from "../../sql/aliases.ts";
import { isAnyOf, isInUnindexed } from "../../sql/conditions.ts";
import { fragment, literal } from "../../sql/fragment.ts";
import { assignments, fields, insertSelect, nextValueOf, pick } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { hasChangedSince, REOPENED, type Replay } from "../runs/replay-runs.ts";
import { keyFrom } from "../runs/run-key.ts";

/** A condition on the run `r` of a task. */
export const isReplayableTask = (replay: Replay) => fragment`
  (${isInUnindexed(r.state, "dead", "cancelled")} or (${replay.includeDone} and ${isInUnindexed(r.state, "done")}))
  and not ${hasChangedSince(replay)}`;

/** Returns the runs that it queued. `tx` must have locked the handler. */
export async function replayTasks(tx: Queryable, replay: Replay, ids: readonly RunId[]) {
  // The first lock is against an erasure, and the second against pruning.
  await tx`
    select from ${e} where ${e.id} = any (array(select ${t.eventId} from ${t} where ${isAnyOf(t.id, ids)}))
    order by ${e.id} for key share`;
  const kept =
    await tx`select ${fields({ id: t.id })} from ${t} where ${isAnyOf(t.id, ids)} order by ${t.id} for update`;
  const isTarget = fragment`${isAnyOf(
    r.id,
    kept.map(({ id }) => id),
  )} and ${isReplayableTask(replay)}`;
  // A task that was cancelled during its delay still waits for its time.
  const ownTime = fragment<Date>`(select ${r.createdAt} + ${t.delayMs} * interval '1 millisecond' from ${t} where ${t.id} = ${r.id})`;
  const isEarly = fragment`${r.startedAt} is null and ${ownTime} > now()`;
  const reopening = assignments(runs, {
    ...REOPENED,
    state: fragment`case when ${isEarly} then 'scheduled' else 'pending' end`,
    dueAt: fragment`case when ${isEarly} then ${ownTime} else now() end`,
  });
  const again = { ...pick(r, "eventId", "handler", "subscription", "tenant"), replay: true, background: true };
  return withCustomPlan(
    tx,
    tx`
      with reopened as (
        update ${r} set ${reopening} where ${isTarget} and not ${isInUnindexed(r.state, "done")} returning ${r.eventId}
      ), finished as materialized (
        select r.*, ${nextValueOf(runs.id)} as new_id from ${r} where ${isTarget} and ${isInUnindexed(r.state, "done")}
      ), moved as (
        update ${t} set ${tasks.id} = new_id, ${tasks.delayMs} = 0 from finished r where ${t.id} = ${r.id}
      ), created as (
        ${insertSelect(runs, { ...again, id: literal<RunId>("new_id"), idempotencyKey: keyFrom(r.idempotencyKey) })} from finished r
        returning ${runs.eventId}
      )
      select ${fields({ eventId: runs.eventId })} from (table reopened union all table created) queued`,
  );
}

// An operator's changes to runs that a preview has counted. A preview keeps each run's id with a stamp of its state, and a
// run whose stamp has changed since is left alone.
import type { RunId } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { isAnyOf, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import { assignments, type Changes, fields, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { AWAITS_RETRY } from "./run-conditions.ts";

export interface CountedRun {
  id: RunId;
  stamp: string;
}

/**
 * The stamp of a run `r`, or null if it cannot be cancelled. A run that waits again after another attempt keeps its
 * stamp, or the runs of a failing handler could not be cancelled.
 */
export const CANCEL_STAMP = fragment<string | null>`case
  when ${isInUnindexed(r.state, "dead")} then concat('dead:', extract(epoch from ${r.endedAt}))
  when ${isInUnindexed(r.state, "scheduled", "pending")} then case when ${r.replay} then 'replayed' else 'waiting' end
end`;

/** The stamp of a run `r`, or null if it waits for no retry. Each attempt changes it. */
export const RETRY_STAMP = fragment<string | null>`case
  when ${isInUnindexed(r.state, "pending")} and ${AWAITS_RETRY} then extract(epoch from ${r.dueAt})::text
end`;

function changeCounted(tx: Queryable, counted: readonly CountedRun[], stamp: Fragment, changes: Changes<typeof runs>) {
  const given = rowsAs("given", counted, { id: runs.id, stamp: "text" });
  const ids = counted.map(({ id }) => id);
  return tx`
    update ${r} set ${assignments(runs, changes)} from ${given}
    where ${isAnyOf(r.id, ids)} and ${r.id} = ${given.id} and ${stamp} = ${given.stamp}
    returning ${fields(pick(r, "id", "eventId"))}`;
}

export const cancelCountedRuns = (tx: Queryable, counted: readonly CountedRun[]) =>
  changeCounted(tx, counted, CANCEL_STAMP, { state: "cancelled", endedAt: NOW });

/** Makes the runs due. There may be very many, so they let the runs of live events go first. */
export const retryCountedRuns = (tx: Queryable, counted: readonly CountedRun[]) =>
  changeCounted(tx, counted, RETRY_STAMP, { dueAt: NOW, background: true });

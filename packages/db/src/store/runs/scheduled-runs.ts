// A timer or a delayed task is `scheduled` until its time, and then becomes `pending` like any other run.
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { isIn, milliseconds, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, pick } from "../../sql/lists.ts";

/**
 * Makes up to `limit` scheduled runs pending, if their time has come. Any worker may do this for any handler. They are due
 * from now, which `followsDispatch` relies on.
 */
export async function queueDueRuns(sql: Database, limit: number) {
  const [, queued] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      update ${runs} set ${assignments(runs, { state: "pending", dueAt: NOW })}
      where ${runs.id} = any (array(
        select ${r.id} from ${r} where ${isIn(r.state, "scheduled")} and ${r.dueAt} <= now()
        order by ${r.dueAt} limit ${limit} for no key update skip locked
      ))
      returning ${fields(pick(runs, "eventId", "handler"))}`,
  ]);
  return queued;
}

/** For the test kit: makes every scheduled run due earlier by that much, but not earlier than now. */
export async function advanceScheduledRuns(sql: Database, ms: number): Promise<void> {
  const dueAt = fragment<Date>`greatest(${runs.dueAt} - ${milliseconds(ms)}, now())`;
  await sql.update(runs).set({ dueAt }).where(isIn(runs.state, "scheduled"));
}

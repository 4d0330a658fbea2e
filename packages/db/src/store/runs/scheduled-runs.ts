// A timer or a delayed task is `scheduled` until its time, and then becomes `pending` like any other run.
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { isIn, milliseconds } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, pick } from "../../sql/lists.ts";
import { onlyRow } from "../../sql/queryable.ts";
import { AWAITS_HISTORY } from "../timers/timer-conditions.ts";

/** It grows with the timer's age, so that a long catch-up does not keep rewriting many timers. */
const NEXT_LOOK = fragment`now() + least((now() - ${r.createdAt}) / 2, interval '1 minute') + interval '0.5 seconds'`;

/** A condition on `r`. */
export const IS_SCHEDULED_FOR_NOW = fragment`${isIn(r.state, "scheduled")} and ${r.dueAt} <= now()`;

export const HAS_DUE_SCHEDULED_RUNS = fragment<boolean>`exists (select from ${r} where ${IS_SCHEDULED_FOR_NOW})`;

/**
 * Makes up to `limit` scheduled runs pending, if their time has come. Any worker may do this for any handler. They are due
 * from now, which `followsDispatch` relies on.
 */
export async function queueDueRuns(sql: Database, limit: number) {
  const changes = assignments(runs, {
    state: fragment`case when must_wait then 'scheduled' else 'pending' end`,
    dueAt: fragment`case when must_wait then ${NEXT_LOOK} else now() end`,
  });
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      with due as (
        select ${r.id} as run, ${AWAITS_HISTORY} as must_wait from ${r}
        where ${IS_SCHEDULED_FOR_NOW}
        order by ${r.dueAt} limit ${limit} for no key update skip locked
      )
      update ${r} set ${changes} from due where ${r.id} = any (array[run])
      returning ${fields(pick(r, "eventId", "handler", "state"))}`,
  ]);
  return { queued: rows.filter(({ state }) => state === "pending"), more: rows.length === limit };
}

/** For the test kit: lets time pass for the scheduled runs, until the first is due or `mostMs` is over. Returns how much. */
export async function advanceScheduledRuns(sql: Database, mostMs: number): Promise<number> {
  const isScheduled = isIn(runs.state, "scheduled");
  const untilFirstMs = fragment`ceil(extract(epoch from min(${runs.dueAt}) - now()) * 1000)`;
  const ms = fragment<number>`greatest(least(${untilFirstMs}, ${mostMs}::float8), 0)::float8`;
  const step = onlyRow(await sql.select({ ms }).from(runs).where(isScheduled)).ms;
  await sql
    .update(runs)
    .set({ dueAt: fragment`${runs.dueAt} - ${milliseconds(step)}` })
    .where(isScheduled);
  return step;
}

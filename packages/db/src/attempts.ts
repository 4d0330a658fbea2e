// What workers record about their attempts: counts for the console's charts, and the trend that the checks judge.
import { type AttemptOutcome, FAILURE_SAMPLE, type FailedRun, followTrend, isFailing } from "@hookwell/core";
import type { Column } from "drizzle-orm";
import type { Database } from "./connect.ts";
import { limitIdleTime } from "./planner.ts";
import { attemptCounts, failureTrends } from "./schema/attempts.ts";
import { r } from "./sql/aliases.ts";
import { isAnyOf, isIn, isInUnindexed, jsonb, NOW, secondsSince } from "./sql/conditions.ts";
import { aliasOf, fragment } from "./sql/fragment.ts";
import { assignments, fields, insertSelect, pick, pickLike, rowsAs } from "./sql/lists.ts";
import type { Queryable } from "./sql/queryable.ts";
import { AWAITS_RETRY } from "./store/runs/run-conditions.ts";

/** One handler's attempts since a worker last saved any. */
export interface AttemptTotals {
  handler: string;
  done: number;
  failures: number;
  totalMs: number;
  longestMs: number;
  /** In the order in which the attempts ended. */
  outcomes: AttemptOutcome[];
}

const trend = aliasOf(failureTrends, "trend");

/** A condition on `r` and its entry `sampled`. A replay starts a run's attempts afresh, and so ends its failure. */
const HAS_NOT_RECOVERED = fragment`(
  ${isInUnindexed(r.state, "pending", "running", "dead")} and not ${r.deferred}
  and ${r.attempts} - (${isInUnindexed(r.state, "running")})::int >= (sampled ->> 'attempt')::int
)`;

/** More runs have failed than the sample holds, and it stands for the earlier ones while two of them still wait. */
const STANDS_FOR_OTHERS = fragment`(
  ${trend.failureLead} > ${FAILURE_SAMPLE} and exists (
    select from ${r} where ${r.handler} = ${trend.handler} and ${isIn(r.state, "pending")} and ${AWAITS_RETRY}
      and ${r.id} < (select max((one ->> 'runId')::bigint) from jsonb_array_elements(${trend.failedRuns}) one)
    offset 1
  )
)`;

/** The part of the sample that is still failing. An entity counts once, because each new state of it gets a new run. */
const STILL_FAILING = fragment<FailedRun[]>`(
  select coalesce(jsonb_agg(sampled order by place), '[]') from (
    select distinct on (coalesce(${r.entityRef}, -${r.id})) sampled, place
    from jsonb_array_elements(${trend.failedRuns}) with ordinality entries (sampled, place),
      lateral (select * from ${r} where ${r.id} = (sampled ->> 'runId')::bigint limit 1) r
    where ${HAS_NOT_RECOVERED} or ${STANDS_FOR_OTHERS}
  ) failing
)`;

const TREND = { ...pick(trend, "handler", "hasSucceeded"), lead: trend.failureLead, sample: STILL_FAILING };

function addCounts(tx: Queryable, totals: readonly AttemptTotals[]) {
  const types = pick(attemptCounts, "handler", "done", "failures", "totalMs", "longestMs");
  const given = rowsAs("given", totals, types);
  const sum = (column: Column) => fragment<number>`${attemptCounts}.${column} + excluded.${column}`;
  const { done, failures, totalMs, longestMs } = types;
  const changes = {
    done: sum(done),
    failures: sum(failures),
    totalMs: sum(totalMs),
    longestMs: fragment<number>`greatest(${attemptCounts}.${longestMs}, excluded.${longestMs})`,
  };
  return tx`
    ${insertSelect(attemptCounts, { ...pickLike(given, types), minute: fragment`date_trunc('minute', now())` })} from ${given}
    on conflict (${attemptCounts.handler}, ${attemptCounts.minute}) do update set ${assignments(attemptCounts, changes)}`;
}

export async function saveAttempts(sql: Database, totals: readonly AttemptTotals[]): Promise<void> {
  const names = totals.map(({ handler }) => handler).sort();
  await sql.transaction(async (tx) => {
    // Workers take turns on a handler's trend, and lock several in one order.
    const [, , trends] = await tx.batch([
      tx`select ${limitIdleTime()}`,
      tx
        .insert(failureTrends)
        .values(names.map((handler) => ({ handler })))
        .onConflictDoNothing(),
      tx`select ${fields(TREND)} from ${trend} where ${isAnyOf(trend.handler, names)} order by ${trend.handler} for update`,
    ]);
    const updates = trends.map((before) => {
      const outcomes = totals.find(({ handler }) => handler === before.handler)?.outcomes ?? [];
      const { trend: after, isUnbroken } = followTrend(before, outcomes, Date.now());
      const changes = {
        failureLead: after.lead,
        failedRuns: jsonb(after.sample),
        hasSucceeded: after.hasSucceeded,
        failingSince: isUnbroken ? undefined : NOW,
      };
      return tx`update ${trend} set ${assignments(failureTrends, changes)} where ${trend.handler} = ${before.handler}`;
    });
    await tx.batch([...updates, addCounts(tx, totals)]);
  });
}

/** The handlers whose attempts mostly fail, and for how long they have. */
export async function readFailingHandlers(sql: Database) {
  const trends = await sql`
    select ${fields({ ...TREND, seconds: secondsSince(trend.failingSince) })} from ${trend} where ${trend.failureLead} > 0`;
  return trends.filter(isFailing);
}

// A run is *unsettled* if it has stopped running while nobody knew whether its attempt committed. That follows an
// expired lease, a cancel, a reindex or an unanswered commit. The run keeps its token, and does not start again until a
// worker has ended that attempt's transaction and looked for its receipt.
//
// The risk is an attempt that commits after that look. So an attempt confirms its claim between writing its receipt and
// committing. If the claim was valid then, the look comes later, and waits for the receipt's lock. A claim is trusted
// without asking for its first `FRESH_CLAIM_MS`, and in return no run is settled in that time.
import { setTimeout as sleep } from "node:timers/promises";
import type { EventId } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { isLiveWorker } from "../../processes/presence.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { d, e, n, p, r } from "../../sql/aliases.ts";
import { allOf, COUNT, type Condition, fromNow, isAnyOf, isIn, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, fromExcluded, list, pick, rowsAs } from "../../sql/lists.ts";
import { onlyRow } from "../../sql/queryable.ts";
import { releaseTasks } from "../tasks/release-tasks.ts";
import { LOST_CLAIM } from "./recover-runs.ts";
import { HAS_RECEIPT, isUnsettled } from "./run-conditions.ts";
import type { Claim } from "./run-names.ts";
import { endRunSessions } from "./run-sessions.ts";

export const FRESH_CLAIM_MS = 500;

/** Whether all these runs, which share a token, are still running under it. */
export async function holdsClaims(sql: Database, claims: readonly Claim[]): Promise<boolean> {
  const ids = claims.map(({ runId }) => runId);
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ count: COUNT })} from ${r}
      where ${isAnyOf(r.id, ids)} and ${r.claim} = ${claims[0]?.token ?? null}::uuid and ${isInUnindexed(r.state, "running")}`,
  ]);
  return onlyRow(rows).count === ids.length;
}

const UNSETTLED = {
  ...pick(r, "handler", "eventId", "idempotencyKey"),
  runId: r.id,
  token: fragment<string>`${r.claim}`,
  receivedAt: fragment<Date>`(select ${e.receivedAt} from ${e} where ${e.id} = ${r.eventId})`,
};

export const hasUnsettledRuns = (handlers: readonly string[]) =>
  fragment<boolean>`exists (select from ${r} where ${isUnsettled(r)} and ${isAnyOf(r.handler, handlers)})`;

/** The runs of these handlers that are ready to be settled, oldest first. */
export async function findUnsettledRuns(sql: Database, handlers: readonly string[], limit: number) {
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields(UNSETTLED)} from ${r}
      where ${isUnsettled(r)} and ${isAnyOf(r.handler, handlers)} and (${r.startedAt} >= ${fromNow(-FRESH_CLAIM_MS)}) is not true
      order by ${r.id} + 0 limit ${limit}`,
  ]);
  return [...rows];
}

/** The status that the attempt was given, unless an erasure has removed it since. */
const COMMITTED_STATUS = fragment`case when ${n.version} = ${r.entityVersion} then ${n.status} else ${d.status} end`;

/**
 * Makes the runs that committed `done`, whatever became of them meanwhile, and leaves the others in their state. A
 * receipt in this database is read again here, in case a failover has lost it. Returns the runs that it made `done`, and
 * their tasks that are now due.
 */
export async function settleRuns(sql: Database, outcomes: readonly (Claim & { committedElsewhere: boolean })[]) {
  const given = rowsAs("given", outcomes, { runId: runs.id, token: runs.claim, committedElsewhere: "bool" });
  const hasCommitted = fragment`(${given.committedElsewhere} or ${HAS_RECEIPT})`;
  const isGiven = fragment`${r.id} = any (array[${given.runId}]) and ${r.claim} = ${given.token} and ${isUnsettled(r)}`;
  const withoutLoss = fragment`
    case when ${r.failures} -> -1 ->> 'error' = ${LOST_CLAIM} then nullif(${r.failures} - -1, '[]') else ${r.failures} end`;
  const asDone = assignments(runs, {
    state: "done",
    claim: null,
    error: null,
    failures: withoutLoss,
    attempts: fragment`greatest(${r.attempts}, 1)`,
    endedAt: NOW,
  });
  const { entityRef, handler, status } = committedStatuses;
  const settled = fields({ runId: r.id, eventId: r.eventId });
  const { lock, release } = releaseTasks(sql, outcomes);
  const [, , , , done, , tasks] = await sql.batch([
    keepIndexedPlan(sql),
    lock,
    // The statements after this lock see an erasure that was in progress, and so write no status back.
    sql`select from ${r}, ${given} where ${isGiven} order by ${r.id} for no key update of r`,
    sql`
      insert into ${committedStatuses} (${list(entityRef, handler, status)})
      select distinct on (1, 2) ${list(r.entityRef, r.handler, COMMITTED_STATUS)}
      from ${given} join ${r} on ${isGiven} and ${hasCommitted}
      join ${n} on ${n.ref} = any (array[${r.entityRef}]) left join ${d} on ${d.eventId} = any (array[${r.eventId}])
      order by 1, 2, ${r.entityVersion} desc
      on conflict (${entityRef}, ${handler})
      do update set ${assignments(committedStatuses, fromExcluded(committedStatuses, "status"))}`,
    sql`update ${r} set ${asDone} from ${given} where ${isGiven} and ${hasCommitted} returning ${settled}`,
    sql`
      update ${r} set ${assignments(runs, { claim: null, committedAs: null })}
      from ${given} where ${isGiven}`,
    release,
  ]);
  return { done, tasks };
}

/** How long a cancel waits for workers to settle its runs. Each looks for such runs once a second. */
const SETTLE_DEADLINE_MS = 5000;
const SETTLE_POLL_MS = 50;

/**
 * Follows the commit of a cancel that may have hit running runs. Afterwards their
 * attempts cannot commit, unless one was already sending its commit. Returns how many may have been.
 */
export async function waitForCancelledAttempts(
  sql: Database,
  of: { handler: string } | { eventIds: readonly EventId[] },
): Promise<number> {
  const which = "handler" in of ? eq(r.handler, of.handler) : isAnyOf(r.eventId, of.eventIds);
  const isServed = fragment<boolean>`exists (select from ${p} where ${isLiveWorker} and ${r.handler} = any (${p.serves}))`;
  const isFresh = fragment<boolean>`${r.startedAt} >= ${fromNow(-FRESH_CLAIM_MS)}`;
  for (const deadline = performance.now() + SETTLE_DEADLINE_MS; ; await sleep(SETTLE_POLL_MS)) {
    const open = await sql
      .select({ token: UNSETTLED.token, isServed, isFresh })
      .from(r)
      .where(allOf(isUnsettled(r), isInUnindexed(r.state, "cancelled"), which));
    if (open.length === 0) return 0;
    if (open.some((run) => run.isServed || run.isFresh) && performance.now() < deadline) continue;
    await endRunSessions(
      sql,
      open.map(({ token }) => token),
    );
    return open.length;
  }
}

/** The time before which a receipt in another database may be deleted: no run that still needs one was claimed earlier. */
export async function readSettledUntil(sql: Database): Promise<Date> {
  const oldest = (condition: Condition) => fragment`(select min(${r.startedAt}) from ${r} where ${allOf(condition)})`;
  const mayRunAgain = allOf(isUnsettled(r), isInUnindexed(r.state, "scheduled", "pending", "dead"));
  // The margin is for a claim that has not committed yet.
  const until = fragment<Date>`least(${fromNow(-10_000)}, ${oldest(isIn(r.state, "running"))}, ${oldest(mayRunAgain)})`;
  return onlyRow(await sql`select ${fields({ until })}`).until;
}

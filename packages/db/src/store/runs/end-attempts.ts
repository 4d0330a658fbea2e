// The ways in which an attempt ends. Each change needs the run to be running under the claim's token, so no row matches
// once the claim has been lost.

import type { RunId } from "@hookwell/core";
import { eq, or, type SQL } from "drizzle-orm";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { allOf, fromNow, isAnyOf, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import {
  assignments,
  type Changes,
  columnsOf,
  fields,
  fromExcluded,
  insertSelect,
  pick,
  rowsAs,
} from "../../sql/lists.ts";
import type { Statement } from "../../sql/queryable.ts";
import { encodeError } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { noteSharedError } from "../content/shared-errors.ts";
import { releaseTasks } from "../tasks/release-tasks.ts";
import { HAS_RECEIPT } from "./run-conditions.ts";
import type { Claim, QueuedRun } from "./run-names.ts";

export interface Finished extends Claim {
  /** For `onLatest`: the status that the handler was given. */
  status: string | null;
  /** Whether the handler has committed a receipt in this database. */
  hasReceiptHere: boolean;
  /** About how many tasks the attempt has staged for it. It is 0 only if there are none. */
  tasks?: number;
}

export interface Unfinished extends Claim {
  /** Whether the attempt's transaction may have committed, or may still be open. The run is then unsettled. */
  isInDoubt: boolean;
}

export interface Failed extends Unfinished {
  error: string;
  /** Undefined for a run that is now dead. */
  retryInMs: number | undefined;
  countsAsAttempt: boolean;
  /** Whether the attempt crashed its process. If it did not, the run leaves crash isolation. */
  crashed: boolean;
  /** Whether the handler chose to wait. */
  isDeferred: boolean;
}

/** The last 20 failures of run `r`, with the attempt that is ending. */
export const withFailure = (error: SQL) => fragment`
  case when jsonb_array_length(${r.failures}) >= 20 then ${r.failures} - 0 else coalesce(${r.failures}, '[]') end
    || jsonb_build_object('attempt', ${r.attempts}, 'at', now(), 'error', ${error})`;

const CLAIM = { runId: runs.id, token: runs.claim };
const f = columnsOf("f", CLAIM);
const HELD = fields({ runId: f.runId });
const IS_RUNNING = isInUnindexed(r.state, "running");

const endingWith = (changes: Changes<typeof runs>) => assignments(runs, { claim: null, ...changes });
const claimIf = (isInDoubt: SQL) => fragment`case when ${isInDoubt} then ${r.claim} end`;

/** Changes the runs whose claims are among the rows `f`. */
const endClaims = (given: Fragment, ending: Fragment) => fragment`
  update ${r} set ${ending} from ${given}
  where ${r.id} = any (array[${f.runId}]) and ${r.claim} = ${f.token} and ${IS_RUNNING}`;

/** Runs the statement, and returns for each claim whether it was still valid. */
async function change(
  sql: Database,
  claims: readonly Claim[],
  statement: Statement<{ runId: RunId }[]>,
  after: Statement[] = [],
) {
  const [, rows] = await sql.batch([keepIndexedPlan(sql), statement, ...after]);
  return whichAreHeld(claims, rows);
}

function whichAreHeld(claims: readonly Claim[], rows: readonly { runId: RunId }[]): boolean[] {
  const held = new Set(rows.map(({ runId }) => runId));
  return claims.map(({ runId }) => held.has(runId));
}

/** A fixed text, so it is stored unencrypted. */
export const LATE_USE =
  "tx or enqueue was used after its run ended, and that call did nothing. " +
  "Await every such call inside run. For example, use for…of in place of forEach(async …).";

// These are built once, because a busy worker finishes runs thousands of times a second.
const FINISHED = { ...CLAIM, status: committedStatuses.status, hasReceiptHere: "bool" };
const AS_DONE = endingWith({
  state: "done",
  error: fragment`case when ${r.error} = ${LATE_USE} and ${r.endedAt} is not null then ${r.error} end`,
  endedAt: NOW,
});
const NOTE_STATUSES = fragment`
  ${insertSelect(committedStatuses, { ...pick(runs, "entityRef", "handler"), status: columnsOf("f", FINISHED).status })}
  from f where ${runs.entityRef} is not null
  on conflict (${committedStatuses.entityRef}, ${committedStatuses.handler})
  do update set ${assignments(committedStatuses, fromExcluded(committedStatuses, "status"))}`;

/**
 * Marks runs as done, after their handlers have returned and committed. A failover can lose that commit and keep the
 * claim. The receipt is then missing, so the run is left to expire and to start again. It also returns the tasks that
 * are now due.
 */
export async function finishRuns(
  sql: Database,
  finished: readonly Finished[],
): Promise<{ held: boolean[]; tasks: readonly QueuedRun[] }> {
  const given = rowsAs("f", finished, FINISHED);
  const statement = sql`
    with f as (
      ${endClaims(given, AS_DONE)} and (${given.hasReceiptHere} is not true or ${HAS_RECEIPT})
      returning f.*, ${r.entityRef}, ${r.handler}
    ), noted as (${NOTE_STATUSES})
    select ${HELD} from f`;
  const parents = finished.filter(({ tasks }) => tasks);
  if (parents.length === 0) return { held: await change(sql, finished, statement), tasks: [] };
  const { lock, release } = releaseTasks(sql, parents);
  const [, , rows, tasks] = await sql.batch([keepIndexedPlan(sql), lock, statement, release]);
  return { held: whichAreHeld(finished, rows), tasks };
}

/** Ends attempts in failure. Each run is tried again after its delay, or is dead. `isShared`: they have one message. */
export function failRuns(
  sql: Database,
  keyring: Keyring,
  failed: readonly Failed[],
  { isShared = false } = {},
): Promise<boolean[]> {
  const cipher = keyring.current;
  const keyId = cipher?.id ?? 0;
  const rows = failed.map((run) => ({ ...run, error: encodeError(cipher, run.runId, run.error) }));
  const given = rowsAs("f", rows, {
    ...CLAIM,
    error: runs.error,
    retryInMs: "float8",
    countsAsAttempt: "bool",
    crashed: "bool",
    isInDoubt: "bool",
    isDeferred: "bool",
  });
  const { error, retryInMs, countsAsAttempt, crashed } = given;
  const ending = endingWith({
    state: fragment`case when ${retryInMs} is null then 'dead' else 'pending' end`,
    endedAt: fragment`case when ${retryInMs} is null then now() end`,
    dueAt: fromNow(fragment`coalesce(${retryInMs}, 0)`),
    error,
    errorKey: fragment`case when ${r.failures} is null or ${r.errorKey} = ${keyId}::int then ${keyId}::int else -1 end`,
    failures: fragment`case when ${countsAsAttempt} then ${withFailure(error)} else ${r.failures} end`,
    attempts: fragment`${r.attempts} - (not ${countsAsAttempt})::int`,
    lostClaims: fragment`${crashed}::int`,
    deferred: given.isDeferred,
    releasedAfterMs: 0,
    claim: claimIf(given.isInDoubt),
  });
  const shared = isShared
    ? noteSharedError(
        sql,
        failed.map(({ runId }) => runId),
      )
    : [];
  return change(sql, failed, sql`${endClaims(given, ending)} returning ${HELD}`, shared);
}

/**
 * Makes runs pending again without counting the attempt, as a worker does when it must stop. They keep their place. A
 * drain that ran out of time gives `usedMs`.
 */
export function handBackRuns(sql: Database, claims: readonly Unfinished[], usedMs = 0): Promise<boolean[]> {
  const given = rowsAs("f", claims, { ...CLAIM, isInDoubt: "bool" });
  const ending = endingWith({
    state: "pending",
    attempts: fragment`${r.attempts} - 1`,
    dueAt: r.createdAt,
    claim: claimIf(given.isInDoubt),
    releasedAfterMs: fragment`${r.releasedAfterMs} + ${usedMs}::int`,
  });
  return change(sql, claims, sql`${endClaims(given, ending)} returning ${HELD}`);
}

/** For `onLatest` runs whose receipts were refused, because the app's database has a newer state of their entity. */
export function supersedeRuns(sql: Database, claims: readonly Claim[]): Promise<boolean[]> {
  const ending = endingWith({ state: "superseded", attempts: fragment`${r.attempts} - 1`, endedAt: NOW });
  return change(sql, claims, sql`${endClaims(rowsAs("f", claims, CLAIM), ending)} returning ${HELD}`);
}

/**
 * Shows a late query on runs whose attempt has succeeded, whether or not they are marked as done yet. If nothing was
 * committed with them, they become dead, because a replay repairs them. Otherwise a replay would repeat their writes.
 */
export async function recordLateUse(sql: Database, claims: readonly Claim[], wroteNothing: boolean): Promise<void> {
  const ids = claims.map(({ runId }) => runId);
  const isOwn = allOf(isInUnindexed(runs.state, "running"), eq(runs.claim, claims[0]?.token as string));
  await sql
    .update(runs)
    .set({ error: LATE_USE, endedAt: NOW, ...(wroteNothing && { state: "dead" as const, claim: null }) })
    .where(allOf(isAnyOf(runs.id, ids), or(isInUnindexed(runs.state, "done"), isOwn)));
}

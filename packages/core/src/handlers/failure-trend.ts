// Decides whether a handler mostly fails, and since when. It has no window of time: retries grow hours apart, and a
// broken handler must not look well in between. Only successes, or the end of its failed runs, clear it.
// It weighs runs, not attempts, or a few bad events would outweigh the healthy ones by being retried.

import type { RunId } from "../ids.ts";
import { MINUTE_MS } from "../instant.ts";

export const FAILURE_SAMPLE = 20;

/** So that successes can catch up with any outage. */
const MAX_LEAD = 1000;

/** Successes come in bursts. Only once nothing has failed for this long do as few as `FAILURE_SAMPLE` show a fix. */
const CALM_MS = MINUTE_MS;

export interface FailedRun {
  runId: RunId;
  attempt: number;
  atMs: number;
  /** The error's class and code, such as `PostgresError 42703`. It is never the message. */
  kind: string;
}

export interface FailureTrend {
  /** By how many the failed runs outnumber the successful ones, since they last did not. */
  lead: number;
  /** The latest runs that failed in that time. */
  sample: FailedRun[];
  hasSucceeded: boolean;
}

/** An attempt that failed, or the `successWeight` of successful attempts in a row. */
export type AttemptOutcome = number | FailedRun;

/** A run that succeeds on a retry also takes back its failure. */
export const successWeight = (attempt: number) => (attempt > 1 ? 2 : 1);

/**
 * One failing run of a handler that works says more about its event than about the handler.
 * The sample must hold only runs that are still failing.
 */
export const isFailing = ({ sample, hasSucceeded }: FailureTrend) => sample.length > (hasSucceeded ? 1 : 0);

/** `isUnbroken` says whether the handler was failing before these outcomes, and they never caught up with that. */
export function followTrend(before: FailureTrend, outcomes: readonly AttemptOutcome[], nowMs: number) {
  let { lead, sample, hasSucceeded } = before;
  let isUnbroken = isFailing(before);
  if (!isUnbroken) lead = sample.length;
  for (const outcome of outcomes) {
    if (typeof outcome === "number") {
      hasSucceeded = true;
      const isCalm = nowMs - (sample.at(-1)?.atMs ?? 0) > CALM_MS;
      lead = Math.max(Math.min(lead, isCalm ? FAILURE_SAMPLE : lead) - outcome, 0);
      if (lead === 0) [sample, isUnbroken] = [[], false];
    } else {
      const others = sample.filter(({ runId }) => runId !== outcome.runId);
      // With a full sample, a retry may be of a run that has been counted and has dropped out.
      const isNew = outcome.attempt === 1 || (others.length === sample.length && lead < FAILURE_SAMPLE);
      if (isNew) lead = Math.min(lead + 1, MAX_LEAD);
      sample = [...others, outcome].slice(-FAILURE_SAMPLE);
    }
  }
  return { trend: { lead, sample, hasSucceeded }, isUnbroken };
}

// Decides whether a handler's attempts have mostly failed, and since when. It has no window of time: retries grow hours
// apart, and a broken handler must not look well in between. Only successes, or the end of its failed runs, clear it.
import type { RunId } from "../ids.ts";

/** This many successes in a row clear a handler, however long it has failed. It is also the size of the sample. */
const MAX_LEAD = 20;

export interface FailedRun {
  runId: RunId;
  /** The error's class and code, such as `PostgresError 42703`. It is never the message. */
  kind: string;
}

export interface FailureTrend {
  /** By how many the failed attempts outnumber the successful ones, since they last did not. */
  lead: number;
  /** The latest runs that failed in that time. */
  sample: FailedRun[];
  hasSucceeded: boolean;
}

/** A number of successful attempts in a row, or one that failed. */
export type AttemptOutcome = number | FailedRun;

/**
 * One failing run of a handler that works says more about its event than about the handler.
 * The sample must hold only runs that are still failing.
 */
export const isFailing = ({ sample, hasSucceeded }: FailureTrend) => sample.length > (hasSucceeded ? 1 : 0);

/** `isUnbroken` says whether the handler was failing before these outcomes, and they never caught up with that. */
export function followTrend(before: FailureTrend, outcomes: readonly AttemptOutcome[]) {
  let { lead, sample, hasSucceeded } = before;
  let isUnbroken = isFailing(before);
  if (sample.length === 0) lead = 0;
  for (const outcome of outcomes) {
    if (typeof outcome === "number") {
      hasSucceeded = true;
      lead = Math.max(lead - outcome, 0);
      if (lead === 0) [sample, isUnbroken] = [[], false];
    } else {
      lead = Math.min(lead + 1, MAX_LEAD);
      sample = [...sample.filter(({ runId }) => runId !== outcome.runId), outcome].slice(-MAX_LEAD);
    }
  }
  return { trend: { lead, sample, hasSucceeded }, isUnbroken };
}

import {
  type AnyHandler,
  asksToRetryLater,
  countsAsAttempt,
  delayIsMinimum,
  isPermanent,
  RetryLaterError,
  requestedDelayMs,
} from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import { type ErrorTrace, errorMessage, traceError } from "@hookwell/service";

/** Why an attempt ends early: its worker must stop, its drain's time is over, or the run is no longer this worker's. */
export type Interruption = "stopped" | "out_of_time" | "lost";

export interface Failure {
  kind: "failed";
  message: string;
  trace: ErrorTrace;
  permanent: boolean;
  requestedDelayMs: number | undefined;
  delayIsMinimum?: boolean;
  countsAsAttempt: boolean;
  /** Whether the process died. */
  crashed: boolean;
  /** Set if the attempt says nothing about the handler, so that a suspect stays one. */
  isDatabaseFailure?: boolean;
  /** Whether no single run of a batch can be the cause, so that splitting the batch would not help. */
  affectsWholeBatch: boolean;
  /** Whether the transaction may have committed, or may still be open. */
  isInDoubt: boolean;
}

/** How one call of a handler ended. It is plain data, because it may come from another process. */
export type AttemptResult =
  /** It has no receipts if the handler never used the default `tx`. */
  | { kind: "done"; hasReceipts: boolean; tasks: number }
  /** A receipt could not be written, because it exists or the app has a newer state. */
  | { kind: "refused" }
  /** It is in doubt unless it says otherwise. `usedMs` is set if a drain ran out of time. */
  | { kind: Interruption; isInDoubt?: boolean; usedMs?: number }
  | Failure
  /** A batch was not called, because some of its runs do not fit the schema. The list is in the order of the runs. */
  | { kind: "invalid"; failures: (Failure | undefined)[] };

export interface Attempt {
  result: Promise<AttemptResult>;
  /** Does nothing once the handler has returned. */
  interrupt(why: Interruption): void;
}

/** Calls a handler with one run, or a batch handler with several that share a claim token. */
export type StartAttempt = (handler: AnyHandler, runs: readonly ClaimedRun[]) => Attempt;

/** The outcome of a run, for logs, metrics and Bull Board. */
export interface RunReport {
  /** It may be missing for a task. */
  source: string | undefined;
  handler: string;
  runId: string;
  eventId: string;
  outcome: "done" | "retry" | "scheduled" | "dead" | "superseded" | "cancelled" | "lost" | "handed_back";
  attempt?: number;
  durationMs?: number;
  retryInMs?: number;
  failure?: Failure;
}

export function failureFrom(
  error: unknown,
  { affectsWholeBatch = false, crashed = false, isInDoubt = false } = {},
): Failure {
  return {
    kind: "failed",
    message: errorMessage(error),
    trace: traceError(error),
    permanent: isPermanent(error),
    requestedDelayMs: requestedDelayMs(error),
    delayIsMinimum: delayIsMinimum(error),
    countsAsAttempt: countsAsAttempt(error),
    crashed,
    affectsWholeBatch: affectsWholeBatch || asksToRetryLater(error),
    isInDoubt: isInDoubt || crashed,
  };
}

/** Whether the handler chose to wait, which is no trouble. */
export const isDeferral = (failure: Failure) => !failure.countsAsAttempt && !failure.isDatabaseFailure;

/** The failure of an attempt whose database could not be used. The run waits, and uses no attempt. */
export function databaseFailure(cause: unknown, isInDoubt: boolean): Failure {
  const error = new RetryLaterError({
    message: "No database connection was available for tx. This does not count as an attempt.",
    // The delay is random, so that runs which waited together do not all retry at the same moment.
    delayMs: Math.round(1000 + Math.random() * 2000),
    countAttempt: false,
    cause,
  });
  return { ...failureFrom(error, { isInDoubt }), isDatabaseFailure: true };
}

/** A handler with its own client is called once it has a connection, and the wait for that has a timeout of its own. */
export const longestAttemptMs = ({ timeoutMs, database }: AnyHandler) => (database ? 2 : 1) * timeoutMs;

export function timeoutError({ timeoutMs }: AnyHandler): Error {
  return new DOMException(`The handler timed out after ${timeoutMs} ms (timeoutMs).`, "TimeoutError");
}

/** Without it, a handler that hangs would be released by every drain, and would never fail. */
export function neverFitsError({ timeoutMs }: AnyHandler): Error {
  const message =
    `The handler has used its ${timeoutMs} ms (timeoutMs) in drains that each ended before it did. ` +
    "If it needs that long, give drain a larger maxMs.";
  return new DOMException(message, "TimeoutError");
}

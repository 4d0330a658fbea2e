// Takes claimed runs through their attempt, and records how it ended.
//
// A batch that throws is split in halves until the failing runs are found, so that the others use no attempt. Each
// split repeats the handler's outside calls, so the number of extra calls is limited.

import { groupBy, type Handler, halves, inflate, MIB, type RunId, retryDelayMs } from "@hookwell/core";
import {
  type ClaimedRun,
  type Database,
  failRuns,
  handBackRuns,
  type Keyring,
  supersedeRuns,
  takeRateSlot,
} from "@hookwell/db";
import { pause, retryUntilSuccess } from "@hookwell/service";
import { commitsElsewhere, type HandlerDatabases } from "./handler-databases.ts";
import type { MarkDone } from "./mark-done.ts";
import {
  type Attempt,
  type AttemptResult,
  databaseFailure,
  type Failure,
  type Interruption,
  type RunReport,
  type StartAttempt,
} from "./outcomes.ts";

/** A batch ends with the run that takes its bodies and headers past this size. */
export const MAX_BATCH_BYTES = 8 * MIB;

/** Enough to find three or four failing runs among 500. */
const MAX_SPLIT_CALLS = 64;

export interface ExecutionParts {
  sql: Database;
  keyring: Keyring;
  databases: HandlerDatabases;
  markDone: MarkDone;
  inWorker: StartAttempt;
  isolated: StartAttempt;
  /** No new call starts once this is aborted. */
  stopping: AbortSignal;
  /** Nothing more is written once this is aborted. */
  stopped: AbortSignal;
  /** Gets the runs of one call that ended in the same way. */
  report(reports: RunReport[]): void;
  onError(error: unknown): void;
}

/** The claim knows only the stored size, and a compressed body can be a thousand times larger when it is parsed. */
function splitByInflatedSize(runs: readonly ClaimedRun[]): ClaimedRun[][] {
  const groups: ClaimedRun[][] = [];
  let bytes = MAX_BATCH_BYTES;
  for (const run of runs) {
    if (bytes >= MAX_BATCH_BYTES) [groups[groups.length], bytes] = [[], 0];
    groups.at(-1)?.push(run);
    bytes += inflate(run.event.body, run.event.headers, MAX_BATCH_BYTES)?.length ?? MAX_BATCH_BYTES;
  }
  return groups;
}

export const asAttempted = ({ runId, token, idempotencyKey, event }: ClaimedRun) => ({
  runId,
  token,
  idempotencyKey,
  receivedAt: event.receivedAt,
});

/** One run or one batch, from its claim until its outcome is stored. */
export class Execution {
  readonly runs: readonly ClaimedRun[];
  readonly #handler: Handler;
  readonly #parts: ExecutionParts;
  readonly #marking: Promise<void>[] = [];
  #startedAt = performance.now();
  #attempt: Attempt | undefined;
  #interruption: Interruption | undefined;

  constructor(handler: Handler, runs: readonly ClaimedRun[], parts: ExecutionParts) {
    this.runs = runs;
    this.#handler = handler;
    this.#parts = parts;
  }

  interrupt(why: Interruption): void {
    this.#interruption ??= why;
    this.#attempt?.interrupt(why);
  }

  /** Calls `onCallsEnded` once it needs its slot no longer, which is before the runs are marked as done. */
  async run(onCallsEnded: () => void): Promise<void> {
    this.#startedAt = performance.now();
    try {
      await this.#callUntilEnded();
    } finally {
      onCallsEnded();
      await Promise.all(this.#marking);
    }
  }

  async #callUntilEnded(): Promise<void> {
    const groups = this.runs.length > 1 ? splitByInflatedSize(this.runs) : [this.runs];
    let splitCallsLeft = MAX_SPLIT_CALLS;
    // The claim has counted the first call against the rate limit.
    let isCounted = true;
    for (let group = groups.shift(); group; group = groups.shift()) {
      if (!isCounted) await this.#waitForRateLimit();
      let result = await this.#call(group);
      isCounted = result.kind === "invalid" || result.kind === "refused";

      if (result.kind === "refused" || (result.kind === "failed" && result.isInDoubt)) {
        const found = await this.#findCommitted(group);
        if (!(found instanceof Set)) {
          const isCrash = result.kind === "failed" && result.crashed;
          result = isCrash ? result : databaseFailure(found.error, true);
        } else if (found.size > 0) {
          this.#markDone(
            group.filter(({ runId }) => found.has(runId)),
            true,
          );
          if (found.size < group.length) groups.unshift(group.filter(({ runId }) => !found.has(runId)));
          continue;
        } else if (result.kind === "failed") result = { ...result, isInDoubt: false };
      }

      if (result.kind === "done") {
        this.#markDone(group, result.hasReceipts);
      } else if (result.kind === "refused") {
        if (group.length > 1) groups.unshift(...halves(group));
        else await this.#endRefused(group);
      } else if (result.kind === "invalid") {
        const { failures } = result;
        const valid = group.filter((_, index) => !failures[index]);
        if (valid.length > 0) groups.unshift(valid);
        await this.#fail(group, (index) => failures[index]);
      } else if (result.kind !== "failed") {
        await this.#handBack([group, ...groups.splice(0)].flat(), result.isInDoubt ?? true);
      } else if (result.affectsWholeBatch || result.isInDoubt) {
        const failure = result;
        await this.#fail([group, ...groups.splice(0)].flat(), () => failure);
      } else if (group.length > 1 && splitCallsLeft >= 2) {
        splitCallsLeft -= 2;
        groups.unshift(...halves(group));
      } else {
        // Among several runs, a PermanentError may be about any one of them.
        const failure = { ...result, permanent: result.permanent && group.length === 1 };
        await this.#fail(group, () => failure);
      }
    }
  }

  #call(runs: readonly ClaimedRun[]): Promise<AttemptResult> | AttemptResult {
    if (this.#interruption) return { kind: this.#interruption, isInDoubt: false };
    const start = runs.some((run) => run.isSuspect) ? this.#parts.isolated : this.#parts.inWorker;
    this.#attempt = start(this.#handler, runs);
    return this.#attempt.result;
  }

  async #waitForRateLimit(): Promise<void> {
    const { name, rateLimit } = this.#handler;
    const { sql, stopping } = this.#parts;
    while (rateLimit && !this.#interruption) {
      const waitMs = await this.#write(() => takeRateSlot(sql, name, rateLimit));
      if (waitMs === 0) return;
      await pause(waitMs, stopping);
      if (stopping.aborted) this.interrupt("stopped");
    }
  }

  #findCommitted(runs: readonly ClaimedRun[]): Promise<Set<RunId> | { error: unknown }> {
    return this.#parts.databases.findCommitted(this.#handler, runs.map(asAttempted)).catch((error) => ({ error }));
  }

  /** A run that has lost its claim meanwhile is settled later, by its receipt. */
  #markDone(runs: readonly ClaimedRun[], hasReceipts: boolean): void {
    const durationMs = Math.round(performance.now() - this.#startedAt);
    const hasReceiptHere = hasReceipts && !commitsElsewhere(this.#handler);
    const finished = runs.map(({ runId, token, entity }) => ({
      runId,
      token,
      status: entity?.status ?? null,
      hasReceiptHere,
    }));
    const marking = this.#parts.markDone(finished).then((held) => this.#reportHeld(runs, held, "done", durationMs));
    // `run` waits for it later.
    marking.catch(() => {});
    this.#marking.push(marking);
  }

  /**
   * The run has no receipt of its own. So either the app has a newer state of its entity, or the obstacle is gone: an
   * earlier event's receipt, which the look for this one has deleted.
   */
  async #endRefused(runs: readonly ClaimedRun[]): Promise<void> {
    if (this.#handler.subscription.entityKind === null) return this.#handBack(runs, false);
    this.#reportHeld(runs, await this.#write(() => supersedeRuns(this.#parts.sql, runs)), "superseded");
  }

  /** Also used after a lost claim: if one run of a batch was cancelled, this worker still holds the others. */
  async #handBack(runs: readonly ClaimedRun[], isInDoubt: boolean): Promise<void> {
    const claims = runs.map(({ runId, token }) => ({ runId, token, isInDoubt }));
    this.#reportHeld(runs, await this.#write(() => handBackRuns(this.#parts.sql, claims)), "handed_back");
  }

  #reportHeld(
    runs: readonly ClaimedRun[],
    held: readonly boolean[],
    outcome: RunReport["outcome"],
    durationMs?: number,
  ): void {
    const reports = runs.map((run, index) => this.#reportOf(run, held[index] ? outcome : "lost", durationMs));
    if (!held.includes(false)) this.#parts.report(reports);
    // One log line for each outcome. A line for each run of a large batch would slow a worker that is already late.
    else for (const alike of groupBy(reports, (report) => report.outcome).values()) this.#parts.report(alike);
  }

  async #fail(runs: readonly ClaimedRun[], failureAt: (index: number) => Failure | undefined): Promise<void> {
    const failed = runs.flatMap((run, index) => {
      const failure = failureAt(index);
      if (!failure) return [];
      const { message: error, countsAsAttempt, isInDoubt } = failure;
      const crashed = failure.isDatabaseFailure ? run.isSuspect : failure.crashed;
      const attempt = countsAsAttempt ? run.attempt : 0;
      const retryInMs = retryDelayMs(this.#handler.retry, { ...failure, attempt }, Math.random());
      return {
        run,
        failure,
        runId: run.runId,
        token: run.token,
        error,
        retryInMs,
        countsAsAttempt,
        crashed,
        isInDoubt,
      };
    });
    const held = await this.#write(() => failRuns(this.#parts.sql, this.#parts.keyring, failed));
    for (const [index, { run, failure, retryInMs }] of failed.entries()) {
      if (!held[index]) this.#parts.report([this.#reportOf(run, "lost")]);
      else
        this.#parts.report([
          { ...this.#reportOf(run, retryInMs === undefined ? "dead" : "retry"), retryInMs, failure },
        ]);
    }
  }

  #write<Result>(change: () => Promise<Result>): Promise<Result> {
    return retryUntilSuccess({ signal: this.#parts.stopped, onError: this.#parts.onError }, change);
  }

  #reportOf(
    { runId, event, attempt }: ClaimedRun,
    outcome: RunReport["outcome"],
    durationMs = Math.round(performance.now() - this.#startedAt),
  ): RunReport {
    return {
      source: event.source,
      handler: this.#handler.name,
      runId,
      eventId: event.id,
      outcome,
      attempt,
      durationMs,
    };
  }
}

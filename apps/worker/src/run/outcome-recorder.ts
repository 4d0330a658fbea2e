import { type AnyHandler, groupBy, retryDelayMs } from "@hookwell/core";
import { type ClaimedRun, type Database, failRuns, handBackRuns, type Keyring, supersedeRuns } from "@hookwell/db";
import { retryUntilSuccess } from "@hookwell/service";
import { commitsElsewhere } from "./handler-databases.ts";
import type { MarkDone } from "./mark-done.ts";
import { type Failure, isDeferral, type RunReport } from "./outcomes.ts";

export interface RecorderParts {
  sql: Database;
  keyring: Keyring;
  markDone: MarkDone;
  /** Nothing more is written once this is aborted. */
  stopped: AbortSignal;
  /** Gets the runs of one call that ended in the same way. */
  report(reports: RunReport[]): void;
  onError(error: unknown): void;
}

type Runs = readonly ClaimedRun[];

/** Stores and reports how the runs of one claim ended. A run whose claim is gone by then is reported as `lost`. */
export class OutcomeRecorder {
  readonly #handler: AnyHandler;
  readonly #parts: RecorderParts;
  readonly #startedAt = performance.now();
  readonly #marking: Promise<void>[] = [];

  constructor(handler: AnyHandler, parts: RecorderParts) {
    this.#handler = handler;
    this.#parts = parts;
  }

  /** It does not wait, because the receipts have decided the outcome. `allMarked` does. */
  markDone(runs: Runs, { hasReceipts, tasks }: { hasReceipts: boolean; tasks: number }): void {
    const durationMs = this.#durationMs;
    const hasReceiptHere = hasReceipts && !commitsElsewhere(this.#handler);
    const finished = runs.map(({ runId, token, entity }) => ({
      runId,
      token,
      status: entity?.status ?? null,
      hasReceiptHere,
      tasks: tasks / runs.length,
    }));
    const marking = this.#parts.markDone(finished).then((held) => this.#reportAlike(runs, held, "done", durationMs));
    this.#marking.push(marking.catch(this.#parts.onError));
  }

  allMarked(): Promise<unknown> {
    return Promise.all(this.#marking);
  }

  /** Also used after a lost claim: if one run of a batch was cancelled, this worker still holds the others. */
  async handBack(runs: Runs, isInDoubt: boolean, usedMs = 0): Promise<void> {
    const claims = runs.map(({ runId, token }) => ({ runId, token, isInDoubt }));
    this.#reportAlike(runs, await this.write(() => handBackRuns(this.#parts.sql, claims, usedMs)), "handed_back");
  }

  async supersede(runs: Runs): Promise<void> {
    this.#reportAlike(runs, await this.write(() => supersedeRuns(this.#parts.sql, runs)), "superseded");
  }

  async fail(runs: Runs, failureAt: (index: number) => Failure | undefined): Promise<void> {
    const failed = runs.flatMap((run, index) => {
      const failure = failureAt(index);
      if (!failure) return [];
      const { runId, token } = run;
      const { message: error, countsAsAttempt, isInDoubt } = failure;
      const crashed = failure.isDatabaseFailure ? run.isSuspect : failure.crashed;
      const attempt = countsAsAttempt ? run.attempt : 0;
      const retryInMs = retryDelayMs(this.#handler.retry, { ...failure, attempt }, Math.random());
      return {
        run,
        failure,
        runId,
        token,
        error,
        retryInMs,
        countsAsAttempt,
        crashed,
        isInDoubt,
        isDeferred: isDeferral(failure),
      };
    });
    const isShared = failed.length > 1 && failed[0]?.failure === failed[1]?.failure;
    const held = await this.write(() => failRuns(this.#parts.sql, this.#parts.keyring, failed, { isShared }));
    for (const [index, { run, failure, retryInMs, isDeferred }] of failed.entries()) {
      const report = this.#reportOf(run, retryInMs === undefined ? "dead" : isDeferred ? "scheduled" : "retry");
      this.#parts.report([held[index] ? { ...report, retryInMs, failure } : { ...report, outcome: "lost" }]);
    }
  }

  /** Repeats a change until Postgres has taken it. */
  write<Result>(change: () => Promise<Result>): Promise<Result> {
    return retryUntilSuccess({ signal: this.#parts.stopped, onError: this.#parts.onError }, change);
  }

  get #durationMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  /** One log line for each outcome. A line for each run of a large batch would slow a worker that is already late. */
  #reportAlike(runs: Runs, held: readonly boolean[], outcome: RunReport["outcome"], durationMs?: number): void {
    const reports = runs.map((run, index) => this.#reportOf(run, held[index] ? outcome : "lost", durationMs));
    if (!held.includes(false)) this.#parts.report(reports);
    else for (const alike of groupBy(reports, (report) => report.outcome).values()) this.#parts.report(alike);
  }

  #reportOf(
    { runId, event, attempt }: ClaimedRun,
    outcome: RunReport["outcome"],
    durationMs = this.#durationMs,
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

// Takes claimed runs through their attempt, and decides what its result means for each.
//
// A batch that throws is split in halves until the failing runs are found, so that the others use no attempt. Each
// split repeats the handler's outside calls, so the number of extra calls is limited.

import { type AnyHandler, halves, inflate, MIB } from "@hookwell/core";
import { type ClaimedRun, takeRateSlot } from "@hookwell/db";
import { pause } from "@hookwell/service";
import { asAttempted, type HandlerDatabases } from "./handler-databases.ts";
import { OutcomeRecorder, type RecorderParts } from "./outcome-recorder.ts";
import { type Attempt, type AttemptResult, databaseFailure, type Interruption, type StartAttempt } from "./outcomes.ts";

/** A batch ends with the run that takes its bodies and headers past this size. */
export const MAX_BATCH_BYTES = 8 * MIB;

/** Enough to find three or four failing runs among 500. */
const MAX_SPLIT_CALLS = 64;

export interface ExecutionParts extends RecorderParts {
  databases: HandlerDatabases;
  inWorker: StartAttempt;
  isolated: StartAttempt;
  /** No new call starts once this is aborted. */
  stopping: AbortSignal;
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

/** Some runs of a call were found to have receipts. */
interface Committed {
  kind: "committed";
  runs: readonly ClaimedRun[];
  others: readonly ClaimedRun[];
}

/** One run or one batch, from its claim until its outcome is stored. */
export class Execution {
  readonly runs: readonly ClaimedRun[];
  readonly #handler: AnyHandler;
  readonly #parts: ExecutionParts;
  #attempt: Attempt | undefined;
  #interruption: Interruption | undefined;

  constructor(handler: AnyHandler, runs: readonly ClaimedRun[], parts: ExecutionParts) {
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
    const record = new OutcomeRecorder(this.#handler, this.#parts);
    try {
      await this.#callUntilEnded(record);
    } finally {
      onCallsEnded();
      await record.allMarked();
    }
  }

  async #callUntilEnded(record: OutcomeRecorder): Promise<void> {
    const groups = this.runs.length > 1 ? splitByInflatedSize(this.runs) : [this.runs];
    let splitCallsLeft = MAX_SPLIT_CALLS;
    // The claim has counted the first call against the rate limit.
    let isCounted = true;
    for (let group = groups.shift(); group; group = groups.shift()) {
      if (!isCounted) await this.#waitForRateLimit(record);
      const called = await this.#call(group);
      isCounted = called.kind === "invalid" || called.kind === "refused";
      const isUnclear = called.kind === "refused" || (called.kind === "failed" && called.isInDoubt);
      const result = isUnclear ? await this.#readReceipts(group, called) : called;

      if (result.kind === "done") {
        record.markDone(group, result);
      } else if (result.kind === "committed") {
        // The call that committed may have staged tasks.
        record.markDone(result.runs, { hasReceipts: true, tasks: result.runs.length });
        if (result.others.length > 0) groups.unshift(result.others);
      } else if (result.kind === "refused") {
        if (group.length > 1) groups.unshift(...halves(group));
        // The run has no receipt of its own. So the app has a newer state, or the obstacle was the expired receipt of an
        // earlier event with the same key, which the look for this one has deleted.
        else if (this.#handler.subscription.entityKind !== null) await record.supersede(group);
        else await record.handBack(group, false);
      } else if (result.kind === "invalid") {
        const valid = group.filter((_, index) => !result.failures[index]);
        if (valid.length > 0) groups.unshift(valid);
        await record.fail(group, (index) => result.failures[index]);
      } else if (result.kind !== "failed") {
        await record.handBack([group, ...groups.splice(0)].flat(), result.isInDoubt ?? true, result.usedMs);
      } else if (result.affectsWholeBatch || result.isInDoubt) {
        await record.fail([group, ...groups.splice(0)].flat(), () => result);
      } else if (group.length > 1 && splitCallsLeft >= 2) {
        splitCallsLeft -= 2;
        groups.unshift(...halves(group));
      } else {
        // Among several runs, a PermanentError may be about any one of them.
        const failure = { ...result, permanent: result.permanent && group.length === 1 };
        await record.fail(group, () => failure);
      }
    }
  }

  #call(runs: readonly ClaimedRun[]): Promise<AttemptResult> | AttemptResult {
    if (this.#interruption) return { kind: this.#interruption, isInDoubt: false };
    const start = runs.some((run) => run.isSuspect) ? this.#parts.isolated : this.#parts.inWorker;
    this.#attempt = start(this.#handler, runs);
    return this.#attempt.result;
  }

  /** Finds out what became of a call. If the receipts cannot be read, the database is to blame, and not the handler. */
  async #readReceipts(runs: readonly ClaimedRun[], called: AttemptResult): Promise<AttemptResult | Committed> {
    try {
      const found = await this.#parts.databases.findCommitted(this.#handler, runs.map(asAttempted));
      if (found.size === 0) return called.kind === "failed" ? { ...called, isInDoubt: false } : called;
      const others = runs.filter(({ runId }) => !found.has(runId));
      return { kind: "committed", runs: runs.filter(({ runId }) => found.has(runId)), others };
    } catch (error) {
      return called.kind === "failed" && called.crashed ? called : databaseFailure(error, true);
    }
  }

  async #waitForRateLimit(record: OutcomeRecorder): Promise<void> {
    const { name, rateLimit } = this.#handler;
    const { sql, stopping } = this.#parts;
    while (rateLimit && !this.#interruption) {
      const waitMs = await record.write(() => takeRateSlot(sql, name, rateLimit));
      if (waitMs === 0) return;
      await pause(waitMs, stopping);
      if (stopping.aborted) this.interrupt("stopped");
    }
  }
}

import { type RunId, successWeight } from "@hookwell/core";
import { type AttemptTotals, type Database, saveAttempts } from "@hookwell/db";
import type { RunReport } from "./run/outcomes.ts";

type Ended = Pick<RunReport, "handler" | "runId" | "outcome" | "attempt" | "durationMs" | "failure">;

/** An attempt that has no failure to show was lost together with its process. */
const kindOf = ({ failure }: Ended) =>
  failure && !failure.crashed ? [failure.trace.class, failure.trace.code].filter(Boolean).join(" ") : "crash";

const failedRun = (run: Ended) => ({
  runId: run.runId as RunId,
  attempt: run.attempt ?? 1,
  atMs: Date.now(),
  kind: kindOf(run),
});

/** Counts the attempts that succeed and fail, and saves them at each flush, so that no run waits for that. */
export class AttemptTally {
  #unsaved = new Map<string, AttemptTotals>();

  /** Takes the runs of one call that ended in the same way. */
  add(runs: readonly Ended[]): void {
    const { handler, outcome, durationMs = 0, failure } = runs[0] as Ended;
    if (outcome !== "done" && outcome !== "retry" && outcome !== "dead") return;
    // Such as an outage of the handler's own database, which has a finding of its own.
    if (outcome === "retry" && failure?.countsAsAttempt === false) return;
    let totals = this.#unsaved.get(handler);
    if (!totals) {
      totals = { handler, done: 0, failures: 0, totalMs: 0, longestMs: 0, outcomes: [] };
      this.#unsaved.set(handler, totals);
    }
    totals[outcome === "done" ? "done" : "failures"] += runs.length;
    totals.totalMs += durationMs * runs.length;
    totals.longestMs = Math.max(totals.longestMs, durationMs);

    const { outcomes } = totals;
    if (outcome === "done") {
      const weight = runs.reduce((sum, { attempt = 1 }) => sum + successWeight(attempt), 0);
      outcomes.push(typeof outcomes.at(-1) === "number" ? (outcomes.pop() as number) + weight : weight);
    } else {
      outcomes.push(...runs.map(failedRun));
    }
  }

  /** If this fails, those attempts go uncounted. A run that is failing is counted again at its next attempt. */
  async flush(sql: Database): Promise<void> {
    const totals = [...this.#unsaved.values()];
    this.#unsaved = new Map();
    if (totals.length > 0) await saveAttempts(sql, totals);
  }
}

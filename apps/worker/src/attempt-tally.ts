import type { RunId } from "@hookwell/core";
import { type AttemptTotals, type Database, saveAttempts } from "@hookwell/db";
import type { RunReport } from "./run/outcomes.ts";

type Ended = Pick<RunReport, "handler" | "runId" | "outcome" | "durationMs" | "failure">;

/** An attempt that has no failure to show was lost together with its process. */
const kindOf = ({ failure }: Ended) =>
  failure && !failure.crashed ? [failure.trace.class, failure.trace.code].filter(Boolean).join(" ") : "crash";

/** Counts the attempts that succeed and fail, and saves them at each flush, so that no run waits for that. */
export class AttemptTally {
  #unsaved = new Map<string, AttemptTotals>();

  /** Takes the runs of one call that ended in the same way. */
  add(runs: readonly Ended[]): void {
    const { handler, outcome, durationMs = 0 } = runs[0] as Ended;
    if (outcome !== "done" && outcome !== "retry" && outcome !== "dead") return;
    let totals = this.#unsaved.get(handler);
    if (!totals) {
      totals = { handler, done: 0, failures: 0, totalMs: 0, longestMs: 0, outcomes: [] };
      this.#unsaved.set(handler, totals);
    }
    totals[outcome === "done" ? "done" : "failures"] += runs.length;
    totals.totalMs += durationMs * runs.length;
    totals.longestMs = Math.max(totals.longestMs, durationMs);

    const { outcomes } = totals;
    const last = outcomes.at(-1);
    if (outcome !== "done") for (const run of runs) outcomes.push({ runId: run.runId as RunId, kind: kindOf(run) });
    else if (typeof last === "number") outcomes[outcomes.length - 1] = last + runs.length;
    else outcomes.push(runs.length);
  }

  /** If this fails, those attempts go uncounted. A run that is failing is counted again at its next attempt. */
  async flush(sql: Database): Promise<void> {
    const totals = [...this.#unsaved.values()];
    this.#unsaved = new Map();
    if (totals.length > 0) await saveAttempts(sql, totals);
  }
}

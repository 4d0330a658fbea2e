import { setTimeout } from "node:timers/promises";
import { type Database, hasOpenWork, readHandlerBacklogs } from "@hookwell/db";
import type { RunReport } from "@hookwell/worker";

const POLL_MS = 10;

function describeDead({ handler, eventId, attempt, failure }: RunReport): string {
  const lines = [failure?.message ?? "Its claim expired.", ...(failure?.trace.frames.slice(0, 3) ?? [])];
  return `Handler "${handler}" is dead on event ${eventId}, at attempt ${attempt}: ${lines.join("\n    ")}`;
}

/** The worker reports to `onRun`. `drain` waits until no work is left, and reports each dead run once. */
export function createDrain(sql: Database) {
  const dead: RunReport[] = [];
  let reportedCount = 0;
  let lastFailure: RunReport | undefined;

  async function isDrained(): Promise<boolean> {
    if (await hasOpenWork(sql)) return false;
    // A run is dead in Postgres a moment before the worker reports it.
    return (await readHandlerBacklogs(sql)).reduce((sum, backlog) => sum + backlog.dead, 0) <= dead.length;
  }

  async function findCause(): Promise<string> {
    const waiting = (await readHandlerBacklogs(sql)).find(({ databaseProblem }) => databaseProblem);
    if (waiting) return `Handler "${waiting.handler}" cannot use its own database. ${waiting.databaseProblem}`;
    if (lastFailure) return `Handler "${lastFailure.handler}" last failed with: ${lastFailure.failure?.message}`;
    return "Look for a handler that never returns, or pass a longer timeoutMs.";
  }

  return {
    onRun(report: RunReport): void {
      if (report.outcome === "dead") dead.push(report);
      if (report.outcome === "retry") lastFailure = report;
      else if (lastFailure?.runId === report.runId) lastFailure = undefined;
    },

    async drain({ timeoutMs = 30_000 }: { timeoutMs?: number } = {}): Promise<void> {
      const deadline = performance.now() + timeoutMs;
      while (!(await isDrained())) {
        if (performance.now() > deadline) {
          throw new Error(`The pipeline still has work after ${timeoutMs} ms. ${await findCause()}`);
        }
        await setTimeout(POLL_MS);
      }
      const unreported = dead.slice(reportedCount);
      reportedCount = dead.length;
      if (unreported.length > 0) throw new Error(unreported.map(describeDead).join("\n"));
    },
  };
}

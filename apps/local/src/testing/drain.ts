import { setTimeout } from "node:timers/promises";
import { type RunId, SetupError } from "@hookwell/core";
import {
  advanceScheduledRuns,
  type Database,
  hasOpenWork,
  notices,
  readAllDeadRuns,
  readHandlerBacklogs,
} from "@hookwell/db";
import type { RunReport } from "@hookwell/worker";

const POLL_MS = 10;
const TIMEOUT_MS = 30_000;

/** A run that has chosen to wait this often in a row, while no other run ended, is waiting for something outside. */
const IDLE_DEFERRALS = 3;

/** A run is dead in Postgres a moment before the worker reports it. One that died in `hookwell.drain` is never reported. */
const REPORT_MS = 1000;

type DeadRun = Pick<RunReport, "runId" | "handler" | "eventId" | "attempt" | "failure"> & { error?: string | null };

function describeDead({ handler, eventId, attempt, failure, error }: DeadRun): string {
  const lines = [failure?.message ?? error ?? "Its claim expired.", ...(failure?.trace.frames.slice(0, 3) ?? [])];
  return `Handler "${handler}" is dead on event ${eventId}, at attempt ${attempt}: ${lines.join("\n    ")}`;
}

/**
 * The worker reports to `onRun`. `drain` waits until no work is left, and reports each dead run once. `poll` makes the
 * worker look for due runs.
 */
export function createDrain(sql: Database, poll: () => Promise<unknown>) {
  const dead: DeadRun[] = [];
  let reportedCount = 0;
  let waitingCount = 0;
  let lastFailure: RunReport | undefined;
  const askedDelaysMs = new Map<string, number>();
  const deferrals = new Map<string, { handler: string; count: number }>();

  async function isDrained(timeoutMs: number): Promise<boolean> {
    // A wait that is longer than the timeout is scheduled work, although the pipeline keeps trying it.
    const findIdle = () =>
      [...deferrals]
        .filter(([, { handler, count }]) => count >= IDLE_DEFERRALS && (askedDelaysMs.get(handler) ?? 0) > timeoutMs)
        .map(([runId]) => runId as RunId);
    const idle = findIdle();
    return !(await hasOpenWork(sql, idle)) && findIdle().length >= idle.length;
  }

  async function collectDead(): Promise<void> {
    const stored = await readAllDeadRuns(sql);
    const findUnheard = () => stored.filter((run) => !dead.some(({ runId }) => runId === run.runId));
    const deadline = performance.now() + REPORT_MS;
    while (findUnheard().length > 0 && performance.now() < deadline) await setTimeout(POLL_MS);
    dead.push(...findUnheard());
  }

  async function findCause(): Promise<string> {
    const waiting = (await readHandlerBacklogs(sql)).find(({ databaseProblem }) => databaseProblem);
    if (waiting) return `Handler "${waiting.handler}" cannot use its own database. ${waiting.databaseProblem}`;
    const unread = (await sql.select().from(notices)).find(({ isRead, problem }) => problem && !isRead);
    if (unread) return `A notice's entity cannot be read. ${unread.problem}`;
    if (lastFailure) return `Handler "${lastFailure.handler}" last failed with: ${lastFailure.failure?.message}`;
    return "Look for a handler that never returns, or pass a longer timeoutMs.";
  }

  async function waitUntilDrained(timeoutMs: number): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    deferrals.clear();
    waitingCount++;
    try {
      while (!(await isDrained(timeoutMs))) {
        if (performance.now() > deadline) {
          throw new Error(`The pipeline still has work after ${timeoutMs} ms. ${await findCause()}`);
        }
        await Promise.all([poll(), setTimeout(POLL_MS)]);
      }
    } finally {
      waitingCount--;
    }
  }

  return {
    isDraining: () => waitingCount > 0,

    onDeferral: (handler: string, delayMs: number) => void askedDelaysMs.set(handler, delayMs),

    onRun(report: RunReport): void {
      const { runId, handler, outcome } = report;
      if (outcome === "scheduled") deferrals.set(runId, { handler, count: (deferrals.get(runId)?.count ?? 0) + 1 });
      else deferrals.clear();
      if (outcome === "dead" && !dead.some((run) => run.runId === runId)) dead.push(report);
      if (outcome === "retry" || outcome === "scheduled") lastFailure = report;
      else if (lastFailure?.runId === runId) lastFailure = undefined;
    },

    async advance(ms: number): Promise<void> {
      if (!Number.isFinite(ms) || ms < 0) throw new SetupError("advance takes a number of milliseconds, 0 or more.");
      // Time stops at each run that becomes due, because that run may schedule another.
      for (let leftMs = ms; leftMs > 0; leftMs -= await advanceScheduledRuns(sql, leftMs))
        await waitUntilDrained(TIMEOUT_MS);
      await poll();
    },

    async drain({ timeoutMs = TIMEOUT_MS }: { timeoutMs?: number } = {}): Promise<void> {
      await waitUntilDrained(timeoutMs);
      await collectDead();
      const unreported = dead.slice(reportedCount);
      reportedCount = dead.length;
      if (unreported.length > 0) throw new Error(unreported.map(describeDead).join("\n"));
    },
  };
}

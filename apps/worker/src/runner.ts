import { randomUUID } from "node:crypto";
import { type Handler, retryDelayMs } from "@hookwell/core";
import {
  type Claim,
  type ClaimedRun,
  claimRuns,
  type Database,
  failAttempt,
  findSuccessor,
  handBackRun,
} from "@hookwell/db";
import type { JobOutcome, RunJob } from "@hookwell/queue";
import { persist, sharedCalls } from "@hookwell/service";
import type { AloneLanes } from "./alone.ts";
import type { AttemptResult, Failure, StartAttempt } from "./attempt.ts";
import type { Lease } from "./lease.ts";

/** How soon a run asks again for its entity's turn, or for the lane where runs go alone. */
const TURN_POLL_MS = 100;

export interface RunReport {
  source: string;
  handler: string;
  runId: string;
  eventId: string;
  outcome: "done" | "retry" | "dead" | "superseded" | "cancelled" | "lost" | "handed_back";
  attempt?: number;
  durationMs?: number;
  retryInMs?: number;
  failure?: Failure;
}

export interface RunnerParts {
  sql: Database;
  lease: Lease;
  leaseMs: number;
  here: StartAttempt;
  alone: AloneLanes;
  /** No new attempt starts once this is aborted. */
  stopping: AbortSignal;
  /** No more is written once this is aborted. */
  stopped: AbortSignal;
  report(report: RunReport): void;
  onError(error: unknown): void;
}

type Ending = Pick<RunReport, "outcome" | "retryInMs" | "failure">;

function jobOutcome({ outcome, retryInMs = 0, failure }: Ending): JobOutcome {
  if (outcome === "retry" || outcome === "handed_back") return { kind: "delayed", delayMs: retryInMs };
  if (outcome !== "dead") return { kind: "completed", note: outcome };
  const { class: name = "ClaimExpired", code, frames = [] } = failure?.trace ?? {};
  const note = `Dead: ${name}${code ? ` (${code})` : ""}. The console has the message.`;
  return { kind: "failed", note, trace: [note, ...frames].join("\n    ") };
}

/** Takes one handler's jobs through claim, attempt and outcome. */
export function createRunner(handler: Handler, parts: RunnerParts): (job: RunJob) => Promise<JobOutcome> {
  const { sql, lease, leaseMs, stopping, stopped, onError } = parts;
  const isOnLatest = handler.subscription.entityKind !== null;
  const terms = { handler: handler.name, isOnLatest, maxAttempts: handler.retry.attempts, leaseMs };
  // Few enough that their bodies fit in memory, as they must anyway to run side by side.
  const claim = sharedCalls({ maxWeight: 200 }, (asks: (Claim & RunJob)[]) => claimRuns(sql, terms, asks));

  async function settle(run: ClaimedRun, result: AttemptResult): Promise<Ending> {
    if (result.kind === "done" || result.kind === "lost") return { outcome: result.kind };
    const write = (change: () => Promise<boolean>) => persist({ signal: stopped, onError }, change);
    if (result.kind !== "failed")
      return { outcome: (await write(() => handBackRun(sql, run))) ? "handed_back" : "lost" };

    const retryInMs = retryDelayMs(handler.retry, { ...result, attempt: run.attempt }, Math.random());
    // No row matches either where the commit went through and only its reply was lost.
    if (!(await write(() => failAttempt(sql, run, { error: result.message, retryInMs })))) return { outcome: "lost" };
    return { outcome: retryInMs === undefined ? "dead" : "retry", retryInMs, failure: result };
  }

  async function work(job: RunJob, start: StartAttempt): Promise<JobOutcome> {
    if (stopping.aborted) return { kind: "delayed", delayMs: 0 };
    const about = { source: handler.source.name, handler: handler.name, runId: job.runId, eventId: job.eventId };
    // The job is held while Postgres is away. Giving it back would only churn through the backlog.
    const claimed = await persist({ signal: stopping, onError }, () => claim({ ...job, token: randomUUID() }));
    if (claimed.kind === "early") return { kind: "delayed", delayMs: claimed.waitMs };
    if (claimed.kind === "waiting") return { kind: "delayed", delayMs: TURN_POLL_MS };
    if (claimed.kind === "paused" || claimed.kind === "gone") return { kind: "completed", note: claimed.kind };
    if (claimed.kind !== "claimed") {
      parts.report({ ...about, outcome: claimed.kind });
      // This job has spent a turn of the rate limit. Unless it is passed on, a busy entity's runs might all be too late.
      const successor = claimed.kind === "superseded" && handler.rateLimit && (await findSuccessor(sql, job.runId));
      if (successor && successor.alone === job.alone) await work(successor, start);
      return jobOutcome({ outcome: claimed.kind });
    }

    const { run } = claimed;
    const startedAt = performance.now();
    const attempt = start(handler, run);
    const settled = attempt.result.then((result) => settle(run, result));
    const ending = await lease.hold(run.token, attempt, settled);
    parts.report({ ...about, ...ending, attempt: run.attempt, durationMs: Math.round(performance.now() - startedAt) });
    return jobOutcome(ending);
  }

  return async (job) => {
    try {
      if (!job.alone) return await work(job, parts.here);
      return (
        (await parts.alone.use(handler.name, (start) => work(job, start))) ?? { kind: "delayed", delayMs: TURN_POLL_MS }
      );
    } catch (error) {
      // Nothing may reach BullMQ, which would keep the message in the job.
      onError(error);
      return { kind: "delayed", delayMs: 1000 };
    }
  };
}

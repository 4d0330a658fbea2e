// In a burst a job costs as much as a quick handler's run, so one job names several runs. It takes them in turn in
// one slot, and any that is not simply over by then gets a job of its own.
import type { JobOutcome } from "./consumer.ts";
import { type HandlerJob, type RunJob, runJobId } from "./names.ts";

export const MAX_GROUP_RUNS = 16;

/** The longest that a run waits behind its group. After that it is free for any slot of any worker. */
const PATIENCE_MS = 500;

export interface NewJob {
  name: string;
  data: HandlerJob;
  opts: { jobId: string; delay?: number };
}

function ownJob({ runId, eventId, generation, alone }: RunJob, delay?: number): NewJob & { data: RunJob } {
  const data = { runId, eventId, generation, alone };
  return { name: "run", data, opts: { jobId: runJobId(data), delay } };
}

/** Groups runs only as far as still leaves `leastJobs`, so that no slot goes idle for it. */
export function jobsFor(runs: readonly RunJob[], leastJobs = Number.POSITIVE_INFINITY): NewJob[] {
  const own = runs.map((run) => ownJob(run));
  const size = Math.min(Math.floor(runs.length / leastJobs), MAX_GROUP_RUNS);
  if (size < 2) return own;
  return Array.from({ length: Math.ceil(own.length / size) }, (_, index) => {
    const group = own.slice(index * size, (index + 1) * size);
    return {
      name: "runs",
      data: { runs: group.map((job) => job.data) },
      opts: { jobId: `from-${group[0]?.opts.jobId}` },
    };
  });
}

export interface GroupParts {
  work(run: RunJob): Promise<JobOutcome>;
  /** Must not fail: a run without a job is the sweep's to find. */
  add(jobs: NewJob[]): Promise<unknown>;
  /** A rate limit counts jobs, so under one a job must not start several runs. */
  isRateLimited: boolean;
}

export async function workOn(job: HandlerJob, { work, add, isRateLimited }: GroupParts): Promise<JobOutcome> {
  if ("dead" in job) return job.dead;
  if (!("runs" in job)) return work(job);

  const left = [...job.runs];
  const adding: Promise<unknown>[] = [];
  const split = () => adding.push(add(jobsFor(left.splice(0))));
  const timer = setTimeout(split, PATIENCE_MS);
  if (isRateLimited) split();
  for (let run = left.shift(); run; run = left.shift()) {
    const outcome = await work(run);
    if (outcome.kind === "delayed") adding.push(add([ownJob(run, outcome.delayMs)]));
    // Only so that Bull Board shows it among the failed.
    if (outcome.kind === "failed") {
      adding.push(add([{ name: "run", data: { ...run, dead: outcome }, opts: { jobId: `dead-${runJobId(run)}` } }]));
    }
  }
  clearTimeout(timer);
  await Promise.all(adding);
  return { kind: "completed", note: "ended, or given jobs of their own" };
}

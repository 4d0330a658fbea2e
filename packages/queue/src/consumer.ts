import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, type Job, UnrecoverableError, type Worker } from "bullmq";
import type { Backend } from "./backend.ts";

/** What becomes of a job. Bull Board shows `note` and `trace`, so neither may hold a payload or an error's message. */
export type JobOutcome =
  | { kind: "completed"; note: string }
  | { kind: "delayed"; delayMs: number }
  | { kind: "failed"; note: string; trace: string };

export interface ConsumerOptions {
  concurrency: number;
  leaseMs: number;
  /** Across all workers. It is an option and not a setting in Redis, so a wiped Redis does not lift it. */
  rateLimit?: { max: number; perMs: number };
}

export interface Consumer {
  /** Takes no more jobs, and resolves when those under way have ended. It may never resolve while Redis is away. */
  stop(): Promise<void>;
}

const RECONNECT_MS = 500;

async function applyOutcome(job: Job, token: string | undefined, outcome: JobOutcome): Promise<string> {
  if (outcome.kind === "completed") return outcome.note;
  if (outcome.kind === "failed") throw Object.assign(new UnrecoverableError(outcome.note), { stack: outcome.trace });
  await job.moveToDelayed(Date.now() + outcome.delayMs, token);
  throw new DelayedError();
}

export function consume<Data>(
  backend: Backend,
  name: string,
  { concurrency, leaseMs, rateLimit, onError }: ConsumerOptions & { onError(error: unknown): void },
  work: (data: Data) => Promise<JobOutcome>,
): Consumer {
  let stopped = false;
  let worker: Worker;

  async function keepRunning(): Promise<void> {
    while (!stopped) {
      worker = backend.worker(name, async (job, token) => applyOutcome(job, token, await work(job.data)), {
        autorun: false,
        concurrency,
        limiter: rateLimit && { max: rateLimit.max, duration: rateLimit.perMs },
        lockDuration: Math.max(leaseMs, 2000),
        stalledInterval: Math.max(Math.ceil(leaseMs / 2), 1000),
        // Postgres counts attempts. BullMQ would fail a job at its second stall.
        maxStalledCount: 2 ** 31 - 1,
        runRetryDelay: RECONNECT_MS,
        removeOnComplete: { count: 200 },
        removeOnFail: { count: 1000 },
      });
      worker.on("error", onError);
      try {
        await worker.waitUntilReady();
        await worker.run();
      } catch (error) {
        // A BullMQ worker whose first connection failed stays broken, so a new one takes its place.
        if (stopped) return;
        onError(error);
        await worker.close(true);
      }
      await sleep(RECONNECT_MS, undefined, { ref: false });
    }
  }

  keepRunning().catch(onError);
  return {
    stop() {
      stopped = true;
      return worker.close();
    },
  };
}

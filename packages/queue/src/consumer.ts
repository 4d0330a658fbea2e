// Keeps one BullMQ worker running on a queue, and replaces it if it cannot connect.

import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "bullmq";
import type { Backend, Processor } from "./backend.ts";
import { JOB_CAPS } from "./handler-jobs.ts";

export interface ConsumerOptions {
  concurrency: number;
  leaseMs: number;
}

export interface Consumer {
  /** Stops taking jobs, and resolves when the active ones have ended. It may hang while Redis is unreachable. */
  stop(): Promise<void>;
}

const RECONNECT_MS = 500;

/**
 * No work waits for a dead worker's job, so a long lock costs nothing. A short one can expire while a busy worker's
 * request to finish the job is still queued, and then the same jobs are taken again and again.
 */
const MIN_LOCK_MS = 15_000;

export function consume(
  loading: Promise<Backend> | undefined,
  name: string,
  { concurrency, leaseMs, onError }: ConsumerOptions & { onError(error: unknown): void },
  processor: Processor,
): Consumer {
  if (!loading) return { stop: async () => {} };
  let stopped = false;
  let worker: Worker | undefined;

  const work: Processor = async (job, token) => {
    const result = await processor(job, token);
    // BullMQ would fail the job if it could not mark it as completed. Left alone, the job stalls and is taken again.
    job.moveToFailed = async () => {};
    return result;
  };

  async function keepRunning(backend: Backend): Promise<void> {
    while (!stopped) {
      worker = backend.worker(name, work, {
        autorun: false,
        concurrency,
        lockDuration: Math.max(leaseMs, MIN_LOCK_MS),
        stalledInterval: Math.max(Math.ceil(leaseMs / 2), 1000),
        // BullMQ would fail a job at its second stall, and a failed job must mean a dead run.
        maxStalledCount: 2 ** 31 - 1,
        runRetryDelay: RECONNECT_MS,
        removeOnComplete: { count: JOB_CAPS.completed },
        removeOnFail: { count: JOB_CAPS.failed },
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

  loading.then(keepRunning).catch(onError);
  return {
    async stop() {
      stopped = true;
      await worker?.close();
    },
  };
}

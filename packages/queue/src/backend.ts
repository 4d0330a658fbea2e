import type { Ledger } from "@hookwell/core";
import type { Job, Queue, Worker, WorkerOptions } from "bullmq";

export interface QueueSettings {
  backend: "redis" | "postgres";
  url: string;
}

export type Processor = (job: Job, token?: string) => Promise<unknown>;

/**
 * Where BullMQ keeps its jobs. While the server is unreachable, a queue's calls fail promptly and a worker waits.
 * Call `waitUntilReady` on each new queue and worker. If that rejects, the object is of no further use: ask for another.
 */
export interface Backend {
  queue(name: string): Queue;
  worker(name: string, processor: Processor, options: Omit<WorkerOptions, "connection">): Worker;
  /** Resolves once the first connection has been made or has failed. */
  firstConnectionAttempt: Promise<void>;
  /** Throws if jobs cannot be added or taken now. The error is a SetupError if a setting is the cause. */
  ping(): Promise<void>;
  /** Redis's `maxmemory-policy`. */
  evictionPolicy(): Promise<string | undefined>;
  /** Only Redis has one. It lets processes agree while Postgres is down. */
  ledger?: Ledger;
  close(): Promise<void>;
}

export const COMMAND_TIMEOUT_MS = 3000;

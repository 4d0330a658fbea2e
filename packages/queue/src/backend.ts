import type { Job, Queue, Worker, WorkerOptions } from "bullmq";
import type { Ledger } from "./redis/ledger.ts";

export interface QueueSettings {
  /** With "none", no job is added or taken, and work is found only by asking Postgres. */
  backend: "redis" | "postgres" | "none";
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
  /** Only Redis has them, because two installations can share its database. */
  keys?: {
    /** Marks the usual keys as this installation's, unless another has marked them. Returns whether they are its own. */
    claim(installation: string): Promise<boolean>;
    /** Gives keys of their own to the queues and workers that are made from now on. */
    separate(installation: string): void;
  };
  close(): Promise<void>;
}

export const COMMAND_TIMEOUT_MS = 3000;

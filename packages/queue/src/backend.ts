import type { Job, Queue, Worker, WorkerOptions } from "bullmq";

export interface QueueSettings {
  backend: "redis" | "postgres";
  url: string;
}

export type Processor = (job: Job, token?: string) => Promise<unknown>;

/** Where BullMQ keeps its jobs. A queue's calls fail promptly while the server is away; a worker's wait for it. */
export interface Backend {
  queue(name: string): Queue;
  worker(name: string, processor: Processor, options: Omit<WorkerOptions, "connection">): Worker;
  /** Resolves once the first connection has been made or has failed. */
  tried: Promise<void>;
  /** Throws where the server does not answer. */
  ping(): Promise<void>;
  /** Redis's `maxmemory-policy`. */
  evictionPolicy(): Promise<string | undefined>;
  close(): Promise<void>;
}

export const COMMAND_TIMEOUT_MS = 3000;

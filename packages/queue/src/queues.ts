import { setTimeout as sleep } from "node:timers/promises";
import { isSetupError } from "@hookwell/core";
import type { Queue } from "bullmq";
import type { Backend, QueueSettings } from "./backend.ts";
import { type Consumer, type ConsumerOptions, consume, type JobOutcome } from "./consumer.ts";
import {
  type EventsJob,
  eventsJobId,
  eventsQueueName,
  type HandlerJob,
  handlerQueueName,
  type RunJob,
  runJobId,
} from "./names.ts";
import { postgresBackend } from "./postgres-backend.ts";
import { redisBackend } from "./redis-backend.ts";
import { jobsFor, type NewJob, workOn } from "./run-groups.ts";

/** Hookwell's queues. They only say what to do next: any call may fail, and the sweep makes up for it. */
export class Queues {
  readonly #backend: Backend;
  readonly #onError: (error: unknown) => void;
  readonly #open = new Map<string, Queue>();

  constructor({ backend, url }: QueueSettings, onError: (error: unknown) => void) {
    this.#backend = (backend === "redis" ? redisBackend : postgresBackend)(url, onError);
    this.#onError = onError;
  }

  /** Waits for the first connection, but not for a server that is away. */
  tried(): Promise<void> {
    return this.#backend.tried;
  }

  ping(): Promise<void> {
    return this.#backend.ping();
  }

  /** Throws a SetupError where the server answers but cannot serve. One that is away passes. */
  async checkSettings(): Promise<void> {
    await this.ping().catch((error) => isSetupError(error) && Promise.reject(error));
  }

  evictionPolicy(): Promise<string | undefined> {
    return this.#backend.evictionPolicy();
  }

  /** The BullMQ queue of that name, for Bull Board. */
  named(name: string): Queue {
    const open = this.#open.get(name);
    if (open) return open;
    const queue = this.#backend.queue(name).on("error", this.#onError);
    this.#open.set(name, queue);
    // A BullMQ queue whose first connection failed stays broken, so the next call gets a new one.
    queue.waitUntilReady().catch(() => this.#open.delete(name));
    return queue;
  }

  async addEvents(source: string, eventIds: string[]): Promise<void> {
    const job = { eventIds };
    await this.named(eventsQueueName(source)).add("dispatch", job, { jobId: eventsJobId(job) });
  }

  /** Adding a job that is already there does nothing. With `leastJobs`, a handler's runs may share jobs. */
  async addRuns(
    runs: readonly (RunJob & { handler: string })[],
    leastJobs?: ReadonlyMap<string, number>,
  ): Promise<void> {
    // In one order, since two batches with the same ids in opposite orders deadlock on the Postgres backend.
    const sorted = runs.toSorted((left, right) => Number(left.runId) - Number(right.runId));
    for (const name of new Set(runs.map((run) => run.handler))) {
      const own = sorted.filter((run) => run.handler === name);
      await this.named(handlerQueueName(name)).addBulk(jobsFor(own, leastJobs?.get(name)));
    }
  }

  /**
   * A finished job swallows a new one with its id. Its run can still be pending, after a pause or a restore from
   * backup, so this makes way for these runs' next jobs and for any others like it.
   */
  async forgetFinishedJobs(handler: string, runs: readonly RunJob[]): Promise<void> {
    const queue = this.named(handlerQueueName(handler));
    const jobs = await Promise.all(runs.map(runJobId).map(async (id) => ({ id, state: await queue.getJobState(id) })));
    if (jobs.some(({ state }) => state === "completed")) await queue.clean(0, 0, "completed");
    for (const { id, state } of jobs) if (state === "completed" || state === "failed") await queue.remove(id);
  }

  async countJobs(handler: string): Promise<{ waiting: number; active: number }> {
    const { waiting = 0, active = 0 } = await this.named(handlerQueueName(handler)).getJobCounts("waiting", "active");
    return { waiting, active };
  }

  /** Drops the jobs of a retired handler. `obliterate` would leave the queue paused if it were cut short. */
  async dropHandler(handler: string): Promise<void> {
    const queue = this.named(handlerQueueName(handler));
    await Promise.all([queue.drain(true), queue.clean(0, 0, "completed"), queue.clean(0, 0, "failed")]);
  }

  consumeEvents(source: string, options: ConsumerOptions, work: (job: EventsJob) => Promise<JobOutcome>): Consumer {
    return consume(this.#backend, eventsQueueName(source), { ...options, onError: this.#onError }, work);
  }

  consumeRuns(handler: string, options: ConsumerOptions, work: (job: RunJob) => Promise<JobOutcome>): Consumer {
    const [name, onError] = [handlerQueueName(handler), this.#onError];
    const add = (jobs: NewJob[]) => this.named(name).addBulk(jobs).catch(onError);
    const parts = { work, add, isRateLimited: options.rateLimit !== undefined };
    return consume(this.#backend, name, { ...options, onError }, (job: HandlerJob) => workOn(job, parts));
  }

  /** BullMQ's own `close` has no timeout, and would wait for a server that is away. */
  async close(): Promise<void> {
    const briefly = (work: Promise<unknown>) => Promise.race([work, sleep(500, undefined, { ref: false })]);
    await briefly(Promise.allSettled([...this.#open.values()].map((queue) => queue.close())));
    await briefly(this.#backend.close());
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { groupBy, isSetupError, memoize } from "@hookwell/core";
import { type Queryable, readInstallation, recordSharedRedis } from "@hookwell/db";
import type { Queue } from "bullmq";
import type { Backend, QueueSettings } from "./backend.ts";
import { type Consumer, type ConsumerOptions, consume } from "./consumer.ts";
import { HandlerJobs } from "./handler-jobs.ts";
import { loadBackend } from "./load-backend.ts";
import { type EventsJob, eventsJobId, eventsQueueName, type HandlerJob, handlerQueueName } from "./names.ts";
import { ProgressWriter } from "./progress-writer.ts";
import type { Ledger } from "./redis/ledger.ts";

/** The approximate limit on a source's waiting jobs. Beyond it, the workers find the events by polling. */
const MAX_EVENTS_JOBS = 2000;
const RECOUNT_MS = 1000;

/** A job that a worker has taken from a handler's queue. */
export interface WakeUp {
  eventIds: string[];
  /** Shows in Bull Board as the job's progress. */
  show(progress: object): void;
}

/** Hookwell's queues. They only say when to look for work: any call may fail, and the workers' poll makes up for it. */
export class Queues {
  readonly #backend: Promise<Backend> | undefined;
  #loaded: Backend | undefined;
  readonly #onError: (error: unknown) => void;
  readonly #progress: ProgressWriter;
  readonly #open = new Map<string, Queue>();
  readonly #eventsJobs = new Map<string, { waiting: number; countedAt: number }>();

  /** Only Redis has one. */
  readonly ledger: Ledger | undefined;

  /** Marks the usual keys again, in case Redis has lost the mark. Returns whether this installation has them. */
  keepKeys = async (): Promise<boolean> => false;

  constructor(settings: QueueSettings, onError: (error: unknown) => void) {
    const loading = loadBackend(settings, onError);
    this.#backend = loading;
    loading?.then((loaded) => (this.#loaded = loaded), onError);
    if (loading && settings.backend === "redis")
      this.ledger = async (claim) => ((await loading).ledger as Ledger)(claim);
    this.#onError = onError;
    this.#progress = new ProgressWriter(onError);
  }

  /** False if the backend is "none". */
  get exists(): boolean {
    return this.#backend !== undefined;
  }

  /** Resolves when the first connection has succeeded or failed. It does not wait for an unreachable server. */
  async waitForFirstAttempt(): Promise<void> {
    await (await this.#backend)?.firstConnectionAttempt;
  }

  async ping(): Promise<void> {
    await (await this.#backend)?.ping();
  }

  /** Throws a SetupError if the server answers but is set up wrongly. An unreachable server is not an error here. */
  async checkSettings(): Promise<void> {
    await this.ping().catch((error) => isSetupError(error) && Promise.reject(error));
  }

  /**
   * Call this before taking jobs. The first installation to use a Redis database keeps the usual keys. Any other gets
   * keys of its own for good, or the two would take each other's jobs.
   */
  async chooseKeys(sql: Queryable): Promise<void> {
    const keys = (await this.#backend)?.keys;
    if (!keys) return;
    const { id, sharesRedis } = await readInstallation(sql);
    if (!sharesRedis) {
      // While Redis is unreachable, what Postgres has recorded stands.
      this.keepKeys = () => keys.claim(id).catch(() => true);
      if (await this.keepKeys()) return;
      await recordSharedRedis(sql);
    }
    this.keepKeys = async () => false;
    keys.separate(id);
    this.#open.clear();
  }

  async evictionPolicy(): Promise<string | undefined> {
    return (await this.#backend)?.evictionPolicy();
  }

  /** The BullMQ queue of that name, for Bull Board. Call `ping` or `waitForFirstAttempt` first. */
  named(name: string): Queue {
    const open = this.#open.get(name);
    if (open) return open;
    if (!this.#loaded)
      throw new Error("There is no queue, or it has not been loaded. Check `exists`, and call `ping`.");
    const queue = this.#loaded.queue(name).on("error", this.#onError);
    this.#open.set(name, queue);
    // A BullMQ queue whose first connection failed stays broken, so the next call gets a new one.
    queue.waitUntilReady().catch(() => this.#open.delete(name));
    return queue;
  }

  async #whenLoaded(name: string): Promise<Queue> {
    await this.#backend;
    return this.named(name);
  }

  /** Returns about how many of the source's jobs were already waiting. */
  async addEvents(source: string, eventIds: string[]): Promise<number> {
    if (!this.#backend) return 0;
    const queue = await this.#whenLoaded(eventsQueueName(source));
    const jobs = this.#eventsJobs.get(source) ?? { waiting: 0, countedAt: Number.NEGATIVE_INFINITY };
    if (performance.now() - jobs.countedAt > RECOUNT_MS) {
      this.#eventsJobs.set(source, Object.assign(jobs, { countedAt: performance.now() }));
      jobs.waiting = await queue.getWaitingCount();
    }
    const job = { eventIds };
    if (jobs.waiting < MAX_EVENTS_JOBS) await queue.add("dispatch", job, { jobId: eventsJobId(job) });
    return jobs.waiting;
  }

  readonly jobsOf = memoize(
    (handler: string) =>
      new HandlerJobs(this.#backend && (() => this.#whenLoaded(handlerQueueName(handler))), this.#onError),
  );

  /** Wakes the handlers of runs that have become pending. It never fails. */
  wakeHandlers(runs: readonly { handler: string; eventId: string }[]): void {
    for (const [handler, own] of groupBy(runs, (run) => run.handler)) {
      void this.jobsOf(handler).wake(own.map((run) => run.eventId));
    }
  }

  dropHandler(handler: string): Promise<void> {
    return this.#removeJobs(handlerQueueName(handler));
  }

  dropSource(source: string): Promise<void> {
    return this.#removeJobs(eventsQueueName(source));
  }

  /** If `obliterate` were interrupted, it would leave the queue paused. */
  async #removeJobs(name: string): Promise<void> {
    if (!this.#backend) return;
    const queue = await this.#whenLoaded(name);
    await Promise.all([queue.drain(true), queue.clean(0, 0, "completed"), queue.clean(0, 0, "failed")]);
  }

  /** `work` must not fail, because BullMQ would keep the error's message. Bull Board shows the note that it returns. */
  consumeEvents(source: string, options: ConsumerOptions, work: (job: EventsJob) => Promise<string>): Consumer {
    const settings = { ...options, onError: this.#onError };
    return consume(this.#backend, eventsQueueName(source), settings, (job) => work(job.data));
  }

  /** Like `consumeEvents`, for a handler's queue. */
  consumeWakeUps(handler: string, options: ConsumerOptions, work: (job: WakeUp) => Promise<string>): Consumer {
    return consume(this.#backend, handlerQueueName(handler), { ...options, onError: this.#onError }, async (job) => {
      const { eventIds, failure }: HandlerJob = Object(job.data);
      if (failure) {
        const { UnrecoverableError } = await import("bullmq");
        throw Object.assign(new UnrecoverableError(failure.note), { stack: failure.trace });
      }
      const show = (progress: object) => this.#progress.show(job, progress);
      return work({ eventIds: Array.isArray(eventIds) ? eventIds : [], show }).finally(() =>
        this.#progress.forget(job),
      );
    });
  }

  /** Closes the queues with a time limit, because BullMQ's own `close` would wait for an unreachable server. */
  async close(): Promise<void> {
    const backend = await this.#backend;
    if (!backend) return;
    const briefly = (work: Promise<unknown>) => Promise.race([work, sleep(500, undefined, { ref: false })]);
    await briefly(Promise.allSettled([...this.#open.values()].map((queue) => queue.close())));
    await briefly(backend.close());
  }
}

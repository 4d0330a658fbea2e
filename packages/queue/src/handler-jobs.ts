// Adds the jobs of one handler's queue. They carry no work, so dropping one costs at most the second until the workers'
// next poll. That lets their number be capped: the queue stays small however long the backlog in Postgres grows.
import type { JobsOptions, JobType, Queue } from "bullmq";
import type { HandlerJob } from "./names.ts";

export const JOB_CAPS = { waiting: 20, delayed: 100, failed: 100, completed: 200 };

const LISTED_EVENTS = 20;

interface NewJob {
  name: "wake" | "retry" | "dead";
  data: HandlerJob;
  opts?: JobsOptions;
}

export interface RunName {
  runId: string;
  eventId: string;
}

/** No job is added while the queue has `cap` jobs in these states. A delayed job will wait later, so both count. */
const LIMITS: Record<NewJob["name"], { states: JobType[]; cap: number }> = {
  wake: { states: ["waiting"], cap: JOB_CAPS.waiting },
  retry: { states: ["waiting", "delayed"], cap: JOB_CAPS.delayed },
  dead: { states: ["waiting"], cap: JOB_CAPS.waiting + JOB_CAPS.delayed + JOB_CAPS.failed },
};

/** Adding never fails. Each call resolves when its job has been added or dropped. */
export class HandlerJobs {
  readonly #queue: (() => Promise<Queue>) | undefined;
  readonly #onError: (error: unknown) => void;
  #unsent: Record<NewJob["name"], NewJob[]> = { wake: [], retry: [], dead: [] };
  #sent: Promise<unknown> = Promise.resolve();
  #next: Promise<unknown> | undefined;

  /** Without `queue`, every job is dropped. */
  constructor(queue: (() => Promise<Queue>) | undefined, onError: (error: unknown) => void) {
    this.#queue = queue;
    this.#onError = onError;
  }

  /** Wakes one worker. Wake-ups that arrive while an earlier job is being added share one job. */
  wake(eventIds: readonly string[]): Promise<unknown> {
    const { eventIds: earlier = [], moreEvents = 0 } = this.#unsent.wake.pop()?.data ?? {};
    const listed = [...earlier, ...eventIds.slice(0, LISTED_EVENTS - earlier.length)];
    const more = moreEvents + earlier.length + eventIds.length - listed.length;
    return this.#add({ name: "wake", data: { eventIds: listed, moreEvents: more || undefined } });
  }

  /** Shows a retry as a delayed job, which wakes a worker when the run is due. */
  retry({ runId, eventId }: RunName, delayMs: number): Promise<unknown> {
    return this.#add({ name: "retry", data: { runId, eventIds: [eventId] }, opts: { delay: delayMs } });
  }

  /** Shows a dead run as a failed job. BullMQ cannot add a failed job, so this one is taken first and then fails. */
  dead({ runId, eventId }: RunName, failure: HandlerJob["failure"]): Promise<unknown> {
    return this.#add({ name: "dead", data: { runId, eventIds: [eventId], failure }, opts: { lifo: true } });
  }

  /**
   * Removes the delayed and failed jobs of runs that have moved on, for example through a replay or a cancellation.
   * `readStates` returns the state of each run that still exists. Unlike the other methods, this one can fail.
   */
  async removeOutdated(readStates: (runIds: string[]) => Promise<Map<string, string>>): Promise<void> {
    if (!this.#queue) return;
    const queue = await this.#queue();
    for (const [jobState, runState] of [
      ["delayed", "pending"],
      ["failed", "dead"],
    ] as const) {
      const jobs = (await queue.getJobs(jobState)).filter((job) => /^\d{1,18}$/.test(job?.data?.runId));
      if (jobs.length === 0) continue;
      const states = await readStates(jobs.map((job) => job.data.runId));
      for (const job of jobs.sort((left, right) => right.timestamp - left.timestamp)) {
        if (states.get(job.data.runId) !== runState) await queue.remove(String(job.id));
        // Only a run's newest job stays.
        states.delete(job.data.runId);
      }
    }
  }

  #add(job: NewJob): Promise<unknown> {
    const unsent = this.#unsent[job.name];
    if (unsent.length < LIMITS[job.name].cap) unsent.push(job);
    this.#next ??= this.#sent.then(() => {
      const lists = Object.values(this.#unsent);
      this.#unsent = { wake: [], retry: [], dead: [] };
      this.#next = undefined;
      this.#sent = Promise.all(lists.map((jobs) => this.#send(jobs).catch(this.#onError)));
      return this.#sent;
    });
    return this.#next;
  }

  async #send(jobs: NewJob[]): Promise<void> {
    if (!jobs[0] || !this.#queue) return;
    const { states, cap } = LIMITS[jobs[0].name];
    const queue = await this.#queue();
    const room = cap - (await queue.getJobCountByTypes(...states));
    if (room > 0) await queue.addBulk(jobs.slice(0, room));
  }
}

// Connects a handler's scheduler to its BullMQ queue. Jobs wake the scheduler, and they are also what Bull Board shows:
// a job stays active while the worker is busy with the handler, and lists the runs under way. No run depends on a job.
import type { HandlerJobs, WakeUp } from "@hookwell/queue";
import type { RunReport } from "../run/outcomes.ts";
import type { Scheduler } from "./scheduler.ts";

/** One job stays active while runs are in progress, so a second slot is needed to receive new wake-ups. */
export const ACTIVE_JOBS = 2;

/** Most jobs have ended by then, so they need no progress update. */
const FIRST_UPDATE_MS = 100;
const UPDATE_MS = 1000;
const LISTED_RUNS = 100;

function describeDead({ failure }: RunReport): { note: string; trace: string } {
  const { class: name = "ClaimExpired", code, frames = [] } = failure?.trace ?? {};
  const note = `Dead: ${name}${code ? ` (${code})` : ""}. The console has the message.`;
  return { note, trace: [note, ...frames].join("\n    ") };
}

export class QueueView {
  readonly #scheduler: Scheduler;
  readonly #jobs: HandlerJobs;
  /** For each active job, oldest first, the function that completes it. */
  readonly #active: (() => void)[] = [];
  #runsEnded = 0;
  #isClosed = false;

  constructor(scheduler: Scheduler, jobs: HandlerJobs) {
    this.#scheduler = scheduler;
    this.#jobs = jobs;
    // A worker that is behind with live runs keeps both of its jobs, so that new ones go to other workers. Background runs
    // keep only one, because a live event's wake-up must still arrive.
    scheduler.onChange = () => {
      if (scheduler.isCaughtUp) this.#completeAllBut(scheduler.isBusy ? 1 : 0);
    };
  }

  /** Resolves with a note for Bull Board when the job should complete. */
  take(job: WakeUp): Promise<string> {
    if (this.#isClosed) return Promise.resolve("The worker was stopping.");
    const endedBefore = this.#runsEnded;
    let shown = "";
    const update = () => {
      const all = this.#scheduler.runs;
      const claimed = all.slice(0, LISTED_RUNS).map(({ runId, event }) => ({ runId, eventId: event.id }));
      const progress = { running: all.length, claimed };
      if (shown !== JSON.stringify(progress)) job.show(progress);
      shown = JSON.stringify(progress);
      timer = setTimeout(update, UPDATE_MS);
    };
    let timer = setTimeout(() => {
      // There is more work than this worker can start, so it wakes another.
      if (!this.#scheduler.isCaughtUp) void this.#jobs.wake(job.eventIds);
      update();
    }, FIRST_UPDATE_MS);

    return new Promise((resolve) => {
      this.#active.push(() => {
        clearTimeout(timer);
        resolve(`Runs that ended meanwhile: ${this.#runsEnded - endedBefore}`);
      });
      this.#scheduler.wake();
    });
  }

  show(report: RunReport): void {
    this.#runsEnded++;
    if (report.retryInMs !== undefined) void this.#jobs.retry(report, report.retryInMs);
    if (report.outcome === "handed_back") void this.#jobs.wake([report.eventId]);
    // The job for a dead run fails only when a worker takes it, so this worker frees a slot for it.
    if (report.outcome === "dead") {
      void this.#jobs.dead(report, describeDead(report)).then(() => this.#completeAllBut(ACTIVE_JOBS - 1));
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#completeAllBut(0);
  }

  #completeAllBut(count: number): void {
    while (this.#active.length > count) this.#active.shift()?.();
  }
}

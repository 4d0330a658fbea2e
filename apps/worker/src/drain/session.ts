// A session lasts while at least one call of `drain` is open in the process. Calls that overlap share it, so they share
// its connections and each handler's `concurrency`. It looks at what is due, starts that, and looks again whenever
// something ends. Each look also renews the lease.
//
// The risk is work that is due but cannot move, such as a run whose entity another process holds. So nothing is started
// a second time until something has made progress.
import { MINUTE_MS } from "@hookwell/core";
import { checkFormat, dueWork } from "@hookwell/db";
import { type DrainCall, settlesWithin } from "@hookwell/service";
import { isDeferral, type RunReport } from "../run/outcomes.ts";
import type { Lane } from "../schedule/lane.ts";
import type { Job } from "./jobs.ts";
import type { RunTimes } from "./run-times.ts";
import { openWork, type Work, type WorkParts } from "./work.ts";

const LOOK_EVERY_MS = 1000;

/** Nothing is held after a call's deadline. So if the process dies, its claims expire this long after that, at the latest. */
const GRACE_MS = 2000;

/**
 * A process that holds no claim counts as live for this long after a drain. Otherwise, between two drains of a new deploy,
 * a process of the old one would take that for a rollback.
 */
const IDLE_LEASE_MS = 2 * MINUTE_MS;

/** The first look may meet a connection that was dropped while the process was frozen. */
const MOST_FAILED_LOOKS = 3;
const LOOK_AGAIN_MS = 300;

export class Session {
  /** Resolves once it has released everything. */
  readonly ended: Promise<void>;
  /** False once it is ending. A call then needs the next session. */
  isOpen = true;

  readonly #worker: WorkParts["worker"];
  readonly #work: Work;
  readonly #jobs: Job[];
  readonly #lanes: Lane[];
  readonly #calls = new Set<DrainCall>();
  readonly #running = new Map<Job, Promise<void>>();
  /** Rises with each step forward. */
  #progress = 0;
  /** For what is due and has been started, the value that `#progress` had then. */
  readonly #startedAt = new Map<Job | Lane, number>();
  #hasNews = true;
  #wake = (): void => {};
  #hasAnnouncedClaims = false;
  #flushing: Promise<void> | undefined;

  constructor(parts: WorkParts, runTimes: RunTimes, first: DrainCall) {
    this.#worker = parts.worker;
    this.join(first);
    this.#work = openWork(parts, this.#leaseMs, {
      hasTimeFor: (handler) =>
        this.#openCalls.some((call) => call.handlers.includes(handler) && runTimes.fits(handler, call)),
      onDispatch: ({ length }) => this.#count(this.#openCalls[0], "dispatched", length),
      onRuns: (reports) => {
        runTimes.observe(reports[0] as RunReport);
        this.#countRuns(reports);
      },
    });
    const { schedulers, jobs } = this.#work;
    this.#jobs = Object.values(jobs).flat();
    this.#lanes = [...schedulers.values()].flatMap(({ lanes }) => lanes);
    for (const scheduler of schedulers.values()) {
      scheduler.onChange = () => {
        if (!scheduler.lanes.some((lane) => this.#isActive(lane))) this.#tell();
      };
    }
    this.#worker.databases.onChange = () => this.#advance();
    this.ended = this.#run();
  }

  join(call: DrainCall): void {
    call.startedAt = performance.now();
    this.#calls.add(call);
    this.#advance();
  }

  /** Starts nothing more, and gives the runs under way until that time. */
  stop(time: number): void {
    for (const call of this.#calls) call.stopAt = Math.min(call.stopAt, time);
    this.isOpen = false;
    this.#tell();
  }

  get #openCalls(): DrainCall[] {
    return [...this.#calls].filter((call) => !call.hasEnded);
  }

  #latest(time: "stopAt" | "deadline"): number {
    return this.#openCalls.reduce((latest, call) => Math.max(latest, call[time]), 0);
  }

  #msUntil(time: "stopAt" | "deadline"): number {
    return Math.max(this.#latest(time) - performance.now(), 0);
  }

  get #leaseMs(): number {
    return Math.min(this.#worker.leaseMs, Math.ceil(this.#msUntil("deadline")) + GRACE_MS);
  }

  #isActive(lane: Lane): boolean {
    return lane.isActiveBefore(this.#latest("stopAt"));
  }

  #tell(): void {
    this.#hasNews = true;
    this.#wake();
  }

  #advance(): void {
    this.#progress++;
    this.#tell();
  }

  #count(call: DrainCall | undefined, field: "dispatched" | "done" | "failed", count: number): void {
    this.#progress++;
    if (call) call.counts[field] += count;
  }

  #countRuns(reports: RunReport[]): void {
    const { handler, outcome, failure } = reports[0] as RunReport;
    const calls = this.#openCalls;
    const call = calls.find(({ handlers }) => handlers.some(({ name }) => name === handler)) ?? calls[0];
    if (outcome === "done") this.#count(call, "done", reports.length);
    else if (outcome === "dead" || (failure && !isDeferral(failure))) this.#count(call, "failed", reports.length);
    else if (outcome !== "handed_back") this.#progress++;
  }

  #lanesOf({ handlers }: DrainCall): Lane[] {
    return handlers.flatMap((handler) => this.#work.schedulers.get(handler)?.lanes ?? []);
  }

  /** Returns what is due, and tells each call what remains for it. */
  async #look(): Promise<Set<Job | Lane>> {
    const { sql, lease, sources } = this.#worker;
    const [jobs, lanes] = [this.#jobs, this.#lanes];
    const conditions = jobs.map((job) => job.isDue());
    const also = dueWork({ sources: sources.map(({ name }) => name), lanes, conditions });
    const hasClaims = lease.tokens.length > 0;
    const validMs = hasClaims ? this.#leaseMs : IDLE_LEASE_MS;
    this.#hasAnnouncedClaims ||= hasClaims;
    const { isOutdated, events, runs, conditions: areDue } = await lease.renew({ validMs, also });
    this.#hasAnnouncedClaims = hasClaims;
    if (isOutdated) await checkFormat(sql, "worker");
    // A call that has no time for another look must also report the runs that it was about to release.
    const runsOf = (lane: Lane) => (runs[lanes.indexOf(lane)] ?? 0) + lane.runs.length;
    for (const call of this.#calls)
      call.counts.remaining = this.#lanesOf(call).reduce((sum, lane) => sum + runsOf(lane), events);
    return new Set([...jobs.filter((_, at) => areDue[at]), ...lanes.filter((_, at) => runs[at])]);
  }

  #startDue(due: Set<Job | Lane>): void {
    for (const item of this.#startedAt.keys()) {
      if (due.has(item) || this.#running.has(item as Job)) continue;
      this.#startedAt.delete(item);
      this.#progress++;
    }
    const mayStart = (item: Job | Lane) => {
      if (!due.has(item) || this.#startedAt.get(item) === this.#progress) return false;
      this.#startedAt.set(item, this.#progress);
      return true;
    };
    const start = (jobs: Job[]) => {
      for (const job of jobs) if (!this.#running.has(job) && mayStart(job)) this.#startJob(job);
    };
    const { pipeline, features, last } = this.#work.jobs;
    const withFeatures = this.#openCalls.filter((call) => call.hasFeatures);
    start(pipeline);
    for (const lane of this.#lanes) if (mayStart(lane)) lane.wake();
    if (withFeatures.length > 0) start(features);
    const isLate = ({ startedAt, stopAt }: DrainCall) => performance.now() > (startedAt + stopAt) / 2;
    if (withFeatures.some((call) => isLate(call) || !this.#isBusyFor(call))) start(last);
  }

  #startJob(job: Job): void {
    const end = () => {
      this.#running.delete(job);
      this.#tell();
    };
    const running = job.run(() => this.#advance());
    this.#running.set(job, running.catch(this.#worker.onError).then(end));
  }

  #isBusyFor(call: DrainCall): boolean {
    const jobs = call.hasFeatures ? this.#jobs : this.#work.jobs.pipeline;
    return jobs.some((job) => this.#running.has(job)) || this.#lanesOf(call).some((lane) => this.#isActive(lane));
  }

  get #isBusy(): boolean {
    return this.#running.size > 0 || this.#lanes.some((lane) => this.#isActive(lane));
  }

  /** A call whose work or time is over ends at once, if another call is there to see the rest to its end. */
  #endFinishedCalls(): void {
    for (const call of this.#calls) {
      const isOver = call.stopAt <= performance.now() || (!this.#hasNews && !this.#isBusyFor(call));
      const isCovered = () =>
        this.#openCalls.some((other) => other !== call && (call.stopAt <= other.stopAt || !this.#isBusyFor(call)));
      if (isOver && !call.hasEnded && isCovered()) call.end();
      if (call.hasEnded) this.#calls.delete(call);
    }
  }

  get #isOver(): boolean {
    return !this.isOpen || this.#msUntil("stopAt") === 0;
  }

  async #waitForNews(mostMs: number): Promise<void> {
    const untilFirstStop = this.#openCalls.reduce((ms, { stopAt }) => Math.min(ms, stopAt - performance.now()), mostMs);
    const news = new Promise<void>((resolve) => (this.#wake = resolve));
    if (!this.#hasNews) await settlesWithin(Math.max(untilFirstStop, 0), news);
  }

  /** Returns whether the last look was made after all work had ended. */
  async #workUntilOver(): Promise<boolean> {
    const { sql, tally, leaseMs, onError } = this.#worker;
    try {
      for (let failedLooks = 0; !this.#isOver; ) {
        this.#hasNews = false;
        const looking = this.#look();
        // A look that hangs must not keep the runs past their time.
        while (!(await settlesWithin(this.#msUntil("stopAt"), looking))) if (this.#isOver) return false;
        const due = await looking.catch((error) => {
          if (++failedLooks >= MOST_FAILED_LOOKS && !this.#isBusy) throw error;
          this.#hasNews = false;
          onError(error);
        });
        if (due && !this.#isOver) {
          failedLooks = 0;
          this.#startDue(due);
          this.#endFinishedCalls();
          if (!this.#hasNews && !this.#isBusy) return true;
          this.#flushing ??= tally
            .flush(sql)
            .catch(onError)
            .finally(() => (this.#flushing = undefined));
        }
        await this.#waitForNews(Math.min(due ? LOOK_EVERY_MS : LOOK_AGAIN_MS, leaseMs / 3));
      }
      return false;
    } finally {
      // At once, or a call could join after the last look.
      this.isOpen = false;
    }
  }

  async #run(): Promise<void> {
    const { sql, lease, tally, onError } = this.#worker;
    const [outcome] = await Promise.allSettled([this.#workUntilOver()]);
    const allEnded = Promise.all([this.#work.stop(), ...this.#running.values()]);
    // There is time left only if the process is stopping.
    while (
      this.#msUntil("stopAt") > 0 &&
      !(await settlesWithin(Math.min(this.#msUntil("stopAt"), LOOK_EVERY_MS), allEnded))
    )
      void lease.renew({ validMs: this.#leaseMs }).catch(onError);
    lease.interruptAll("out_of_time");
    // The call itself ends by its deadline. If the process goes on after that, its runs are still released.
    await settlesWithin(this.#msUntil("deadline") + GRACE_MS, allEnded);
    this.#work.close();
    await this.#flushing;
    await tally.flush(sql).catch(onError);
    if (outcome.status === "fulfilled" && (!outcome.value || this.#hasAnnouncedClaims))
      await this.#look().catch(onError);
    for (const call of this.#calls) outcome.status === "fulfilled" ? call.end() : call.fail(outcome.reason);
  }
}

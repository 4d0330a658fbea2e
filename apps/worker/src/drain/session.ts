// A session lasts while at least one call of `drain` is open in the process. Calls that overlap share it, so they share
// its connections and each handler's `concurrency`. It looks at what is due, starts that, and looks again whenever
// something ends. Each look also renews the lease.
//
// The risk is work that is due but cannot move, such as a run whose entity another process holds. So nothing is started
// a second time until something has made progress.
import { checkFormat, dueWork } from "@hookwell/db";
import { type DrainCall, settlesWithin } from "@hookwell/service";
import type { RunReport } from "../run/outcomes.ts";
import type { Lane } from "../schedule/lane.ts";
import type { Job } from "./jobs.ts";
import { OpenCalls } from "./open-calls.ts";
import { fitsInCall, type RunTimes } from "./run-times.ts";
import { openWork, type Work, type WorkParts } from "./work.ts";

const LOOK_EVERY_MS = 1000;

/** Nothing is held after a call's deadline. So if the process dies, its claims expire this long after that, at the latest. */
const GRACE_MS = 2000;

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
  readonly #calls = new OpenCalls();
  readonly #running = new Map<Job, Promise<void>>();
  /** Rises with each step forward. */
  #progress = 0;
  /** For what is due and has been started, the value that `#progress` had then. */
  readonly #startedAt = new Map<Job | Lane, number>();
  #hasNews = true;
  #wake = (): void => {};
  #flushing: Promise<void> | undefined;

  constructor(parts: WorkParts, runTimes: RunTimes, first: DrainCall) {
    const calls = this.#calls;
    this.#worker = parts.worker;
    this.join(first);
    this.#work = openWork(parts, this.#leaseMs, {
      hasTimeFor: (handler) => calls.wanting(handler).some((call) => fitsInCall(runTimes.expectedMs(handler), call)),
      hasTimeForStep: (ms) => calls.all.some((call) => fitsInCall(ms, call)),
      entitiesFor: (handler) => calls.entitiesFor(handler),
      onDispatch: ({ length }) => {
        calls.countDispatched(length);
        this.#progress++;
      },
      onRuns: (reports) => {
        const report = reports[0] as RunReport;
        runTimes.observe(report);
        calls.countRuns(reports);
        if (report.outcome !== "handed_back") this.#progress++;
      },
    });
    const { schedulers, jobs } = this.#work;
    this.#jobs = Object.values(jobs).flat();
    this.#lanes = [...schedulers.values()].flatMap(({ lanes }) => lanes);
    for (const scheduler of schedulers.values()) {
      scheduler.onChange = () => {
        if (!this.#isAnyActive(scheduler.lanes)) this.#tell();
      };
    }
    const { databases } = this.#worker;
    databases.onChange = () => this.#advance();
    databases.shares.isExpected = (name) =>
      this.#isAnyActive(this.#lanes.filter(({ subscription }) => subscription.handler === name));
    this.ended = this.#run();
  }

  join(call: DrainCall): void {
    call.startedAt = performance.now();
    call.onShortened = () => this.#tell();
    this.#calls.add(call);
    this.#advance();
  }

  /** Starts nothing more, and gives the runs under way until that time. */
  stop(time: number): void {
    this.isOpen = false;
    for (const call of this.#calls.all) call.stopBy(time);
  }

  get #leaseMs(): number {
    return Math.min(this.#worker.leaseMs, Math.ceil(this.#calls.msUntil("deadline")) + GRACE_MS);
  }

  #isAnyActive(lanes: readonly Lane[]): boolean {
    const stopAt = this.#calls.latest("stopAt");
    return lanes.some((lane) => lane.isActiveBefore(stopAt));
  }

  #lanesOf({ handlers }: DrainCall): Lane[] {
    return handlers.flatMap((handler) => this.#work.schedulers.get(handler)?.lanes ?? []);
  }

  #isBusyFor(call: DrainCall): boolean {
    const jobs = call.isComplete ? this.#jobs : this.#work.jobs.pipeline;
    return jobs.some((job) => this.#running.has(job)) || this.#isAnyActive(this.#lanesOf(call));
  }

  get #isBusy(): boolean {
    return this.#running.size > 0 || this.#isAnyActive(this.#lanes);
  }

  get #isOver(): boolean {
    return !this.isOpen || this.#calls.msUntil("stopAt") === 0;
  }

  #tell(): void {
    this.#hasNews = true;
    this.#wake();
  }

  #advance(): void {
    this.#progress++;
    this.#tell();
  }

  /** Returns what is due, and tells each call what remains for it. */
  async #look(): Promise<Set<Job | Lane>> {
    const { sql, lease, sources } = this.#worker;
    const [jobs, lanes] = [this.#jobs, this.#lanes];
    const also = dueWork({
      sources: sources.map(({ name }) => name),
      lanes,
      conditions: jobs.map((job) => job.isDue()),
    });
    if (this.#calls.all.some((call) => call.isComplete)) lease.noteDrain();
    const { isOutdated, events, runs, conditions } = await lease.renew({ validMs: this.#leaseMs, also });
    if (isOutdated) await checkFormat(sql, "worker");
    const due = new Set([...jobs.filter((_, at) => conditions[at]), ...lanes.filter((_, at) => runs[at])]);
    // A call that has no time for another look must also report what it was in the middle of.
    const runsOf = (lane: Lane) => (runs[lanes.indexOf(lane)] ?? 0) + lane.runs.length;
    const isCutShort = this.#work.jobs.features.some((job) => due.has(job) && (!this.isOpen || !job.hasTime()));
    for (const call of this.#calls.all) {
      const counted = this.#lanesOf(call).reduce((sum, lane) => sum + runsOf(lane), events);
      call.counts.remaining = Math.max(counted, Number(isCutShort));
    }
    return due;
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
      for (const job of jobs) if (!this.#running.has(job) && job.hasTime() && mayStart(job)) this.#startJob(job);
    };
    const { pipeline, features, last } = this.#work.jobs;
    const complete = this.#calls.all.filter((call) => call.isComplete);
    start(pipeline);
    for (const lane of this.#lanes) if (mayStart(lane)) lane.wake();
    this.#worker.databases.shares.admitWaiting();
    if (complete.length > 0) start(features);
    const isLate = ({ startedAt, stopAt }: DrainCall) => performance.now() > (startedAt + stopAt) / 2;
    if (complete.some((call) => isLate(call) || !this.#isBusyFor(call))) start(last);
  }

  #startJob(job: Job): void {
    const end = () => {
      this.#running.delete(job);
      this.#tell();
    };
    const running = job.run(() => this.#advance());
    this.#running.set(job, running.catch(this.#worker.onError).then(end));
  }

  /** A call whose work or time is over ends at once, if another call is there to see the rest to its end. */
  #endFinishedCalls(): void {
    for (const call of this.#calls.all) {
      const isOutOfTime = call.stopAt <= performance.now();
      if (!isOutOfTime && (this.#hasNews || this.#isBusyFor(call))) continue;
      if (this.#calls.all.some((other) => other !== call && (!isOutOfTime || other.stopAt >= call.stopAt))) call.end();
    }
    for (const [handler, { lanes }] of this.#work.schedulers) {
      if (this.#calls.wanting(handler).length === 0) for (const lane of lanes) lane.interrupt("out_of_time");
    }
  }

  async #waitForNews(mostMs: number): Promise<void> {
    const untilFirstStop = this.#calls.all.reduce((ms, { stopAt }) => Math.min(ms, stopAt - performance.now()), mostMs);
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
        while (!(await settlesWithin(this.#calls.msUntil("stopAt"), looking))) if (this.#isOver) return false;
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
    const calls = this.#calls;
    const [outcome] = await Promise.allSettled([this.#workUntilOver()]);
    const allEnded = Promise.all([this.#work.stop(), ...this.#running.values()]);
    // There is time left only if the process is stopping.
    while (
      calls.msUntil("stopAt") > 0 &&
      !(await settlesWithin(Math.min(calls.msUntil("stopAt"), LOOK_EVERY_MS), allEnded))
    )
      void lease.renew({ validMs: this.#leaseMs }).catch(onError);
    lease.interruptAll(calls.all.some((call) => call.wasShortened) ? "stopped" : "out_of_time");
    // A call ends by its deadline. If the process goes on after that, its runs are still released.
    await settlesWithin(calls.msUntil("deadline") + GRACE_MS, allEnded);
    this.#work.close();
    await this.#flushing;
    await tally.flush(sql).catch(onError);
    if (outcome.status === "fulfilled" && !outcome.value) await this.#look().catch(onError);
    for (const call of calls.all) outcome.status === "fulfilled" ? call.end() : call.fail(outcome.reason);
  }
}

import type { Config, Handler, Source } from "@hookwell/core";
import type { Consumer, JobOutcome, Queues, RunJob } from "@hookwell/queue";
import { type Log, loop, persist } from "@hookwell/service";
import { createDispatcher } from "./dispatcher.ts";
import type { Progress } from "./progress.ts";
import type { Reporter } from "./reporter.ts";
import { prune, pruneIntervalMs } from "./retention.ts";
import { createRunner, type RunnerParts } from "./runner.ts";
import { OVERDUE_MS, sweepClaims, sweepRuns } from "./sweep.ts";

const SWEEP_MS = 1000;

/** Enough jobs at once to fill a dispatch transaction, even where each holds few events. */
const DISPATCH_JOBS = 32;

export interface DutyParts extends Omit<RunnerParts, "report"> {
  queues: Queues;
  progress: Progress;
  reporter: Reporter;
  log: Log;
}

/** What a worker does until it stops: it dispatches, runs, recovers and prunes. */
export class Duties {
  readonly #parts: DutyParts;
  readonly #consumers: Consumer[] = [];
  readonly #loops: Promise<void>[] = [];
  readonly #runJobs = new Set<Promise<JobOutcome>>();

  constructor(parts: DutyParts) {
    this.#parts = parts;
  }

  start({ sources, retention }: Config, configured: readonly Handler[], served: readonly Handler[]): void {
    const { sql, queues, log, leaseMs, stopping } = this.#parts;
    const unlimited = configured.filter((handler) => !handler.rateLimit);
    const leastJobs = new Map(unlimited.map(({ name, concurrency }) => [name, 2 * concurrency]));
    for (const source of sources) this.#dispatchFor(source, leastJobs);
    for (const handler of served) this.#runFor(handler);
    this.#every(Math.min(SWEEP_MS, leaseMs / 2), () => sweepClaims(sql, queues, log));
    this.#every(pruneIntervalMs(retention), () => prune(sql, retention, log, stopping));
  }

  /** Call it once `stopping` is aborted. With Redis away `allEnded` may never resolve, but `runsEnded` does. */
  stop(): { runsEnded: Promise<unknown>; allEnded: Promise<unknown> } {
    const consumers = this.#consumers.map((consumer) => consumer.stop());
    return { runsEnded: Promise.all(this.#runJobs), allEnded: Promise.allSettled([...consumers, ...this.#loops]) };
  }

  #every(everyMs: number, runOnce: () => Promise<unknown>): void {
    const { stopping: signal, onError } = this.#parts;
    this.#loops.push(loop({ everyMs, signal, onError }, runOnce));
  }

  #dispatchFor(source: Source, leastJobs: ReadonlyMap<string, number>): void {
    const { sql, queues, leaseMs, reporter, stopping: signal, onError } = this.#parts;
    const { dispatch, sweep } = createDispatcher(source, {
      sql,
      leaseMs,
      report: reporter.dispatched,
      enqueue: (runs) => queues.addRuns(runs, leastJobs).catch(onError),
    });
    const consumer = queues.consumeEvents(source.name, { concurrency: DISPATCH_JOBS, leaseMs }, ({ eventIds }) =>
      persist({ signal, onError }, () => dispatch(eventIds)).then(
        () => ({ kind: "completed", note: "dispatched" }),
        () => ({ kind: "completed", note: "left to the sweep" }),
      ),
    );
    this.#consumers.push(consumer);
    this.#every(SWEEP_MS, () => sweep(OVERDUE_MS));
  }

  #runFor(handler: Handler): void {
    const { sql, queues, leaseMs, reporter, progress, onError } = this.#parts;
    const { name, concurrency, rateLimit } = handler;
    const run = createRunner(handler, { ...this.#parts, report: reporter.ran });
    const work = (job: RunJob) => {
      const outcome = run(job).finally(() => {
        this.#runJobs.delete(outcome);
        progress.worked(handler);
      });
      this.#runJobs.add(outcome);
      return outcome;
    };
    this.#consumers.push(queues.consumeRuns(name, { concurrency, rateLimit, leaseMs }, work));
    this.#every(SWEEP_MS, async () => {
      progress.saw(handler, (await sweepRuns(sql, queues, name).catch(onError)) === true);
    });
  }
}

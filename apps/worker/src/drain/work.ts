// All that one session may do: a lane for each handler's runs, and a job for everything else. It uses a worker's own
// schedulers and dispatchers, so every rule about order, limits and commits holds in a drain too.
import { setMaxListeners } from "node:events";
import type { AnyHandler, DispatchRecord, EntityRef, Source } from "@hookwell/core";
import {
  type Duty,
  HAS_DUE_SCHEDULED_RUNS,
  hasEventsToDispatch,
  hasUnsettledRuns,
  literal,
  queueDueRuns,
} from "@hookwell/db";
import { createRegistry } from "@hookwell/service";
import { createDispatcher } from "../dispatch/dispatcher.ts";
import { featureDuties, pipelineDuties } from "../duties.ts";
import { CrashIsolation } from "../isolation/crash-isolation.ts";
import { createSettler } from "../maintenance/settle-runs.ts";
import type { OpenWorker } from "../open-worker.ts";
import { createMarkDone } from "../run/mark-done.ts";
import type { RunReport } from "../run/outcomes.ts";
import { LiveTraffic } from "../schedule/background-pace.ts";
import { LaneChecks } from "../schedule/lane-checks.ts";
import { Scheduler } from "../schedule/scheduler.ts";
import { DUE_BATCH } from "../schedule/start-scheduling.ts";
import { type Job, jobOf } from "./jobs.ts";
import { oneByOne } from "./one-by-one.ts";

/** The work that belongs to other parts of the process. */
export interface OtherDuties {
  first: Duty[];
  /** These wait until the rest is done, or half of the time has passed. The signal ends the session. */
  last(stopping: AbortSignal): Duty[];
}

export interface WorkParts {
  worker: OpenWorker;
  unfilled: readonly Source[];
  others: OtherDuties;
}

export interface WorkEvents {
  hasTimeFor(handler: AnyHandler): boolean;
  hasTimeForStep(expectedMs: number): boolean;
  entitiesFor(handler: AnyHandler): readonly EntityRef[] | undefined;
  onDispatch(records: DispatchRecord[]): void;
  onRuns(reports: RunReport[]): void;
}

export type Work = ReturnType<typeof openWork>;

/** It starts nothing. `leaseMs` is how long its claims and turns last if the process dies. */
export function openWork({ worker: given, unfilled, others }: WorkParts, leaseMs: number, events: WorkEvents) {
  const [stop, close] = [new AbortController(), new AbortController()];
  const [stopping, stopped] = [stop.signal, close.signal];
  setMaxListeners(0, stopping, stopped);

  function dispatched(source: string, records: DispatchRecord[]): void {
    given.reporter.dispatched(source, records);
    events.onDispatch(records);
  }
  function ran(reports: RunReport[]): void {
    given.reporter.ran(reports);
    events.onRuns(reports);
  }
  const worker = { ...given, leaseMs, reporter: { dispatched, ran } };
  const { sql, queues, sources, handlers, databases, onError } = worker;

  const isolation = new CrashIsolation(worker.childSetUp, worker.startAttempt, worker.log);
  const laneParts = {
    ...worker,
    markDone: createMarkDone(sql, queues, { signal: stopped, onError }),
    inWorker: oneByOne(worker.startAttempt, events.hasTimeFor),
    isolated: isolation.start,
    stopping,
    stopped,
    report: ran,
    hasTimeFor: events.hasTimeFor,
    entitiesFor: events.entitiesFor,
    startsBatchesAtOnce: true,
  };
  const shared = { checks: new LaneChecks(laneParts), traffic: new LiveTraffic() };
  const schedulers = new Map(handlers.map((handler) => [handler, new Scheduler(handler, laneParts, shared)]));

  function dispatching(source: Source): Duty {
    const { sweep } = createDispatcher(source, { ...worker, report: dispatched });
    return { everyMs: 0, isDue: () => hasEventsToDispatch(source.name), runOnce: () => sweep(0) };
  }
  const settle = createSettler(handlers, { ...worker, report: ran, wake() {} });
  const pipeline: Duty[] = [
    ...pipelineDuties(worker, stopping),
    ...sources.map(dispatching),
    {
      everyMs: 0,
      isDue: () => literal(String(databases.unready.length > 0)),
      runOnce: () => Promise.all(databases.unready.map((client) => client.checkAgain())),
    },
    {
      everyMs: 0,
      isDue: () => hasUnsettledRuns(handlers.map(({ name }) => name)),
      runOnce: async () => Promise.all(await settle()),
    },
    {
      everyMs: 0,
      isDue: () => HAS_DUE_SCHEDULED_RUNS,
      runOnce: async () => (await queueDueRuns(sql, DUE_BATCH)).queued.length > 0,
    },
  ];
  const features = featureDuties(worker, { stopping, registry: createRegistry({}), unfilled });
  const jobsOf = (duties: Duty[]): Job[] =>
    duties.map((duty) => jobOf(duty, { ...worker, stopping, hasTimeForStep: events.hasTimeForStep }));

  return {
    schedulers,
    jobs: {
      pipeline: jobsOf(pipeline),
      features: jobsOf([...features, ...others.first]),
      last: jobsOf(others.last(stopping)),
    },
    /** Starts nothing more. Resolves when the runs under way have ended. */
    stop() {
      stop.abort();
      return Promise.all([...schedulers.values()].map((scheduler) => scheduler.stop()));
    },
    /** Writes nothing more. */
    close() {
      close.abort();
      isolation.close();
    },
  };
}

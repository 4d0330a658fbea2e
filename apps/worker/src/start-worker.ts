import { setMaxListeners } from "node:events";
import { addFindingsGauge } from "@hookwell/checks";
import { loadHandlers, type Source } from "@hookwell/core";
import {
  checkCanStore,
  closeDatabase,
  openDatabase,
  readHandlerBacklogs,
  readScheduledCounts,
  readSourceBacklogs,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  addBacklogGauges,
  createRegistry,
  describeFailure,
  type Health,
  type Lifecycle,
  loadingUserCode,
  loop,
  probeOfPostgres,
  type ServiceOptions,
  settlesWithin,
  warnSparingly,
} from "@hookwell/service";
import { startDispatching } from "./dispatch/start-dispatching.ts";
import { featureDuties, pipelineDuties, recoveryIntervalMs } from "./duties.ts";
import { CrashIsolation } from "./isolation/crash-isolation.ts";
import { createSettler } from "./maintenance/settle-runs.ts";
import { chooseHandlers, openWorker } from "./open-worker.ts";
import type { Observers } from "./reporter.ts";
import { createMarkDone } from "./run/mark-done.ts";
import { StallDetector } from "./run/stall-detector.ts";
import { type Scheduling, startScheduling } from "./schedule/start-scheduling.ts";

interface WorkerOptions extends ServiceOptions, Observers {
  /** The handlers to run. The others are still registered, and dispatch still creates their runs. */
  only?: readonly string[];
  /** False reads no notice, doubt or stuck entity from a vendor. */
  refreshes?: boolean;
  /** For a process that serves the metrics of several parts together. */
  registry?: ReturnType<typeof createRegistry>;
}

interface Worker extends Health {
  /** Looks for due runs at once, as the worker does every second. */
  poll(): Promise<unknown>;
}

export async function startWorker(lifecycle: Lifecycle, options: WorkerOptions): Promise<Worker> {
  const { config, databaseUrl, log } = options;
  const { sources, leaseMs, shutdownMs } = config;
  const configured = await loadingUserCode("The handlers", () => loadHandlers(config));
  const handlers = chooseHandlers(options, configured, options.only);

  const { stopping } = lifecycle;
  const stopped = new AbortController();
  setMaxListeners(0, stopped.signal);

  const sql = openDatabase(databaseUrl, { name: "worker", connections: 4, timeoutSeconds: 10 });
  const leaseSql = openDatabase(databaseUrl, { name: "lease", connections: 1, timeoutSeconds: 4 });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue cannot be used"));
  const registry = options.registry ?? createRegistry(options);
  const worker = openWorker(options, { sql, leaseSql, queues, registry, configured, handlers, onDemand: false });
  const { databases, lease, tally, reporter, onError } = worker;
  const stalls = new StallDetector(2 * leaseMs);
  const inWorker = stalls.watch(worker.startAttempt);
  const isolation = new CrashIsolation(worker.childSetUp, inWorker, log);

  addBacklogGauges(registry, {
    sources: sources.map((source) => source.name),
    readHandlers: () => readHandlerBacklogs(sql),
    readScheduled: () => readScheduledCounts(sql),
    readSources: () => readSourceBacklogs(sql),
  });
  addFindingsGauge(registry, { sql, config, log });

  let scheduling: Scheduling | undefined;
  let stopDispatching: (() => Promise<unknown>) | undefined;
  let loopsEnded: Promise<unknown> | undefined;

  const wake = (handler: string) => scheduling?.wake(handler);
  databases.onChange = (names, hasNews) => {
    for (const name of names) wake(name);
    // Doctor reads the problems from the lease.
    if (hasNews && scheduling && !stopping.aborted) lease.renew().catch(onError);
  };

  function startWork(unfilled: readonly Source[]): void {
    stopDispatching = startDispatching(sources, { ...worker, stopping, report: reporter.dispatched });
    scheduling = startScheduling(handlers, queues, {
      ...worker,
      markDone: createMarkDone(sql, queues, { signal: stopped.signal, onError }),
      inWorker,
      isolated: isolation.start,
      stopping,
      stopped: stopped.signal,
      report: reporter.ran,
    });
    const settle = createSettler(handlers, { ...worker, report: reporter.ran, wake });
    const loops = [
      { everyMs: 1000, runOnce: () => tally.flush(sql) },
      ...pipelineDuties(worker, stopping),
      { everyMs: recoveryIntervalMs(leaseMs), runOnce: settle },
      ...featureDuties(worker, { stopping, registry, unfilled, refreshes: options.refreshes }),
    ];
    loopsEnded = lifecycle.repeat(loops, onError);
  }

  async function setUp(): Promise<void> {
    await worker.check();
    await worker.serve(handlers);
    await queues.checkSettings();
    await queues.chooseKeys(sql);
    const unfilled = await worker.deploy();
    if (stopping.aborted) return;
    void loop({ everyMs: Math.min(leaseMs / 3, 3000), signal: stopped.signal, onError }, () => lease.renew());
    startWork(unfilled);
    log.info({ opsUrl, handlers: handlers.map(({ name }) => name) }, "worker is running");
  }

  const probePostgres = probeOfPostgres(() => checkCanStore(sql));
  const health: Health = {
    // While Postgres is unreachable, a restart would not help.
    liveness: () => (lease.held ? stalls.problem() : undefined),
    async readiness() {
      if (stopping.aborted) return "The worker is stopping.";
      // The lease alone would miss a full disk, because renewing it seldom needs new space.
      const problem = await probePostgres();
      if (problem || !lease.held) return problem ?? describeFailure("Postgres", lease.failure);
      return queues.ping().then(
        () => stalls.problem(),
        (error) => describeFailure("The queue", error),
      );
    },
  };

  lifecycle.onStop(async () => {
    const marginMs = Math.min(shutdownMs / 4, 2000);
    const ending = scheduling?.stop();
    const allEnded = Promise.all([ending?.allEnded, stopDispatching?.(), loopsEnded]);
    if (ending) await settlesWithin(shutdownMs - 2 * marginMs, ending.runsEnded);
    lease.interruptAll("stopped");
    await settlesWithin(marginMs, allEnded);
    stopped.abort();
    isolation.close();
    const closed = Promise.allSettled([lease.end(), tally.flush(sql)]).then(() =>
      Promise.all([closeDatabase(sql), closeDatabase(leaseSql), databases.close()]),
    );
    await settlesWithin(marginMs / 2, Promise.allSettled([closed, queues.close()]));
  });

  await queues.waitForFirstAttempt();
  const opsUrl = await lifecycle.listenForOps(options, health, registry);
  await lifecycle.setUpOrKeepTrying(setUp, onError);
  return { ...health, poll: async () => scheduling?.poll() };
}

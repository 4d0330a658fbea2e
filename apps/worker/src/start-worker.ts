import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { type DispatchRecord, type Handler, loadHandlers, SetupError } from "@hookwell/core";
import {
  checkDatabase,
  closeDatabase,
  openDatabase,
  openHandlerPool,
  prepareIfDirect,
  readHandlerBacklogs,
  readSourceBacklogs,
} from "@hookwell/db";
import { type Consumer, Queues } from "@hookwell/queue";
import {
  addBacklogGauges,
  createRegistry,
  type Health,
  type Listener,
  listenForOps,
  loadingUserCode,
  loop,
  persist,
  type Service,
  type ServiceOptions,
  settlesWithin,
  setUpOrKeepTrying,
  warnSparingly,
} from "@hookwell/service";
import { AloneLane } from "./alone.ts";
import { attemptsHere } from "./attempt.ts";
import { checkHandlerSecrets } from "./call-handler.ts";
import { createDispatcher } from "./dispatcher.ts";
import { Lease } from "./lease.ts";
import { PoolShares } from "./pool-shares.ts";
import { Progress } from "./progress.ts";
import { createReporter } from "./reporter.ts";
import { prune, pruneIntervalMs } from "./retention.ts";
import { createRunner, type RunReport } from "./runner.ts";
import { OVERDUE_MS, sweepClaims, sweepRuns } from "./sweep.ts";

export interface WorkerOptions extends ServiceOptions {
  /** The handlers to run. The others are still registered, and dispatched for. */
  only?: readonly string[];
  onDispatch?(source: string, records: DispatchRecord[]): void;
  onRun?(report: RunReport): void;
}

const SWEEP_MS = 1000;

/** Enough jobs at once to fill a dispatch transaction, even where each holds few events. */
const DISPATCH_JOBS = 32;

function chooseHandlers(handlers: readonly Handler[], only: readonly string[] | undefined): readonly Handler[] {
  const names = handlers.map((handler) => handler.name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown === undefined) return handlers.filter((handler) => only?.includes(handler.name) ?? true);
  throw new SetupError(`--only names "${unknown}", but the config has ${names.join(", ") || "no handlers"}.`);
}

export async function startWorker(options: WorkerOptions): Promise<Service> {
  const { config, configFile, directory, databaseUrl, log } = options;
  const { sources, leaseMs, shutdownMs } = config;
  const configured = await loadingUserCode("The handlers", () => loadHandlers(config));
  const handlers = chooseHandlers(configured, options.only);
  for (const handler of handlers) checkHandlerSecrets(handler, directory);
  const serves = handlers.map((handler) => handler.name);

  const [stopping, stopped] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stopping.signal, stopped.signal);
  const { signal } = stopping;
  const onError = warnSparingly(log, "a call to Postgres or the queue failed, and will be tried again");

  const sql = openDatabase(databaseUrl, { name: "worker", connections: 4, timeoutSeconds: 10 });
  const leaseSql = openDatabase(databaseUrl, { name: "lease", connections: 1, timeoutSeconds: 4 });
  const pool = openHandlerPool(databaseUrl, config.poolSize, config.drizzle.casing);
  const queues = new Queues(options.queue, warnSparingly(log, "the queue is unreachable"));
  const subscriptions = configured.map((handler) => handler.subscription);
  const lease = new Lease(leaseSql, { id: randomUUID(), host: hostname(), leaseMs, serves, subscriptions });
  const here = attemptsHere({ sql, pool, shares: new PoolShares(config.poolSize, serves), log, directory });
  const alone = new AloneLane(configFile ? { configFile, databaseUrl, logLevel: log.level } : undefined, here);
  const progress = new Progress(leaseMs);

  const registry = createRegistry(options);
  const reporter = createReporter(log, registry, { sources, handlers });
  addBacklogGauges(registry, {
    sources: sources.map((source) => source.name),
    readHandlers: () => readHandlerBacklogs(sql),
    readSources: () => readSourceBacklogs(sql),
  });

  const consumers: Consumer[] = [];
  const underWay = new Set<Promise<unknown>>();
  const loops: Promise<void>[] = [];
  const every = (everyMs: number, runOnce: () => Promise<unknown>) =>
    loops.push(loop({ everyMs, signal, onError }, runOnce));

  function startDispatching(): void {
    const report = (source: string, records: DispatchRecord[]) => {
      reporter.dispatched(source, records);
      options.onDispatch?.(source, records);
    };
    for (const source of sources) {
      const { dispatch, sweep } = createDispatcher(source, {
        ...{ sql, leaseMs, report },
        enqueue: (runs) => queues.addRuns(runs).catch(onError),
      });
      const consumer = queues.consumeEvents(source.name, { concurrency: DISPATCH_JOBS, leaseMs }, ({ eventIds }) =>
        persist({ signal, onError }, () => dispatch(eventIds)).then(
          () => ({ kind: "completed", note: "dispatched" }),
          () => ({ kind: "completed", note: "left to the sweep" }),
        ),
      );
      consumers.push(consumer);
      every(SWEEP_MS, () => sweep(OVERDUE_MS));
    }
  }

  function startRunning(): void {
    const report = (run: RunReport) => {
      reporter.ran(run);
      options.onRun?.(run);
    };
    const parts = { sql, lease, leaseMs, here, alone, stopping: signal, stopped: stopped.signal, report, onError };
    for (const handler of handlers) {
      const { name, concurrency, rateLimit } = handler;
      const run = createRunner(handler, parts);
      const work: typeof run = (job) => {
        const outcome = run(job).finally(() => {
          underWay.delete(outcome);
          progress.worked(handler);
        });
        underWay.add(outcome);
        return outcome;
      };
      consumers.push(queues.consumeRuns(name, { concurrency, rateLimit, leaseMs }, work));
      every(SWEEP_MS, async () => {
        progress.saw(handler, (await sweepRuns(sql, queues, name).catch(onError)) === true);
      });
    }
    every(Math.min(SWEEP_MS, leaseMs / 2), () => sweepClaims(sql, queues, log));
  }

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    await prepareIfDirect(pool.sql);
    if (options.queue.backend === "postgres") await queues.ping();
    // Before any dispatch, so that this worker's own handlers miss nothing.
    await lease.renew();
    if (signal.aborted) return;
    void loop({ everyMs: Math.min(leaseMs / 3, 3000), signal: stopped.signal, onError }, () => lease.renew());
    startDispatching();
    startRunning();
    every(pruneIntervalMs(config.retention), () => prune(sql, config.retention, log, signal));
    log.info({ opsUrl: ops?.url, handlers: serves }, "worker is running");
  }

  const health: Health = {
    liveness: () => progress.problem(),
    async readiness() {
      if (signal.aborted) return "The worker is stopping.";
      if (!lease.held) return "Postgres is unreachable.";
      return queues.ping().then(
        () => progress.problem(),
        () => "The queue is unreachable.",
      );
    },
  };
  let ops: Listener | undefined;

  async function stop(): Promise<void> {
    stopping.abort();
    const marginMs = Math.min(shutdownMs / 4, 2000);
    const idle = Promise.all([...consumers.map((consumer) => consumer.stop()), ...loops]);
    // With Redis away the consumers never report, so the wait is for the attempts themselves.
    await settlesWithin(shutdownMs - 2 * marginMs, Promise.all(underWay));
    lease.interruptAll("stopped");
    await settlesWithin(marginMs, idle);
    stopped.abort();
    alone.close();
    const closed = lease.end().finally(() => Promise.all([sql, leaseSql, pool.sql].map(closeDatabase)));
    await settlesWithin(marginMs / 2, Promise.allSettled([closed, queues.close(), ops?.close(0)]));
  }

  try {
    await queues.tried();
    ops = await listenForOps(options, health, registry);
    const { failed } = await setUpOrKeepTrying({ signal, onError }, setUp);
    return { opsUrl: ops?.url, failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

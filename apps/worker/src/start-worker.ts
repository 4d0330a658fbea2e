import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { type Handler, loadHandlers, SetupError } from "@hookwell/core";
import {
  checkDatabase,
  closeDatabase,
  openDatabase,
  openHandlerPool,
  prepareIfDirect,
  readHandlerBacklogs,
  readSourceBacklogs,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  addBacklogGauges,
  createRegistry,
  type Health,
  type Listener,
  listenForOps,
  loadingUserCode,
  loop,
  type Service,
  type ServiceOptions,
  settlesWithin,
  setUpOrKeepTrying,
  warnSparingly,
} from "@hookwell/service";
import { AloneLanes } from "./alone.ts";
import { attemptsHere } from "./attempt.ts";
import { checkHandlerSecrets } from "./call-handler.ts";
import { Duties } from "./duties.ts";
import { Lease } from "./lease.ts";
import { PoolShares } from "./pool-shares.ts";
import { Progress } from "./progress.ts";
import { createReporter, type Observers } from "./reporter.ts";

export interface WorkerOptions extends ServiceOptions, Observers {
  /** The handlers to run. The others are still registered, and dispatched for. */
  only?: readonly string[];
}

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
  const alone = new AloneLanes(configFile ? { configFile, databaseUrl, logLevel: log.level } : undefined, here, log);
  const progress = new Progress(leaseMs);

  const registry = createRegistry(options);
  const reporter = createReporter(log, registry, { sources, handlers }, options);
  addBacklogGauges(registry, {
    sources: sources.map((source) => source.name),
    readHandlers: () => readHandlerBacklogs(sql),
    readSources: () => readSourceBacklogs(sql),
  });

  const duties = new Duties({
    sql,
    queues,
    lease,
    leaseMs,
    here,
    alone,
    progress,
    reporter,
    log,
    onError,
    stopping: signal,
    stopped: stopped.signal,
  });

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    await prepareIfDirect(pool.sql);
    await queues.checkSettings();
    // Before any dispatch, so that this worker's own handlers miss nothing.
    await lease.renew();
    if (signal.aborted) return;
    void loop({ everyMs: Math.min(leaseMs / 3, 3000), signal: stopped.signal, onError }, () => lease.renew());
    duties.start(config, configured, handlers);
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
    const { runsEnded, allEnded } = duties.stop();
    await settlesWithin(shutdownMs - 2 * marginMs, runsEnded);
    lease.interruptAll("stopped");
    await settlesWithin(marginMs, allEnded);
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

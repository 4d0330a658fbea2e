import { setMaxListeners } from "node:events";
import { catchUpLoops, findSchedules, registerSchedules } from "@hookwell/catch-up";
import { addFindingsGauge } from "@hookwell/checks";
import { type AnyHandler, loadHandlers, retentionOf, SetupError, type Source, withKey } from "@hookwell/core";
import {
  checkCanStore,
  checkDatabase,
  checkFormat,
  closeDatabase,
  fillObjects,
  Keyring,
  openDatabase,
  prepareIfDirect,
  readHandlerBacklogs,
  readScheduledCounts,
  readSourceBacklogs,
  recordObjectKinds,
  refuseRenamedSources,
  UnreadableError,
} from "@hookwell/db";
import { reencryptionLoop } from "@hookwell/encryption";
import { Queues } from "@hookwell/queue";
import { refreshLoops } from "@hookwell/refresh";
import { Readings } from "@hookwell/reindex";
import { pruneIntervalMs, pruningLoop, recordRetentions } from "@hookwell/retention";
import {
  addBacklogGauges,
  type BackgroundLoop,
  createRegistry,
  describeFailure,
  encryptionKeys,
  type Health,
  type Lifecycle,
  loadingUserCode,
  loop,
  probeOfPostgres,
  resolveApiKey,
  type ServiceOptions,
  settlesWithin,
  warnSparingly,
} from "@hookwell/service";
import { AttemptTally } from "./attempt-tally.ts";
import { recordApiModes } from "./dispatch/api-modes.ts";
import { startDispatching } from "./dispatch/start-dispatching.ts";
import { CrashIsolation } from "./isolation/crash-isolation.ts";
import { expireClaims } from "./maintenance/expire-claims.ts";
import { runMovingLoop } from "./maintenance/move-runs.ts";
import { createSettler } from "./maintenance/settle-runs.ts";
import { createReporter, type Observers } from "./reporter.ts";
import { inProcessAttempts } from "./run/attempt.ts";
import { checkHandlerSecrets } from "./run/call-handler.ts";
import { commitsElsewhere, HandlerDatabases } from "./run/handler-databases.ts";
import { createMarkDone } from "./run/mark-done.ts";
import { StallDetector } from "./run/stall-detector.ts";
import { Lease } from "./schedule/lease.ts";
import { type Scheduling, startScheduling } from "./schedule/start-scheduling.ts";

/** How long start-up waits to hear whether a client reaches the wrong database. After that, only its handlers wait. */
const FIRST_CHECK_MS = 3000;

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

function chooseHandlers(handlers: readonly AnyHandler[], only: readonly string[] | undefined): readonly AnyHandler[] {
  const names = handlers.map((handler) => handler.name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown === undefined) return handlers.filter((handler) => only?.includes(handler.name) ?? true);
  throw new SetupError(`--only names "${unknown}", but the config has ${names.join(", ") || "no handlers"}.`);
}

export async function startWorker(lifecycle: Lifecycle, options: WorkerOptions): Promise<Worker> {
  const { config, configFile, directory, databaseUrl, log } = options;
  const { sources, leaseMs, shutdownMs } = config;
  const configured = await loadingUserCode("The handlers", () => loadHandlers(config));
  const handlers = chooseHandlers(configured, options.only);
  for (const handler of handlers) checkHandlerSecrets(handler, directory);
  for (const source of sources) if (source.options.refresh) resolveApiKey(source, directory);
  const serves = handlers.map((handler) => handler.name);
  for (const { source } of findSchedules(config)) resolveApiKey(source, directory);

  const signal = lifecycle.stopping;
  const stopped = new AbortController();
  setMaxListeners(0, stopped.signal);
  const warnOfCall = warnSparingly(log, "a call to Postgres or the queue failed, and will be tried again");
  const warnOfKey = warnSparingly(log, "work is waiting, because it cannot be decrypted");
  const onError = (error: unknown) => (error instanceof UnreadableError ? warnOfKey : warnOfCall)(error);

  const keyring = new Keyring(encryptionKeys(options));
  const sql = openDatabase(databaseUrl, { name: "worker", connections: 4, timeoutSeconds: 10 });
  const leaseSql = openDatabase(databaseUrl, { name: "lease", connections: 1, timeoutSeconds: 4 });
  const databases = new HandlerDatabases(handlers, { sql, config, databaseUrl, log });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue cannot be used"));
  const subscriptions = configured.map((handler) => withKey(handler.subscription));
  const retentions = new Map(sources.map((source) => [source.name, retentionOf(config, source)]));
  const readings: Readings = new Readings(sources, { sql, keyring, log, announce: () => lease.renew(), onError });
  const announced = { serves, subscriptions, deploys: readings.deploys, databaseProblems: databases.problems };
  const lease = new Lease(leaseSql, { keyring, leaseMs, ...announced });
  const stalls = new StallDetector(2 * leaseMs);
  const inWorker = stalls.watch(inProcessAttempts({ sql, keyring, databases, log, directory, configured }));
  const childSetUp = configFile ? { configFile, databaseUrl, logLevel: log.level, handlers: serves } : undefined;
  const isolation = new CrashIsolation(childSetUp, inWorker, log);

  const registry = options.registry ?? createRegistry(options);
  const tally = new AttemptTally();
  const reporter = createReporter(log, registry, tally, { sources, handlers }, options);
  addBacklogGauges(registry, {
    sources: sources.map((source) => source.name),
    readHandlers: () => readHandlerBacklogs(sql),
    readScheduled: () => readScheduledCounts(sql),
    readSources: () => readSourceBacklogs(sql),
  });
  addFindingsGauge(registry, { sql, config, log });

  let scheduling: Scheduling | undefined;
  let stopDispatching: (() => Promise<unknown>) | undefined;
  /** The sources whose `objects` option has changed. */
  let unfilled: Source[] = [];
  let loopsEnded: Promise<unknown> | undefined;

  const parts = { sql, keyring, leaseMs, readings, stopping: signal, onError };

  const wake = (handler: string) => scheduling?.wake(handler);
  const settle = createSettler(handlers, { sql, databases, report: reporter.ran, wake, onError });
  databases.onChange = (names, hasNews) => {
    for (const name of names) wake(name);
    // Doctor reads the problems from the lease.
    if (hasNews && scheduling && !signal.aborted) lease.renew().catch(onError);
  };

  async function recover(): Promise<boolean> {
    const more = await expireClaims(sql, lease, queues, tally, log);
    await settle();
    return more;
  }

  const backgroundLoops = (): BackgroundLoop[] => [
    { everyMs: 1000, runOnce: () => readings.follow() },
    { everyMs: 1000, runOnce: () => tally.flush(sql) },
    runMovingLoop(sql, queues, { keyring, sources }, log, signal),
    { everyMs: 60_000, runOnce: () => Promise.all([recordRetentions(sql, retentions), queues.keepKeys()]) },
    ...catchUpLoops(config, registry, { ...parts, directory, log }),
    ...refreshLoops(options.refreshes === false ? [] : sources, {
      ...parts,
      queues,
      directory,
      log,
      registry,
      report: reporter.dispatched,
    }),
    { everyMs: Math.min(leaseMs / 2, 1000), runOnce: recover },
    pruningLoop(config, sql, log, signal),
    ...unfilled.map((source) => ({ everyMs: 60_000, runOnce: () => fillObjects(sql, keyring, source) })),
    ...(handlers.some(commitsElsewhere)
      ? [{ everyMs: pruneIntervalMs(config), runOnce: () => databases.pruneReceipts() }]
      : []),
    ...(config.encryption ? [reencryptionLoop(sql, keyring, log, signal)] : []),
  ];

  function startWork(): void {
    const markDone = createMarkDone(sql, queues, { signal: stopped.signal, onError });
    const runParts = {
      sources,
      lease,
      databases,
      markDone,
      inWorker,
      isolated: isolation.start,
      stopped: stopped.signal,
      report: reporter.ran,
    };
    stopDispatching = startDispatching(sources, { ...parts, queues, log, report: reporter.dispatched });
    scheduling = startScheduling(handlers, queues, { ...parts, ...runParts });
    loopsEnded = lifecycle.repeat(backgroundLoops(), onError);
  }

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    await checkFormat(sql, "worker");
    await refuseRenamedSources(sql, sources);
    await prepareIfDirect(databases.pool.sql);
    const checking = Promise.all(serves.map((name) => databases.start(name)));
    if (await settlesWithin(FIRST_CHECK_MS, checking)) await checking;
    await queues.checkSettings();
    await queues.chooseKeys(sql);
    await registerSchedules(sql, config);
    await recordRetentions(sql, retentions);
    // Register the handlers before any dispatch or reindex, so that they miss no event.
    await lease.renew();
    await readings.deploy();
    await recordApiModes(sql, sources, options.directory);
    unfilled = await recordObjectKinds(sql, sources);
    if (signal.aborted) return;
    void loop({ everyMs: Math.min(leaseMs / 3, 3000), signal: stopped.signal, onError }, () => lease.renew());
    startWork();
    log.info({ opsUrl, handlers: serves }, "worker is running");
  }

  const probePostgres = probeOfPostgres(() => checkCanStore(sql));
  const health: Health = {
    // While Postgres is unreachable, a restart would not help.
    liveness: () => (lease.held ? stalls.problem() : undefined),
    async readiness() {
      if (signal.aborted) return "The worker is stopping.";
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

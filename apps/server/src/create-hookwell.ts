// Hookwell inside another program. The process is the app's, so nothing here opens a port, handles a signal, exits or
// changes a global. Nothing reads the environment or connects before it is used, because a build may import the module.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type AnyHandler, type ConfigOptions, defineConfig, memoize, SetupError, tryRead } from "@hookwell/core";
import { closeDatabase, type Database } from "@hookwell/db";
import { openIntake } from "@hookwell/intake";
import {
  createLog,
  DrainCall,
  type DrainOptions,
  type DrainResult,
  findAdminToken,
  findQueueBackend,
  type Lifecycle,
  type Log,
  NO_QUEUE,
  requireDatabaseUrl,
  requireServers,
  type ServiceOptions,
  warnSparingly,
} from "@hookwell/service";
import type { SyncOptions, WaitOptions, WaitResult } from "@hookwell/sync";
import { announceMount } from "./announce-mount.ts";
import { withDevDefaults } from "./dev-defaults.ts";
import { migrateAll } from "./migrate-all.ts";
import { mount } from "./mounted.ts";
import { OnDemand } from "./on-demand.ts";
import { checkDrainOptions, checkOptions, type HookwellOptions } from "./options.ts";
import { openSharedPool } from "./shared-pool.ts";
import { watchDrains } from "./watch-drains.ts";

const ALERTS_START_MS = 30_000;

const CANNOT_START = "Hookwell cannot start, so its requests get 503";
const NO_ALERTS = "this process cannot send alerts";
const WORKER_STOPPED = "the worker has stopped; fix the cause and call startWorker again";

const stoppedError = () =>
  new SetupError("This Hookwell has been stopped. Call createHookwell again to create a new one.");

/** Every function works on its own, without `this`. */
export interface Hookwell {
  /**
   * For node:http, Express, NestJS and cloud functions. It answers every path under `ingestPath` and `adminPath`, and calls
   * `next` for others. Mount it before any body parser, unless that keeps the bytes in `req.rawBody` or `req.body`. Your
   * server sets the limits on headers and idle connections.
   *
   * In Next.js's pages router, export it from `pages/api/webhooks/[...path].ts` with `config = { api: { bodyParser: false } }`,
   * and set `ingestPath: "/api/webhooks"`.
   */
  node(request: IncomingMessage, response: ServerResponse, next?: () => void): Promise<void>;
  /**
   * For Hono, and for Next.js on the Node.js runtime. It answers 404 for other paths. A `Request` does not show the
   * caller's address, so all callers share admin's limit on wrong tokens.
   *
   * Bull Board reads its pages from `node_modules/@bull-board/ui`. With pnpm, add that package to your dependencies. With
   * Next.js's `output: "standalone"`, set `outputFileTracingIncludes: { "/hookwell/**": ["./node_modules/@bull-board/ui/**"] }`.
   */
  fetch(request: Request): Promise<Response>;
  /**
   * A plugin for Fastify 4 and 5, also under NestJS: `app.register(hookwell.fastify)`. A `prefix` comes before both paths,
   * and your own routes under them come first. It takes a request over after your `onRequest` hooks. So your parsers,
   * `bodyLimit` and later hooks do not apply to it, except `onResponse`.
   */
  fastify(app: object): Promise<void>;
  /** Creates or updates Hookwell's tables. Safe to call from many processes at once. */
  migrate(): Promise<void>;
  /**
   * Runs handlers in this process until `stop`. A second call with the same `only` starts nothing more. It needs a queue,
   * unless you have chosen "none". In Next.js, call it from `register` in `instrumentation.ts`.
   */
  startWorker(options?: { only?: readonly string[] }): Promise<void>;
  /**
   * For a host with no long-running process: does the work that is due, and resolves by `maxMs`. Call it after each reply
   * and on a schedule. It rejects if Postgres cannot be used or the set-up has a mistake, but not if a handler fails.
   *
   * On Vercel without Next.js, pass the call to `waitUntil` from `@vercel/functions`. Schedule it with EventBridge Scheduler
   * on AWS, and with `onSchedule` on Firebase. With no queue, `hookwell rejections retry` waits for a drain or a worker in
   * the same app, because ingest does nothing between requests.
   *
   * It does not wait for a retry that is not due, or for a batch to fill. Calls may overlap, and those in one process
   * share each handler's `concurrency`. Handlers' `tx` has two connections, whatever `poolSize` is.
   *
   * If the process is frozen or killed, its runs in progress use an attempt. Another call recovers them after `leaseMs`,
   * or 2 seconds after the lost call's `maxMs` if that is sooner. After a rollback to an instance that is still warm, a
   * changed source or handler waits until the newer instances have not drained for 15 minutes.
   *
   * @example
   * after(() => hookwell.drain({ maxMs: 50_000 }));
   */
  drain(options?: DrainOptions): Promise<DrainResult>;
  /**
   * Asks the vendor about an entity now, stores the answer, and waits until the entity's `onLatest` handlers have
   * committed its state. It rejects if the request fails.
   *
   * @example
   * const { entity, handled } = await hookwell.sync("billing", "subscription", id, { waitMs: 5000 });
   */
  sync(source: string, kind: string, id: string, options?: SyncOptions): Promise<WaitResult>;
  /** Like `sync`, but it calls nobody. It waits until the entity has one of `statuses`, or exists if none are given. */
  waitFor(source: string, kind: string, id: string, options?: WaitOptions): Promise<WaitResult>;
  /** Answers 503 from now on, finishes or hands back its work within `shutdownMs`, and closes its connections. */
  stop(): Promise<void>;
}

/**
 * Mounts Hookwell in your own app. It connects when it is first used.
 *
 * @example
 * const hookwell = createHookwell(config, { adminPath: "/hookwell" });
 * await hookwell.migrate();
 * app.use(hookwell.node); // before express.json()
 * await hookwell.startWorker();
 */
export function createHookwell(config: ConfigOptions, options: HookwellOptions = {}): Hookwell {
  return assembleHookwell(config, options, "info");
}

/** `HOOKWELL_LOG_LEVEL` overrides `logLevel`. */
export function assembleHookwell(config: ConfigOptions, options: HookwellOptions, logLevel: string): Hookwell {
  const project = { config: defineConfig({ ...config }), directory: process.cwd() };
  const checked = checkOptions(options, project.config, "createHookwell");
  const settings = () => withDevDefaults(checked, project.directory);
  const databaseUrl = () => requireDatabaseUrl(settings().databaseUrl);
  const servers = (needsQueue = false) => requireServers(settings(), { needsQueue });
  const serviceOptions = (log: Log, needsQueue?: boolean): ServiceOptions => ({
    ...project,
    ...servers(needsQueue),
    log,
  });
  const hasQueue = () => servers().queue.backend !== "none";
  const announce = () => announceMount(databaseUrl());

  let pool: Database | undefined;
  const sharedPool = () => (pool ??= openSharedPool(databaseUrl()));

  const parts: OnDemand<unknown>[] = [];
  let stopped: Promise<void> | undefined;

  function onDemand<Part>(log: Log, warning: string, open: (lifecycle: Lifecycle) => Promise<Part>): OnDemand<Part> {
    const part = new OnDemand(warnSparingly(log, warning), open);
    parts.push(part);
    return part;
  }

  const { alerts } = project.config;
  const alertsLog = createLog("alerts", logLevel);
  const alertLoop = onDemand(alertsLog, NO_ALERTS, async (lifecycle) => {
    if (alerts)
      lifecycle.onStop((await import("@hookwell/alerts")).startAlerts(alerts, serviceOptions(alertsLog)).stop);
  });
  const alertRounds = onDemand(alertsLog, NO_ALERTS, async (lifecycle) => {
    if (!alerts) return undefined;
    const { openAlertRounds } = await import("./alert-rounds.ts");
    return openAlertRounds(lifecycle, alerts, drainOptions(alertsLog), sharedPool());
  });

  // With a queue, each part starts the alerts first, because a server that keeps the part from starting is worth an alert.
  const ingestLog = createLog("ingest", logLevel);
  const intake = onDemand(ingestLog, CANNOT_START, async (lifecycle) => {
    const common = { ...serviceOptions(ingestLog), onDemand: true };
    if (hasQueue()) return alertLoop.get().then(() => openIntake(lifecycle, common));
    const onOutcome =
      alerts &&
      watchDrains(sharedPool(), alerts, () => alertRounds.use(ALERTS_START_MS, async (rounds) => rounds?.watchFor()));
    return openIntake(lifecycle, { ...common, sharedSql: sharedPool(), onOutcome });
  });

  const adminLog = createLog("admin", logLevel);
  const admin = onDemand(adminLog, CANNOT_START, async (lifecycle) => {
    if (hasQueue()) await alertLoop.get();
    const { openAdmin } = await import("@hookwell/admin");
    await announce();
    const common = serviceOptions(adminLog);
    return openAdmin(lifecycle, { ...common, token: findAdminToken(project.config, settings().adminToken) });
  });

  const workerLog = createLog("worker", logLevel);
  const workerFor = memoize((only: string) =>
    onDemand(workerLog, WORKER_STOPPED, async (lifecycle) => {
      const common = serviceOptions(workerLog, true);
      await alertLoop.get();
      const { startWorker } = await import("@hookwell/worker");
      await announce();
      // With no queue, ingest has no loop of its own, and this process may never drain.
      const retrying = { everyMs: 1000, runOnce: async () => intake.current?.retryRejections() };
      if (!hasQueue()) void lifecycle.repeat([retrying], warnSparingly(ingestLog, "Postgres cannot be used"));
      return startWorker(lifecycle, { ...common, only: JSON.parse(only) ?? undefined });
    }),
  );

  const drainOptions = (log: Log): ServiceOptions => ({
    ...project,
    databaseUrl: databaseUrl(),
    queue: NO_QUEUE,
    log,
  });
  const drains = onDemand(workerLog, "drain cannot start", async (lifecycle) => {
    const { openDrains } = await import("./drains.ts");
    const retryRejections = async () => (await intake.get())?.retryRejections();
    return openDrains(lifecycle, {
      ...drainOptions(workerLog),
      sql: sharedPool(),
      alerts: await alertRounds.get(),
      retryRejections,
    });
  });

  /** The call's time starts before the worker's code is loaded. */
  async function drain(call: DrainCall, choose: (all: readonly AnyHandler[]) => readonly string[] | undefined) {
    const ready = await Promise.race([drains.get().catch((error) => call.fail(error)), call.result.then(() => {})]);
    if (ready) return ready.drain(call, choose(ready.handlers));
    call.end();
    return call.result;
  }

  const syncLog = createLog("sync", logLevel);
  const entities = onDemand(syncLog, "sync and waitFor cannot start", async (lifecycle) => {
    const { openEntityCalls } = await import("./entity-calls.ts");
    const sharedSql = tryRead(hasQueue) ? undefined : sharedPool();
    return openEntityCalls(lifecycle, { project, options: settings(), log: syncLog, sharedSql, drain });
  });
  const callEntities =
    (method: "sync" | "waitFor") =>
    async (source: string, kind: string, id: string, given: WaitOptions = {}) => {
      await entities.get();
      const { signal, ...options } = given;
      const result = await entities.use(0, (calls) => calls[method]({ ...options, source, kind, id }, signal));
      if (!result) throw stoppedError();
      return result;
    };

  return {
    ...mount({ options: checked, intake, admin, log: ingestLog }),
    sync: callEntities("sync"),
    waitFor: callEntities("waitFor"),
    async migrate() {
      await migrateAll(databaseUrl(), settings().queue ?? findQueueBackend());
      await announce();
    },
    async startWorker({ only } = {}) {
      if (stopped) throw stoppedError();
      await workerFor(JSON.stringify(only?.toSorted() ?? null)).start();
    },
    async drain(given) {
      if (stopped) throw stoppedError();
      const { maxMs, only } = checkDrainOptions(given);
      return drain(new DrainCall(maxMs), () => only);
    },
    stop() {
      stopped ??= Promise.all(parts.map((part) => part.stop())).then(() => pool && closeDatabase(pool));
      return stopped;
    },
  };
}

// Hookwell inside another program. The process is the app's, so nothing here opens a port, handles a signal, exits or
// changes a global. Nothing reads the environment or connects before it is used, because a build may import the module.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Alerts, startAlerts } from "@hookwell/alerts";
import { type ConfigOptions, defineConfig, SetupError } from "@hookwell/core";
import { openIntake } from "@hookwell/intake";
import {
  createLog,
  createRegistry,
  findAdminToken,
  findQueueBackend,
  type Lifecycle,
  type Log,
  requireDatabaseUrl,
  requireServers,
  type ServiceOptions,
  warnSparingly,
} from "@hookwell/service";
import type { SyncOptions, WaitOptions, WaitResult } from "@hookwell/sync";
import { announceMount } from "./announce-mount.ts";
import { migrateAll } from "./migrate-all.ts";
import { mount } from "./mounted.ts";
import { OnDemand } from "./on-demand.ts";
import { checkOptions, type HookwellOptions } from "./options.ts";

const CANNOT_START = "Hookwell cannot start, so its requests get 503";
const WORKER_STOPPED = "the worker has stopped; fix the cause and call startWorker again";

const stoppedError = () =>
  new SetupError("This Hookwell has been stopped. Call createHookwell again to create a new one.");

/** Every function works on its own, without `this`. */
export interface Hookwell {
  /** For node:http, Express and NestJS. Mount it before any body parser. It calls `next` for other paths. */
  node(request: IncomingMessage, response: ServerResponse, next?: () => void): Promise<void>;
  /** For Next.js and Hono. It answers 404 for other paths. */
  fetch(request: Request): Promise<Response>;
  /** A plugin for Fastify 4 and 5: `app.register(hookwell.fastify)`. Your other routes keep their body parsers. */
  fastify(app: object): Promise<void>;
  /** Creates or updates Hookwell's tables. Safe to call from many processes at once. */
  migrate(): Promise<void>;
  /** Runs handlers in this process until `stop`. A second call with the same `only` starts nothing more. */
  startWorker(options?: { only?: readonly string[] }): Promise<void>;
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
  const project = { config: defineConfig({ ...config }), directory: process.cwd() };
  const checked = checkOptions(options, project.config, "createHookwell");
  const serviceOptions = (log: Log): ServiceOptions => ({ ...project, ...requireServers(checked), log });

  const announce = () => announceMount(requireDatabaseUrl(checked.databaseUrl));

  let alerts: Alerts | undefined;
  let stopped: Promise<void> | undefined;

  function onDemand<Part>(log: Log, warning: string, open: (lifecycle: Lifecycle) => Promise<Part>): OnDemand<Part> {
    return new OnDemand(warnSparingly(log, warning), (lifecycle) => {
      // Alerts start first, because a server that keeps the part from starting is worth an alert.
      const { alerts: given } = project.config;
      if (given && !stopped) alerts ??= startAlerts(given, serviceOptions(createLog("alerts")));
      return open(lifecycle);
    });
  }

  const ingestLog = createLog("ingest");
  const intake = onDemand(ingestLog, CANNOT_START, (lifecycle) =>
    openIntake(lifecycle, { ...serviceOptions(ingestLog), onDemand: true }, createRegistry({})),
  );
  const adminLog = createLog("admin");
  const admin = onDemand(adminLog, CANNOT_START, async (lifecycle) => {
    const { openAdmin } = await import("@hookwell/admin");
    await announce();
    const common = serviceOptions(adminLog);
    return openAdmin(lifecycle, { ...common, token: findAdminToken(project.config, checked.adminToken) });
  });

  const syncLog = createLog("sync");
  const entities = new OnDemand(warnSparingly(syncLog, "sync and waitFor cannot start"), async (lifecycle) => {
    const { openEntityCalls } = await import("./entity-calls.ts");
    return openEntityCalls(lifecycle, project, checked, syncLog);
  });
  const callEntities =
    (method: "sync" | "waitFor") =>
    async (source: string, kind: string, id: string, given: WaitOptions = {}) => {
      if (!stopped) await entities.start();
      const { signal, ...options } = given;
      const result = await entities.use(0, (calls) => calls[method]({ ...options, source, kind, id }, signal));
      if (!result) throw stoppedError();
      return result;
    };

  const workers = new Map<string, OnDemand<unknown>>();
  function createWorker(only: readonly string[] | undefined): OnDemand<unknown> {
    const log = createLog("worker");
    return onDemand(log, WORKER_STOPPED, async (lifecycle) => {
      const { startWorker } = await import("@hookwell/worker");
      await announce();
      return startWorker(lifecycle, { ...serviceOptions(log), only });
    });
  }

  return {
    ...mount({ options: checked, intake, admin, log: ingestLog }),
    sync: callEntities("sync"),
    waitFor: callEntities("waitFor"),
    async migrate() {
      await migrateAll(requireDatabaseUrl(checked.databaseUrl), checked.queue ?? findQueueBackend());
      await announce();
    },
    async startWorker({ only } = {}) {
      if (stopped) throw stoppedError();
      const key = JSON.stringify(only?.toSorted() ?? null);
      const worker = workers.get(key) ?? createWorker(only);
      workers.set(key, worker);
      await worker.start();
    },
    stop() {
      stopped ??= Promise.all([intake, admin, entities, alerts, ...workers.values()].map((part) => part?.stop())).then(
        () => {},
      );
      return stopped;
    },
  };
}

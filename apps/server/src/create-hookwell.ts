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
import { announceMount } from "./announce-mount.ts";
import { migrateAll } from "./migrate-all.ts";
import { mount } from "./mounted.ts";
import { OnDemand } from "./on-demand.ts";
import { checkOptions, type HookwellOptions } from "./options.ts";

const CANNOT_START = "Hookwell cannot start, so its requests get 503";
const WORKER_STOPPED = "the worker has stopped; fix the cause and call startWorker again";

/** Every function works on its own, without `this`. */
export interface Hookwell {
  /** For node:http, Express and NestJS. Mount it before any body parser. It calls `next` for other paths. */
  node(request: IncomingMessage, response: ServerResponse, next?: () => void): Promise<void>;
  /** For Next.js and Hono. It answers 404 for other paths. */
  fetch(request: Request): Promise<Response>;
  /** Creates or updates Hookwell's tables. Safe to call from many processes at once. */
  migrate(): Promise<void>;
  /** Runs handlers in this process until `stop`. A second call with the same `only` starts nothing more. */
  startWorker(options?: { only?: readonly string[] }): Promise<void>;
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
    async migrate() {
      await migrateAll(requireDatabaseUrl(checked.databaseUrl), checked.queue ?? findQueueBackend());
      await announce();
    },
    async startWorker({ only } = {}) {
      if (stopped)
        throw new SetupError("This Hookwell has been stopped. Call createHookwell again to create a new one.");
      const key = JSON.stringify(only?.toSorted() ?? null);
      const worker = workers.get(key) ?? createWorker(only);
      workers.set(key, worker);
      await worker.start();
    },
    stop() {
      stopped ??= Promise.all([intake, admin, alerts, ...workers.values()].map((part) => part?.stop())).then(() => {});
      return stopped;
    },
  };
}

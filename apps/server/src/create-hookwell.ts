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
  type Log,
  requireDatabaseUrl,
  requireServers,
  type Service,
  type ServiceOptions,
  warnSparingly,
} from "@hookwell/service";
import { announceMount } from "./announce-mount.ts";
import { migrateAll } from "./migrate-all.ts";
import { mount } from "./mounted.ts";
import { OnDemand } from "./on-demand.ts";
import { checkOptions, type HookwellOptions } from "./options.ts";

/** It equals the time that a delivery may wait for its commit, because vendors give up after a few seconds. */
const INGEST_START_MS = 4000;

/** Admin's code is loaded by its first request, which can take seconds in a busy app. A person would rather wait. */
const ADMIN_START_MS = 30_000;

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
  /** Each part calls this before it starts, because a server that keeps it from starting is worth an alert. */
  function watchForTrouble(): void {
    const { alerts: given } = project.config;
    if (given && !stopped) alerts ??= startAlerts(given, serviceOptions(createLog("alerts")));
  }

  const ingestLog = createLog("ingest");
  const intake = new OnDemand(ingestLog, INGEST_START_MS, async () => {
    watchForTrouble();
    return openIntake({ ...serviceOptions(ingestLog), onDemand: true }, createRegistry({}));
  });
  const adminLog = createLog("admin");
  const admin = new OnDemand(adminLog, ADMIN_START_MS, async () => {
    watchForTrouble();
    const { openAdmin } = await import("@hookwell/admin");
    await announce();
    return openAdmin({ ...serviceOptions(adminLog), token: findAdminToken(project.config, checked.adminToken) });
  });

  const workers = new Map<string, Promise<Service>>();
  let stopped: Promise<void> | undefined;

  async function launchWorker(only: readonly string[] | undefined, forget: () => void): Promise<Service> {
    const log = createLog("worker");
    watchForTrouble();
    const { startWorker } = await import("@hookwell/worker");
    await announce();
    const worker = await startWorker({ ...serviceOptions(log), only });
    const warn = warnSparingly(log, "the worker has stopped; fix the cause and call startWorker again");
    worker.failed
      .catch(async (error) => {
        warn(error);
        await worker.stop().finally(forget);
      })
      .catch(warn);
    return worker;
  }

  async function stopAll(): Promise<void> {
    const workersStopped = [...workers.values()].map((starting) =>
      starting.then(
        (worker) => worker.stop(),
        () => {},
      ),
    );
    await Promise.all([intake.stop(), admin.stop(), alerts?.stop(), ...workersStopped]);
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
      const forget = () => void workers.delete(key);
      const starting = workers.get(key) ?? launchWorker(only, forget);
      workers.set(key, starting);
      starting.catch(forget);
      await starting;
    },
    stop() {
      stopped ??= stopAll();
      return stopped;
    },
  };
}

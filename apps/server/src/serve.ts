// Ingest, a worker and optionally admin in one process, on one port. Unlike a mounted Hookwell it owns the process, so
// it starts everything at once, stops on a mistake in its set-up, and serves health and metrics.
import type { HttpBindings } from "@hono/node-server";
import type { OpenAdmin } from "@hookwell/admin";
import { createIngestApp } from "@hookwell/ingest";
import { type Intake, openIntake } from "@hookwell/intake";
import {
  createLog,
  createRegistry,
  findAdminToken,
  type Health,
  type Listener,
  listen,
  listenForOps,
  type Service,
  type ServiceOptions,
} from "@hookwell/service";
import { startWorker, type Worker } from "@hookwell/worker";
import { migrateAll } from "./migrate-all.ts";
import { type CheckedOptions, checkOptions } from "./options.ts";
import { findRoute, toAdminRequest } from "./routes.ts";

export interface ServeOptions extends ServiceOptions {
  port: number;
  adminPath?: string;
  migrate?: boolean;
}

const PROBE_PATHS = new Set(["/healthz", "/readyz"]);

function withAdmin(ingest: ReturnType<typeof createIngestApp>, admin: OpenAdmin, paths: CheckedOptions) {
  return (request: Request, bindings: object) => {
    const { incoming } = bindings as HttpBindings;
    const path = incoming.url?.split("?", 1)[0] ?? "";
    const route = findRoute(paths, path);
    if (route?.to !== "admin" || PROBE_PATHS.has(path)) return ingest.fetch(request, bindings);
    return admin.fetch(toAdminRequest(request, path, route.rest), bindings);
  };
}

export async function serve(options: ServeOptions): Promise<Service> {
  const { config, adminPath, log } = options;
  const paths = checkOptions({ adminPath }, config, "serve");
  const token = adminPath === undefined ? undefined : findAdminToken(config);
  if (options.migrate) await migrateAll(options.databaseUrl, options.queue.backend);

  const registry = createRegistry(options);
  const optionsFor = (name: string) => ({ ...options, opsPort: undefined, log: createLog(name) });
  let intake: Intake | undefined;
  let worker: Worker | undefined;
  let admin: OpenAdmin | undefined;
  let main: Listener | undefined;
  let ops: Listener | undefined;

  async function stop(): Promise<void> {
    let closed: Promise<void> | undefined;
    const drain = (graceMs: number) => {
      closed ??= main?.close(graceMs);
      return closed;
    };
    await Promise.all([intake?.stop(drain), admin?.stop(drain), worker?.stop()]);
    await ops?.close(0);
  }

  try {
    intake = await openIntake(optionsFor("ingest"), registry);
    worker = await startWorker({ ...optionsFor("worker"), registry });
    if (adminPath !== undefined) {
      const { openAdmin } = await import("@hookwell/admin");
      admin = await openAdmin({ ...optionsFor("admin"), token });
    }
    // Readiness decides whether deliveries are sent here, and they can be stored while the queue is unreachable.
    const health: Health = { liveness: worker.health.liveness, readiness: intake.health.readiness };
    const ingest = createIngestApp(intake, health);
    main = await listen(admin ? withAdmin(ingest, admin, paths) : ingest.fetch, options, { drainsRequests: true });
    ops = await listenForOps(options, health, registry);
    log.info({ url: main.url, opsUrl: ops?.url, adminPath }, "hookwell is listening");
    const failed = Promise.race([intake, worker, admin].flatMap((part) => part?.failed ?? []));
    return { opsUrl: ops?.url, failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

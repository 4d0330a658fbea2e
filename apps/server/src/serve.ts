// Ingest, a worker and optionally admin in one process, on one port. Unlike a mounted Hookwell it owns the process, so
// it starts everything at once, stops on a mistake in its set-up, and serves health and metrics.
import type { HttpBindings } from "@hono/node-server";
import type { OpenAdmin } from "@hookwell/admin";
import { createIngestApp } from "@hookwell/ingest";
import { openIntake } from "@hookwell/intake";
import {
  createLog,
  createRegistry,
  findAdminToken,
  type Health,
  type Lifecycle,
  type ServiceOptions,
} from "@hookwell/service";
import { startWorker } from "@hookwell/worker";
import { migrateAll } from "./migrate-all.ts";
import { type CheckedOptions, checkOptions } from "./options.ts";
import { findRoute, toAdminRequest, withoutQuery } from "./routes.ts";

export interface ServeOptions extends ServiceOptions {
  port: number;
  adminPath?: string;
  migrate?: boolean;
}

const PROBE_PATHS = new Set(["/healthz", "/readyz"]);

function withAdmin(ingest: ReturnType<typeof createIngestApp>, admin: OpenAdmin, paths: CheckedOptions) {
  return (request: Request, bindings: object) => {
    const path = withoutQuery((bindings as HttpBindings).incoming.url);
    const route = findRoute(paths, path);
    if (route?.to !== "admin" || PROBE_PATHS.has(path)) return ingest.fetch(request, bindings);
    return admin.fetch(toAdminRequest(request, path, route.rest), bindings);
  };
}

export async function serve(lifecycle: Lifecycle, options: ServeOptions): Promise<void> {
  const { config, adminPath, log } = options;
  const paths = checkOptions({ adminPath }, config, "serve");
  const token = adminPath === undefined ? undefined : findAdminToken(config);
  if (options.migrate) await migrateAll(options.databaseUrl, options.queue.backend);

  const registry = createRegistry(options);
  const optionsFor = (name: string) => ({ ...options, opsPort: undefined, log: createLog(name) });
  const intake = await openIntake(lifecycle, optionsFor("ingest"), registry);
  const { liveness } = await startWorker(lifecycle, { ...optionsFor("worker"), registry });
  // Readiness decides whether deliveries are sent here, and they can be stored while the queue is unreachable.
  const health: Health = { liveness, readiness: intake.health.readiness };
  const ingest = createIngestApp(intake, health);
  let admin: OpenAdmin | undefined;
  if (adminPath !== undefined) {
    const { openAdmin } = await import("@hookwell/admin");
    admin = await openAdmin(lifecycle, { ...optionsFor("admin"), token });
  }
  const fetch = admin ? withAdmin(ingest, admin, paths) : ingest.fetch;
  const url = await lifecycle.listen(fetch, options, { drainsRequests: true });
  const opsUrl = await lifecycle.listenForOps(options, health, registry);
  log.info({ url, opsUrl, adminPath }, "hookwell is listening");
}

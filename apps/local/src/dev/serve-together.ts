import { startAdmin } from "@hookwell/admin";
import type { AnyHandler, Source } from "@hookwell/core";
import {
  closeDatabase,
  endAllLeases,
  listRegisteredHandlers,
  openDatabase,
  recordSources,
  retireHandler,
} from "@hookwell/db";
import { startIngest } from "@hookwell/ingest";
import { createLog, type Lifecycle, type Project, type Servers } from "@hookwell/service";
import { startWorker } from "@hookwell/worker";
import { type FollowPlan, prepareToFollow } from "./follow.ts";
import { deliveryLines, line, orderingLines, print, runLine } from "./lines.ts";

/** A reload does not wait longer for a slow handler. Its run is handed back, and costs no attempt. */
const DEV_SHUTDOWN_MS = 4000;

export interface Plan extends Servers {
  isPrivate: boolean;
  host: string;
  port: number;
  adminPort: number;
  adminToken: string;
  follow: FollowPlan | undefined;
}

export interface Served {
  project: Project;
  handlers: readonly AnyHandler[];
  /** The sources that take deliveries. */
  receiving: readonly Source[];
}

export interface Urls {
  ingestUrl: string;
  adminUrl: string;
  signInUrl: string;
}

/** Call this only if this process is the only worker. Otherwise the leases and handlers may belong to another one. */
async function clearPrivateDatabase(
  databaseUrl: string,
  sources: readonly Source[],
  handlers: readonly AnyHandler[],
): Promise<void> {
  const sql = openDatabase(databaseUrl, { name: "dev", connections: 1, timeoutSeconds: 30 });
  try {
    await endAllLeases(sql);
    // No vendor retries against a private database, so a renamed source need not stop it from starting.
    await recordSources(sql, sources);
    for (const { handler } of await listRegisteredHandlers(sql)) {
      if (handlers.some(({ name }) => name === handler)) continue;
      const cancelled = await retireHandler(sql, handler);
      print([line("retired", handler, `is no longer in the config; ${cancelled} unfinished run(s) cancelled`)]);
    }
  } finally {
    await closeDatabase(sql);
  }
}

/** Starts ingest, admin and the worker in this process. */
export async function serveTogether(
  lifecycle: Lifecycle,
  { project, handlers, receiving }: Served,
  { databaseUrl, queue, host, follow, ...plan }: Plan,
): Promise<Urls> {
  const config = { ...project.config, handlers, shutdownMs: Math.min(project.config.shutdownMs, DEV_SHUTDOWN_MS) };
  const common = (name: string) => ({ ...project, config, databaseUrl, queue, host, log: createLog(name) });
  if (plan.isPrivate) await clearPrivateDatabase(databaseUrl, config.sources, handlers);

  const ingestUrl = await startIngest(lifecycle, {
    ...common("ingest"),
    config: { ...config, sources: receiving },
    port: plan.port,
    onOutcome: (source, outcome) => print(deliveryLines(source, outcome)),
  });
  const admin = await startAdmin(lifecycle, { ...common("admin"), port: plan.adminPort, token: plan.adminToken });
  const startCopying = follow && (await prepareToFollow(lifecycle, common("follow"), follow, admin.adminUrl));
  const worker = await startWorker(lifecycle, {
    ...common("worker"),
    refreshes: !follow,
    onDispatch: (source, records) => print(orderingLines(source, records)),
    onRun: (report) => print([runLine(report)]),
  });
  startCopying?.(worker);
  return { ingestUrl, ...admin };
}

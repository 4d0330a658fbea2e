import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrateAll } from "@hookwell/server";
import type { Lifecycle, Servers } from "@hookwell/service";
import { APP_SETTINGS, ignoringEnvironment, startPostgres } from "../servers/postgres.ts";
import { findRedis, startRedis } from "../servers/redis.ts";

/** Starts and migrates a Postgres, and starts a Redis if one is installed. They are deleted once the parts have stopped. */
export async function startTemporaryServers(lifecycle: Lifecycle): Promise<Servers & { clientUrl: string }> {
  const folder = mkdtempSync(join(tmpdir(), "hookwell-pipeline-"));
  lifecycle.afterStop(() => rmSync(folder, { recursive: true, force: true }));
  const password = randomUUID();
  const settings = { fsync: "off", ...APP_SETTINGS };
  const postgres = await startPostgres({ directory: join(folder, "postgres"), password, settings });
  lifecycle.afterStop(() => postgres.stop());
  const redis = findRedis() ? await startRedis({ directory: join(folder, "redis"), password }) : undefined;
  lifecycle.afterStop(() => redis?.stop());
  const backend = redis ? "redis" : "postgres";
  const databaseUrl = ignoringEnvironment(postgres.url);
  await migrateAll(databaseUrl, backend);
  return { databaseUrl, clientUrl: postgres.url, queue: { backend, url: redis?.url ?? databaseUrl } };
}

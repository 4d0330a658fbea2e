import { randomUUID } from "node:crypto";
import { existsSync, rmSync, statfsSync } from "node:fs";
import { findProgram, findRedis, startPostgres } from "@hookwell/local";
import { hasChromium } from "./browser.ts";
import { buildIfChanged } from "./build.ts";
import { generatePrismaClients } from "./prisma.ts";
import { scratchFolder } from "./scratch.ts";

function reportMissingPrograms() {
  const missing = ["mariadbd", "pgbouncer", "promtool", "pg_dump"].filter((name) => !findProgram(name));
  if (!hasChromium) missing.push("chromium");
  if (!findRedis()) missing.unshift("redis-server");
  if (missing.length === 0) return;
  const queue = findRedis() ? "" : " The others use BullMQ's Postgres backend.";
  const news = `Not installed, so the tests that need them are left out: ${missing.join(", ")}.${queue}`;
  if (process.env.CI === "true") throw new Error(`${news} Under CI=true that is a failure.`);
  console.warn(news);
}

/** Creating and dropping a database syncs hundreds of files. A container's /dev/shm may be too small to help. */
function folderInMemory() {
  if (!existsSync("/dev/shm")) return undefined;
  const { bavail, bsize } = statfsSync("/dev/shm");
  return bavail * bsize > 4 * 2 ** 30 ? "/dev/shm" : undefined;
}

/** Builds the package, and starts the Postgres in which each test makes a database of its own. */
export default async function setUp(project) {
  reportMissingPrograms();
  buildIfChanged();
  generatePrismaClients();
  const directory = scratchFolder(folderInMemory());
  const server = await startPostgres({ directory, password: randomUUID(), settings: { max_connections: 600 } });
  project.provide("postgresUrl", server.url);
  return async () => {
    await server.stop();
    rmSync(directory, { recursive: true, force: true });
  };
}

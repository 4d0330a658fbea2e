import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findRedis, startPostgres } from "@hookwell/local";
import { scratchFolder } from "./scratch.ts";

/** Builds the package, and starts the Postgres in which each test makes a database of its own. */
export default async function setUp(project) {
  if (!findRedis()) {
    const news = "No redis-server: the tests use BullMQ's Postgres backend and leave out those that need Redis.";
    if (process.env.CI === "true") throw new Error(`${news} Under CI=true that is a failure.`);
    console.warn(news);
  }
  execFileSync(process.execPath, [fileURLToPath(new URL("../../scripts/build.mjs", import.meta.url))], {
    stdio: "inherit",
  });
  const directory = scratchFolder();
  const server = await startPostgres({ directory, password: randomUUID(), settings: { max_connections: 300 } });
  project.provide("postgresUrl", server.url);
  return async () => {
    await server.stop();
    rmSync(directory, { recursive: true, force: true });
  };
}

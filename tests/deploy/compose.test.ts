import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@hookwell/local";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createStack } from "../harness/stack.ts";
import { useFolder } from "../postgres/servers.ts";

const text = readFileSync(new URL("../../docker-compose.yml", import.meta.url), "utf8");
const compose = findProgram("docker-compose");
const folder = useFolder();

test("migrate gets the same variables as the worker, so it finds HOOKWELL_QUEUE in the project's .env", async () => {
  const { migrate, worker } = parse(text, { merge: true }).services;
  for (const part of ["volumes", "env_file", "environment"]) expect(migrate[part]).toEqual(worker[part]);

  const stack = await createStack({ config: "", backend: "postgres", migrated: false });
  writeFileSync(join(stack.directory, ".env"), "HOOKWELL_QUEUE=postgres\n");
  const env = { ...migrate.environment, DATABASE_URL: stack.databaseUrl, HOOKWELL_QUEUE: undefined };
  expect((await stack.run(migrate.command, env)).code).toBe(0);
  expect(await stack.sql`select from bullmq.job`).toEqual([]);
});

test.runIf(compose)("Compose prints no secret, passes the settings on, and gives only admin its token", () => {
  mkdirSync(join(folder, "shop"));
  writeFileSync(join(folder, "docker-compose.yml"), text);
  writeFileSync(join(folder, "shop/.env"), "SECRET=pa$Zx91tail\n");
  writeFileSync(join(folder, ".env"), "HOOKWELL_PROJECT=./shop\nHOOKWELL_QUEUE=postgres\nHOOKWELL_ADMIN_TOKEN=abc\n");
  const { stdout, stderr } = spawnSync(compose, ["config"], { cwd: folder, encoding: "utf8" });
  expect([stderr, stdout.includes("Zx91tail")]).toEqual(["", false]);
  for (const name of ["migrate", "ingest", "worker", "admin"]) {
    expect(parse(stdout).services[name]).toMatchObject({
      volumes: [{ source: expect.stringMatching(/shop$/), target: "/app" }],
      environment: { HOOKWELL_QUEUE: "postgres", HOOKWELL_ADMIN_TOKEN: name === "admin" ? "abc" : "" },
    });
  }
});

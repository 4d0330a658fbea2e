import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres, startRedis } from "@hookwell/local";
import postgres from "postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning, processIdentity } from "../../apps/local/src/processes.ts";
import { embeddedFolders } from "../../apps/local/src/servers/embedded-postgres.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { hasRedis } from "../harness/stack.ts";

const password = "p@ss word/#";

/** Under a parent that only its owner can enter, as /root is. */
function privateFolder() {
  const parent = scratchFolder();
  chmodSync(parent, 0o700);
  onTestFinished(() => rmSync(parent, { recursive: true }));
  return join(parent, "my server");
}

async function started(start, directory) {
  const server = await start({ directory, password });
  onTestFinished(server.stop);
  return server;
}

async function query(url, statement) {
  const sql = postgres(url, { max: 1 });
  return sql.unsafe(statement).finally(() => sql.end());
}

function stranger() {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill());
  return child;
}

test("Postgres starts under a private folder, over a half-made cluster, and keeps its data", async () => {
  const directory = privateFolder();
  mkdirSync(join(directory, "unfinished-abc/data"), { recursive: true });
  const first = await started(startPostgres, directory);
  expect(readdirSync(directory)).toEqual(["data", "owners"]);
  expect(await query(first.url, "show server_encoding")).toEqual([{ server_encoding: "UTF8" }]);
  await expect(query(first.url.replace(/:p%40[^@]*/, ":wrong"), "select")).rejects.toThrow("password authentication");
  await query(first.url, "create table kept as select 7 as n");
  await first.stop();

  // As after a reboot: the files name an id that is now another process's.
  const { pid } = stranger();
  writeFileSync(join(directory, "owners"), `${pid}@0\n${pid}@0\n`);
  writeFileSync(join(directory, "data/postmaster.pid"), `${pid}\n`);
  const second = await started(startPostgres, directory);
  expect(await query(second.url, "select n from kept")).toEqual([{ n: 7 }]);
  expect(processIdentity(pid)).toBeDefined();
});

test("a data folder of a version that is not installed is explained, and left alone", async () => {
  const directory = privateFolder();
  mkdirSync(join(directory, "data"), { recursive: true });
  writeFileSync(join(directory, "data/PG_VERSION"), "99\n");
  await expect(startPostgres({ directory, password })).rejects.toThrow("made by Postgres 99, which is not installed");
  expect(existsSync(join(directory, "data/PG_VERSION"))).toBe(true);
});

test("embedded-postgres's programs run, and their data folder finds them again", async () => {
  const directory = privateFolder();
  vi.stubEnv("PATH", [...embeddedFolders(), process.env.PATH].join(":"));
  const first = await started(startPostgres, directory).finally(() => vi.unstubAllEnvs());
  await first.stop();
  const second = await started(startPostgres, directory);
  expect(await query(second.url, "show server_version")).toEqual([{ server_version: expect.stringMatching(/^18\./) }]);
});

test.each([["Postgres", startPostgres], ...(hasRedis ? [["Redis", startRedis]] : [])])(
  "a %s is refused while its launcher lives, and replaced once it is an orphan",
  async (_, start) => {
    const directory = privateFolder();
    await started(start, directory);
    const [orphan] = readFileSync(join(directory, "owners"), "utf8").split("\n");
    const launcher = stranger();
    writeFileSync(join(directory, "owners"), `${orphan}\n${processIdentity(launcher.pid)}\n`);
    await expect(start({ directory, password })).rejects.toThrow(`in use by process ${launcher.pid}`);
    expect(isRunning(orphan)).toBe(true);

    launcher.kill("SIGKILL");
    await once(launcher, "exit");
    const next = await started(start, directory);
    expect(isRunning(orphan)).toBe(false);
    expect(processIdentity(next.pid)).toBeDefined();
  },
);

import { execFile } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { findRunningDev } from "@hookwell/local";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import postgres from "postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning, readIdentities } from "../../apps/local/src/processes.ts";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { devPorts } from "../harness/lasting-port.ts";
import { spawnHookwell } from "../harness/process.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { hasRedis, until } from "../harness/stack.ts";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

function project(files = {}) {
  const cwd = scratchFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  const run = async (...args) => {
    const running = spawnHookwell(args, { cwd });
    return Object.assign(running, { code: await running.exited });
  };
  async function dev(args = [], env = {}) {
    const running = spawnHookwell(["dev", ...(await devPorts()), ...args], { cwd, env });
    onTestFinished(() => running.kill());
    let read = 0;
    /** Waits for output that no earlier call has matched. */
    const printed = async (pattern) => {
      await expect.poll(() => running.output.slice(read)).toMatch(pattern);
      const { 0: text, index } = pattern.exec(running.output.slice(read));
      read += index + text.length;
    };
    await printed(/Ready\./);
    const { ingestUrl } = findRunningDev(cwd);
    const deliver = async (draft) => {
      const { path, ...request } = signDelivery(kyc, draft);
      return (await fetch(ingestUrl + path, request)).json();
    };
    return Object.assign(running, { printed, deliver, ingestUrl });
  }
  const servers = () =>
    ["postgres", "redis"].flatMap((name) => readIdentities(join(cwd, ".hookwell", name, "owners"))[0] ?? []);
  return { cwd, write, read: (name) => readFileSync(join(cwd, name), "utf8"), run, dev, servers };
}

test("init, dev and send work at once; data outlives kill -9, and no process does", async () => {
  const { cwd, run, dev, servers } = project({ "package.json": '{ "type": "commonjs" }' });
  expect((await run("init")).code).toBe(0);
  const first = await dev();
  for (const file of [".env", ".hookwell/dev.json", ".hookwell/password"]) {
    expect(statSync(join(cwd, file)).mode & 0o777).toBe(0o600);
  }
  expect((await run("send", "kyc", "--id", "one")).stdout).toContain("accepted");
  await first.printed(/done +update-customer +event 1/);
  expect(await run("dev")).toMatchObject({ code: 1, stderr: expect.stringContaining(`process ${first.pid}`) });

  expect(servers().filter(isRunning)).toHaveLength(hasRedis ? 2 : 1);
  await first.kill("SIGKILL");
  expect(findRunningDev(cwd)).toBeUndefined();
  await until(() => !servers().some(isRunning));
  await expect(fetch(first.ingestUrl)).rejects.toThrow();

  const second = await dev();
  expect((await run("send", "kyc", "--id", "one")).stdout).toContain("duplicate");
  expect(await second.kill("SIGINT")).toBe(0);
  expect(servers().filter(isRunning)).toEqual([]);
  expect(existsSync(join(cwd, ".hookwell/dev.json"))).toBe(false);
});

test("init adds to the files that are there, and changes nothing the second time", async () => {
  const { run, read } = project({
    ".env": "\uFEFFTODEN_SECRET=mine\r\nOTHER=1",
    ".gitignore": "/node_modules/\r\n.env\r\n",
  });
  const files = () => [".env", ".gitignore", "hookwell.config.ts"].map(read);
  await run("init");
  const written = files();
  expect(written[0]).toMatch(
    /^\uFEFFTODEN_SECRET=mine\r\nOTHER=1\r\nMAILLAND_SECRET=\w{48}\r\nFINLIGHT_SECRET=\w{48}\r\n$/,
  );
  expect(written[1]).toBe("/node_modules/\r\n.env\r\n.hookwell\r\n");
  expect((await run("init")).stdout).toContain("Kept hookwell.config.ts");
  expect(files()).toEqual(written);
});

const RELOADED = {
  ".env": `SECRET=${KYC_SECRET}\nGREETING=hello\n`,
  "hookwell.config.ts": `import { defineConfig } from "hookwell";
    import { kyc } from "./sources.ts";
    export default defineConfig({ sources: [kyc], handlers: () => import("./handlers.ts") });`,
  "sources.ts": `import { env } from "hookwell";
    import { toden } from "hookwell/providers";
    export const kyc = toden("kyc", { secrets: env("SECRET") });`,
  "name.mjs": 'export const name = "first";',
  "handlers.ts": `import { name } from "./name.mjs";
    import { kyc } from "./sources.ts";
    export default [kyc.onEvery("*", { name, retry: { attempts: 2, delayMs: 1 }, run({ entity, log }) {
      if (entity.id === "fatal") process.exit(3);
      if (entity.id === "wrong") throw new Error("no such \\u001b[2Jcustomer");
      log.info(process.env.GREETING);
    } })];`,
};

test("dev follows the config, its imports and .env, and outlives their mistakes", async () => {
  const { cwd, write, dev } = project(RELOADED);
  const running = await dev([], { HOOKWELL_QUEUE: "postgres" });
  const { printed } = running;
  const deliver = (id, status = "approved") => running.deliver(statusUpdate(id, status, "2026-01-01T00:00:00Z"));

  await deliver("a", "\u001b]0;title\u0007\u202eok");
  await printed(/info +first +event 1 +hello/);
  await deliver("wrong");
  await printed(/dead +first .*attempt 2 +no such +\[2Jcustomer +at .*handlers\.ts/);

  write("name.mjs", 'export const name = "second";');
  await printed(/retired +first .* 1 unfinished[\s\S]*reloaded/);
  appendFileSync(join(cwd, ".env"), "GREETING=goodbye\n");
  await printed(/changed +\.env[\s\S]*reloaded/);

  write("handlers.ts", `import "./missing.ts";\n${RELOADED["handlers.ts"]}`);
  await printed(/error .*missing\.ts[\s\S]*last good config is still served/);
  await deliver("b");
  await printed(/info +second .*goodbye/);
  write("missing.ts", "");
  await printed(/reloaded/);

  await deliver("fatal");
  await printed(/crashed .*exit code 3[\s\S]*dead +second/);
  expect(await deliver("c")).toEqual({ status: "accepted" });
  for (const unsafe of ["\u001b", "\u0007", "\u202e"]) expect(running.output).not.toContain(unsafe);
});

test("the private Postgres ignores the shell's settings for another one, and keeps the app's tables apart", async () => {
  const { run, dev } = project();
  await run("init");
  const running = await dev([], {
    HOOKWELL_QUEUE: "postgres",
    // This is no address, so that no other server is called if the test fails.
    PGHOSTADDR: "production",
    PGSSLMODE: "verify-full",
    PGCHANNELBINDING: "require",
    PGREQUIREAUTH: "md5",
    PGTARGETSESSIONATTRS: "standby",
    PGOPTIONS: "-c default_transaction_read_only=on",
  });
  expect((await run("send", "kyc")).stdout).toContain("accepted");
  await running.printed(/done +update-customer/);

  // Another client can use the URL that it prints, and may give a table the name of one of Hookwell's views.
  const client = postgres(/Database +(\S+)/.exec(running.output)[1], { max: 1 });
  onTestFinished(() => client.end());
  await client`create table events (id text)`;
  expect(await client`select from events`).toEqual([]);
});

const APP_ON_MYSQL = "mysql://app@127.0.0.1/app";

test("an app in dev's folder shares its servers, also on MySQL and after dev has restarted", async () => {
  const { cwd, run, dev, read, write } = project({ ".env": `DATABASE_URL=${APP_ON_MYSQL}\n` });
  await run("init");
  expect((await run("migrate")).stderr).toContain("Set HOOKWELL_DATABASE_URL");
  const first = await dev();

  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("DATABASE_URL", APP_ON_MYSQL);
  function openApp() {
    const spy = vi.spyOn(process, "cwd").mockReturnValue(cwd);
    const app = createHookwell({ sources: [kyc] }, { adminPath: "/hookwell" });
    spy.mockRestore();
    onTestFinished(app.stop);
    return app;
  }
  const app = openApp();
  const isHandled = async (id) => (await app.waitFor("kyc", "verification", id, { waitMs: 60_000 })).handled;
  await run("send", "kyc");
  expect(await isHandled("ver_sample")).toBe(true);
  const headers = { authorization: `Bearer ${findRunningDev(cwd).adminToken}` };
  expect((await app.fetch(new Request("http://app/hookwell/api/v1/events", { headers }))).status).toBe(200);

  vi.stubEnv("NODE_ENV", "production");
  await expect(openApp().migrate()).rejects.toThrow("Set HOOKWELL_DATABASE_URL");

  // The user has copied the printed URL to .env, and it names a server that only dev can start.
  const { privateServers } = findRunningDev(cwd);
  await first.kill("SIGINT");
  write(".env", `${read(".env")}HOOKWELL_DATABASE_URL=${/Database +(\S+)/.exec(first.output)[1]}\n`);
  await dev();
  expect(findRunningDev(cwd).privateServers).toEqual(privateServers);
  expect(await isHandled("ver_sample")).toBe(true);
});

test("a mistake at the start ends dev with a sentence", async () => {
  const { run, servers } = project({ ...RELOADED, ".env": "" });
  const sentence = expect.stringMatching(/^Source "kyc": secrets needs the variable SECRET.*\n$/);
  expect(await run("dev")).toMatchObject({ code: 1, stderr: sentence });
  expect(servers()).toEqual([]);
});

test("the demo gets what it expects from the starter example", async () => {
  const { cwd, dev } = project();
  await dev(["--config", fromRoot("examples/starter/hookwell.config.ts"), "--data-dir", "elsewhere"]);
  const { stdout } = await promisify(execFile)(fromRoot("node_modules/.bin/jiti"), [fromRoot("scripts/demo.ts")], {
    cwd,
  });
  expect(stdout).toMatch(/stale[\s\S]*200 duplicate[\s\S]*401 signature_mismatch/);
});

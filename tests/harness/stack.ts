import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRedis, startRedis } from "@hookwell/local";
import { signDelivery } from "hookwell/testing";
import postgres from "postgres";
import { inject, onTestFailed, onTestFinished } from "vitest";
import { createDatabase } from "./databases.ts";
import { openGate } from "./gates.ts";
import { spawnHookwell } from "./process.ts";
import { sleep } from "./rig/wait.ts";
import { scratchFolder } from "./scratch.ts";

export const hasRedis = findRedis() !== undefined;
export const BACKENDS = hasRedis ? ["redis", "postgres"] : ["postgres"];
export const ADMIN_TOKEN = "admin-token-for-the-tests";

const IMPORTS = `
import { defineConfig, defineProvider, env, forward, hmac, PermanentError, RetryLaterError, secretFile, sql } from "hookwell";
import * as providers from "hookwell/providers";
const { toden, mailland, finlight } = providers;
`;

/**
 * A project folder with an empty, migrated database and a Redis of its own, in which a test starts the processes that
 * it needs. `config` is a `fixture`, or a config file's text less its imports. All of it ends with the test, unless `cleanUp`
 * is given to take the function that ends it.
 */
export async function createStack({ config, env = {}, backend = BACKENDS[0], postgresUrl, migrated = true, cleanUp }) {
  const directory = scratchFolder();
  const database = await createDatabase(postgresUrl ?? inject("postgresUrl"), { backend, migrated });
  const databaseUrl = database.url;
  const redisOptions = { directory: join(directory, "redis"), password: randomUUID() };
  const processes = [];

  const stack = {
    directory,
    databaseUrl,
    sql: postgres(databaseUrl, { max: 4, onnotice() {}, backoff: 0.1 }),
    redis: backend === "redis" ? await startRedis(redisOptions) : undefined,
    /** Starts Redis again on its port, after `stack.redis.stop()` or a kill. */
    async restartRedis() {
      stack.redis = await startRedis({ ...redisOptions, port: stack.redis.port });
    },
    writeConfig: (text, file = "hookwell.config.ts") => writeFileSync(join(directory, file), IMPORTS + text),
    /** `extra` holds more variables. It may also name another build's `cli`, or ask for a `fresh` process. */
    spawn(args, { cli, fresh, ...extra } = {}) {
      const servers = { DATABASE_URL: databaseUrl, HOOKWELL_QUEUE: backend, REDIS_URL: stack.redis?.url };
      const running = spawnHookwell(args, {
        cwd: directory,
        program: cli,
        fresh,
        env: { ...servers, ...env, ...extra },
      });
      processes.push(running);
      return running;
    },
    /** Runs a command to its end. */
    async run(args, extra) {
      const running = stack.spawn(args, extra);
      return Object.assign(running, { code: await running.exited });
    },
    /** Resolves once the process has logged `message`, with that line's `url` and `opsUrl`. */
    async start(args, message, extra) {
      const running = stack.spawn([args[0], "--host", "127.0.0.1", "--ops-port", "0", ...args.slice(1)], extra);
      const { url, opsUrl } = await running.logged(message);
      return Object.assign(running, { url, opsUrl });
    },
    async ingest(args = [], extra = {}) {
      const ingest = await stack.start(["ingest", "--port", "0", ...args], "ingest is listening", extra);
      const post = async ({ path, ...request }) => {
        const response = await fetch(ingest.url + path, request);
        const text = await response.text();
        const isJson = response.headers.get("content-type")?.includes("json") && text;
        return { status: response.status, body: isJson ? JSON.parse(text) : text };
      };
      return Object.assign(ingest, { post, deliver: (source, draft) => post(signDelivery(source, draft)) });
    },
    worker: (args = [], extra = {}) => stack.start(["worker", ...args], "worker is running", extra),
    /** `request(path, init)` sends the token, and `env` points the operator commands at this admin. */
    async admin(args = [], extra = {}) {
      const token = extra.HOOKWELL_ADMIN_TOKEN ?? ADMIN_TOKEN;
      const settings = { HOOKWELL_ADMIN_TOKEN: token, ...extra };
      const admin = await stack.start(["admin", "--port", "0", ...args], "admin is listening", settings);
      const request = (path, init = {}) =>
        fetch(admin.url + path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } });
      return Object.assign(admin, {
        token,
        request,
        env: { HOOKWELL_ADMIN_URL: admin.url, HOOKWELL_ADMIN_TOKEN: token },
      });
    },
    /** Resolves once no event is pending. */
    drained: () =>
      until(async () => (await stack.sql`select from hookwell.events where state = 'pending' limit 1`).length === 0),
  };
  stack.writeConfig(config);

  async function stop() {
    // A worker that can finish its runs stops cleanly, and its process can be reused.
    openGate(stack, "all");
    await Promise.all(processes.map((running) => running.discard()));
    await Promise.all([stack.sql.end({ timeout: 0 }), stack.redis?.stop()]);
    if (!postgresUrl) await database.drop();
    rmSync(directory, { recursive: true, force: true });
  }
  if (cleanUp) cleanUp(stop);
  else {
    onTestFinished(stop);
    onTestFailed(() => console.error(processes.map((running) => running.output.slice(-4000)).join("\n---\n")));
  }
  return stack;
}

/** Waits for a fact, and gives it. Throws at the deadline. The longer it has waited, the less often it looks. */
export async function until(fact, deadlineMs = 60_000) {
  const start = performance.now();
  for (let waitedMs = 0; waitedMs < deadlineMs; waitedMs = performance.now() - start) {
    const found = await fact();
    if (found) return found;
    await sleep(Math.min(20 + waitedMs / 10, 200));
  }
  throw new Error(`This never held: ${fact}`);
}

// Follows each framework example's README in a folder outside the workspace: install the packed tarball, build for
// production, start, and receive a signed request. The same tarball is also tried in an empty folder.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { memoize } from "@hookwell/core";
import { freePort } from "@hookwell/local";
import { signDelivery } from "hookwell/testing";
import { afterAll, inject, test } from "vitest";
import { ROOT } from "../../scripts/workspace.mjs";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { inheritedEnv } from "../harness/rig/index.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { BACKENDS, createStack, until } from "../harness/stack.ts";
import { pgbouncer, startPgBouncer } from "../postgres/servers.ts";

const env = {
  ...inheritedEnv,
  // npm may need them to reach the registry.
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  NODE_ENV: undefined,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // Prisma would download this program, which only its migration commands use.
  PRISMA_SCHEMA_ENGINE_BINARY: "/usr/bin/false",
};

const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env }).catch(({ stdout, stderr }) => {
    throw new Error(`${program} ${args.join(" ")} failed in ${cwd}:\n${stdout}${stderr}`);
  });

const scratch = scratchFolder();
const tarball = inject("tarball");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const installAndBuild = memoize(async (example) => {
  const folder = join(scratch, example);
  const filter = (path) => !["node_modules", "package-lock.json", "dist", ".next"].includes(basename(path));
  cpSync(join(ROOT, "examples", example), folder, { recursive: true, filter });
  copyFileSync(tarball, join(folder, "hookwell.tgz"));
  await run(folder, "npm", "install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund");
  await run(folder, "npm", "run", "build");
  return folder;
});

/** Starts a built example as in production. */
async function startApp(folder, start, settings, { onTestFailed, onTestFinished }) {
  const port = await freePort();
  const own = { NODE_ENV: "production", PORT: String(port), TODEN_SECRET: KYC_SECRET };
  const app = spawn(process.execPath, start, { cwd: folder, env: { ...env, ...own, ...settings } });
  let output = "";
  for (const stream of [app.stdout, app.stderr]) stream.on("data", (chunk) => (output += chunk));
  onTestFailed(() => console.error(output));
  onTestFinished(() => void app.kill("SIGKILL"));

  const origin = `http://127.0.0.1:${port}`;
  async function post(draft) {
    const { path, ...request } = signDelivery(kyc, draft);
    const response = await fetch(origin + path, request);
    return response.ok ? (await response.json()).status : response.status;
  }
  await until(() => fetch(origin).catch(() => false));
  return { origin, post, exited: once(app, "exit"), signal: (name) => app.kill(name) };
}

const NEXT_START = ["node_modules/next/dist/bin/next", "start", "-H", "127.0.0.1"];

/** Fails the handler's second write, once. A sequence does not roll back, so it counts the attempts. */
const FAIL_ONCE = `
  create sequence attempts;
  create function fail_once() returns trigger language plpgsql as $$
    begin if nextval('attempts') = 1 then raise 'the first attempt fails'; end if; return new; end $$;
  create trigger fail_once before insert on verifications for each row execute function fail_once();`;

const EXAMPLES = [
  {
    example: "next-prisma",
    start: NEXT_START,
    backend: BACKENDS[0],
  },
  { example: "nestjs", start: ["dist/main.js"], backend: BACKENDS[0] },
  { example: "express-kysely", start: ["dist/main.js"], backend: "postgres" },
];

test.concurrent.for(EXAMPLES)("$example handles a signed request exactly once", async (options, context) => {
  const { example, start, backend } = options;
  const { expect, onTestFinished } = context;
  const folder = await installAndBuild(example);
  if (example === "express-kysely") {
    // It is the CommonJS project. Its own build uses node16 resolution, and many such projects use the older one.
    await run(folder, "npx", "tsc", "--noEmit", "--module", "commonjs", "--esModuleInterop");
    await run(folder, "npm", "test");
  }

  const stack = await createStack({ config: "", backend, migrated: false, cleanUp: onTestFinished });
  await stack.sql.unsafe(readFileSync(join(folder, "schema.sql"), "utf8") + FAIL_ONCE);
  const servers = { DATABASE_URL: stack.databaseUrl, REDIS_URL: stack.redis?.url, HOOKWELL_QUEUE: backend };
  const { post, signal, exited } = await startApp(folder, start, servers, context);
  const approved = { ...statusUpdate("ver_1", "approved", "2026-01-01T10:00:00Z"), id: "evt_1" };
  expect(await post({ ...approved, secrets: "wrong" })).toBe(401);
  const replies = await Promise.all([post(approved), post(approved), post(approved)]);
  expect(replies.sort()).toEqual(["accepted", "duplicate", "duplicate"]);
  await stack.drained();

  expect(await stack.sql`select state, attempts from hookwell.runs`).toEqual([{ state: "done", attempts: 2 }]);
  expect(await stack.sql`select * from verifications`).toEqual([{ id: "ver_1", status: "approved" }]);
  // Row 1 was written by the failed attempt, and rolled back.
  expect(await stack.sql`select id from status_changes`).toEqual([{ id: 2 }]);

  signal("SIGTERM");
  await exited;
});

/** Holds a handler after its first write, for as long as the test holds this lock. */
const HOLD = `
  create function hold() returns trigger language plpgsql as $$
    begin perform pg_advisory_xact_lock_shared(1); return new; end $$;
  create trigger hold before insert on verifications for each row execute function hold();`;

test.concurrent("next-prisma with no worker has each effect once, while its instances are frozen and killed", async (context) => {
  const { expect, onTestFinished } = context;
  const folder = await installAndBuild("next-prisma");
  const stack = await createStack({ config: "", backend: "none", migrated: false, cleanUp: onTestFinished });
  const { sql } = stack;
  await sql.unsafe(readFileSync(join(folder, "schema.sql"), "utf8") + HOLD);
  const DATABASE_URL = pgbouncer ? await startPgBouncer(stack, [], onTestFinished) : stack.databaseUrl;
  await promisify(execFile)("npx", ["hookwell", "migrate"], { cwd: folder, env: { ...env, DATABASE_URL } });

  const launch = () => startApp(folder, NEXT_START, { DATABASE_URL, CRON_SECRET: "cron" }, context);
  const cron = ({ origin }, secret = "cron") =>
    fetch(`${origin}/cron/drain`, { headers: { authorization: `Bearer ${secret}` } });
  const approved = (id) => ({ ...statusUpdate(id, "approved", "2026-01-01T10:00:00Z"), id });
  const changes = async () =>
    (await sql`select verification_id as id from status_changes order by 1`).map(({ id }) => id);
  const waiters = async () =>
    (await sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`).length;
  const [frozen, killed, brief, survivor] = await Promise.all([launch(), launch(), launch(), launch()]);
  expect((await cron(survivor, "wrong")).status).toBe(401);

  // The drain after the reply is enough.
  expect(await frozen.post(approved("a_plain"))).toBe("accepted");
  await stack.drained();

  // One instance is frozen and one is killed inside a handler's transaction.
  const lock = await sql.reserve();
  await lock`select pg_advisory_lock(1)`;
  expect(await frozen.post(approved("b_frozen_in_run"))).toBe("accepted");
  await until(async () => (await waiters()) === 1);
  frozen.signal("SIGSTOP");
  expect(await killed.post(approved("c_killed_in_run"))).toBe("accepted");
  await until(async () => (await waiters()) === 2);
  killed.signal("SIGKILL");
  await lock`select pg_advisory_unlock(1)`;
  lock.release();

  // Another is frozen straight after each reply, wherever its drain is, and thawed by the next request.
  for (const id of ["d_1", "d_2", "d_3", "d_1"]) {
    brief.signal("SIGCONT");
    expect(await brief.post(approved(id))).toMatch(/accepted|duplicate/);
    brief.signal("SIGSTOP");
  }
  brief.signal("SIGCONT");
  expect(await brief.post({ ...approved("forged"), secrets: "wrong" })).toBe(401);
  brief.signal("SIGKILL");

  const expected = ["a_plain", "b_frozen_in_run", "c_killed_in_run", "d_1", "d_2", "d_3"];
  await until(
    async () =>
      (await cron(survivor)).ok && (await sql`select from hookwell.events where state <> 'done'`).length === 0,
    120_000,
  );
  expect(await changes()).toEqual(expected);

  // The frozen instance wakes in the middle of its transaction, and the vendor retries.
  frozen.signal("SIGCONT");
  expect(await frozen.post(approved("b_frozen_in_run"))).toBe("duplicate");
  expect(await (await cron(frozen)).json()).toMatchObject({ done: 0, remaining: 0 });
  expect(await changes()).toEqual(expected);
  expect(await sql`select from hookwell.runs where state <> 'done'`).toHaveLength(0);
  const counts = await sql`
    select sum(accepted)::int as accepted, sum(duplicate)::int as duplicate, sum(rejected)::int as rejected,
      (select count(*)::int from hookwell_private.rejections) as kept
    from hookwell_private.delivery_counts`;
  expect(counts).toEqual([{ accepted: 6, duplicate: 2, rejected: 1, kept: 1 }]);
});

test.concurrent("the package works in an empty folder", async ({ expect }) => {
  const { stdout } = await run(ROOT, process.execPath, "scripts/try-package.mjs", tarball);
  expect(stdout).toContain("The package works");
});

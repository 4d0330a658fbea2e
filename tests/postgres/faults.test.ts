import { rmSync } from "node:fs";
import { startPostgres } from "@hookwell/local";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { test } from "../harness/rig-test.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { BACKENDS, createStack, hasRedis, until } from "../harness/stack.ts";
import { PASSWORD, pgbouncer, startPgBouncer } from "./servers.ts";

const config = fixture("postgres/faults");

async function createOnOwnServer(backend) {
  const options = { directory: scratchFolder(), password: PASSWORD };
  const own = { server: await startPostgres(options) };
  onTestFinished(async () => {
    await own.server.stop();
    rmSync(options.directory, { recursive: true });
  });
  own.restart = async () => {
    own.server = await startPostgres({ ...options, port: own.server.port });
  };
  own.stack = await createStack({ config, backend, postgresUrl: own.server.url });
  await createEffects(own.stack.sql);
  return own;
}

const statusOf = async (url) => (await fetch(url)).status;

async function expectUnavailable(ingest, id) {
  const { path, ...request } = signDelivery(kyc, plainEvent("t", id));
  const response = await fetch(ingest.url + path, request);
  expect([response.status, (await response.json()).code]).toEqual([503, "unavailable"]);
  expect(response.headers.get("retry-after")).toMatch(/^\d+$/);
}

const resend = (ingest, id) => until(async () => (await ingest.deliver(kyc, plainEvent("t", id))).status === 200);

test.each(BACKENDS)(
  "with Postgres stopped, at start-up and later, all recovers unaided (%s queue)",
  async (backend) => {
    const own = await createOnOwnServer(backend);
    const { stack } = own;
    await own.server.stop();
    const worker = stack.spawn(["worker"]);
    const ingest = await stack.ingest();

    for (const id of ["a", "b"]) {
      await expectUnavailable(ingest, id);
      expect([await statusOf(`${ingest.url}/healthz`), await statusOf(`${ingest.url}/readyz`)]).toEqual([200, 503]);
      await own.restart();
      await resend(ingest, id);
      await expect.poll(() => effectKeys(stack)).toContain(id);
      await expect.poll(() => statusOf(`${ingest.url}/readyz`)).toBe(200);
      if (id === "b") expect(await effectKeys(stack)).toEqual(["a", "b"]);
      await own.server.stop();
    }
    expect(await Promise.all([ingest.kill(), worker.kill()])).toEqual([0, 0]);
  },
);

test("with Postgres frozen, deliveries get 503, and all recovers unaided", async ({ rig }) => {
  const server = await rig.postgres();
  const stack = await createStack({ config, postgresUrl: server.url, cleanUp: (stop) => rig.onClose(stop) });
  await createEffects(stack.sql);
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  await resend(ingest, "a");
  const thaw = server.freeze();
  await Promise.all([expectUnavailable(ingest, "b"), expectUnavailable(ingest, "c")]);
  thaw();
  await Promise.all([resend(ingest, "b"), resend(ingest, "c")]);
  await stack.drained();
  expect(await effectKeys(stack)).toEqual(["a", "b", "c"]);
});

test("five migrations at once all succeed, and each step applies once", async () => {
  const stack = await createStack({ config, backend: "postgres", migrated: false });
  for (const command of [["ingest", "--port", "0"], ["worker"]]) {
    expect(await stack.run(command)).toMatchObject({ code: 1, stderr: expect.stringContaining("hookwell migrate") });
  }
  const runs = await Promise.all(Array.from({ length: 5 }, () => stack.run(["migrate"])));
  expect(runs.map((run) => run.code)).toEqual([0, 0, 0, 0, 0]);
  expect(runs.filter((run) => run.stdout.includes("Applied"))).toHaveLength(1);
  const { host, pathname } = new URL(stack.databaseUrl);
  expect(runs[0].stderr.split("\n")[0]).toBe(`Database: ${pathname.slice(1)} at ${host}`);
  expect(await stack.sql`select from hookwell.events`).toEqual([]);
});

test("a row that Postgres refuses does not fail the others in its commit", async () => {
  const stack = await createStack({ config });
  await stack.sql`alter table hookwell_private.events add check (key <> 'e7')`;
  const ingest = await stack.ingest();
  // Held back, so that they all share one commit.
  ingest.signal("SIGSTOP");
  const replies = Array.from({ length: 20 }, (_, n) => ingest.deliver(kyc, plainEvent("t", `e${n}`)));
  setImmediate(() => ingest.signal("SIGCONT"));
  const statuses = (await Promise.all(replies)).map((reply) => reply.status);
  expect(statuses).toEqual(statuses.map((_, n) => (n === 7 ? 503 : 200)));
  expect(await stack.sql`select from hookwell.events`).toHaveLength(19);
});

test.runIf(pgbouncer && hasRedis)("everything works through PgBouncer in transaction mode", async () => {
  const stack = await createStack({ config, migrated: false });
  // Few server connections, taken in turn, so that any reliance on a session shows.
  const env = { DATABASE_URL: await startPgBouncer(stack, ["default_pool_size = 3", "server_round_robin = 1"]) };
  expect(await Promise.all([stack.run(["migrate"], env), stack.run(["migrate"], env)])).toMatchObject([
    { code: 0 },
    { code: 0 },
  ]);
  await createEffects(stack.sql);
  const [ingest, worker] = await Promise.all([stack.ingest([], env), stack.worker([], env)]);
  for (let round = 0; round < 60; round++) {
    const updates = Array.from({ length: 10 }, (_, n) => statusUpdate(`v${n}`, `s${round}`, 100 + round));
    const replies = await Promise.all([...updates, ...updates].map((update) => ingest.deliver(kyc, update)));
    expect(replies.map((reply) => reply.status)).toEqual(Array(20).fill(200));
  }
  await stack.drained();
  expect(await effectKeys(stack)).toHaveLength(600);
  expect(await stack.sql`select distinct status from hookwell.entities`).toEqual([{ status: "s59" }]);
  expect([...ingest.logs, ...worker.logs].filter(({ level }) => level !== "info")).toEqual([]);
});

test.runIf(pgbouncer && hasRedis)("slow handlers commit although they hold all of a pooler's connections", async () => {
  const stack = await createStack({ config: fixture("postgres/pooled") });
  const ingest = await stack.ingest();
  for (const key of ["a", "b", "c"]) await ingest.deliver(kyc, plainEvent("t", key));
  const worker = await stack.worker([], { DATABASE_URL: await startPgBouncer(stack, ["default_pool_size = 3"]) });
  await stack.drained();
  expect(await stack.sql`select from hookwell.runs where state = 'done' and attempts = 1`).toHaveLength(18);
  expect(worker.logs.filter(({ outcome }) => outcome && outcome !== "done")).toEqual([]);
});

import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("tx/worker");

let stack, ingest, worker, stop;
beforeAll(async () => {
  stack = await createStack({ config, cleanUp: (end) => (stop = end) });
  await stack.sql`create table public.effects (handler text, key text, entity text, status text)`;
  [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
});
afterAll(() => stop());

const send = (type, id = type) => ingest.deliver(kyc, plainEvent(type, id));

async function runToEnd(type) {
  await send(type);
  await stack.drained();
  return (await runsOf(stack, type))[0];
}

test("event.receivedAt and event.payload can be written as they are", async () => {
  await stack.sql`create table received (at timestamptz, payload jsonb)`;
  expect(await runToEnd("values")).toMatchObject({ state: "done" });
  const [{ received_at }] = await stack.sql`select received_at from hookwell.events where key = 'values'`;
  expect(await stack.sql`select * from received`).toEqual([{ at: received_at, ...plainEvent("values", "values") }]);
});

test.each([
  ["second-query", /forEach/],
  ["failing-query", /division by zero/],
  ["failing-savepoint", /nobody handles this/],
  ["slow-cleanup", /division by zero/],
  ["copy", /cannot run COPY/],
  ["commit", /must not send COMMIT/],
])("the mistake of %s shows on its run, which writes nothing", async (name, message) => {
  expect(await runToEnd(name)).toMatchObject({ state: "dead", error: expect.stringMatching(message) });
  expect(await effectKeys(stack)).not.toContain(name);
  if (name !== "slow-cleanup") return;
  openGate(stack, name);
  await expect.poll(() => notes(stack, { cleaned: true })).toHaveLength(1);
});

test.each([
  ["late-only", "dead", []],
  ["late-too", "done", ["late-too"]],
])("a query after the run of %s is done shows on that run, which is then %s", async (name, state, written) => {
  expect(await runToEnd(name)).toMatchObject({ state: "done", error: null });
  openGate(stack, name);
  await expect.poll(() => runsOf(stack, name)).toMatchObject([{ state, error: expect.stringMatching(/forEach/) }]);
  expect((await effectKeys(stack)).filter((key) => key === name)).toEqual(written);
  expect(worker.logs).toContainEqual(expect.objectContaining({ level: "error", handler: name }));
});

const NO_CONNECTION = { error: expect.stringMatching(/No database connection was available/) };

test("a run that times out while it waits for the pool uses no attempt", async () => {
  await Promise.all([send("holds", "holds-1"), send("hurried", "warm")]);
  await expect.poll(() => notes(stack, { holding: true })).toHaveLength(1);
  await expect.poll(() => effectKeys(stack)).toContain("warm");
  const lock = await stack.sql.reserve();
  await lock.unsafe("begin; lock table received");
  await send("values", "blocked");
  await expect
    .poll(() => stack.sql`select from pg_locks where not granted and relation = 'received'::regclass`)
    .toHaveLength(1);

  await send("hurried");
  await expect
    .poll(async () => (await runsOf(stack, "hurried"))[0])
    .toMatchObject({ key: "hurried", ...NO_CONNECTION });
  await lock`rollback`;
  lock.release();
  openGate(stack, "holds");
  await stack.drained();
  expect((await runsOf(stack, "hurried"))[0]).toMatchObject({ state: "done", attempts: 1 });
});

test("the worker has lived through all of that", () => {
  expect(worker.hasEnded).toBe(false);
});

test("a run uses no attempt while Postgres refuses more connections", async () => {
  await worker.kill();
  // A superuser has no limit.
  const role = `limited_${randomUUID().slice(0, 8)}`;
  const url = new URL(stack.databaseUrl);
  await stack.sql.unsafe(`create role ${role} login password 'limited' in role ${url.username}`);
  const DATABASE_URL = Object.assign(url, { username: role, password: "limited" }).href;
  await stack.worker([], { DATABASE_URL });
  await stack.sql.unsafe(`alter role ${role} connection limit 0`);
  await stack.sql`
    select pg_terminate_backend(pid, 30000) from pg_stat_activity
    where usename = ${role} and application_name = 'hookwell-handlers'`;

  await send("hurried", "refused");
  const run = async () => (await runsOf(stack, "hurried")).find(({ key }) => key === "refused");
  await expect.poll(run).toMatchObject(NO_CONNECTION);
  await stack.sql.unsafe(`alter role ${role} connection limit -1`);
  await stack.drained();
  expect(await run()).toMatchObject({ state: "done", attempts: 1 });
});

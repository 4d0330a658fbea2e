import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";

const config = (name) => fixture("faults/worker", name);

async function start(config, workerExtra) {
  const stack = await createStack({ config });
  await createEffects(stack.sql);
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker([], workerExtra)]);
  return { stack, ingest, worker, send: (id, type = "t") => ingest.deliver(kyc, plainEvent(type, id)) };
}

test.each([
  ["before its first query", "waitsBeforeQuery"],
  ["holding a row lock", "waitsWithLock"],
])("a worker frozen past its lease %s, then woken, commits no second effect", async (_, name) => {
  const { stack, worker, send } = await start(config(name));
  await stack.sql`create table counter as select 0 as n`;
  await send("a");
  await until(() => notes(stack).length === 1);
  worker.signal("SIGSTOP");
  await stack.worker();
  await stack.drained();

  openGate(stack, "woken");
  worker.signal("SIGCONT");
  await worker.logged("run lost");
  expect(await runsOf(stack, "h")).toMatchObject([{ state: "done", attempts: 2 }]);
  expect(await effectKeys(stack)).toEqual(["a"]);
  expect(await stack.sql`select n from counter`).toEqual([{ n: 1 }]);
});

test.each([
  ["SIGKILL", "killsItself"],
  ["an uncaught error", "throwsUncaught"],
])("a handler that kills its process by %s ends dead, and the runs beside it end done", async (_, name) => {
  const { stack, worker, send } = await start(config(name));
  for (const id of ["a", "b", "c"]) await send(id);
  await until(() => notes(stack).length === 3);
  await send("p", "poison");
  await worker.exited;
  const second = await stack.worker();
  await stack.drained();

  expect(await runsOf(stack, "poison")).toMatchObject([
    { state: "dead", attempts: 3, error: expect.stringMatching(/process died/) },
  ]);
  expect(await runsOf(stack, "beside")).toMatchObject(Array(3).fill({ state: "done", attempts: 2 }));
  expect(await effectKeys(stack)).toEqual(["a", "b", "c"]);
  expect(await second.kill()).toBe(0);
  expect(worker.output + second.output).not.toContain("MARKER");
});

test("a run that takes the whole worker down each time ends dead too", async () => {
  const { stack, worker, send } = await start(config("killsTheWorker"));
  await send("a");
  await worker.exited;
  await stack.spawn(["worker"]).exited;
  await stack.worker();
  await stack.drained();
  expect(await runsOf(stack, "h")).toMatchObject([{ state: "dead", attempts: 2 }]);
});

test("a slow handler's recovered runs do not hold up another's", async () => {
  const { stack, worker, send } = await start(config("slowAndQuick"));
  await Promise.all([send("a", "slow"), send("b", "quick")]);
  await until(() => notes(stack).length === 2);
  await stack.sql`update hookwell_private.handlers set paused = true where name = 'quick'`;
  await worker.kill("SIGKILL");
  await stack.worker();
  await until(() => notes(stack, { attempt: 2 }).length === 1);
  await stack.sql`update hookwell_private.handlers set paused = false`;
  await expect.poll(() => runsOf(stack, "quick")).toMatchObject([{ state: "done" }]);
  expect(await runsOf(stack, "slow")).toMatchObject([{ state: "running", attempts: 2 }]);
});

test("a recovered run is finished even where the config cannot load in a child process", async () => {
  const { stack, worker, send } = await start(fixture("faults/fails-in-child"));
  await send("a");
  await worker.exited;
  const second = await stack.worker();
  await stack.drained();
  expect(await runsOf(stack, "h")).toMatchObject([{ state: "done", attempts: 2 }]);
  expect(second.output).toContain("no child process could load the config");
});

test("a recovered run goes to a child process even where that cannot yet reach Postgres", async () => {
  const { stack, worker, send } = await start(fixture("faults/waits-in-child"));
  await send("a");
  await worker.exited;
  await stack.worker();
  await until(() => notes(stack, { loading: true }).length === 1);
  const server = postgres(stack.databaseUrl, { database: "postgres" });
  onTestFinished(() => server.end());
  const database = server(new URL(stack.databaseUrl).pathname.slice(1));
  await server`alter database ${database} allow_connections false`;
  openGate(stack, "loaded");
  await expect.poll(() => notes(stack, { attempt: 2 })).toMatchObject([{ inChild: true }]);
  await server`alter database ${database} allow_connections true`;
  await stack.drained();
});

test("Postgres ends a transaction that outlives its timeout, though its claim stands", async () => {
  const { stack, worker, send } = await start(config("freezesInTransaction"));
  await stack.sql`create table counter as select 0 as n`;
  await send("a");
  await until(() => notes(stack).length === 1);
  await expect.poll(() => stack.sql`select n from counter for update skip locked`).toEqual([{ n: 0 }]);
  expect(await runsOf(stack, "h")).toMatchObject([{ state: "running" }]);
  await worker.kill("SIGKILL");
});

test("a run with no job gets one, though older runs wait for their turn and many jobs are active", async () => {
  const { stack, ingest } = await start(config("manyActive"));
  const update = (status, at) =>
    Promise.all(Array.from({ length: 25 }, (_, n) => ingest.deliver(kyc, statusUpdate(`v${n}`, status, at))));
  const runCount = async () => (await runsOf(stack, "h")).length;
  await update("slow", 1);
  await until(() => notes(stack).length === 25);
  await update("next", 2);
  await expect.poll(runCount).toBe(50);
  await stack.sql`update hookwell_private.handlers set paused = true`;
  await ingest.deliver(kyc, statusUpdate("last", "approved", 3));
  await expect.poll(runCount).toBe(51);
  await stack.sql`update hookwell_private.handlers set paused = false`;
  await expect.poll(() => notes(stack, { id: "last" })).toHaveLength(1);
});

test("a handler that has become an onLatest is given none of its old onEvery runs", async () => {
  const { stack, ingest, worker } = await start(config("asEvery"));
  await stack.sql`update hookwell_private.handlers set paused = true`;
  await ingest.deliver(kyc, statusUpdate("v", "in_review", 100, { id: "older" }));
  await expect.poll(() => runsOf(stack, "h")).toHaveLength(1);
  await worker.kill();
  stack.writeConfig(config("asLatest"));
  await stack.worker();
  await ingest.deliver(kyc, statusUpdate("v", "approved", 200, { id: "newer" }));
  await stack.sql`update hookwell_private.handlers set paused = false`;
  await stack.drained();
  expect(await effectKeys(stack)).toEqual(["newer"]);
});

test("on SIGTERM a worker fails readiness, finishes what it can, hands back the rest and exits 0", async () => {
  const { stack, worker, send } = await start(config("waitsForItsKey"), { fresh: true });
  await Promise.all([send("quick"), send("slow")]);
  await until(() => notes(stack).length === 2);
  const exited = worker.kill("SIGTERM");
  await expect.poll(async () => (await fetch(`${worker.opsUrl}/readyz`)).status).toBe(503);
  openGate(stack, "quick");
  await send("later");
  expect(await exited).toBe(0);
  expect((await runsOf(stack, "h")).filter((run) => run.key !== "later")).toMatchObject([
    { key: "quick", state: "done", attempts: 1 },
    { key: "slow", state: "pending", attempts: 0 },
  ]);
  expect(notes(stack)).toHaveLength(2);

  for (const name of ["slow", "later"]) openGate(stack, name);
  await stack.worker();
  await stack.drained();
  expect(await effectKeys(stack)).toEqual(["later", "quick", "slow"]);
});

test("beside an old worker, an added handler gets every event from its registration on, and no history", async () => {
  const { stack, send } = await start(config("beforeDeploy"));
  await send("before");
  await stack.drained();
  stack.writeConfig(config("afterDeploy"), "new.config.ts");
  const fresh = await stack.worker(["--config", "new.config.ts"]);
  // Frozen, so that the old worker dispatches every one of them.
  fresh.signal("SIGSTOP");
  const keys = Array.from({ length: 10 }, (_, n) => `e${n}`);
  for (const key of keys) await send(key, "widened");
  await expect.poll(() => runsOf(stack, "added")).toHaveLength(10);
  fresh.signal("SIGCONT");
  await stack.drained();
  expect(await runsOf(stack, "added")).toMatchObject(keys.map((key) => ({ key, state: "done" })));
  expect(await runsOf(stack, "old")).toHaveLength(11);
});

test("worker --only runs just those handlers, and still creates the others' runs", async () => {
  const stack = await createStack({ config: config("withUnsetForward") });
  const [ingest] = await Promise.all([stack.ingest(), stack.worker(["--only", "a"])]);
  await ingest.deliver(kyc, plainEvent("t", "e"));
  await expect.poll(() => runsOf(stack, "a")).toMatchObject([{ state: "done" }]);
  expect(await runsOf(stack, "b")).toMatchObject([{ state: "pending", attempts: 0 }]);
  expect(await stack.run(["worker", "--only", "c"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"c".* a, b/),
  });
});

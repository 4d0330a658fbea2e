import { gzipSync } from "node:zlib";
import { defineConfig, sql } from "hookwell";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";

const config = fixture("scheduling/batches");

let stack;
let ingest;
let stop;
beforeAll(async () => {
  stack = await createStack({ config, cleanUp: (end) => (stop = end) });
  await createEffects(stack.sql);
  [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
});
afterAll(() => stop());

const keysFor = (name, count) => Array.from({ length: count }, (_, n) => `${name}-${String(n).padStart(2, "0")}`);
const calls = (name) => notes(stack, { name }).map(({ keys }) => keys);
const states = async (name) => (await runsOf(stack, name)).map(({ state, attempts }) => `${state} ${attempts}`);
const effects = async (name) =>
  (await stack.sql`select key from effects where handler = ${name} order by key`).map((row) => row.key);

/** The handler is paused meanwhile, so that all the runs are due together. */
async function sendTogether(name, drafts) {
  const setPaused = (paused) => stack.sql`update hookwell_private.handlers set paused = ${paused} where name = ${name}`;
  await setPaused(true);
  for (const draft of drafts) expect(await ingest.deliver(kyc, draft)).toMatchObject({ status: 200 });
  await until(async () => (await stack.sql`select from hookwell_private.inbox`).length === 0);
  await setPaused(false);
}

async function send(name, count) {
  const keys = keysFor(name, count);
  await sendTogether(
    name,
    keys.map((key) => plainEvent(name, key)),
  );
  return keys;
}

test("a batch starts when it is full, or when its oldest run has waited long enough", async () => {
  const keys = await send("sized", 10);
  await expect.poll(() => effects("sized")).toHaveLength(8);
  expect(calls("sized").map((call) => call.length)).toEqual([4, 4]);
  await stack.sql`update hookwell_private.runs set due_at = due_at - interval '1 hour' where handler = 'sized'`;
  await expect.poll(() => effects("sized")).toEqual(keys);
  expect(calls("sized").map((call) => call.length)).toEqual([4, 4, 2]);
});

test.each([
  ["one-bad", 5, "pending 1"],
  ["permanent", 2, "dead 1"],
])("%s: a batch that throws is split, and only the failing run fails", async (name, bad, state) => {
  const keys = await send(name, 8);
  await expect.poll(() => states(name)).toEqual(keys.map((_, n) => (n === bad ? state : "done 1")));
  expect(await effects(name)).toEqual(keys.toSpliced(bad, 1));
  expect(calls(name)).toHaveLength(7);
});

test("splitting stops at its budget, and a run is dead at once only if it failed by itself", async () => {
  await send("all-bad", 60);
  await expect
    .poll(async () => (await states("all-bad")).filter((state) => /^(pending|dead) 1$/.test(state)))
    .toHaveLength(60);
  expect(calls("all-bad")).toHaveLength(65);
  const dead = (await runsOf(stack, "all-bad")).filter((run) => run.state === "dead").map((run) => run.key);
  expect(dead).toEqual(
    calls("all-bad")
      .filter((keys) => keys.length === 1)
      .flat()
      .sort(),
  );
  expect(await effects("all-bad")).toEqual([]);
});

test.each(["later", "later-with-no-delay", "timeout", "disconnected"])(
  "%s applies to the whole batch, with no split",
  async (name) => {
    await send(name, 4);
    const failed = async () => (await runsOf(stack, name)).filter((run) => run.state === "pending" && run.error);
    await expect.poll(failed).toHaveLength(4);
    expect(new Set(calls(name).map((keys) => keys.length))).toEqual(new Set([4]));
    expect(await effects(name)).toEqual([]);
  },
);

test("countAttempt: false waits any number of times, even on the last attempt", async () => {
  const keys = await send("snoozes", 2);
  await expect.poll(() => states("snoozes")).toEqual(["done 1", "done 1"]);
  expect(await effects("snoozes")).toEqual(keys);
  expect(calls("snoozes").length).toBeGreaterThanOrEqual(4);
});

test("a run that does not fit the schema dies alone, and the handler is called once with the others", async () => {
  await send("schema", 4);
  await expect.poll(() => states("schema")).toEqual(["done 1", "dead 1", "done 1", "dead 1"]);
  expect(calls("schema")).toEqual([["schema-00", "schema-02"]]);
  expect(notes(stack).flatMap(({ payloads }) => payloads ?? [])).toEqual(["parsed", "parsed"]);
});

test("a rate limit counts calls, those of a split too", async () => {
  await send("limited", 8);
  await until(() => calls("limited").length === 2);
  expect(await stack.sql`select calls from hookwell_private.rate_windows where handler = 'limited'`).toEqual([
    { calls: 2 },
  ]);
  expect(await states("limited")).toEqual(Array(8).fill("running 1"));
});

test("when one run is erased during the call, its write is undone and the others use no attempt", async () => {
  const drafts = keysFor("erased", 3).map((id) => ({
    payload: { id, event: "erased", data: { externalUserId: `user-${id}` } },
  }));
  await sendTogether("erased", drafts);
  await until(() => calls("erased").length === 1);
  await apiOf(await stack.admin()).change("/erase", { subject: "user-erased-01" });
  openGate(stack, "erased");
  await expect.poll(() => states("erased")).toEqual(["done 1", "cancelled 1", "done 1"]);
  expect(await effects("erased")).toEqual(["erased-00", "erased-02"]);
});

test("a batch is bounded by the inflated size of its bodies", async () => {
  const keys = keysFor("gzip", 4);
  const body = (id) => gzipSync(JSON.stringify({ id, event: "gzip", data: " ".repeat(5_000_000) }));
  await sendTogether(
    "gzip",
    keys.map((id) => ({ id, type: "gzip", body: body(id) })),
  );
  await expect.poll(() => effects("gzip")).toEqual(keys);
  expect(calls("gzip").map((call) => call.length)).toEqual([2, 2]);
});

test("an onLatest batch holds each entity once, in its newest state, with its previous status", async () => {
  const seen = () => notes(stack, { name: "latest" }).flatMap(({ entities }) => entities);
  const updates = [
    ["a", "pending", 1],
    ["b", "declined", 9],
    ["a", "in_review", 2],
    ["b", "pending", 3],
  ];
  await sendTogether(
    "latest",
    updates.map((update) => statusUpdate(...update)),
  );
  await expect.poll(() => effects("latest")).toHaveLength(2);
  expect(
    seen()
      .map(({ id, status }) => `${id} ${status}`)
      .sort(),
  ).toEqual(["a in_review", "b declined"]);
  await sendTogether("latest", [statusUpdate("a", "approved", 5)]);
  await expect.poll(() => seen()[2]).toMatchObject({ id: "a", status: "approved", previousStatus: "in_review" });
});

test("runBatch and run exclude each other, and batch needs runBatch", () => {
  const define = (options) => () => kyc.onEvery("*", { name: "h", ...options });
  expect(define({ run() {}, runBatch() {} })).toThrow("run cannot be used together with runBatch");
  expect(define({ run() {}, batch: {} })).toThrow("batch has no use without runBatch");
  expect(define({ runBatch() {}, batch: { maxSize: 10_001 } })).toThrow("batch.maxSize must be at most 10000");
  expect(define({ runBatch() {} })().batch).toEqual({ maxSize: 500, maxWaitMs: 200 });
});

test("the test kit runs batch handlers", async () => {
  const mirror = kyc.onLatest("verification", {
    name: "mirror",
    batch: { maxWaitMs: 3_600_000 },
    async runBatch({ runs, tx }) {
      for (const { entity } of runs) await tx.execute(sql`insert into seen values (${entity.status})`);
      return runs.length;
    },
  });
  const pipeline = await startPipeline(defineConfig({ sources: [kyc], handlers: [mirror] }));
  onTestFinished(pipeline.stop);
  const { db } = pipeline;
  await db.execute(sql`create table seen (status text, n serial)`);
  const last = async ({ tx }) => (await tx.execute(sql`select status from seen order by n desc`))[0].status;
  const events = [statusUpdate("v", "in_review", 1), statusUpdate("v", "approved", 2)];

  expect(await checkOrders([mirror], { events, db, result: last })).toBe("approved");
  expect(await runHandler(mirror, { ...events[0], tx: db })).toBe(1);
  await pipeline.deliver(kyc, events[1]);
  await pipeline.drain();
  expect(await last({ tx: db })).toBe("approved");
});

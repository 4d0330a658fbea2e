import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("handlers/running");

let stack;
let ingest;
let worker;
let stop;
beforeAll(async () => {
  stack = await createStack({ config, cleanUp: (end) => (stop = end) });
  await createEffects(stack.sql);
  await stack.sql`create table ledger (amount_cents int, paid_at timestamptz, extra jsonb)`;
  [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
});
afterAll(() => stop());

const send = (type, id = type, data = {}) => ingest.deliver(kyc, plainEvent(type, id, data));

async function runToEnd(type) {
  await send(type);
  await stack.drained();
  return (await runsOf(stack, type))[0];
}

const openTransactions = () =>
  stack.sql`select from pg_stat_activity where datname = current_database() and application_name like 'hookwell-run-%'`;

test("a handler gets the events of its patterns, and a log that names its run", async () => {
  for (const type of ["context", "prefix.a.b", "prefixed", "contexts"]) await send(type);
  await stack.drained();
  expect((await runsOf(stack, "context")).map((run) => run.key)).toEqual(["context", "prefix.a.b"]);
  const seen = notes(stack, { handler: "context" }).find(({ event }) => event.key === "context");
  const { payload } = plainEvent("context", "context");
  expect(seen).toMatchObject({ attempt: 1, replay: false });
  expect(seen.event).toEqual({
    ...{ id: expect.stringMatching(/^\d+$/), source: "kyc", key: "context", type: "context", ordering: null },
    ...{ payload, body: JSON.stringify(payload), receivedAt: expect.any(String), origin: "delivery" },
    headers: expect.objectContaining({ "x-myaza-event": "context" }),
  });
  const line = { msg: "from the handler", mine: 1, source: "kyc", eventId: seen.event.id, handler: "context" };
  await expect.poll(() => worker.logs).toContainEqual(expect.objectContaining(line));
});

test("failed attempts roll back, and share one idempotency key", async () => {
  expect(await runToEnd("flaky")).toMatchObject({ state: "done", attempts: 3, error: null });
  const calls = notes(stack, { handler: "flaky" });
  expect(calls.map((call) => call.attempt)).toEqual([1, 2, 3]);
  expect(new Set(calls.map((call) => call.key)).size).toBe(1);
  expect((await effectKeys(stack)).filter((key) => key === "flaky")).toHaveLength(1);
});

test.each([
  ["broken", 3, /^always\nCaused by: TypeError: deeper$/],
  ["permanent", 1, /never/],
  ["slow-query", 1, /timed out after 1000 ms/],
  ["swallows", 1, /division by zero/],
  ["swallows-first", 1, /syntax error/],
  ["statements", 1, /after both/],
  ["races", 1, /at once/],
])("%s ends dead after %i attempt(s), and leaves nothing behind", async (name, attempts, error) => {
  expect(await runToEnd(name)).toMatchObject({ state: "dead", attempts, error: expect.stringMatching(error) });
  expect(await stack.sql`select state from hookwell.events where key = ${name}`).toEqual([{ state: "dead" }]);
  await expect.poll(openTransactions).toHaveLength(0);
  expect(await effectKeys(stack)).not.toContain(name);
});

test("RetryLaterError sets the delay, and spends an attempt", async () => {
  expect(await runToEnd("later")).toMatchObject({ state: "done", attempts: 2 });
  const [first, second] = notes(stack, { handler: "later" });
  expect(second.at - first.at).toBeGreaterThanOrEqual(700);
});

test("a schema gives the handler its output, and a mismatch is dead at once", async () => {
  await Promise.all([send("schema", "fits", { n: 21 }), send("schema", "misfit")]);
  await stack.drained();
  expect(notes(stack, { handler: "schema" })).toMatchObject([{ payload: 42 }]);
  expect((await runsOf(stack, "schema"))[1]).toMatchObject({ state: "dead", attempts: 1 });
  expect((await runsOf(stack, "schema"))[1].error).toContain("payload.data.n: no number");
});

test("a handler that outlives its timeout can no longer write", async () => {
  expect(await runToEnd("deaf")).toMatchObject({ state: "dead" });
  openGate(stack, "deaf");
  await expect.poll(() => notes(stack, { handler: "deaf" })).toMatchObject([{ aborted: true, wrote: false }]);
});

test("tx has Drizzle's query builder, casing and savepoints", async () => {
  expect(await runToEnd("builder")).toMatchObject({ state: "done", attempts: 1 });
  const row = { amountCents: 5, paidAt: "1970-01-01T00:00:00.000Z", extra: { a: [1] } };
  expect(notes(stack, { handler: "builder" })).toMatchObject([{ row }]);
  expect(await stack.sql`select amount_cents, extra from ledger order by 1`).toEqual([
    { amount_cents: 5, extra: { a: [1] } },
    { amount_cents: 7, extra: null },
  ]);
});

test("a run outlasts its first lease, even under REPEATABLE READ", async () => {
  await send("repeatable");
  const pastFirstLease = () => stack.sql`
    select from hookwell_private.runs where handler = 'repeatable' and state = 'running' and due_at < now() - interval '1.5 s'`;
  await expect.poll(pastFirstLease).toHaveLength(1);
  openGate(stack, "repeatable");
  await stack.drained();
  expect(await runsOf(stack, "repeatable")).toMatchObject([{ state: "done", attempts: 1 }]);
});

test("a handler that does not use tx holds no connection, and keeps to its concurrency", async () => {
  for (const n of [1, 2, 3, 4, 5]) await send("no-tx", `no-tx-${n}`);
  await expect.poll(() => runsOf(stack, "no-tx")).toHaveLength(5);
  await expect.poll(() => notes(stack, { handler: "no-tx" })).toHaveLength(3);
  expect(await openTransactions()).toHaveLength(0);
  expect((await runsOf(stack, "no-tx")).filter((run) => run.state === "running")).toHaveLength(3);
  openGate(stack, "no-tx");
  await stack.drained();
});

test("a stuck handler cannot take every connection", async () => {
  for (let n = 0; n < 8; n++) await send("hog", `hog-${n}`);
  await expect.poll(async () => (await runsOf(stack, "hog")).filter((run) => run.state === "running")).toHaveLength(8);
  await send("bystander");
  await expect.poll(() => runsOf(stack, "bystander")).toMatchObject([{ state: "done", attempts: 1 }]);
  expect(await runsOf(stack, "hog")).toMatchObject(Array(8).fill({ state: "running", attempts: 1 }));
  openGate(stack, "hog");
  await stack.drained();
});

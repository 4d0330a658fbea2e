import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("handlers/on-latest");

let stack;
let ingest;
let stop;
beforeAll(async () => {
  stack = await createStack({ config, cleanUp: (end) => (stop = end) });
  await createEffects(stack.sql);
  [ingest] = await Promise.all([stack.ingest(), stack.worker(), stack.worker()]);
});
afterAll(() => stop());

function send(entity, key, status, minute) {
  const { payload } = statusUpdate(entity, status, `2026-01-01T10:0${minute}:00Z`);
  return ingest.deliver(kyc, { id: `${entity}-${key}`, payload: { ...payload, key } });
}

async function sendInTurn(entity, updates) {
  for (const update of updates) {
    await send(entity, ...update);
    await stack.drained();
  }
}

const runsFor = async (entity) => (await runsOf(stack, "latest")).filter((run) => run.key.startsWith(`${entity}-`));

test("one entity's runs take turns, skip what is outdated, and spend no attempt on waiting", async () => {
  await send("turns", "a", "held", 1);
  await expect.poll(() => notes(stack, { id: "turns" })).toHaveLength(1);
  await send("turns", "b", "in_review", 2);
  await expect.poll(() => runsFor("turns")).toHaveLength(2);
  await send("turns", "c", "approved", 3);
  await send("other", "a", "approved", 1);
  await expect.poll(() => runsFor("other")).toMatchObject([{ state: "done" }]);
  await expect
    .poll(() => runsFor("turns"))
    .toMatchObject([{ state: "running" }, { state: "superseded", attempts: 0 }, { state: "pending", attempts: 0 }]);

  openGate(stack, "turns");
  await stack.drained();
  expect(notes(stack, { id: "turns" })).toMatchObject([
    { status: "held" },
    { status: "approved", previousStatus: "held", key: "turns-c", changedAt: "2026-01-01T10:03:00.000Z" },
  ]);
  expect((await runsFor("turns"))[2]).toMatchObject({ state: "done", attempts: 1 });
});

test("previousStatus is the last that committed, not the last that was tried", async () => {
  await sendInTurn("previous", [
    ["a", "in_review", 1],
    ["b", "fatal", 2],
    ["c", "approved", 3],
  ]);
  expect(notes(stack, { id: "previous" }).map((call) => call.previousStatus)).toEqual([
    undefined,
    "in_review",
    "in_review",
  ]);
});

test("a lost tie calls the handler again only where it raises a conflict, and with the winner", async () => {
  await sendInTurn("tie", [
    ["m", "approved", 1],
    ["c", "approved", 1],
    ["b", "declined", 1],
    ["a", "expired", 1],
    ["old", "in_review", 0],
    ["later", "declined", 2],
  ]);
  expect(notes(stack, { id: "tie" })).toMatchObject([
    { key: "tie-m", status: "approved", conflict: false },
    { key: "tie-m", status: "approved", conflict: true },
    { key: "tie-later", status: "declined", conflict: false },
  ]);
});

test("on two workers, any order with duplicates and ties ends in the same state, and never goes backwards", async () => {
  const updates = [
    ["a", "in_progress", 1],
    ["b", "in_review", 2],
    ["c", "processing", 2],
    ["d", "declined", 3],
    ["e", "approved", 3],
  ];
  const orders = fc.sample(fc.shuffledSubarray([...updates, ...updates], { minLength: 10 }), { seed: 6, numRuns: 30 });
  await Promise.all(
    orders.map(async (order, n) => {
      if (n % 2) await Promise.all(order.map((update) => send(`any${n}`, ...update)));
      else for (const update of order) await send(`any${n}`, ...update);
    }),
  );
  await stack.drained();

  const entities = await stack.sql`select id, status, conflict from hookwell.entities where id like 'any%'`;
  expect(entities).toMatchObject(Array(30).fill({ status: "approved", conflict: true }));
  for (const { id } of entities) {
    const commits = await stack.sql`select key, note as at from effects where entity = ${id} order by n`;
    const sequence = commits.map(({ at, key }) => `${at} ${key}`);
    expect(sequence).toEqual(sequence.toSorted());
    expect(notes(stack, { id }).at(-1)).toMatchObject({ key: `${id}-e`, conflict: true });
  }
});

test("under a rate limit, the turn of a superseded run goes to the entity's newest state", async () => {
  const limited = await createStack({ config: fixture("handlers/on-latest", "rateLimited") });
  await createEffects(limited.sql);
  const [ingest, dispatcher] = await Promise.all([limited.ingest(), limited.worker()]);
  await limited.sql`update hookwell_private.handlers set paused = true`;
  for (const [n, status] of ["in_progress", "in_review", "approved"].entries()) {
    await ingest.deliver(kyc, statusUpdate("busy", status, 100 + n));
    await expect.poll(() => runsOf(limited, "latest")).toHaveLength(n + 1);
  }
  await limited.sql`update hookwell_private.handlers set paused = false`;
  expect(await dispatcher.logged("run done")).toMatchObject({ attempt: 1 });
  expect(await limited.sql`select status from effects`).toEqual([{ status: "approved" }]);
});

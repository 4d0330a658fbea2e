import { defineConfig, defineTask } from "hookwell";
import { afterAll, beforeAll, test } from "vitest";
import { order, readOrder, shop } from "../deploys/site.ts";
import { startInProcess } from "../harness/in-process.ts";
import { until } from "../harness/stack.ts";

const BACKLOG = 300;
const HOUR_MS = 3_600_000;

const sources = [];
const probes = {};

/** A handler with its own source. Each call waits until the test ends it, or has opened the handler. */
function probe(name, define, sourceOptions) {
  const source = shop(name, { entity: readOrder, ...sourceOptions });
  const state = { source, calls: [], waiting: [], running: 0, mostRunning: 0, isOpen: false };
  async function call(runs) {
    state.calls.push(runs.map(({ event }) => event.key).join());
    state.mostRunning = Math.max(state.mostRunning, ++state.running);
    if (!state.isOpen) await new Promise((resolve) => state.waiting.push(resolve));
    state.running--;
  }
  sources.push(source);
  probes[name] = state;
  return define(source, { name, concurrency: 3, timeoutMs: HOUR_MS, run: (run) => call([run]) }, call);
}

const onEvery = (more) => (source, options) => source.onEvery("*", { ...options, ...more });
const task = defineTask({ name: "task", run() {} });
const handlers = [
  probe("every", onEvery()),
  probe("latest", (source, options) => source.onLatest("order", options)),
  probe("batch", (source, { run: _, ...options }, call) =>
    source.onEvery("*", { ...options, batch: { maxSize: 10, maxWaitMs: 0 }, runBatch: ({ runs }) => call(runs) }),
  ),
  probe("tenants", onEvery(), { tenants: { from: ({ payload }) => payload.tenant } }),
  probe("limited", onEvery({ rateLimit: { max: 5, perMs: HOUR_MS } })),
  probe("one-slot", onEvery({ concurrency: 1 })),
  probe("three-slots", onEvery()),
  probe("contested", onEvery({ rateLimit: { max: 2, perMs: 100 } })),
  probe("same-entity", (source, options) => source.onLatest("order", options)),
  probe("parent", onEvery({ run: ({ enqueue }) => enqueue(task, {}) })),
  task,
];

let site;
let stop;
beforeAll(async () => {
  site = await startInProcess(defineConfig({ sources, handlers }), (end) => (stop = end));
});
afterAll(async () => {
  await site.sql`update hookwell_private.handlers set paused = true`;
  for (const name in probes) open(name);
  await stop();
});

function open(name) {
  probes[name].isOpen = true;
  for (const end of probes[name].waiting.splice(0)) end();
}

const send = (name, id, status = "paid", second = 1) =>
  site.deliver(probes[name].source, { payload: order(id, status, second, { tenant: "t0" }) });

/** Gives a handler pending runs, each with an event and an entity of its own. Their keys start with the prefix. */
const addRuns = (name, prefix, count, background) => site.sql`
  with stored as (
    insert into hookwell_private.events (source, key, type, received_at, headers, body, tenant)
    select ${name}, ${prefix}::text || n, 't', now(), '{}', '{}', case when ${name} = 'tenants' then 't' || n % 3 else '' end
    from generate_series(1, ${count}) n returning id, key, tenant
  ), named as (
    insert into hookwell_private.entities (source, kind, id, version, event_id)
    select ${name}, 'order', key, 1, id from stored returning ref, event_id
  ), dispatched as (
    insert into hookwell_private.dispatches (event_id, entity_kind, entity_id, changed_at_ns)
    select id, 'order', key, 1 from stored
  )
  insert into hookwell_private.runs (event_id, handler, subscription, tenant, background, entity_ref, entity_version)
  select id, name, subscription, tenant, ${background},
    case when entity_kind is not null then ref end, case when entity_kind is not null then 1 end
  from stored join named on event_id = id join hookwell_private.handlers on name = ${name} order by id`;

const oldCalls = (name) => probes[name].calls.filter((keys) => keys.startsWith("old"));

test.concurrent.for(["every", "latest", "batch", "tenants"])(
  "%s: a slot stays free while background runs hang, and live runs get each slot that they free",
  async (name, { expect }) => {
    const state = probes[name];
    await addRuns(name, "old", BACKLOG, true);
    await until(() => state.calls.length >= 2);
    await send(name, "first");
    await until(() => state.calls.length >= 3);
    expect(state.calls.slice(2)).toEqual(["first paid"]);

    await send(name, "second");
    const isPending = () => site.sql`select from hookwell_private.runs where handler = ${name} and not background`;
    await until(async () => (await isPending()).length === 2);
    state.waiting.shift()();
    await until(() => state.calls.length >= 4);
    expect(state.calls.slice(3)).toEqual(["second paid"]);
    expect([oldCalls(name).length, state.mostRunning]).toEqual([2, 3]);
  },
);

test.concurrent("background runs leave a part of the rate limit for live ones", async ({ expect }) => {
  const { calls } = probes.limited;
  open("limited");
  await addRuns("limited", "old", BACKLOG, true);
  await until(() => calls.length >= 4);
  await send("limited", "new");
  await until(() => calls.length >= 5);
  expect(calls.slice(4)).toEqual(["new paid"]);
});

test.concurrent.for([
  ["one-slot", 1],
  ["three-slots", 3],
  ["contested", 3],
])("%s: background runs go on under a permanent live backlog", async ([name, concurrency], { expect }) => {
  const state = probes[name];
  await addRuns(name, "new", 2000, false);
  await until(() => state.calls.length > 0);
  await addRuns(name, "old", BACKLOG, true);
  // One call ends at each look, so the live backlog lasts for longer than the test may.
  await expect
    .poll(() => {
      state.waiting.shift()?.();
      return oldCalls(name).length;
    })
    .toBeGreaterThanOrEqual(2);
  const between = state.calls.slice(state.calls.indexOf("old1") + 1, state.calls.indexOf("old2"));
  expect(between).not.toHaveLength(0);
  expect(state.mostRunning).toBeLessThanOrEqual(concurrency);
});

test.concurrent("a live state starts after the background run of its entity, and not beside it", async ({ expect }) => {
  const state = probes["same-entity"];
  await addRuns("same-entity", "old", 1, true);
  await site.sql`update hookwell_private.entities set changed_at_ns = 1 where source = 'same-entity'`;
  await until(() => state.calls.length === 1);
  await send("same-entity", "old1");
  await send("same-entity", "other");
  await until(() => state.calls.includes("other paid"));
  open("same-entity");
  await expect.poll(() => state.calls).toEqual(["old1", "other paid", "old1 paid"]);
});

test.concurrent("a replay makes background runs, whose tasks are background runs too", async ({ expect }) => {
  const lanes = async () => {
    const rows = await site.sql`
      select handler, background from hookwell_private.runs
      where handler in ('parent', 'task') and state = 'done' order by id`;
    return rows.map(({ handler, background }) => `${handler} ${background ? "background" : "live"}`);
  };
  await send("parent", "a");
  await expect.poll(lanes).toEqual(["parent live", "task live"]);
  await site.api.change("/replay", { handler: "task", includeDone: true, allTenants: true });
  await site.api.change("/replay", { handler: "parent", includeDone: true });
  await expect
    .poll(lanes)
    .toEqual(["parent live", "task live", "task background", "parent background", "task background"]);
});

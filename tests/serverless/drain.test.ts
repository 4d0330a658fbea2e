import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { defineTask, PermanentError, sql } from "hookwell";
import { describe, expect, onTestFinished, test } from "vitest";
import { effectKeys, GATES, notes, openGate } from "../harness/gates.ts";
import { KYC, kyc, statusUpdate } from "../harness/kyc.ts";
import { spawnHookwell } from "../harness/process.ts";
import { Relay } from "../harness/rig/relay.ts";
import { until } from "../harness/stack.ts";
import { pgbouncer, startPgBouncer } from "../postgres/servers.ts";
import { createSite, NOTHING, write } from "./site.ts";

const recording = (name, options) =>
  kyc.onEvery("ping", { name, run: ({ tx, event }) => write(tx, name, event.key), ...options });
const keys = (count) => Array.from({ length: count }, (_, at) => `k${String(at).padStart(3, "0")}`);
const sum = (results, field) => results.reduce((total, result) => total + result[field], 0);

async function watchNetwork(url) {
  const relay = await Relay.start(url);
  onTestFinished(() => relay.close());
  const seen = { url: relay.url, roundTrips: relay.countRoundTrips(), mostConnections: 0, relay };
  const [count, loggedIn] = [relay.tap, new Set()];
  relay.tap = (link) => {
    const tap = count(link);
    link.client.on("end", () => loggedIn.delete(link));
    // A cancel request also needs a socket, but it does not log in.
    link.client.on("data", (chunk) => {
      if (chunk.includes("application_name")) loggedIn.add(link);
      seen.mostConnections = Math.max(seen.mostConnections, loggedIn.size);
    });
    return tap;
  };
  return seen;
}

describe.for(pgbouncer ? ["directly", "through PgBouncer"] : ["directly"])("connected %s", (way) => {
  async function connect() {
    const site = await createSite();
    return { site, network: await watchNetwork(way === "directly" ? site.databaseUrl : await startPgBouncer(site)) };
  }

  test("one call dispatches, and runs handlers, their tasks and batches, and then a call costs at most 3 round trips", async () => {
    const { site, network } = await connect();
    const second = defineTask({ name: "second", run: ({ tx, data }) => write(tx, "second", data) });
    const first = defineTask({ name: "first", run: ({ data, enqueue }) => enqueue(second, data) });
    const handlers = [
      first,
      second,
      kyc.onLatest("verification", { name: "latest", run: ({ entity, enqueue }) => enqueue(first, entity.status) }),
      kyc.onEvery("ping", {
        name: "batch",
        batch: { maxSize: 100, maxWaitMs: 3_600_000 },
        runBatch: ({ tx, runs }) => write(tx, "batch", runs.length),
      }),
      kyc.onEvery("ping", { name: "fails", run: () => Promise.reject(new PermanentError("No.")) }),
    ];
    const app = site.launch({ handlers, encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] } }, network.url);
    await app.deliver(statusUpdate("v", "approved", 2));
    await app.deliver(statusUpdate("v", "in_review", 1));
    await app.ping("a", "b");

    expect(await app.drain()).toEqual({ dispatched: 4, done: 5, failed: 2, remaining: 0 });
    expect(await site.effects()).toEqual(["batch 2", "second approved"]);
    const counts =
      await site.sql`select sum(done)::int as done, sum(failures)::int as failed from hookwell_private.attempt_counts`;
    expect(counts).toEqual([{ done: 5, failed: 2 }]);

    network.roundTrips.count = 0;
    expect(await app.drain()).toEqual(NOTHING);
    expect(network.roundTrips.count).toBeGreaterThan(0);
    expect(network.roundTrips.count).toBeLessThanOrEqual(3);
  });

  test("deliveries and calls that overlap use at most 4 connections, also during a slow query", async () => {
    const { site, network } = await connect();
    // Longer than a query may be silent before a worker opens a connection to ask about it.
    const slow = recording("slow", {
      run: ({ tx, event }) => tx.execute(sql`select pg_sleep(${event.key === "k000" ? 3.2 : 0})`),
    });
    const app = site.launch({ handlers: [slow, recording("one"), recording("two")] }, network.url);
    const results = await Promise.all(keys(30).map((key) => app.ping(key).then(() => app.drain())));
    expect([sum(results, "dispatched"), sum(results, "done"), sum(results, "failed")]).toEqual([30, 90, 0]);
    expect(network.mostConnections).toBe(4);
  });

  test("at its deadline a call cancels and releases its runs, which use no attempt and hold no lock", async () => {
    const { site, network } = await connect();
    let hangs = true;
    const signals = [];
    async function run({ tx, event, signal }) {
      await write(tx, "slow", event.key);
      signals.push(signal);
      if (hangs) await (event.key === "in_query" ? tx.execute(sql`select pg_sleep(600)`) : new Promise(() => {}));
    }
    const app = site.launch({ handlers: [recording("slow", { run, retry: { attempts: 1 } })] }, network.url);
    await app.drain();
    await app.ping("in_query", "in_code");
    // The shortest call that keeps as much time for releasing as one of the default length.
    expect(await app.drain({ maxMs: 8000 })).toEqual({ ...NOTHING, dispatched: 2, remaining: 2 });
    expect(signals.map(({ reason }) => reason.message)).toEqual(Array(2).fill("The drain has no time left (maxMs)."));
    expect(await site.runs()).toEqual(Array(2).fill({ state: "pending", attempts: 0 }));
    const busy = await site.sql`
      select query from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()
        and backend_type = 'client backend' and xact_start is not null`;
    expect(busy).toEqual([]);
    expect(await site.sql`select name from hookwell_private.turns where holder is not null`).toEqual([]);

    hangs = false;
    expect(await site.launch({ handlers: [recording("slow")] }, network.url).drain()).toEqual({ ...NOTHING, done: 2 });
    expect(await site.effects()).toEqual(["slow in_code", "slow in_query"]);
  });
});

test("calls in several instances double nothing, and keep each instance's concurrency and the shared rate limit", async () => {
  const site = await createSite();
  const apps = [0, 1, 2].map(() => {
    const seen = { running: 0, most: 0 };
    async function run({ tx, event }) {
      seen.most = Math.max(seen.most, ++seen.running);
      await write(tx, "single", event.key);
      seen.running--;
    }
    const limited = recording("limited", { rateLimit: { max: 25, perMs: 300 } });
    return { seen, ...site.launch({ handlers: [recording("single", { concurrency: 1, run }), limited] }) };
  });
  await apps[0].ping(...keys(60));
  const results = await Promise.all(apps.flatMap((app) => [app.drain(), app.drain(), app.drain()]));
  expect([sum(results, "dispatched"), sum(results, "done")]).toEqual([60, 120]);
  expect(await site.effects()).toEqual(
    ["limited", "single"].flatMap((name) => keys(60).map((key) => `${name} ${key}`)),
  );
  expect(Math.max(...apps.map(({ seen }) => seen.most))).toBe(1);
});

test("only names the handlers that run and count, and a call does not wait for another call's handler", async () => {
  const site = await createSite();
  const gate = new EventTarget();
  let isHeld = false;
  function run() {
    isHeld = true;
    return once(gate, "open");
  }
  const held = recording("held", { run });
  const app = site.launch({ handlers: [held, recording("quick")] });
  await app.ping("a");
  const holding = app.drain({ only: ["held"] });
  await until(() => isHeld);
  expect(await site.effects()).toEqual([]);
  expect(await app.drain({ only: ["quick"] })).toEqual({ ...NOTHING, done: 1 });
  gate.dispatchEvent(new Event("open"));
  expect(await holding).toEqual({ ...NOTHING, dispatched: 1, done: 1 });

  await expect(app.drain({ only: ["quik"] })).rejects.toThrow('names "quik", but the config has held, quick');
  await expect(app.drain({ maxMS: 5 })).rejects.toThrow("maxMS");
  await expect(app.drain({ maxMs: -1 })).rejects.toThrow("maxMs");
});

test("a handler that outlasts every call fails once it has used its timeoutMs, and the error names maxMs", async () => {
  const site = await createSite();
  const hanging = recording("hanging", { timeoutMs: 1000, retry: { attempts: 1 }, run: () => new Promise(() => {}) });
  const app = site.launch({ handlers: [hanging] });
  await app.ping("a");
  await until(async () => (await app.drain({ maxMs: 600 })) && (await site.runs())[0]?.state === "dead");
  expect((await site.sql`select error from hookwell.runs`)[0].error).toContain("give drain a larger maxMs");
});

test("a call leaves retries and timers that are not due, and a later call runs them", async () => {
  const site = await createSite();
  const retried = recording("retried", {
    retry: { attempts: 2, delayMs: 3_600_000, maxDelayMs: 3_600_000 },
    run: ({ tx, attempt }) => (attempt === 1 ? Promise.reject(new Error("Not yet.")) : write(tx, "retried", attempt)),
  });
  const remind = kyc.onStuck("verification", {
    name: "remind",
    statuses: ["in_review"],
    afterMs: 3_600_000,
    run: ({ tx, entity }) => write(tx, "remind", entity.id),
  });
  const app = site.launch({ handlers: [retried, remind] });
  await app.ping("a");
  for (const id of ["stuck", "approved"]) await app.deliver(statusUpdate(id, "in_review", new Date().toISOString()));
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 3, failed: 1 });

  // The event that ends one stay still awaits dispatch when its timer is due.
  await app.deliver(statusUpdate("approved", "approved", new Date(Date.now() + 1000).toISOString()));
  await site.sql`update hookwell_private.runs set due_at = now()`;
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 1, done: 2 });
  expect(await site.effects()).toEqual(["remind stuck", "retried 2"]);
});

test("a paused handler's runs keep no call waiting, and do not count as remaining", async () => {
  const site = await createSite();
  const app = site.launch({ handlers: [recording("paused")] });
  await app.drain();
  await site.sql`update hookwell_private.handlers set paused = true`;
  await app.ping("a");
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 1 });
});

test("a call resolves while Postgres is silent, rejects while it is down, and works again afterwards", async () => {
  const site = await createSite();
  const { relay, url } = await watchNetwork(site.databaseUrl);
  const app = site.launch({ handlers: [recording("one")] }, url);
  await app.drain();
  await app.ping("a");
  const heal = relay.cut();
  expect(await app.drain({ maxMs: 300 })).toEqual({ ...NOTHING, remaining: 1 });
  heal();
  relay.close();
  await expect(app.drain()).rejects.toThrow();
  await relay.reopen();
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 1, done: 1 });
});

test("stop lets a call's run finish, and later calls are refused", async () => {
  const site = await createSite();
  let stopped;
  function run({ tx, event }) {
    stopped = app.stop();
    return write(tx, "one", event.key);
  }
  const app = site.launch({ handlers: [recording("one", { run, concurrency: 1 })] });
  await app.ping("a", "b");
  expect(await app.drain()).toEqual({ dispatched: 2, done: 1, failed: 0, remaining: 1 });
  await stopped;
  await expect(app.drain()).rejects.toThrow("has been stopped");
});

test("a process that has drained has no timer left, and ends without stop", async () => {
  const site = await createSite();
  await site.launch({}).ping("a");
  const program = fileURLToPath(new URL("./one-drain.mjs", import.meta.url));
  const running = spawnHookwell([], { program, env: { DATABASE_URL: site.databaseUrl } });
  expect(await running.exited, running.output).toBe(0);
  expect(running.logs.at(-1)).toMatchObject({ done: 1, keepsAlive: [] });
});

test("after worker --once is killed in a run, another recovers the run once the first one's time is over", async () => {
  const config = `${KYC} ${GATES} export default defineConfig({ sources: [kyc], handlers: [
    kyc.onEvery("ping", { name: "one", run: async (context) => { await effect(context); note({}); await gate("run"); } }),
  ] });`;
  const site = await createSite({ config });
  await site.launch({}).ping("a");
  const killed = site.spawn(["worker", "--once", "--max-ms", "8000"], { HOOKWELL_QUEUE: undefined });
  await until(() => notes(site).length > 0);
  await killed.kill("SIGKILL");
  openGate(site, "run");
  const isHeld = () => site.sql`
    select from hookwell_private.runs r where due_at > now()
      or exists (select from hookwell_private.processes where r.claim = any (claims) and expires_at > now())`;
  // `leaseMs` alone would hold it for 30 seconds.
  const [{ seconds }] =
    await site.sql`select extract(epoch from due_at - started_at)::float8 as seconds from hookwell_private.runs`;
  expect(seconds).toBeLessThanOrEqual(10.001);
  await until(async () => (await isHeld()).length === 0);

  const next = await site.run(["worker", "--once"], { HOOKWELL_QUEUE: undefined });
  expect([next.code, next.logs.at(-1)]).toMatchObject([0, { msg: "drained", ...NOTHING, done: 1 }]);
  expect(await effectKeys(site)).toEqual(["a"]);
});

test("a call ends the session of an instance that was frozen in the middle of a statement", async () => {
  const site = await createSite();
  const { relay, url } = await watchNetwork(site.databaseUrl);
  let isFrozen = false;
  // To Postgres, a frozen client is one that sends nothing more and does not close.
  relay.tap = (link) => ({
    fromClient(chunk) {
      if (chunk.includes("insert into hookwell_private.entities (")) isFrozen = link.isDropped = true;
    },
    fromServer: (chunk) => link.client.write(chunk),
  });
  const handlers = [
    kyc.onLatest("verification", { name: "one", run: ({ tx, entity }) => write(tx, "one", entity.id) }),
  ];
  const [frozen, other] = [site.launch({ handlers }, url), site.launch({ handlers })];
  await other.drain();
  await other.deliver(statusUpdate("v", "approved", 1));
  frozen.drain().catch(() => {});
  await until(() => isFrozen);
  relay.cut();
  const waiting = () => site.sql`
    select from pg_stat_activity where datname = current_database() and state = 'active' and wait_event = 'ClientRead'`;
  await until(async () => (await waiting()).length === 1);
  expect(await other.drain()).toEqual({ ...NOTHING, remaining: 1 });
  await until(async () => (await other.drain()).done === 1);
  expect(await site.effects()).toEqual(["one v"]);
  relay.close();
});

test("the wait for one of the two connections does not count towards timeoutMs, and an idle handler keeps neither", async () => {
  const site = await createSite();
  const seen = { open: 0, most: 0 };
  async function run({ tx }) {
    await tx.execute(sql`select 1`);
    seen.most = Math.max(seen.most, ++seen.open);
    await tx.execute(sql`select pg_sleep(0.25)`);
    seen.open--;
  }
  const queued = recording("queued", { run, concurrency: 30, timeoutMs: 3000, retry: { attempts: 1 } });
  const app = site.launch({ handlers: [queued, kyc.onEvery("other", { name: "idle", run() {} })] });
  await app.ping(...keys(30));
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 30, done: 30 });
  expect(seen.most).toBe(2);
});

test("runs that block the process do not all start once they are claimed", async () => {
  const site = await createSite();
  let calls = 0;
  function run() {
    calls++;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  }
  const app = site.launch({ handlers: [recording("blocking", { run })] });
  await app.drain();
  await app.ping(...keys(10));
  const { remaining } = await app.drain({ maxMs: 3000 });
  expect(calls).toBeLessThan(7);
  expect(remaining).toBeGreaterThan(0);
  await expect
    .poll(() => site.sql`select from hookwell.runs where state = 'pending' and attempts = 0`)
    .toHaveLength(10 - calls);
});

test("a call's run is released at its own deadline, although a call for other handlers goes on", async () => {
  const site = await createSite();
  let signal;
  const hanging = recording("hanging", { run: (context) => new Promise(() => ({ signal } = context)) });
  const waiting = recording("waiting", { run: () => until(() => signal?.aborted) });
  const app = site.launch({ handlers: [hanging, waiting] });
  await app.drain();
  await app.ping("a");
  const [, long] = await Promise.all([app.drain({ only: ["hanging"], maxMs: 8000 }), app.drain({ only: ["waiting"] })]);
  expect(long.done).toBe(1);
  expect(signal.reason.message).toContain("maxMs");
  expect(await site.sql`select state, attempts from hookwell.runs where handler = 'hanging'`).toEqual([
    { state: "pending", attempts: 0 },
  ]);
});

import { defineTask, PermanentError, RetryLaterError, sql } from "hookwell";
import { fromPg } from "hookwell/database";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { shop } from "../deploys/site.ts";
import { newKey } from "../encryption/site.ts";
import { tracesInDump } from "../erasure/traces.ts";
import { until } from "../harness/stack.ts";
import { HOUR_MS, openShop, orders, status } from "./site.ts";

const retry = { attempts: 3, delayMs: 1 };

function mailTask(options = {}) {
  const sent = [];
  const run = ({ data, tenant, idempotencyKey, replay }) => void sent.push({ data, tenant, idempotencyKey, replay });
  return { sent, mail: defineTask({ name: "mail", run, ...options }), data: () => sent.map(({ data }) => data).sort() };
}

test("a task exists only for the attempt that committed, whether or not the handler used tx", async () => {
  const [site, source, { mail, data, sent }] = [await openShop(), orders(), mailTask()];
  await site.sql`create table effects (key text unique deferrable initially deferred)`;
  const handler = source.onEvery("*", {
    name: "h",
    retry,
    async run({ event: { key }, attempt, tx, enqueue }) {
      await enqueue(mail, `${key} ${attempt}`);
      if (key !== "no tx") await tx.execute(sql`insert into effects values (${key})`);
      if (key === "commit fails" && attempt === 1) await tx.execute(sql`insert into effects values (${key})`);
      else if (key === "staging fails" && attempt === 1) await tx.execute(sql`set transaction read only`);
      else if (key === "role") await tx.execute(sql`set local role pg_monitor`);
      else if (key === "dead" || attempt === 1) throw new Error("not yet");
    },
  });
  const app = await site.start(source, [handler, mail]);
  await app.send(source, ...["tx", "no tx", "commit fails", "staging fails", "role", "dead"].map((key) => ({ key })));
  await site.drained();
  expect(data()).toEqual(["commit fails 2", "no tx 2", "role 1", "staging fails 2", "tx 2"]);
  expect(new Set(sent.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(5);
});

test.for([
  ["the default tx", false],
  ["a client with receipts in Hookwell's own database", true],
])(
  "a run whose claim Postgres has just lost in a failover does not commit without its task, on %s",
  async ([, hasClient]) => {
    const [site, source, { mail, data }] = [await openShop(), orders(), mailTask()];
    const pool = new pg.Pool({ connectionString: site.stack.databaseUrl });
    onTestFinished(() => pool.end());
    await site.sql`create table effects (call int)`;
    let calls = 0;
    const handler = source.onEvery("*", {
      name: "h",
      database: hasClient ? fromPg(pool, { receipts: true }) : undefined,
      async run({ tx, enqueue }) {
        const call = ++calls;
        // The standby never got the claim. The run is not due yet, so that this attempt goes on alone.
        if (call === 1) {
          await site.sql`
          update hookwell_private.runs set state = 'pending', claim = null, attempts = 0, due_at = now() + interval '1 second'`;
        }
        await enqueue(mail, call);
        await (hasClient
          ? tx.query("insert into effects values ($1)", [call])
          : tx.execute(sql`insert into effects values (${call})`));
      },
    });
    const app = await site.start(source, [handler, mail]);
    await app.send(source, { key: "a" });
    await site.drained();
    expect([await site.sql`select call from effects`, data()]).toEqual([[{ call: 2 }], [2]]);
  },
);

test("each run of a split batch has its own tasks, under its own tenant", async () => {
  const source = orders({ tenants: { from: ({ payload }) => payload.tenant } });
  const [site, { mail, sent }] = [await openShop(), mailTask()];
  const handler = source.onEvery("*", {
    name: "h",
    batch: { maxSize: 4, maxWaitMs: HOUR_MS },
    retry: { attempts: 1 },
    async runBatch({ runs }) {
      for (const { event, enqueue } of runs) await enqueue(mail, event.key);
      if (runs.some(({ event }) => event.key === "bad")) throw new Error("bad");
    },
  });
  const app = await site.start(source, [handler, mail]);
  await app.send(source, ...["a", "bad", "b", "c"].map((key) => ({ key, tenant: `of-${key}` })));
  await site.drained();
  expect(sent.map(({ data, tenant }) => `${data} ${tenant}`).sort()).toEqual(["a of-a", "b of-b", "c of-c"]);
});

test("a key is unique for its task and tenant, across runs, sources and workers", async () => {
  const tenants = { from: ({ payload }) => payload.tenant };
  const sources = [orders({ tenants }), shop("second", { tenants })];
  const [site, { mail, sent }, other] = [await openShop(), mailTask(), mailTask({ name: "other" })];
  const handlers = sources.map((source) =>
    source.onEvery("*", {
      name: source.name,
      run: ({ enqueue }) => Promise.all([mail, mail, other.mail].map((task) => enqueue(task, null, { key: "ada" }))),
    }),
  );
  const start = () => site.start(sources, [...handlers, mail, other.mail]);
  const [app] = [await start(), await start()];
  const events = Array.from({ length: 20 }, (_, n) => ({ key: `e${n}`, tenant: n % 2 ? "a" : "b" }));
  await Promise.all(sources.flatMap((source) => events.map((event) => app.send(source, event))));
  await site.drained();
  expect([sent.map(({ tenant }) => tenant).sort(), other.sent.length]).toEqual([["a", "b"], 2]);
  expect(await site.sql`select from hookwell_private.tasks`).toHaveLength(4);
});

test("a key keeps its idempotencyKey through a restore, and gets a new one when it has expired", async () => {
  async function sendTwice(retention, forgetKey) {
    const [site, source, { mail, sent }] = [await openShop(), orders(), mailTask()];
    const handler = source.onEvery("*", { name: "h", run: ({ enqueue }) => enqueue(mail, null, { key: "ada" }) });
    const app = await site.start(source, [handler, mail], { retention });
    await app.send(source, { key: "first" }).then(site.drained);
    await forgetKey(site.sql);
    await app.send(source, { key: "second" }).then(site.drained);
    return [sent.length, new Set(sent.map(({ idempotencyKey }) => idempotencyKey)).size];
  }
  expect(await sendTwice({}, (sql) => sql`delete from hookwell_private.task_keys`)).toEqual([2, 1]);
  const second = 1 / 86_400;
  const isPruned = (sql) => until(async () => (await sql`select from hookwell_private.task_keys`).length === 0);
  expect(await sendTwice({ bodyDays: second, keyDays: second }, isPruned)).toEqual([2, 2]);
});

test("a task that is refused fails its attempt with the reason, even if the handler catches or ignores that", async () => {
  const [site, source, { mail, sent }] = [await openShop(), orders(), mailTask()];
  const typed = defineTask({ name: "typed", schema: z.object({ id: z.string().refine(async (id) => id) }), run() {} });
  const circular = {};
  circular.self = circular;
  const cases = {
    "does not fit its schema. data.id:": (enqueue) => enqueue(typed, { id: 1 }),
    'task "typed" does not fit': (enqueue) => enqueue(typed, { id: "" }).catch(() => {}),
    "not JSON: data.at is an instance of Date": (enqueue) => enqueue(mail, { at: new Date() }),
    "data.list.1 is undefined": (enqueue) => enqueue(mail, { list: [1, undefined] }),
    "data.n is a bigint": (enqueue) => void enqueue(mail, { n: 1n }),
    "data is NaN": (enqueue) => enqueue(mail, Number.NaN),
    "is circular": (enqueue) => enqueue(mail, circular),
    "the limit is 256 KiB": (enqueue) => enqueue(mail, "é".repeat(128 * 1024)),
    "up to 10,000 tasks": (enqueue) => Promise.all(Array.from({ length: 10_001 }, () => enqueue(mail, 1))),
    "is not in the config": (enqueue) => enqueue(defineTask({ name: "forgotten", run() {} }), 1),
    "needs a task from defineTask": (enqueue) => enqueue("mail", 1),
    "key must be a string": (enqueue) => enqueue(mail, 1, { key: 7 }),
    "delay is not an option": (enqueue) => enqueue(mail, 1, { delay: 7 }),
    "at most a year": (enqueue) => enqueue(mail, 1, { delayMs: Date.now() }),
  };
  const handler = source.onEvery("*", {
    name: "h",
    retry: { attempts: 1 },
    async run({ event, enqueue }) {
      await enqueue(mail, "good");
      await cases[event.key](enqueue);
    },
  });
  const app = await site.start(source, [handler, mail, typed]);
  await app.send(source, ...Object.keys(cases).map((key) => ({ key })));
  await site.drained();
  expect(await site.sql`select state, error from hookwell.runs order by event_id`).toEqual(
    Object.keys(cases).map((text) => ({ state: "dead", error: expect.stringContaining(text) })),
  );
  expect(sent).toEqual([]);
});

test("data arrives as it was given, after the schema's transforms, up to the limit", async () => {
  const [site, source, { mail, sent }] = [await openShop(), orders(), mailTask()];
  const dated = mailTask({ name: "dated", schema: z.string().transform((text) => new Date(text)) });
  const odd = { text: "'); \\ ? $1 \0 \ud800 é", large: 2 ** 60, nested: [null, { a: false }] };
  const handler = source.onEvery("*", {
    name: "h",
    async run({ tx, enqueue }) {
      await tx.execute(sql`select 1`);
      const given = { ...odd, left: undefined };
      void enqueue(mail, given, { key: odd.text });
      given.text = "changed";
      await enqueue(mail, "x".repeat(256 * 1024 - 2));
      await enqueue(dated.mail, "2026-01-01");
    },
  });
  await (await site.start(source, [handler, mail, dated.mail])).send(source, { key: "a" });
  await site.drained();
  expect(sent.map(({ data }) => data.length ?? data)).toEqual(expect.arrayContaining([odd, 256 * 1024 - 2]));
  expect(dated.data()).toEqual([new Date("2026-01-01")]);
});

test("a chain of tasks writes through tx, and ends at its depth limit", async () => {
  const [site, source] = [await openShop(), orders()];
  await site.sql`create table effects (n int)`;
  const again = defineTask({
    name: "again",
    async run({ data, tx, enqueue }) {
      await tx.execute(sql`insert into effects values (${data})`);
      await enqueue(again, data + 1);
    },
  });
  const app = await site.start(source, [source.onEvery("*", { name: "h", run: (c) => c.enqueue(again, 1) }), again]);
  await app.send(source, { key: "a" });
  await site.drained();
  expect(await site.sql`select count(*)::int, max(n) from effects`).toEqual([{ count: 19, max: 19 }]);
  expect(await site.sql`select attempts, error from hookwell.runs where state = 'dead'`).toEqual([
    { attempts: 1, error: expect.stringContaining("depth limit of 20") },
  ]);
});

test("an enqueue after the run has ended does nothing, and the run says so", async () => {
  const [site, source, { mail, sent }] = [await openShop(), orders(), mailTask()];
  const run = vi.fn();
  const app = await site.start(source, [source.onEvery("*", { name: "h", run }), mail]);
  await app.send(source, { key: "a" });
  await site.drained();
  await expect(run.mock.calls[0][0].enqueue(mail, 1)).rejects.toThrow("used after its run ended");
  await expect.poll(() => site.states("h")).toEqual(["dead"]);
  expect(sent).toEqual([]);
});

test("waiting on purpose shows as scheduled, and is no trouble", async () => {
  const [site, source, { mail, data }] = [await openShop(), orders(), mailTask()];
  const app = await site.start(source, [
    mail,
    source.onEvery("*", { name: "h", run: ({ enqueue }) => enqueue(mail, "later", { delayMs: HOUR_MS }) }),
    source.onStuck("order", { name: "remind", statuses: ["open"], afterMs: HOUR_MS, run() {} }),
    source.onEvery("waits", {
      name: "waits",
      run() {
        throw new RetryLaterError({ delayMs: HOUR_MS, countAttempt: false });
      },
    }),
  ]);
  await app.send(source, status("o1", "open", 0), { key: "w", type: "waits" });
  const scheduled = async () => (await app.api.get("/handlers")).map(({ name, scheduled }) => `${name} ${scheduled}`);
  await expect.poll(scheduled).toEqual(["h 0", "mail 2", "remind 1", "waits 1"]);
  expect(await app.api.get("/handlers")).toMatchObject(Array(4).fill({ delayed: 0, backlog: 0, stranded: 0 }));
  const findings = await app.api.get("/doctor");
  expect(findings.filter(({ check, level }) => check === "handlers" && level !== "ok")).toEqual([]);
  expect(await app.api.keys({ retryingIn: "*" })).toEqual([]);
  expect(await app.api.keys({ scheduledIn: "waits" })).toEqual(["w"]);
  expect(await app.api.keys({ state: "done" })).toEqual(["o1 open 0"]);
  expect((await app.api.event("w")).runs).toContainEqual(expect.objectContaining({ handler: "waits", deferred: true }));
  expect(data()).toEqual([]);
});

test("an entity shows a handler or a timer that has chosen to wait as scheduled", async () => {
  const [site, source] = [await openShop(), orders()];
  const run = () => Promise.reject(new RetryLaterError({ delayMs: HOUR_MS, countAttempt: false }));
  const app = await site.start(source, [
    source.onLatest("order", { name: "copy", run() {} }),
    source.onLatest("order", { name: "waits", run }),
    source.onStuck("order", { name: "remind", statuses: ["open"], afterMs: HOUR_MS, run }),
  ]);
  await app.send(source, status("o1", "open", 2));
  await expect
    .poll(() => app.api.get("/entity", { source: "shop", kind: "order", id: "o1" }))
    .toMatchObject({
      handlers: [
        { name: "copy", state: "done", deferred: false },
        { name: "waits", state: "pending", deferred: true },
      ],
      timers: [{ name: "remind", state: "pending", deferred: true }],
    });
});

test("an operator pauses, cancels and replays tasks, although one event has several of a name", async () => {
  const [site, source] = [await openShop(), orders()];
  const calls = [];
  let isBroken = true;
  const mail = defineTask({
    name: "mail",
    run({ data, idempotencyKey, replay }) {
      calls.push({ data, idempotencyKey, replay });
      if (isBroken && data === "bad") throw new PermanentError("refused");
    },
  });
  const run = ({ enqueue }) =>
    Promise.all(["bad", "good", "late"].map((n) => enqueue(mail, n, { delayMs: n === "late" ? HOUR_MS : 0 })));
  const { api, send } = await site.start(source, [source.onEvery("*", { name: "h", run }), mail]);
  await api.change("/handlers/pause", { handler: "mail" });
  await send(source, { key: "a" });
  await expect.poll(() => site.states("mail")).toEqual(["pending", "pending", "scheduled"]);
  await api.change("/handlers/resume", { handler: "mail" });
  await expect.poll(() => site.states("mail")).toEqual(["dead", "done", "scheduled"]);
  expect(await api.event("a")).toMatchObject({
    state: "dead",
    runs: [{ task: null }, { task: { data: '"bad"' } }, { task: { data: '"good"' } }, { task: { data: '"late"' } }],
  });

  expect(await api.change("/cancel", { handler: "mail", state: "pending" })).toMatchObject({
    counts: { cancelled: 1 },
  });
  isBroken = false;
  expect(await api.preview("/replay", { handler: "mail" })).toMatchObject({ summary: "Replay 2 tasks to mail." });
  await api.change("/replay", { handler: "mail" });
  await expect.poll(() => site.states("mail")).toEqual(["done", "done", "scheduled"]);
  await api.change("/replay", { handler: "mail", includeDone: true });
  await expect.poll(() => site.states("mail")).toEqual(["done", "done", "scheduled", "done", "done"]);
  const keysOf = (name) => calls.filter(({ data }) => data === name).map(({ idempotencyKey }) => idempotencyKey);
  const [first, replayed, again] = keysOf("bad");
  expect([replayed === first, again === first, new Set([again, ...keysOf("good")]).size]).toEqual([true, false, 3]);
  expect(await api.preview("/replay", { handler: "mail", includeDone: true })).toMatchObject({ count: 2 });
});

test("tenants take turns at a task, within its rate limit", async () => {
  const source = orders({ tenants: { from: ({ payload }) => payload.tenant } });
  const [site, { mail, sent }] = [
    await openShop(),
    mailTask({ concurrency: 1, rateLimit: { max: 6, perMs: HOUR_MS } }),
  ];
  const run = ({ event, enqueue }) => Promise.all(Array.from({ length: event.payload.count }, () => enqueue(mail, 1)));
  const { api, send } = await site.start(source, [source.onEvery("*", { name: "h", run }), mail]);
  await api.change("/handlers/pause", { handler: "mail" });
  await send(source, { key: "many", tenant: "a", count: 50 }, { key: "one", tenant: "b", count: 1 });
  await expect.poll(() => site.states("mail")).toHaveLength(51);
  await api.change("/handlers/resume", { handler: "mail" });
  await expect.poll(async () => (await api.get("/tenant", { id: "a" })).handlers.at(-1)).toMatchObject({ backlog: 45 });
  await expect.poll(() => sent.map(({ tenant }) => tenant).sort()).toEqual([..."aaaaab"]);
});

test("erasing a person cancels their tasks and timers, even one that is being enqueued, and leaves no data", async () => {
  const [site, source, { mail, data }] = [await openShop(), orders(), mailTask()];
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const started = vi.fn();
  const handlers = [
    mail,
    source.onStuck("order", { ...site.recording("remind"), statuses: ["open"], afterMs: HOUR_MS }),
    source.onEvery("*", {
      name: "h",
      async run({ event: { key, payload }, enqueue }) {
        await enqueue(mail, `for-${payload.user}`, { delayMs: HOUR_MS, key: `key-${payload.user}-${key}` });
        if (key !== "slow") return;
        started();
        await gate;
      },
    }),
  ];
  const { api, send } = await site.start(source, handlers);
  await send(source, status("o1", "open", 0, { user: "zoe" }), status("o2", "open", 0, { user: "yan" }));
  await site.drained();
  await send(source, { key: "slow", user: "zoe" });
  await until(() => started.mock.calls.length > 0);
  expect(await api.change("/erase", { subject: "zoe" })).toMatchObject({ counts: { runs: 3 } });
  release();
  await site.skipTime();
  expect([data(), site.seen("remind")]).toEqual([["for-yan"], ["o2 open 0"]]);
  expect(await tracesInDump(site.stack, ["for-zoe", "key-zoe", "key-yan"])).toEqual([]);
  expect(await tracesInDump(site.stack, ["for-yan"])).toHaveLength(1);
  expect(await api.preview("/replay", { handler: "mail" })).toMatchObject({ count: 0 });
});

test("a task's data is encrypted, follows a key rotation, and waits for a worker that has its key", async () => {
  const [site, source, { mail, data }] = [await openShop(), orders(), mailTask()];
  const run = ({ event, enqueue }) =>
    enqueue(mail, `MARKER-${event.key}`, { delayMs: event.key === "now" ? 0 : HOUR_MS });
  const [oldKey, key] = [newKey(), newKey()];
  const start = (...keys) =>
    site.start(source, [source.onEvery("*", { name: "h", run }), mail], { encryption: keys[0] && { keys } });
  const storedKeys = () => site.sql`select distinct encryption_key from hookwell_private.tasks`;
  for (const [name, keys] of [
    ["plain", []],
    ["old", [oldKey]],
    ["new", [key, oldKey]],
  ]) {
    const app = await start(...keys);
    await app.send(source, { key: name });
    await site.drained();
    await expect.poll(storedKeys).toHaveLength(1);
    await app.stop();
  }
  expect(await tracesInDump(site.stack, ["MARKER"])).toEqual([]);

  await site.sql`update hookwell_private.runs set due_at = now() where state = 'scheduled'`;
  await (await start(oldKey)).send(source, { key: "now" });
  await expect.poll(data).toEqual(["MARKER-now"]);
  await start(key);
  await expect.poll(data).toEqual(["MARKER-new", "MARKER-now", "MARKER-old", "MARKER-plain"]);
});

test("a finished task's data is pruned with the bodies, even a winner's, and a waiting task keeps its own", async () => {
  const [site, source, { mail, data }] = [await openShop(), orders(), mailTask()];
  const run = ({ enqueue }) =>
    Promise.all([enqueue(mail, "MARKER-now"), enqueue(mail, "MARKER-later", { delayMs: HOUR_MS })]);
  const start = () => site.start(source, [source.onLatest("order", { name: "h", run }), mail]);
  await (await start()).send(source, status("o1", "open", 3000));
  await site.drained();
  await site.sql`update hookwell_private.events set received_at = now() - interval '100 days'`;
  await start();
  await expect.poll(() => tracesInDump(site.stack, ["MARKER-now"])).toEqual([]);
  await site.skipTime();
  expect(data()).toEqual(["MARKER-later", "MARKER-now"]);
});

test("a task's waiting runs are never given to a handler that takes its name", async () => {
  const [site, source, { mail }] = [await openShop(), orders(), mailTask()];
  const handler = source.onEvery("*", { name: "h", run: ({ enqueue }) => enqueue(mail, 1) });
  const before = await site.start(source, [handler, mail], { only: ["h"] });
  await before.send(source, { key: "a" });
  await expect.poll(() => site.states("mail")).toEqual(["pending"]);
  await before.stop();
  const after = await site.start(source, [source.onEvery("*", site.recording("mail"))]);
  await after.send(source, { key: "b" });
  await expect.poll(() => site.states("mail")).toEqual(["pending", "done"]);
  expect([site.seen("mail"), await after.findings("runs_stranded")]).toMatchObject([["b"], [{ count: 1 }]]);
});

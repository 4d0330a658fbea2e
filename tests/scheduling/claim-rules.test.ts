import {
  claimRuns,
  databaseOn,
  failRuns,
  findLanesWithWork,
  finishRuns,
  handBackRuns,
  releaseExpiredClaims,
  settleRuns,
  takeRateSlot,
} from "@hookwell/db";
import { afterAll, beforeAll, expect, test } from "vitest";
import { subscriptionOf } from "../harness/runs.ts";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

let sql;
let stop;
beforeAll(async () => {
  ({ sql } = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stop = end) }));
});
afterAll(() => stop());

let made = 0;
const HOURLY = (max) => ({ rateLimit: { max, perMs: 3_600_000 } });

async function addEntity(version = 1) {
  const [{ ref }] = await sql`
    insert into hookwell_private.entities (source, kind, id, version) values ('s', 'k', ${`${++made}`}, ${version})
    returning ref`;
  return (entity_version) => ({ entity_ref: ref, entity_version });
}

/** A handler of its own for each test. A run's event has the run's name as its type. */
async function addHandler({ isOnLatest = false, ...rules } = {}) {
  const handler = `h${++made}`;
  await sql`insert into hookwell_private.handlers (name, source, patterns) values (${handler}, 's', '{*}')`;
  const terms = {
    subscription: subscriptionOf(handler, isOnLatest ? "k" : null),
    maxAttempts: 3,
    leaseMs: 30_000,
    ...rules,
  };
  const claim = (limit = 10, after = undefined) => claimRuns(databaseOn(sql), NO_KEYS, terms, { limit, after });
  return {
    handler,
    terms,
    claim,
    names: async (...args) => (await claim(...args)).runs.map((run) => run.event.type),
    async add(name, { body = Buffer.from("{}"), ...columns } = {}) {
      const [{ id }] = await sql`
        insert into hookwell_private.events (source, key, type, received_at, headers, body)
        values ('s', ${`${++made}`}, ${name}, now(), '{}', ${body}) returning id`;
      await sql`insert into hookwell_private.runs ${sql({ event_id: id, handler, ...columns })}`;
    },
    states: async () =>
      (await sql`select state, attempts from hookwell.runs where handler = ${handler} order by id`).map(
        ({ state, attempts }) => `${state} ${attempts}`,
      ),
  };
}

const inSeconds = (seconds) => ({ due_at: new Date(Date.now() + seconds * 1000) });

test("the oldest due runs come first, each with its own token, and a later one is left", async () => {
  const { add, claim, names, states } = await addHandler();
  for (const [name, seconds] of Object.entries({ third: -1, later: 3600, first: -3, second: -2 })) {
    await add(name, inSeconds(seconds));
  }
  const { runs, next } = await claim(2);
  expect(runs).toMatchObject(["first", "second"].map((type) => ({ attempt: 1, isSuspect: false, event: { type } })));
  expect(runs[0].token).not.toBe(runs[1].token);
  expect(await states()).toEqual(["pending 0", "pending 0", "running 1", "running 1"]);

  await add("committed late", inSeconds(-9));
  expect(await claim(2, next)).toMatchObject({ runs: [{ event: { type: "third" } }], next: undefined });
  expect(await names()).toEqual(["committed late"]);
});

test("claims at the same moment never share a run", async () => {
  const { add, names } = await addHandler();
  const all = Array.from({ length: 40 }, (_, n) => `run ${n}`);
  for (const name of all) await add(name);
  const claimed = await Promise.all(Array.from({ length: 12 }, () => names(5)));
  expect([...claimed.flat(), ...(await names(40))].sort()).toEqual(all.sort());
});

test("a worker whose lease has lapsed frees the expired claims of others, but not its own", async () => {
  const { add, claim, states } = await addHandler({ leaseMs: -1000 });
  for (const name of ["own", "another worker's"]) await add(name);
  const [own] = (await claim()).runs;
  await releaseExpiredClaims(databaseOn(sql), 100, [own.token]);
  expect(await states()).toEqual(["running 1", "pending 1"]);
});

test("a run whose commit a failover has lost is not marked as done", async () => {
  const { add, claim, states } = await addHandler();
  for (const name of ["kept", "lost"]) await add(name);
  const { runs } = await claim();
  await sql`insert into hookwell_private.receipts values (${runs[0].runId})`;
  await finishRuns(
    databaseOn(sql),
    runs.map((run) => ({ ...run, status: null, hasReceiptHere: true })),
  );
  expect(await states()).toEqual(["done 1", "running 1"]);
});

test("a run that was claimed ahead uses no attempt when its claim expires, unless it was a suspect", async () => {
  const { add, terms, states } = await addHandler({ leaseMs: -1000 });
  await add("fresh");
  await add("suspect", { lost_claims: 1 });
  await claimRuns(databaseOn(sql), NO_KEYS, terms, { limit: 2, aheadBytes: 1000 });
  await releaseExpiredClaims(databaseOn(sql), 100, []);
  expect(await states()).toEqual(["pending 0", "pending 1"]);
});

test("a claim ahead ends with the run that takes it past its size", async () => {
  const { add, terms } = await addHandler();
  for (const name of ["a", "b", "c"]) await add(name, { body: Buffer.alloc(600) });
  const { runs, next } = await claimRuns(databaseOn(sql), NO_KEYS, terms, { limit: 200, aheadBytes: 1000 });
  expect([runs.length, next?.runId]).toEqual([2, runs[1].runId]);
});

test("an unsettled run and its entity wait, until its receipt has shown whether it committed", async () => {
  const { add, claim, names, states } = await addHandler({ isOnLatest: true, leaseMs: -1000 });
  const [committed, rolledBack] = [await addEntity(), await addEntity()];
  await add("committed", committed(1));
  await add("rolled back", rolledBack(1));
  const { runs } = await claim();
  await sql`insert into hookwell_private.receipts values (${runs[0].runId})`;
  await sql`update hookwell_private.entities set status = 'approved' where ref = ${committed(1).entity_ref}`;
  await releaseExpiredClaims(databaseOn(sql), 100, []);
  await add("next", committed(1));
  expect(await names()).toEqual([]);
  await settleRuns(
    databaseOn(sql),
    runs.map((run) => ({ ...run, committedElsewhere: false })),
  );
  expect(await states()).toEqual(["done 1", "pending 1", "pending 0"]);
  expect((await claim()).runs).toMatchObject([
    { event: { type: "rolled back" }, previousStatus: undefined },
    { event: { type: "next" }, previousStatus: "approved" },
  ]);
});

test("a paused handler has no work until it is resumed", async () => {
  const { handler, add, names } = await addHandler();
  const setPaused = (paused) => sql`update hookwell_private.handlers set paused = ${paused} where name = ${handler}`;
  const lanes = [{ subscription: subscriptionOf(handler), background: false }];
  await add("a");
  await setPaused(true);
  expect([await findLanesWithWork(databaseOn(sql), lanes), await names()]).toEqual([[], []]);
  await setPaused(false);
  expect([await findLanesWithWork(databaseOn(sql), lanes), await names()]).toEqual([lanes, ["a"]]);
});

test("an entity has one run at a time, and a run that waits for its turn uses no slot or attempt", async () => {
  const { add, claim, names, states } = await addHandler({ isOnLatest: true, ...HOURLY(3) });
  const [busy, other] = [await addEntity(), await addEntity()];
  await add("first", busy(1));
  await add("replayed", busy(1));
  const { runs } = await claim();
  expect(runs).toMatchObject([{ event: { type: "first" } }]);
  await add("other", other(1));
  expect(await names(1)).toEqual(["other"]);
  for (let poll = 0; poll < 5; poll++) expect(await names()).toEqual([]);
  expect(await states()).toEqual(["running 1", "pending 0", "running 1"]);
  await finishRuns(databaseOn(sql), [{ ...runs[0], status: "approved" }]);
  expect((await claim()).runs).toMatchObject([{ event: { type: "replayed" }, previousStatus: "approved" }]);
});

test("a run waits while dispatch holds its entity, and is superseded if the entity moved on", async () => {
  const { add, claim } = await addHandler({ isOnLatest: true });
  const run = (await addEntity())(1);
  await add("old", run);
  await sql.begin(async (dispatch) => {
    await dispatch`update hookwell_private.entities set version = 2 where ref = ${run.entity_ref}`;
    expect(await claim()).toMatchObject({ runs: [], skipped: [], retryInMs: expect.any(Number) });
  });
  expect(await claim()).toMatchObject({ runs: [], skipped: [{ state: "superseded" }] });
});

test("behind a backlog, an entity's newest state takes the place of its outdated run", async () => {
  const { add, claim, names } = await addHandler({ isOnLatest: true });
  const busy = await addEntity(2);
  await add("outdated", { ...busy(1), ...inSeconds(-3) });
  await add("other", { ...(await addEntity())(1), ...inSeconds(-2) });
  await add("newest", { ...busy(2), ...inSeconds(-1) });
  await sql`
    update hookwell_private.entities n set event_id = r.event_id from hookwell_private.runs r
    where r.entity_ref = n.ref and r.entity_version = 2 and n.ref = ${busy(2).entity_ref}`;
  const { skipped, next } = await claim(1);
  expect(skipped).toMatchObject([{ state: "superseded" }]);
  expect(await names(1, next)).toEqual(["newest"]);
});

test("a background run that replaces an outdated live run becomes live", async () => {
  const { add, claim, names } = await addHandler({ isOnLatest: true });
  const entity = await addEntity(2);
  await add("live", { ...entity(1), ...inSeconds(-1) });
  await add("other", { ...(await addEntity())(1), background: true, ...inSeconds(-3) });
  await add("newest", { ...entity(2), background: true, ...inSeconds(-2) });
  await sql`
    update hookwell_private.entities n set event_id = r.event_id from hookwell_private.runs r
    where r.entity_ref = n.ref and r.entity_version = 2 and n.ref = ${entity(2).entity_ref}`;
  const { skipped, next } = await claim();
  expect([skipped, next]).toMatchObject([[{ state: "superseded" }], { dueAt: expect.any(String) }]);
  expect(await names(10, next)).toEqual(["newest"]);
});

test("runs that cannot start are ended, and use none of the rate limit", async () => {
  const { add, names, states } = await addHandler({ isOnLatest: true, ...HOURLY(1) });
  await add("outdated", (await addEntity(2))(1));
  await add("erased", { ...(await addEntity())(1), body: null });
  await add("its entity was removed", { entity_ref: 0, entity_version: 1 });
  await add("crashed twice", { ...(await addEntity())(1), attempts: 3, lost_claims: 2 });
  await add("crashed once", { ...(await addEntity())(1), attempts: 3, lost_claims: 1 });
  await add("over the limit", (await addEntity())(1));
  for (let turn = 0; turn < 7; turn++) await names();
  expect(await states()).toEqual(["superseded 0", "cancelled 0", "superseded 0", "dead 3", "running 4", "pending 0"]);
});

test("workers share a rate limit, which says how long to wait and then opens again", async () => {
  const { handler, add, claim, names } = await addHandler(HOURLY(7));
  for (let n = 0; n < 20; n++) await add("run");
  expect((await Promise.all([3, 3, 3, 3].map((limit) => names(limit)))).flat()).toHaveLength(7);
  expect((await claim()).retryInMs).toBeGreaterThan(3_000_000);
  expect(await takeRateSlot(databaseOn(sql), handler, HOURLY(7).rateLimit)).toBeGreaterThan(3_000_000);
  await sql`update hookwell_private.rate_windows set started_at = now() - interval '1 hour' where handler = ${handler}`;
  expect(await takeRateSlot(databaseOn(sql), handler, HOURLY(7).rateLimit)).toBe(0);
  expect(await names()).toHaveLength(6);
});

test("a batch is one call with one token, bounded in bytes, and always takes its first run", async () => {
  const { add, claim, names } = await addHandler({ batchBytes: 1000, ...HOURLY(2) });
  for (const [name, bytes] of Object.entries({ huge: 5000, a: 400, b: 400, c: 400, d: 400 })) {
    await add(name, { body: Buffer.alloc(bytes) });
  }
  const first = await claim();
  expect(first.runs).toMatchObject([{ event: { type: "huge" } }]);
  const { runs } = await claim(10, first.next);
  expect(runs).toMatchObject(["a", "b", "c"].map((type) => ({ token: runs[0].token, event: { type } })));
  expect(await names()).toEqual([]);
});

test("only the current token can end a run, and only a crash keeps it a suspect", async () => {
  const { add, claim, states } = await addHandler();
  await add("a", { lost_claims: 1 });
  const next = async () => (await claim()).runs[0];
  const fail = (run, how) =>
    failRuns(databaseOn(sql), NO_KEYS, [
      { ...run, error: "No.", retryInMs: 0, countsAsAttempt: true, isDeferred: false, ...how },
    ]);

  const first = await next();
  expect(await handBackRuns(databaseOn(sql), [first])).toEqual([true]);
  const second = await next();
  expect(second).toMatchObject({ attempt: 1, isSuspect: true });
  const stale = [
    finishRuns(databaseOn(sql), [{ ...first, status: null }]).then(({ held }) => held),
    fail(first, { crashed: false }),
    handBackRuns(databaseOn(sql), [first]),
  ];
  expect((await Promise.all(stale)).flat()).toEqual([false, false, false]);
  await fail(second, { crashed: true });
  const third = await next();
  expect(third).toMatchObject({ attempt: 2, isSuspect: true });
  await fail(third, { crashed: false, countsAsAttempt: false });
  expect(await next()).toMatchObject({ attempt: 2, isSuspect: false });
  expect(await states()).toEqual(["running 2"]);
});

// The reindex that a worker runs when a deploy changes how entities are identified.
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { at, openStore } from "./store.ts";

const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});
const { sql, addSource } = await openStore((stop) => cleanUps.push(stop));

const reading = (changes = () => ({})) => ({
  entity({ payload }) {
    const { id = "gold", account = "", second } = payload;
    const changed = changes(payload);
    return changed
      ? { kind: "order", id, status: `${account}${second}`, changedAt: at(second), ...changed }
      : undefined;
  },
});
const PLAIN = reading();
const SCOPED = reading(({ account }) => ({ scope: account }));

async function deployed(parts, ...payloads) {
  const site = await addSource(parts);
  await site.deploy(parts);
  for (const payload of payloads) await site.send([payload]);
  return site;
}

test("however a scope comes and goes among the events, each account ends with its newest, and none is handled twice", async () => {
  const event = fc.record({ account: fc.constantFrom("a", "b", undefined), second: fc.nat(20), next: fc.nat(5) });
  const events = fc.uniqueArray(event, { minLength: 3, maxLength: 9, selector: ({ second }) => second });
  const property = fc.asyncProperty(events, async (all) => {
    const site = await deployed(PLAIN);
    const handled = [];
    const work = async () => handled.push(...(await site.work()).latest.map((line) => line.split(" ")[1]));
    for (const { next, ...payload } of all) {
      await site.send([payload]);
      if (next % 2) await work();
      if (next > 1) await site.deploy(next > 3 ? PLAIN : SCOPED);
    }
    await site.deploy(SCOPED);
    await work();
    const newest = new Map(
      all.toSorted((left, right) => left.second - right.second).map(({ account = "", second }) => [account, second]),
    );
    const expected = [...newest].map(([account, second]) => `${account && `${account}/`}gold ${account}${second}`);
    expect(await site.entities()).toEqual(expected.sort());
    expect(handled).toEqual(expect.arrayContaining(expected.map((line) => line.split(" ")[1])));
    expect(handled).toEqual([...new Set(handled)]);
  });
  await fc.assert(property, { seed: 14, numRuns: 40, endOnFailure: true });
});

test("an event that another account's had hidden reaches the handler", async () => {
  const site = await deployed(PLAIN, { account: "b", second: 5 });
  expect(await site.send([{ account: "a", second: 3 }])).toEqual(["stale"]);
  await site.deploy(SCOPED);
  expect(await site.send([{ account: "a", second: 1 }])).toEqual(["stale"]);
  expect((await site.work()).latest).toEqual(["a/gold a3", "b/gold b5"]);
});

test("hidden events reach the handler, also where an entity's accounts are corrected in different batches", async () => {
  const all = Array.from({ length: 800 }, (_, n) => ({
    id: `p${n % 200}`,
    account: `a${Math.floor(n / 200)}`,
    second: n,
  }));
  const site = await deployed(PLAIN);
  await site.send(all);
  const { latest: before } = await site.work();
  await site.deploy(SCOPED);
  const handled = [...before, ...(await site.work()).latest].map((line) => line.split(" ")[1]);
  expect(handled.sort()).toEqual(all.map(({ account, second }) => account + second).sort());
});

test("an entity that is split off keeps the previous status of its own events", async () => {
  const site = await deployed(PLAIN);
  for (const payload of [
    { account: "a", second: 1 },
    { account: "b", second: 2 },
  ]) {
    await site.send([payload]);
    await site.work();
  }
  await site.deploy(SCOPED);
  const committed = await sql`
    select n.scope, c.status from hookwell_private.committed_statuses c join hookwell_private.entities n on n.ref = c.entity_ref
    where n.source = ${site.name} and n.scope = 'a'`;
  expect(committed).toEqual([{ scope: "a", status: "a1" }]);
});

const VERSIONED = reading(({ second }) => ({ id: `gold:${second}` }));
const JOINED = reading(() => ({ formerly: [0, 1, 2].map((second) => ({ kind: "order", id: `gold:${second}` })) }));

test("several former entities become one, and the older ones' waiting runs are superseded", async () => {
  const site = await deployed(VERSIONED, { second: 2 }, { second: 1 });
  await site.deploy(JOINED);
  expect(await site.send([{ second: 0 }])).toEqual(["stale"]);
  expect([await site.entities(), (await site.work()).latest]).toEqual([["gold 2"], ["gold 2"]]);
});

test("a declared change of id gives no handler an event again, and neither does its rollback", async () => {
  const site = await deployed(VERSIONED, { second: 1 }, { second: 2 });
  await site.work();
  await site.deploy(JOINED);
  await site.deploy(VERSIONED);
  expect([await site.entities(), (await site.work()).latest]).toEqual([["gold:1 1", "gold:2 2"], []]);
});

test.each([[[1, 2]], [[2]]])("formerly carries a state whose body is gone, with the events %j pruned", async (keys) => {
  const site = await deployed(VERSIONED, { second: 1 }, { second: 2 });
  await site.work();
  await site.prune(...keys);
  await site.deploy(JOINED);
  expect(await site.send([{ second: 0 }])).toEqual(["stale"]);
  expect([await site.entities(), (await site.work()).latest]).toEqual([["gold 2"], []]);
});

test("no scope gets a state whose body is gone, because its owner is unknown", async () => {
  const site = await deployed(PLAIN, { account: "a", second: 5 });
  await site.work();
  await site.prune(1);
  await site.deploy(SCOPED);
  expect(await site.send([{ account: "b", second: 4 }])).toEqual(["applied"]);
  expect([await site.entities(), (await site.work()).latest]).toEqual([["b/gold b4", "gold a5"], ["b/gold b4"]]);
});

test("a rollback to a reading that ignores the newest event does not bring back an older status", async () => {
  const site = await deployed(PLAIN, { second: 1 }, { second: 9 });
  await site.work();
  await site.deploy(reading(({ second }) => second !== 9 && {}));
  expect(await site.send([{ second: 5 }])).toEqual(["stale"]);
  expect([await site.entities(), (await site.work()).latest]).toEqual([["gold 9"], []]);
});

test("an entity function that reads the clock does not reorder stored events", async () => {
  const byClock = () => reading(() => ({ changedAt: new Date() }));
  const site = await deployed(byClock(), { second: 1 }, { second: 2 });
  const before = await sql`select changed_at, status from hookwell.entities where source = ${site.name}`;
  await sql`update hookwell_private.events set received_at = now() - interval '1 hour' where source = ${site.name}`;
  expect(await site.deploy(byClock())).toEqual({ state: "done", counts: { read: 2, unreadable: 0 } });
  expect(await sql`select changed_at, status from hookwell.entities where source = ${site.name}`).toEqual(before);
});

test.each([1, 2, 3, 4])(
  "a reindex that is rolled back after %i batches, and deployed again, ends right",
  async (batches) => {
    const all = Array.from({ length: 1100 }, (_, n) => ({
      id: `p${n % 3}`,
      account: `a${n % 2}`,
      second: (n * 7) % 1100,
    }));
    const site = await deployed(PLAIN);
    await site.send(all);
    const before = await site.entities();
    let done = 0;
    await site.deploy(SCOPED, {}, () => ++done === batches && "interrupt");
    await site.deploy(PLAIN);
    expect(await site.entities()).toEqual(before);

    await site.deploy(SCOPED);
    const fromScratch = await deployed(SCOPED);
    await fromScratch.send(all);
    expect(await site.entities()).toEqual(await fromScratch.entities());
  },
);

import { expect, test } from "vitest";
import { openSite, order, readOrder, shop } from "./site.ts";

const orders = shop("orders", { entity: readOrder });
const refunds = shop("refunds", { entity: (event) => ({ ...readOrder(event), kind: event.payload.kind ?? "order" }) });
const sources = [orders, refunds];

/** Leaves runs of `handler` waiting, with no worker live. */
async function withWaitingRuns(site, handler, source, ...payloads) {
  const app = await site.deploy({ sources, handlers: [handler] });
  await site.setPaused(true);
  await app.send(source, ...payloads);
  await site.dispatched();
  await app.stop();
  await site.setPaused(false);
}

test.each([
  ["source", (options) => orders.onEvery("*", options), (options) => refunds.onEvery("*", options), orders, {}],
  [
    "type",
    (options) => refunds.onEvery("order.*", options),
    (options) => refunds.onEvery("refund.made", options),
    refunds,
    { type: "refund.made" },
  ],
  [
    "kind",
    (options) => refunds.onLatest("order", options),
    (options) => refunds.onLatest("refund", options),
    refunds,
    { kind: "refund" },
  ],
])(
  "runs for another %s are reported, and wait for their definition to return",
  async (_, before, after, source, fields) => {
    const site = await openSite();
    await withWaitingRuns(site, before(site.recording("record", "before")), source, order("a", "open", 1));

    const app = await site.deploy({ sources, handlers: [after(site.recording("record", "after"))] });
    await app.send(refunds, order("b", "made", 1, fields));
    await expect.poll(() => site.seen("after")).toEqual(["b made"]);
    expect(await app.findings("runs_stranded")).toMatchObject([{ level: "warning", about: "record", count: 1 }]);
    expect(await app.api.get("/handlers")).toMatchObject([{ stranded: 1, backlog: 0 }]);
    await app.stop();

    await site.deploy({ sources, handlers: [before(site.recording("record", "before"))] });
    await site.drained();
    expect([site.seen("before"), site.seen("after")]).toEqual([["a open"], ["b made"]]);
  },
);

test("an operator can cancel stranded runs, and leave the others", async () => {
  const site = await openSite();
  await withWaitingRuns(site, orders.onEvery("*", site.recording("record")), orders, order("a", "open", 1));
  const app = await site.deploy({ sources, handlers: [refunds.onEvery("*", site.recording("record"))] });
  const change = await app.api.change("/cancel", { handler: "record", source: "orders", state: "pending" });
  expect([change.counts, await app.findings("runs_stranded"), site.calls]).toEqual([{ cancelled: 1 }, [], []]);
});

test("waiting runs follow a handler whose types were widened, and keep their idempotency keys", async () => {
  const site = await openSite();
  await withWaitingRuns(site, orders.onEvery("order.updated", site.recording("record")), orders, order("a", "open", 1));
  const [{ key }] = await site.sql`select idempotency_key as key from hookwell_private.runs`;
  await site.deploy({ sources, handlers: [orders.onEvery(["order.*", "cart.*"], site.recording("record"))] });
  await site.drained();
  expect(site.calls).toMatchObject([{ event: { key: "a open" }, idempotencyKey: key, replay: false }]);
});

test("while two versions of a handler are live, each event runs once, in a version that subscribes to it", async () => {
  const site = await openSite();
  const old = await site.deploy({
    sources,
    handlers: [orders.onEvery(["old", "both"], site.recording("record", "old"))],
  });
  await site.deploy({ sources, handlers: [orders.onEvery(["new", "both"], site.recording("record", "new"))] });
  await old.send(orders, ...["old", "new", "both"].map((type) => order(type, "open", 1, { type })));
  await site.drained();
  expect([site.seen("old"), site.seen("new").sort()]).toEqual([["old open"], ["both open", "new open"]]);
});

test("waiting runs of an onEvery become one run for each entity's newest state", async () => {
  const site = await openSite();
  const ids = Array.from({ length: 10 }, (_, n) => `o${n}`);
  const payloads = ids.flatMap((id) => [2, 5, 1, 4, 3].map((second) => order(id, `s${second}`, second)));
  // The newest event of this one had no run, because of its type.
  const unseen = [order("x", "open", 1), order("x", "paid", 2, { type: "payment" })];
  await withWaitingRuns(site, orders.onEvery("order.*", site.recording("sync")), orders, ...payloads, ...unseen);
  await site.deploy({ sources, handlers: [orders.onLatest("order", site.recording("sync"))] });
  await site.drained();
  expect(site.seen("sync").sort()).toEqual([...ids.map((id) => `${id} s5`), "x paid"]);
  expect(await site.sql`select from hookwell.runs where state = 'cancelled'`).toEqual([]);
});

test.each([false, true])(
  "a rollback to the onEvery gives it each waiting event once (the onLatest ran: %s)",
  async (ran) => {
    const site = await openSite();
    const every = orders.onEvery("*", site.recording("sync"));
    await withWaitingRuns(site, every, orders, ...[1, 2, 3].map((second) => order("a", `s${second}`, second)));
    await site.setPaused(!ran);
    const switched = await site.deploy({ sources, handlers: [orders.onLatest("order", site.recording("sync"))] });
    await expect.poll(() => site.sql`select from hookwell.runs where state = 'superseded'`).toHaveLength(2);
    await expect.poll(() => site.seen("sync")).toEqual(ran ? ["a s3"] : []);
    await switched.stop();

    await site.deploy({ sources, handlers: [every] });
    await site.setPaused(false);
    await expect.poll(() => site.sql`select from hookwell.runs where state = 'done'`).toHaveLength(3);
    await site.drained();
    expect(site.seen("sync").sort()).toEqual(["a s1", "a s2", "a s3"]);
  },
);

test("an onEvery attempt that is under way cannot commit after the onLatest that replaces it", async () => {
  const site = await openSite();
  await site.sql`create table written (n serial, status text)`;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const write = ({ tx, event }) => tx.execute(`insert into written (status) values ('${event.payload.status}')`);
  const slow = { name: "sync", run: (context) => released.then(() => write(context)) };
  const old = await site.deploy({ sources, handlers: [orders.onEvery("*", { ...slow, concurrency: 1 })] });
  await old.send(orders, order("a", "placed", 1));
  await expect.poll(() => site.sql`select from hookwell.runs where state = 'running'`).toHaveLength(1);
  await old.send(orders, order("a", "shipped", 2));
  await site.dispatched();

  await site.deploy({ sources, handlers: [orders.onLatest("order", { name: "sync", run: write })] });
  await site.drained();
  release();
  await old.stop();
  expect(await site.sql`select status from written order by n`).toEqual([{ status: "shipped" }]);
});

test("a waiting run of an onLatest goes to the onEvery that replaces it", async () => {
  const site = await openSite();
  await withWaitingRuns(site, orders.onLatest("order", site.recording("sync")), orders, order("a", "open", 1));
  await site.deploy({ sources, handlers: [orders.onEvery("*", site.recording("sync"))] });
  await site.drained();
  expect(site.seen("sync")).toEqual(["a open"]);
});

test("onLatest hears of a conflict with a winner whose body was pruned", async () => {
  const site = await openSite();
  const app = await site.deploy({ sources, handlers: [orders.onLatest("order", site.recording("sync"))] });
  await app.send(orders, order("a", "paid", 1));
  await site.drained();
  await site.sql`update hookwell_private.events set body = null, headers = null`;
  await app.send(orders, order("a", "open", 1));
  await site.drained();
  expect(site.calls).toMatchObject([
    { entity: { status: "paid", conflict: false } },
    { entity: { status: "paid", conflict: true }, event: { key: "a open", ordering: "stale" } },
  ]);
});

test("an event on which dispatch always fails is set aside and reported, and the others go on", async () => {
  const site = await openSite();
  const config = { sources, handlers: [orders.onEvery("*", site.recording("record"))] };
  await site.sql`alter table hookwell_private.dispatches add constraint no_poison check (status <> 'poison')`;
  const app = await site.deploy(config, { withWorker: false });
  const good = Array.from({ length: 20 }, (_, n) => order(`o${n}`, "open", 1));
  await app.send(orders, order("a", "poison", 1), ...good.slice(0, 10), order("b", "damaged", 1), ...good.slice(10));
  await site.sql`update hookwell_private.events set headers = '{' where key = 'b damaged'`;

  await site.deploy(config);
  await expect.poll(() => site.seen("record")).toHaveLength(20);
  await expect
    .poll(() => app.findings("dispatch_failing"))
    .toMatchObject([{ level: "problem", count: 2, link: "events/1" }]);

  await site.sql`alter table hookwell_private.dispatches drop constraint no_poison`;
  await site.sql`update hookwell_private.events set headers = '{}' where key = 'b damaged'`;
  await site.drained();
  expect([site.seen("record").length, await app.findings("dispatch_failing")]).toEqual([22, []]);
});

import { randomBytes } from "node:crypto";
import { stripe } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { expect, test } from "vitest";
import { at, openSite, order, readOrder, shop } from "./site.ts";

const readScoped = (event) => ({ ...readOrder(event), scope: event.payload.account });

/** A config whose one source has an `onEvery` handler and, if it has entities, an `onLatest`. */
function configOf(site, options, parts, rest) {
  const source = shop("orders", options, parts);
  const latest = options.entity ? [source.onLatest("order", site.recording("latest"))] : [];
  return { sources: [source], handlers: [source.onEvery("*", site.recording("every")), ...latest], ...rest };
}

const orders = shop("orders");

test("entity and its onLatest arrive in one rolling deploy, and every order ends with its newest status", async () => {
  const site = await openSite();
  const old = await site.deploy(configOf(site, {}));
  const ids = Array.from({ length: 30 }, (_, n) => `o${n}`).sort();
  const send = (some, status, second) => old.send(orders, ...some.map((id) => order(id, status, second)));
  await send(ids.slice(0, 10), "shipped", 2);
  await site.drained();
  await Promise.all([send(ids.slice(10, 20), "shipped", 2), site.deploy(configOf(site, { entity: readOrder }))]);
  await send(ids.slice(20), "shipped", 2);
  await send(ids, "placed", 1);
  await site.drained();
  const shipped = ids.map((id) => `${id} shipped`).sort();
  const lastSeen = ids.map((id) => site.seen("latest").findLast((key) => key.startsWith(`${id} `)));
  expect([await site.entities(), lastSeen.sort()]).toEqual([shipped, shipped]);
  expect(site.seen("every")).toHaveLength(60);
});

test("a worker that is left after a rollback takes its source back, and no state is lost meanwhile", async () => {
  const site = await openSite();
  const old = await site.deploy(configOf(site, {}));
  const added = await site.deploy(configOf(site, { entity: readOrder }));
  await old.send(orders, order("a", "paid", 2));
  await site.drained();
  await added.stop();

  await old.send(orders, order("a", "open", 1), order("b", "sent", 3));
  await site.drained();
  expect(await site.entities()).toEqual(["a paid"]);
  await site.deploy(configOf(site, { entity: readOrder }));
  await expect.poll(() => site.seen("latest")).toEqual(["a paid", "b sent"]);
  expect(await site.entities()).toEqual(["a paid", "b sent"]);
});

test.each([
  ["joins all entities", () => "wrong"],
  ["renames each", (id) => `wrong-${id}`],
])(
  "after the rollback of an id that %s, onLatest gets the states that arrived meanwhile, and no others",
  async (_, idOf) => {
    const site = await openSite();
    const right = configOf(site, { entity: readOrder });
    const first = await site.deploy(right);
    await first.send(orders, order("x", "open", 1), order("y", "open", 2));
    await site.drained();
    await first.stop();

    const entity = (event) => ({ ...readOrder(event), id: idOf(event.payload.id) });
    const wrong = await site.deploy(configOf(site, { entity }));
    for (const payload of [order("x", "paid", 5), order("z", "open", 6)]) {
      await wrong.send(orders, payload);
      await site.drained();
    }
    await wrong.stop();

    site.calls.length = 0;
    await (await site.deploy(right)).send(orders, order("x", "late", 3));
    await site.drained();
    const told = site.calls
      .filter(({ label }) => label === "latest")
      .map(({ entity }) => `${entity.id} ${entity.status}`);
    expect(told.sort()).toEqual(["x paid", "z open"]);
  },
);

test("a change in a helper, which leaves the function's text as it was, is found in the stored events", async () => {
  const site = await openSite();
  const using = (helper) => ({ entity: (event) => helper(event) });
  const old = await site.deploy(configOf(site, using(readOrder)));
  await old.send(orders, order("gold", "off", 5, { account: "A" }));
  await site.drained();
  await site.deploy(configOf(site, using(readScoped)));
  await old.send(orders, order("gold", "on", 4, { account: "A" }), order("gold", "trial", 1, { account: "B" }));
  await site.drained();
  expect([await site.entities(), site.seen("latest")]).toEqual([
    ["A gold off", "B gold trial"],
    ["gold off", "gold trial"],
  ]);
});

test("tenants.from is added and rolled back with encryption on, and an ingest that lacks it mixes nobody", async () => {
  const site = await openSite();
  const encrypted = { encryption: { keys: [randomBytes(32).toString("base64")] } };
  const plain = configOf(site, { entity: readOrder }, {}, encrypted);
  const tenants = { from: ({ payload }) => payload.account };
  const old = await site.deploy(plain);
  await old.send(orders, order("gold", "off", 5, { account: "A" }));
  await site.drained();

  const added = await site.deploy(configOf(site, { entity: readOrder, tenants }, {}, encrypted));
  await old.send(orders, order("gold", "on", 4, { account: "A" }), order("gold", "trial", 1, { account: "B" }));
  await site.drained();
  expect(await site.entities()).toEqual(["A gold off", "B gold trial"]);
  expect(await site.sql`select from hookwell.events where tenant is null`).toEqual([]);

  await site.deploy(plain);
  await added.send(orders, order("gold", "late", 3, { account: "A" }));
  await site.drained();
  expect([await site.entities(), site.seen("latest")]).toEqual([["gold off"], ["gold off", "gold trial"]]);
});

test("a restart stops nothing, although tenants.from reads a header that is not stored", async () => {
  const site = await openSite();
  const config = configOf(site, { entity: readOrder, tenants: { from: ({ headers }) => headers.authorization } });
  const { path, headers, ...init } = signDelivery(orders, { payload: order("a", "paid", 1) });
  const first = await site.deploy(config);
  await first.fetch(path, { ...init, headers: { ...headers, authorization: "ann" } });
  await site.drained();
  await first.stop();
  await (await site.deploy(config)).send(orders, order("b", "paid", 1));
  await site.drained();
  expect(await site.entities()).toEqual(["ann a paid", "b paid"]);
});

test.each(["from the start", "later"])(
  "with tenants.from %s, no account gets a pruned state of another",
  async (when) => {
    const site = await openSite();
    const deployWith = (options) => {
      const source = stripe("billing", { secrets: "s", ...options });
      const handlers = [source.onLatest("plan", site.recording("latest"))];
      return site.deploy({ sources: [source], handlers, retention: { keepLatestBody: false } });
    };
    const tenants = { from: ({ payload }) => payload.account };
    const plan = (type, second, account) => ({
      id: type,
      type,
      account,
      created: at(second),
      data: { object: { object: "plan", id: "gold" } },
    });
    const billing = stripe("billing", { secrets: "s" });
    const first = await deployWith(when === "later" ? {} : { tenants });
    await first.send(billing, plan("plan.deleted", 9));
    await site.drained();
    await site.sql`update hookwell_private.events set body = null, headers = null`;

    const app = await deployWith({ tenants });
    await app.send(billing, plan("plan.created", 1, "acct_B"));
    await site.drained();
    await app.api.change("/replay", { handler: "latest", tenant: "acct_B", includeDone: true });
    await site.drained();
    expect(await site.entities()).toEqual(["acct_B acct_B gold", "gold deleted"]);
    expect(site.seen("latest")).toEqual(["plan.deleted", "plan.created", "plan.created"]);
  },
);

test.each([
  ["a fix", (site) => site.deploy(configOf(site, { entity: readOrder }))],
  ["an operator's reindex", (_, app) => app.api.change("/reindex", { source: "orders" })],
])("a reading that fails on a stored event is not applied, and dispatch waits for %s", async (_, goOn) => {
  const site = await openSite();
  const old = await site.deploy(configOf(site, { entity: readOrder }));
  await old.send(orders, order("a", "paid", 2, { details: {} }), order("b", "paid", 2));
  await site.drained();
  await old.stop();

  const failing = {
    entity: (event) => ({ ...readOrder(event), scope: event.payload.details.region }),
    subject: () => "someone",
  };
  const app = await site.deploy(configOf(site, failing));
  await app.send(orders, order("a", "open", 1, { details: {} }));
  await expect.poll(() => app.findings("reindex_stopped")).toMatchObject([{ level: "problem", link: "events/2" }]);
  expect(await app.api.keys({ subject: "someone" })).toEqual([]);
  expect(await app.api.keys({ state: "pending" })).toEqual(["a open"]);

  await goOn(site, app);
  await site.drained();
  expect([await site.entities(), site.seen("latest").length]).toEqual([["a paid", "b paid"], 2]);
  expect(await app.findings("reindex_stopped")).toEqual([]);
});

test("a changed key doubles no event, whichever ingest gets the retry, and also after a rollback", async () => {
  const site = await openSite();
  const old = await site.deploy(configOf(site, {}));
  await old.send(orders, order("a", "paid", 1));
  await site.drained();

  // This ingest runs before any worker has its reading, so it stores the retry as a new event.
  const rekeyed = configOf(site, {}, { key: ({ payload }) => `v2:${payload.key}` });
  const ingest = await site.deploy(rekeyed, { withWorker: false });
  expect(await ingest.send(orders, order("a", "paid", 1), order("b", "paid", 1))).toEqual(["accepted", "accepted"]);
  await site.drained();
  await old.send(orders, order("c", "paid", 1));
  await site.drained();
  await old.stop();
  await ingest.send(orders, order("c", "paid", 1));

  const app = await site.deploy(rekeyed);
  await site.drained();
  await app.send(orders, order("d", "paid", 1));
  await site.drained();
  await app.stop();
  const rolledBack = await site.deploy(configOf(site, {}));
  const all = ["a", "b", "c", "d"].map((id) => order(id, "paid", 1));
  await rolledBack.send(orders, ...all);
  await site.drained();
  expect(await ingest.send(orders, ...all)).toEqual(Array(4).fill("duplicate"));
  expect(site.calls.map(({ event }) => event.payload.id)).toEqual(["a", "b", "c", "d"]);
});

test("events that a finer key told apart all survive a rollback to a coarser one", async () => {
  const site = await openSite();
  const fine = { key: ({ payload }) => `${payload.key} ${payload.account}`, formerKey: ({ payload }) => payload.key };
  const report = (account) => order("report", "ready", 1, { account });
  const ingest = await site.deploy(configOf(site, {}, fine), { withWorker: false });
  await ingest.send(orders, report("EU"), report("US"));
  await site.deploy(configOf(site, {}));
  await site.drained();
  expect(await ingest.send(orders, report("JP"), report("US"))).toEqual(["accepted", "duplicate"]);
  await site.drained();
  expect(site.calls.map(({ event }) => event.payload.account).sort()).toEqual(["EU", "JP", "US"]);
});

test("admin does not reindex with another reading than the workers have", async () => {
  const site = await openSite();
  const admin = await site.deploy(configOf(site, { entity: readOrder }), { withWorker: false });
  await site.deploy(configOf(site, { entity: readScoped }));
  const refusal = { status: 409, body: { detail: expect.stringContaining("Deploy the same build and config") } };
  expect(await admin.api.call("/reindex", { source: "orders" })).toMatchObject(refusal);
});

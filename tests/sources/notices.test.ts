// These tests wait for the worker to ask the vendor, so they run side by side.
import { randomBytes } from "node:crypto";
import { defineProvider, hmac } from "hookwell";
import { mollie, stripe } from "hookwell/providers";
import { runHandler } from "hookwell/testing";
import { afterAll, describe, expect, test } from "vitest";
import { startStripe, subscription } from "../current-state/stripe-api.ts";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { dumpTables } from "../harness/operator.ts";
import { until } from "../harness/stack.ts";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

/** By id, an object or an HTTP status. */
const objects = new Map();
const api = await startMockServer(({ url }) => {
  const found = objects.get(/([^/?]+)(\?|$)/.exec(url)[1]) ?? 404;
  return typeof found === "number" ? { status: found } : { status: 200, body: JSON.stringify(found) };
}, cleanUp);
const callsAbout = (id) => api.requests.filter(({ url }) => url.includes(id)).length;
const stripeApi = await startStripe(cleanUp);

function payment(id, status, refunded = "0.00") {
  const createdAt = "2026-01-05T10:00:00+00:00";
  const amountRefunded = { value: refunded, currency: "EUR" };
  const object = { resource: "payment", id, mode: "live", status, createdAt, amountRefunded, customerId: `cst_${id}` };
  objects.set(id, object);
  return object;
}

const access = { key: "live_key", baseUrl: api.url };
const pay = mollie("pay", { api: access });
const locked = mollie("locked", { api: access });
const other = mollie("other", { api: access });
const mismatched = mollie("mismatched", { api: access, mode: "test" });
const profiles = mollie("profiles", {
  api: access,
  tenants: { from: ({ payload }) => payload._embedded?.entity.profileId },
});
const billing = stripe("billing", {
  secrets: "s",
  api: stripeApi.options,
  tenants: { from: ({ payload }) => payload.account ?? payload.context },
});
const sandboxed = stripe("sandboxed", { secrets: "s", api: { key: "sk_test_1", baseUrl: api.url } });
const faulty = mollie("faulty", { api: access, entity: () => undefined });
const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  entity: ({ payload }) => ({ kind: "order", id: payload.orderId, fetch: true }),
  fetchCurrent: {
    request: ({ entity }) => ({ url: `${api.url}/orders/${entity.id}`, headers: {} }),
    status: (raw) => raw.state,
  },
})("shop", { secrets: "s", api: { key: "k" } });

const seen = [];
const seenOf = (id) => seen.filter((one) => one.id === id);
const record = (source, kind) =>
  source.onLatest(kind, {
    name: source.name,
    run: ({ entity, event }) => void seen.push({ ...entity, tenant: event.tenant }),
  });
const handlers = [record(pay, "payment"), record(billing, "subscription"), record(shop, "order")];
const encryption = { keys: [randomBytes(32).toString("base64")] };
const app = await startInProcess(
  { sources: [pay, locked, other, mismatched, profiles, billing, sandboxed, faulty, shop], handlers, encryption },
  cleanUp,
);

const post = (body, source = "pay") =>
  fetch(new URL(`/webhooks/${source}`, app.adminUrl), { method: "POST", body: new URLSearchParams(body) });
async function notify(id, source) {
  expect(await (await post({ id }, source)).json()).toEqual({ status: "accepted" });
}
const runs = (id, count) => until(() => seenOf(id).length >= count && seenOf(id));
const noticesOf = (id) => app.sql`
  select n.* from hookwell_private.notices n join hookwell_private.dispatches using (event_id) where entity_id = ${id}`;
const hasBeenRead = (id) =>
  until(async () => callsAbout(id) > 0 && (await noticesOf(id)).every(({ is_read }) => is_read));

/** Lets time pass for an entity's notices. */
const age = (id, interval) => app.sql`
  with own as (select event_id from hookwell_private.dispatches where entity_id = ${id} and reason = 'notice'), aged as (
    update hookwell_private.events set received_at = received_at - ${interval}::interval where id in (table own)
  )
  update hookwell_private.notices set due_at = due_at - ${interval}::interval where event_id in (table own)`;

describe.concurrent("a notice", () => {
  test("Mollie's same bytes bring a payment and then its refund, and a retry brings nothing", async () => {
    payment("tr_one", "paid");
    await notify("tr_one");
    await runs("tr_one", 1);
    await notify("tr_one");
    await until(() => callsAbout("tr_one") >= 2);
    await hasBeenRead("tr_one");
    payment("tr_one", "paid", "5.00");
    await notify("tr_one");

    const states = (await runs("tr_one", 2)).map(({ status, object }) => [status, object.amountRefunded.value]);
    expect(states).toEqual([
      ["paid", "0.00"],
      ["paid", "5.00"],
    ]);
    const timeline = await (await app.request("/entities/timeline?source=pay&kind=payment&id=tr_one")).text();
    expect(timeline.match(/>(notice|unordered|No usable time)</g)).toEqual(Array(3).fill(">notice<"));
  });

  test("an API that lags behind it is asked again, until the change shows", async () => {
    payment("tr_slow", "open");
    await notify("tr_slow");
    await runs("tr_slow", 1);
    await hasBeenRead("tr_slow");
    const reads = callsAbout("tr_slow");
    await age("tr_slow", "15 seconds");
    await until(() => callsAbout("tr_slow") > reads);
    await until(async () => (await noticesOf("tr_slow"))[0].due_at > new Date());
    payment("tr_slow", "paid");
    await age("tr_slow", "2 minutes");

    expect((await runs("tr_slow", 2)).map(({ status }) => status)).toEqual(["open", "paid"]);
  });

  test("a made-up id changes nothing and is soon forgotten, and any other unsigned body is refused", async () => {
    await notify("tr_forged");
    await hasBeenRead("tr_forged");
    await age("tr_forged", "10 minutes");
    await until(async () => (await noticesOf("tr_forged")).length === 0);

    expect(await app.sql`select from hookwell.entities where id = 'tr_forged'`).toHaveLength(0);
    for (const body of [{ id: "tr_one", status: "paid" }, { id: "../customers" }])
      expect((await post(body)).status).toBe(401);

    const refresh = () => app.api.change("/entity/refresh", { source: "pay", kind: "payment", id: "tr_forged" });
    expect(await refresh()).toMatchObject({ state: "failed", notes: [expect.stringContaining("no state")] });
    payment("tr_forged", "paid");
    expect(await refresh()).toMatchObject({ state: "done", counts: { refreshed: 1 } });
    await runs("tr_forged", 1);
  });

  test("a refresh of an entity that has only a notice fails with the API's refusal", async () => {
    objects.set("tr_asked", 403);
    await notify("tr_asked");
    await until(() => callsAbout("tr_asked") > 0);
    const change = await app.api.change("/entity/refresh", { source: "pay", kind: "payment", id: "tr_asked" });
    expect(change).toMatchObject({ state: "failed", notes: [expect.stringContaining("answered 403")] });
    objects.delete("tr_asked");
  });

  test("one that the API refuses for days is given up, and one that always fails holds up no other", async () => {
    objects.set("tr_bad", 422).set("tr_broken", 500);
    await Promise.all([notify("tr_bad", "other"), notify("tr_broken", "other")]);
    await until(async () => (await noticesOf("tr_broken"))[0]?.failures >= 2);
    expect(await app.sql`select from hookwell_private.refresh_pauses where source = 'other'`).toHaveLength(0);
    const { items } = await app.api.get("/events", { entity: "tr_bad" });
    expect((await app.api.get(`/events/${items[0].id}`)).why).toContain("answered 422");

    for (const id of ["tr_bad", "tr_broken"]) await age(id, "4 days");
    await until(async () => (await noticesOf("tr_bad")).length === 0);
    expect(await noticesOf("tr_broken")).toHaveLength(1);
  });

  test("its tenant may come from the answer, and a key of the other mode reads nothing", async () => {
    objects.set("tr_shared", { ...payment("tr_shared", "paid"), profileId: "pfl_1" });
    await Promise.all([notify("tr_shared", "profiles"), notify("tr_unread", "mismatched")]);
    const { entity } = await app.hookwell.waitFor("profiles", "payment", "tr_shared", {
      tenant: "pfl_1",
      waitMs: 60_000,
    });
    expect(entity.status).toBe("paid");
    await until(async () => (await noticesOf("tr_unread"))[0]?.problem?.includes("a live key"));
    expect(callsAbout("tr_unread")).toBe(0);
  });

  test("a test key reads nothing for a source that has become live, also in a sync or a backfill", async () => {
    const related_object = { id: "sub_test", type: "subscription", url: "/v1/subscriptions/sub_test" };
    const thin = { object: "v2.core.event", type: "v1.customer.subscription.updated", created: new Date() };
    await app.deliver(sandboxed, { payload: { ...thin, id: "evt_live", livemode: true, related_object } });
    await until(async () => (await noticesOf("sub_test"))[0]?.problem?.includes("a test key"));

    await expect(app.hookwell.sync("sandboxed", "subscription", "sub_test")).rejects.toThrow("a test key");
    const backfill = await app.command("backfill", "--source", "sandboxed", "--kind", "subscription");
    expect(backfill).toMatchObject({ code: 1, output: expect.stringContaining("a test key") });
    expect(callsAbout("subscriptions")).toBe(0);
  });

  test.each([500, 403])("one that meets a %i is a problem until the API answers, and is not lost", async (status) => {
    const [id, source] = status === 403 ? ["tr_refused", "pay"] : ["tr_outage", "locked"];
    const problem = async () =>
      (await app.api.get("/overview")).attention.find(
        ({ code, about }) => code === "notices_waiting" && about === source,
      );
    objects.set(id, status);
    await notify(id, source);
    await until(async () => (await noticesOf(id))[0]?.problem);
    await age(id, "6 minutes");
    expect(await problem()).toMatchObject({ level: "problem", detail: expect.stringContaining(`answered ${status}`) });

    payment(id, "paid");
    await app.hookwell.waitFor(source, "payment", id, { statuses: ["paid"], waitMs: 60_000 });
    expect(await problem()).toBeUndefined();
  });

  test("a custom provider's needs only an entity function and fetchCurrent", async () => {
    objects.set("order_1", { state: "shipped" });
    await app.deliver(shop, { payload: { orderId: "order_1" } });
    expect(await runs("order_1", 1)).toMatchObject([{ status: "shipped" }]);
    objects.set("order_1", { state: "shipped", refunded: 5 });
    await app.deliver(shop, { payload: { orderId: "order_1", sentAt: "later" } });
    await runs("order_1", 2);
  });

  test("Stripe's thin event gives its connected account's object to onLatest, and a reindex keeps it there", async () => {
    const object = stripeApi.put(subscription("sub_thin", "active"), { account: "acct_1" });
    const related_object = { id: "sub_thin", type: "subscription", url: "/v1/subscriptions/sub_thin" };
    const envelope = { id: "evt_thin", object: "v2.core.event", type: "v1.customer.subscription.updated" };
    stripeApi.intercept = ({ headers }) =>
      headers["stripe-context"] === "acct_1" ? { status: 200, body: JSON.stringify(object) } : undefined;
    await app.deliver(billing, { payload: { ...envelope, context: "acct_1", created: new Date(), related_object } });
    expect(await runs("sub_thin", 1)).toMatchObject([{ status: "active", tenant: "acct_1", object }]);

    expect((await app.api.change("/reindex", { source: "billing" })).state).toBe("done");
    const entities = await app.sql`select tenant, status from hookwell.entities where id = 'sub_thin'`;
    expect(entities).toEqual([{ tenant: "acct_1", status: "active" }]);
  });
});

test("an erasure ends the reads for earlier notices, and a later chargeback is still handled", async () => {
  payment("tr_erased", "paid");
  await notify("tr_erased");
  await runs("tr_erased", 1);
  await hasBeenRead("tr_erased");
  await app.api.change("/erase", { subject: "cst_tr_erased" });
  await app.sql`update hookwell_private.notices set due_at = now() where source = 'pay'`;
  await until(
    async () =>
      (await app.sql`select from hookwell_private.notices where source = 'pay' and due_at <= now()`).length === 0,
  );
  expect(await dumpTables(app.sql)).not.toContain("cst_tr_erased");

  payment("tr_erased", "paid", "9.00");
  await notify("tr_erased");
  expect((await runs("tr_erased", 2))[1].object.amountRefunded.value).toBe("9.00");
});

test("an event that becomes a notice through a corrected config is read, and is a problem until then", async () => {
  objects.set("tr_missed", 403);
  await notify("tr_missed", "faulty");
  await until(async () => (await app.api.get("/events", { source: "faulty" })).items[0].state !== "pending");

  const fixed = mollie("faulty", { api: access });
  const next = await app.launch({ sources: [fixed], handlers: [record(fixed, "payment")], encryption });
  await next.hookwell.startWorker();
  await until(async () => (await noticesOf("tr_missed"))[0]?.problem);
  await age("tr_missed", "6 minutes");
  expect((await next.api.get("/overview")).attention).toContainEqual(
    expect.objectContaining({ code: "notices_waiting", about: "faulty" }),
  );
  payment("tr_missed", "paid");
  expect(await runs("tr_missed", 1)).toMatchObject([{ status: "paid" }]);
});

test("the test kit takes the API's answer, and a source with no API key is told what it lacks", async () => {
  const handler = pay.onLatest("payment", { name: "status", run: ({ entity }) => entity.status });
  await expect(runHandler(handler, { id: "tr_kit" })).rejects.toThrow("Pass the API's answer as refreshed");
  expect(await runHandler(handler, { id: "tr_kit", refreshed: payment("tr_kit", "paid") })).toBe("paid");

  expect(() => mollie("bare", {})).toThrow("api is required");
  expect(() => mollie("signed", { secrets: "s" }).onLatest("payment", { name: "h", run() {} })).toThrow("Give it api");
});

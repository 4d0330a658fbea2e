import Fastify from "fastify";
import { defineConfig, defineProvider, hmac, sql } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { dumpTables } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";
import { startToden } from "../refresh/vendor.ts";
import { startStripe, subscription, webhook } from "./stripe-api.ts";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const [vendor, api] = [await startToden(cleanUp), await startStripe(cleanUp)];
const orders = await startMockServer(
  ({ url }) =>
    url.endsWith("/busy")
      ? { status: 429, headers: { "retry-after": "1" } }
      : { status: 200, body: '{"state":"shipped"}' },
  cleanUp,
);
afterEach(() => Object.assign(api, { intercept: undefined }));

const billing = stripe("billing", { secrets: "s", api: api.options });
const connect = stripe("connect", {
  secrets: "s",
  api: api.options,
  tenants: { from: ({ payload }) => payload.account },
});
const shared = toden("shared", {
  secrets: "s",
  api: { key: "k", baseUrl: vendor.url },
  tenants: { from: ({ payload }) => payload.org },
});
const kyc = toden("kyc", { secrets: "s" });
const saas = toden("saas", {
  tenants: { secrets: () => "s", api: (tenant) => ({ key: `key-of-${tenant}`, baseUrl: vendor.url }) },
});
// It does not escape the id.
const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  entity: ({ payload }) => ({ kind: "order", ...payload }),
  fetchCurrent: {
    request: ({ entity, baseUrl }) => ({ url: `${baseUrl}/orders/${entity.id}`, headers: {} }),
    status: (raw) => raw.state,
  },
})("shop", { secrets: "s", api: { key: "k", baseUrl: orders.url } });

const mirror = billing.onLatest("subscription", {
  name: "mirror",
  retry: { attempts: 1 },
  async run({ entity, tx }) {
    if (entity.object.fails) throw new Error("No.");
    await tx.execute(sql`insert into mirror values (${entity.id}, ${entity.object.status})`);
  },
});
const ship = shop.onLatest("order", {
  name: "ship",
  retry: { attempts: 2, delayMs: 3_600_000 },
  async run({ entity, tx }) {
    const rows = await tx.execute(sql`select from mirror where id = ${entity.id}`);
    if (entity.id === "early" && rows.length === 0) throw new Error("No such order yet.");
  },
});
const config = defineConfig({
  sources: [billing, connect, shared, kyc, saas, shop],
  handlers: [mirror, ship, kyc.onLatest("verification", { name: "verify", run() {} })],
  encryption: { keys: [Buffer.alloc(32, 1).toString("base64")] },
});
const app = await startInProcess(config, cleanUp);
const MIRROR = "create table mirror (id text, status text)";
await app.sql.unsafe(MIRROR);

/** The app's web process: it has no worker, and no Redis. */
function openWeb(databaseUrl) {
  vi.stubEnv("REDIS_URL", "");
  return createHookwell(config, { databaseUrl });
}
const web = openWeb(app.stack.databaseUrl);
undos.unshift(web.stop);
const sync = (id, options) => web.sync("billing", "subscription", id, options);

test("sync stores an entity that has had no event, and resolves once its handler has committed", async () => {
  await app.deliver(billing, webhook(subscription("sub_other", "active"), { api_version: "2024-06-20" }));
  const object = api.put(subscription("sub_new", "active"));
  const first = await sync("sub_new", { waitMs: 30_000 });
  expect(first).toMatchObject({
    entity: { kind: "subscription", status: "active", conflict: false, object },
    handled: true,
  });
  expect(await app.sql`select status from mirror where id = 'sub_new'`).toEqual([{ status: "active" }]);
  expect(await app.api.get(`/events/${first.entity.eventId}`)).toMatchObject({
    origin: "refresh",
    subject: "cus_of_sub_new",
  });
  expect(api.callsAbout("sub_new")[0].headers["stripe-version"]).toBe("2024-06-20");

  expect(await sync("sub_new")).toEqual(first);
  api.put({ ...object, cancel_at_period_end: true });
  const changed = await sync("sub_new", { waitMs: 30_000 });
  expect(changed.entity.object.cancel_at_period_end).toBe(true);
  expect(changed.entity.version).toBeGreaterThan(first.entity.version);
});

test("concurrent calls share a request, but a call does not join one that was sent before it", async () => {
  api.put(subscription("sub_shared", "incomplete"));
  let isReleased = false;
  api.intercept = () => until(() => isReleased).then(() => undefined);
  const calls = () => Array.from({ length: 25 }, () => sync("sub_shared", { waitMs: 30_000 }));
  const early = calls();
  await until(() => api.callsAbout("sub_shared").length > 0);
  api.put(subscription("sub_shared", "active"));
  const late = calls();
  isReleased = true;
  await Promise.all(early);
  for (const { entity } of await Promise.all(late)) expect(entity.status).toBe("active");
  expect(api.callsAbout("sub_shared")).toHaveLength(2);
});

test("a webhook that arrives during the request does not cost the caller the newer state", async () => {
  api.put(subscription("sub_race", "active"));
  api.intercept = async () => {
    api.intercept = undefined;
    await app.deliver(billing, webhook(subscription("sub_race", "incomplete"), { change: "created" }));
    await app.drained();
  };
  expect(await sync("sub_race", { waitMs: 30_000 })).toMatchObject({ entity: { status: "active" }, handled: true });
});

test("the calls of all processes together keep to the rate limit, also after a Retry-After, and none is dropped", async () => {
  const ask = (hookwell, id, waitMs) => hookwell.sync("shop", "order", id, { waitMs });
  await expect(ask(web, "busy")).rejects.toMatchObject({ code: "unavailable", vendorStatus: 429 });
  await Promise.all(Array.from({ length: 45 }, (_, at) => ask(at % 2 ? web : app.hookwell, `rate_${at}`, 60_000)));
  expect(orders.requests).toHaveLength(46);
  // A second of Retry-After, and then more than two windows' calls.
  expect(orders.requests.at(-1).at - orders.requests[0].at).toBeGreaterThanOrEqual(2900);
  await Promise.all(Array.from({ length: 45 }, (_, at) => ask(web, `impatient_${at}`, 0)));
  await until(() => orders.requests.length === 91);
});

test("an id stays one part of the path, even if the provider does not escape it", async () => {
  const id = "../admin?key=1#é /x";
  expect(await web.sync("shop", "order", id)).toMatchObject({ entity: { id, status: "shipped" } });
  expect(orders.requests.at(-1).url).toBe(`/orders/${encodeURIComponent(id)}`);
  const before = orders.requests.length;
  await expect(web.sync("shop", "order", "..")).rejects.toThrow("does not serve this entity");
  expect(orders.requests).toHaveLength(before);
  await expect(sync("sub_new?expand[]=customer")).rejects.toMatchObject({ code: "not_found", vendorStatus: 404 });
});

test("a failed request rejects with its cause, and stores nothing", async () => {
  for (const [reply, expected] of [
    [{ status: 200, body: '{"status":404}' }, { message: expect.stringContaining("with no object") }],
    [{ status: 500 }, { code: "unavailable", vendorStatus: 500 }],
    [{ status: 401 }, { message: expect.stringContaining("Check the API key") }],
    [
      { status: 200, body: JSON.stringify(subscription("sub_else", "active")) },
      { message: expect.stringContaining("another entity") },
    ],
  ]) {
    api.intercept = () => reply;
    await expect(sync("sub_failed")).rejects.toMatchObject(expected);
  }
  expect(await app.sql`select from hookwell.entities where id in ('sub_failed', 'sub_else')`).toHaveLength(0);
  await expect(web.sync("kyc", "verification", "v")).rejects.toThrow("has no API key");
  await expect(web.waitFor("kyc", "verifications", "v")).rejects.toThrow("It has: verification");
  await expect(sync(undefined)).rejects.toMatchObject({ code: "invalid_request" });
});

test("at waitMs a call resolves with the entity as it is", async () => {
  api.put(subscription("sub_dead", "active", { fails: true }));
  await sync("sub_dead", { waitMs: 0 });
  await until(async () => (await app.sql`select from hookwell.runs where state = 'dead'`).length);
  const waited = await web.waitFor("billing", "subscription", "sub_dead", { waitMs: 100 });
  expect(waited).toMatchObject({ entity: { status: "active" }, handled: false });
  expect(await web.waitFor("kyc", "verification", "none", { waitMs: 0 })).toEqual({
    entity: undefined,
    handled: false,
  });
  api.intercept = () => new Promise(() => {});
  expect(await sync("sub_new", { waitMs: 0 })).toMatchObject({ entity: { status: "active" }, handled: false });
});

test("hundreds of waiting calls share a few connections, and each ends with its status or its signal", async () => {
  const aborting = new AbortController();
  const wait = (id, more) =>
    web.waitFor("kyc", "verification", id, { statuses: ["approved"], waitMs: 60_000, ...more });
  const wanted = wait("w1");
  const others = Array.from({ length: 300 }, (_, number) =>
    wait(`other_${number}`, { signal: aborting.signal }).catch((error) => error),
  );
  await app.deliver(kyc, statusUpdate("w1", "in_review", "2026-01-01T00:00:00Z"));
  await app.drained();
  const connections =
    await app.sql`select from pg_stat_activity where application_name = 'hookwell-sync' and datname = current_database()`;
  // Three for each of the two processes.
  expect(connections.length).toBeLessThanOrEqual(6);
  await app.deliver(kyc, statusUpdate("w1", "approved", "2026-01-01T00:00:01Z"));
  expect(await wanted).toMatchObject({ entity: { status: "approved", object: undefined }, handled: true });
  aborting.abort("left");
  expect(new Set(await Promise.all(others))).toEqual(new Set(["left"]));
});

test("each tenant is asked about with its own key or account, and sees only its own entity", async () => {
  vendor.answers.set("t1", ({ headers }) =>
    vendor.statusReply("t1", headers.authorization.endsWith("acme") ? "approved" : "declined"),
  );
  const of = async (tenant) => (await web.sync("saas", "verification", "t1", { tenant })).entity;
  expect(await Promise.all([of("acme"), of("globex")])).toMatchObject([
    { tenant: "acme", status: "approved" },
    { tenant: "globex", status: "declined" },
  ]);
  expect((await web.sync("shared", "verification", "t1", { tenant: "acme" })).entity.tenant).toBe("acme");
  await expect(web.sync("shared", "verification", "t1", { tenant: "globex" })).rejects.toThrow(
    "belongs to another tenant",
  );
  await expect(web.sync("shared", "verification", "t1")).rejects.toThrow("Name its tenant");
  await expect(web.waitFor("saas", "verification", "t1")).rejects.toThrow("belongs to a tenant");

  api.put({ object: "price", id: "gold", active: true, livemode: false }, { account: "acct_1" });
  api.put(subscription("sub_own", "active"));
  expect((await web.sync("connect", "price", "gold", { tenant: "acct_1" })).entity).toMatchObject({
    tenant: "acct_1",
    scope: "acct_1:test",
    status: null,
  });
  expect((await web.waitFor("connect", "price", "gold", { tenant: "acct_2", waitMs: 0 })).entity).toBeUndefined();
  await expect(web.sync("connect", "subscription", "sub_own", { tenant: "acme" })).rejects.toThrow("another tenant's");
});

test("sync does not bring back an erased person, and what it stored is erased with her", async () => {
  api.put({ object: "customer", id: "cus_zoe", email: "zoe@example.com", created: 1_700_000_000 });
  api.put(subscription("sub_unseen", "active", { customer: "cus_zoe" }));
  await web.sync("billing", "customer", "cus_zoe");
  expect(await app.api.change("/erase", { subject: "zoe@example.com" })).toMatchObject({ counts: { events: 1 } });
  await expect(web.sync("billing", "customer", "cus_zoe")).rejects.toThrow("was erased");
  await expect(sync("sub_unseen")).rejects.toThrow("was erased");
  expect(await dumpTables(app.sql)).not.toMatch(/cus_zoe|sub_unseen/);
  api.put(subscription("sub_returned", "active", { customer: "cus_zoe", created: Math.ceil(Date.now() / 1000) }));
  expect((await sync("sub_returned", { waitMs: 0 })).entity.status).toBe("active");
});

test("sync retries a run that waits for the app's row, and a page that asks again and again uses none of its attempts", async () => {
  const readRun = async () =>
    (
      await app.sql`
    select state, jsonb_array_length(failures) as failures from hookwell_private.runs where handler = 'ship' and error is not null`
    )[0];
  for (const failures of [1, 2, 3]) {
    expect((await web.sync("shop", "order", "early", { waitMs: 0 })).handled).toBe(false);
    await expect.poll(readRun).toEqual({ state: "pending", failures });
  }
  await app.sql`insert into mirror values ('early')`;
  expect((await web.sync("shop", "order", "early", { waitMs: 60_000 })).handled).toBe(true);
});

test("a rejection that the app's route does not catch is the app's own error, and not the vendor's 404", async () => {
  const site = Fastify().get("/success", () => sync("sub_unknown"));
  onTestFinished(() => site.close());
  expect((await site.inject("/success")).statusCode).toBe(500);
});

test("the admin API offers both calls", async () => {
  const name = { source: "billing", kind: "subscription", id: "sub_http", waitMs: 30_000 };
  const waiting = app.api.call("/entity/wait", { ...name, statuses: ["active"] });
  expect(await app.api.call("/entity/sync", name)).toMatchObject({
    status: 404,
    body: { detail: "The stripe API answered 404." },
  });
  const object = api.put(subscription("sub_http", "active"));
  const synced = await app.api.call("/entity/sync", name);
  expect(synced).toMatchObject({ status: 200, body: { entity: { object }, handled: true } });
  expect(await waiting).toEqual(synced);
});

test("before any worker has started, sync stores the state, and the first worker handles it", async () => {
  const stack = await createStack({ config: "", backend: "postgres" });
  await stack.sql.unsafe(MIRROR);
  const alone = createHookwell(config, { databaseUrl: stack.databaseUrl, queue: "postgres" });
  onTestFinished(alone.stop);
  api.put(subscription("sub_first", "active"));
  expect(await alone.sync("billing", "subscription", "sub_first", { waitMs: 0 })).toMatchObject({
    entity: { status: "active" },
    handled: false,
  });
  await alone.startWorker();
  expect(await alone.waitFor("billing", "subscription", "sub_first", { waitMs: 60_000 })).toMatchObject({
    handled: true,
  });
  expect(await stack.sql`select * from mirror`).toEqual([{ id: "sub_first", status: "active" }]);

  const waiting = alone.waitFor("billing", "subscription", "sub_never", { waitMs: 3_600_000 });
  api.intercept = () => ({ status: 429, headers: { "retry-after": "3000" } });
  await expect(alone.sync("billing", "subscription", "sub_first")).rejects.toThrow("429");
  const syncing = alone.sync("billing", "subscription", "sub_first", { waitMs: 3_600_000 });
  await alone.waitFor("billing", "subscription", "sub_first");
  await alone.stop();
  expect(await syncing).toMatchObject({ handled: false });
  expect(await waiting).toEqual({ entity: undefined, handled: false });
});

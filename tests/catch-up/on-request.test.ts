import { defineConfig, defineProvider, hmac } from "hookwell";
import { github, stripe, toden } from "hookwell/providers";
import { afterAll, expect, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { API_KEY, HOOKS, startVendorApi } from "./vendor-apis.ts";

const HOUR_MS = 3_600_000;
const VIEWER_TOKEN = "a-token-that-may-only-look";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const api = await startVendorApi("stripe", cleanUp);
const access = { secrets: "secret", api: { key: API_KEY, baseUrl: api.url } };
const catchUp = { types: ["invoice.*"] };
const billing = stripe("billing", { ...access, catchUp });
const brief = stripe("brief", { ...access, catchUp, retention: { bodyDays: 1, keyDays: 2 } });
const connect = stripe("connect", { ...access, catchUp, tenants: { from: ({ payload }) => payload.account } });

const tenantApis = {
  ada: await startVendorApi("github", cleanUp, { key: "key-ada" }),
  bo: await startVendorApi("github", cleanUp, { key: "key-bo" }),
};
const repos = github("repos", {
  catchUp: {},
  tenants: {
    secrets: () => "secret",
    api: (id) => tenantApis[id] && { key: `key-${id}`, baseUrl: tenantApis[id].url, hook: HOOKS.github },
  },
});

let acmeList = "";
const acmeApi = await startMockServer(() => ({ status: 200, body: acmeList }), cleanUp);
const acme = defineProvider({
  name: "acme",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  key: ({ payload }) => payload.id,
  listEvents: {
    baseUrl: acmeApi.url,
    async page({ cursor, key, call }) {
      const { json } = await call({ path: "/events", query: { cursor }, headers: { authorization: key } });
      return { events: json.events.map((payload) => ({ at: payload.at, payload })), next: json.next };
    },
  },
})("acme", { secrets: "secret", api: { key: API_KEY }, catchUp: {} });

const sources = [billing, brief, connect, repos, acme, stripe("plain", access), toden("kyc", { secrets: "secret" })];
const admin = { tokens: { support: { token: VIEWER_TOKEN, role: "viewer" } } };
const app = await startInProcess(defineConfig({ sources, admin }), cleanUp);

const add = (id, hoursAgo, more) =>
  api.add(billing, { id, type: "invoice.paid", atMs: Date.now() - hoursAgo * HOUR_MS, ...more });
const keys = async (source) => (await app.api.keys({ source })).sort();
const [arrived] = [add("arrived", 2), add("missed", 2), add("yesterday", 30), add("last_week", 7 * 24)];

test("the command counts first, and with --yes recovers and leaves a record", async () => {
  await app.deliver(billing, arrived.draft);
  const counted = await app.command("catch-up", "--source", "billing", "--since", "3h");
  expect(counted.output).toMatch(/never arrived: 1 of 2 events listed.*invoice.paid missed.*Nothing was changed/s);
  expect(await keys("billing")).toEqual(["arrived"]);

  const done = await app.command("catch-up", "--source", "billing", "--since", "3h", "--yes");
  expect([done.code, done.output]).toEqual([0, expect.stringContaining("recovered 1 that had never arrived")]);
  expect(await keys("billing")).toEqual(["arrived", "missed"]);
  const { items } = await app.api.get("/changes");
  expect(items[0]).toMatchObject({ action: "catch-up", request: { source: "billing" }, counts: { recovered: 1 } });
});

test("the console's form previews and confirms, and a viewer can do neither", async () => {
  const page = await (await app.request("/catch-up?source=billing&since=2d")).text();
  const [, preview] = /data-preview="([^"]+)"/.exec(page);
  const post = { method: "POST", body: new URLSearchParams({ preview }), redirect: "manual" };
  const headers = { authorization: `Bearer ${VIEWER_TOKEN}` };
  expect((await app.request("/catch-up?source=billing&since=2d", { headers })).status).toBe(403);
  expect((await app.request("/catch-up", { ...post, headers })).status).toBe(403);
  expect((await app.request("/catch-up", post)).status).toBe(303);
  await expect.poll(() => keys("billing")).toEqual(["arrived", "missed", "yesterday"]);
});

test("it stops at keyDays and at the vendor's history, and says so", async () => {
  const change = await app.api.change("/catch-up", { source: "brief", since: "10d" });
  expect(change.notes).toEqual([expect.stringContaining("Keys are kept for 2 days")]);
  expect(await keys("brief")).toEqual(["arrived", "missed", "yesterday"]);
  const { notes } = await app.api.preview("/catch-up", { source: "billing", since: "60d" });
  expect(notes).toEqual([expect.stringContaining("only 30 days"), expect.stringContaining("seed their keys first")]);
});

test("it waits for Retry-After, and an interrupted one continues at its page", async () => {
  for (let index = 0; index < 7; index++) add(`paged_${index}`, 0.5);
  const { id: preview } = await app.api.preview("/catch-up", { source: "billing", since: "1h" });
  const answers = [{ status: 429, headers: { "retry-after": "1" } }, { status: 400 }];
  api.intercept = ({ url }) => url.includes("starting_after") && answers.shift();
  const interrupted = await app.api.change("/catch-up", { preview });
  expect(interrupted).toMatchObject({
    state: "interrupted",
    done: 3,
    notes: [expect.stringContaining("answered 400")],
  });
  const [limited, refused] = api.requests
    .splice(0)
    .filter(({ url }) => url.includes("starting_after"))
    .slice(-2);
  expect(refused.at - limited.at).toBeGreaterThanOrEqual(990);

  expect(await app.api.change("/catch-up", { preview })).toMatchObject({ state: "done", done: 7 });
  expect(api.requests[0].url).toBe(refused.url);
});

test("a catch-up that finds more than its preview counted shows no total", async () => {
  const { id: preview, count } = await app.api.preview("/catch-up", { source: "billing", since: "10m" });
  for (let index = 0; index < 4; index++) add(`listed_late_${index}`, 0.1);
  api.intercept = ({ url }) => url.includes("starting_after") && { status: 400 };
  const { id, done } = await app.api.change("/catch-up", { preview });
  api.intercept = undefined;
  expect([count, done]).toEqual([0, 3]);
  expect(await (await app.request(`/audit/${id}`)).text()).toContain("3 so far");
});

test("each tenant's list is read with its own key, and equal keys stay apart", async () => {
  for (const [tenant, own] of Object.entries(tenantApis)) {
    own.add(repos, { id: "same", type: "issues.closed", tenant, atMs: Date.now() - HOUR_MS });
    expect(own.requests).toEqual([]);
    expect((await app.api.change("/catch-up", { source: "repos", tenant, since: "2h" })).done).toBe(1);
    expect(await app.deliver(repos, { ...own.events[0].draft, tenant, secrets: "secret" })).toBe("duplicate");
  }
  const { items } = await app.api.get("/events", { source: "repos" });
  expect(items.map(({ tenant }) => tenant).sort()).toEqual(["ada", "bo"]);
});

test("a connected Stripe account is asked separately, and its events belong to it", async () => {
  add("of_account", 1, { account: "acct_1" });
  await app.api.change("/catch-up", { source: "connect", tenant: "acct_1", since: "3h" });
  const { items } = await app.api.get("/events", { source: "connect" });
  expect(items).toMatchObject([{ key: "of_account", tenant: "acct_1" }]);
});

test("erased events are not fetched again", async () => {
  const request = { source: "billing", since: "3h" };
  await app.api.change("/catch-up", request);
  await app.drained();
  await app.api.change("/erase", { subject: "cus_sample", allTenants: true });
  expect((await app.api.change("/catch-up", request)).done).toBe(0);
  expect((await app.api.event("missed")).body).toBeNull();
});

test("a list whose pages lead in a circle is an error", async () => {
  const pageBefore = (id) => JSON.stringify({ has_more: true, data: [{ id, type: "invoice.paid", created: 1 }] });
  api.intercept = ({ url }) => ({ status: 200, body: pageBefore(url.includes("after=one") ? "two" : "one") });
  const { status, body } = await app.api.call("/catch-up", { source: "billing", since: "1h" });
  api.intercept = undefined;
  expect([status, body.detail]).toEqual([409, expect.stringContaining("named the same page again")]);
});

test("a custom provider catches up", async () => {
  acmeList = JSON.stringify({ events: [{ id: "own", at: Date.now() - 1000 }] });
  await app.api.change("/catch-up", { source: "acme", since: "1h" });
  expect(await keys("acme")).toEqual(["own"]);
});

test.each([
  ["<html>", "answered with no JSON"],
  ['{"items":[]}', "could not read the API's answer"],
  ['{"events":[],"next":"again"}', "named the same page again"],
])("the answer %s is an error, and not an empty list", async (list, message) => {
  acmeList = list;
  const { status, body } = await app.api.call("/catch-up", { source: "acme", since: "1h" });
  expect([status, JSON.stringify(body)]).toEqual([409, expect.stringContaining(message)]);
});

test.each([
  [{ source: "kyc" }, "toden has no list of events"],
  [{ source: "plain" }, "has no catchUp option"],
  [{ source: "billing", tenant: "ada" }, "has no tenants"],
  [{ source: "repos" }, "Name one with --tenant"],
  [{ source: "repos", tenant: "nobody" }, "returned no { key }"],
  [{ source: "billing", since: "2999-01-01" }, "is in the future"],
  [{ source: "billing", since: "03/04/2026" }, "day first or month first"],
])("%j is refused", async (request, message) => {
  const { status, body } = await app.api.call("/catch-up", { since: "1h", ...request });
  expect([status >= 400, JSON.stringify(body)]).toEqual([true, expect.stringContaining(message)]);
});

test.each([
  [toden, { api: { key: "k" }, catchUp: {} }, "toden has no listEvents"],
  [stripe, { catchUp }, "Add api: { key }"],
  [stripe, { ...access, catchUp: {} }, "catchUp.types is required"],
  [stripe, { ...access, catchUp: { types: [] } }, "must name at least one type"],
  [stripe, { ...access, catchUp: { types: ["a.b, c.d"] } }, "must be one type"],
  [stripe, { ...access, catchUp: { ...catchUp, hook: "1" } }, "catchUp.hook has no use"],
  [stripe, { ...access, catchUp: { ...catchUp, every: 5 } }, "catchUp.every is not an option"],
  [github, { ...access, catchUp: {} }, "catchUp.hook is required"],
  [github, { ...access, catchUp: { hook: "123" } }, 'as in "repos/acme/shop/hooks/123"'],
  [github, { secrets: undefined, catchUp: {}, tenants: { secrets: () => "s" } }, "Add tenants.api"],
])("a mistake in the option stops start-up (%#)", (preset, options, message) => {
  expect(() => preset("wrong", { secrets: "secret", ...options })).toThrow(message);
});

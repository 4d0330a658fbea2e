import { defineConfig, defineProvider, hmac } from "hookwell";
import { github, stripe, toden } from "hookwell/providers";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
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
const catchUp = { types: ["invoice.paid", "invoice.*"] };
const billing = stripe("billing", { ...access, catchUp });
const brief = stripe("brief", { ...access, catchUp, retention: { bodyDays: 1, keyDays: 2 } });
const connect = stripe("connect", { ...access, catchUp, tenants: { from: ({ payload }) => payload.account } });
const sandboxApi = await startVendorApi("stripe", cleanUp, { key: "sk_test_1" });
const mixed = stripe("mixed", { secrets: "secret", api: { key: "sk_test_1", baseUrl: sandboxApi.url }, catchUp });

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

const withoutCatchUp = [stripe("plain", access), toden("kyc", { secrets: "secret" })];
const sources = [billing, brief, connect, mixed, repos, acme, ...withoutCatchUp];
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
  // The two types overlap.
  const lists = api.requests.map(({ url }) => new URL(url, api.url).searchParams);
  expect(lists.filter((query) => query.get("type") !== "invoice.*")).toEqual([]);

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

test("a test key is refused once the source is live, because its list would lack every missed event", async () => {
  const request = { source: "mixed", since: "1h" };
  expect(await app.api.preview("/catch-up", request)).toMatchObject({ count: 0 });
  await app.deliver(mixed, { payload: { id: "evt_live", type: "ping", livemode: true, data: { object: {} } } });
  await app.drained();
  const { body } = await app.api.call("/catch-up/preview", request);
  expect(body.detail).toContain("is a test key, but the source's mode is live");
});

test("it stops at keyDays and at the vendor's history, and says so", async () => {
  const request = { source: "brief", since: "10d" };
  const change = await app.api.change("/catch-up", request);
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

test("a 429 that names no wait is waited out, and the record and the command say until when", async () => {
  const { id: preview } = await app.api.preview("/catch-up", { source: "billing", since: "1h" });
  const answers = Array(3).fill({ status: 429 });
  api.intercept = ({ url }) => url.includes("starting_after") && answers.shift();
  const { code, output } = await app.command(
    "catch-up",
    "--source",
    "billing",
    "--since",
    "1h",
    "--preview",
    preview,
    "--yes",
  );
  expect([code, output]).toEqual([0, expect.stringMatching(/rate limit\. Waiting until \d{4}-/)]);
  expect((await app.api.get("/changes")).items[0]).toMatchObject({ state: "done", notes: [] });
});

test("a preview names the cause if the vendor asks for a long wait or hangs", async () => {
  const request = { source: "billing", since: "1h" };
  const limited = { status: 429, headers: { "retry-after": "600" } };
  onTestFinished(() => {
    api.intercept = undefined;
    vi.restoreAllMocks();
  });
  api.intercept = () => limited;
  expect((await app.api.call("/catch-up/preview", request)).body.detail).toMatch(/rate limit\. Try again after \d{4}-/);

  api.intercept = ({ url }) => url.includes("starting_after") && limited;
  expect(await app.api.preview("/catch-up", request)).toMatchObject({
    summary: expect.stringContaining("of the first 3 events"),
    notes: [expect.stringContaining("rate limit"), expect.stringContaining("stopped early")],
  });

  // The preview's time runs out as soon as the vendor has the request.
  const deadline = new AbortController();
  const { timeout } = AbortSignal;
  vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => (ms === 15_000 ? deadline.signal : timeout(ms)));
  api.intercept = () => new Promise(() => deadline.abort());
  expect((await app.api.call("/catch-up/preview", request)).body.detail).toContain("did not answer within 15 s");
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

test("the platform's own events are stored only once one of them has been delivered", async () => {
  const request = { source: "connect", since: "3h" };
  await app.deliver(connect, { payload: { id: "delivered", type: "invoice.paid", account: "acct_1" } });
  // A sample has no account either, and proves nothing.
  await app.deliver(connect, { id: "sample" });
  const { status, body } = await app.api.call("/catch-up", request);
  expect([status, body.detail]).toEqual([409, expect.stringContaining("each account with --tenant")]);
  expect(await keys("connect")).toEqual(["delivered", "of_account", "sample"]);

  await app.deliver(connect, add("of_platform", 0.01).draft);
  const { notes } = await app.api.change("/catch-up", request);
  expect(notes).toEqual([expect.stringContaining("connected accounts are not in this list")]);
  expect(await keys("connect")).toContain("missed");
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

import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { KYC } from "../harness/kyc.ts";
import { startPrefixProxy } from "../harness/prefix-proxy.ts";
import { ADMIN_TOKEN, BACKENDS, createStack, hasRedis } from "../harness/stack.ts";

// Admin must start though the secret is unset and the handlers cannot be loaded.
const config = `export default defineConfig({
  sources: [toden("kyc", { secrets: env("UNSET") })],
  handlers: () => { process.exit(9); },
});`;
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const get = (url, headers = {}) => fetch(url, { headers, redirect: "manual" });
const post = (url, form, headers = {}) =>
  fetch(url, { method: "POST", body: new URLSearchParams(form), headers, redirect: "manual" });

async function signIn(url) {
  const cookie = (await post(`${url}/sign-in`, { token: ADMIN_TOKEN })).headers.get("set-cookie").split(";")[0];
  const csrf = /name="csrf" value="([^"]+)"/.exec(await (await get(`${url}/erase`, { cookie })).text())[1];
  return { cookie, csrf };
}

describe("two replicas", () => {
  let stack, admin, replica, stop;
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    [admin, replica] = await Promise.all([stack.admin(), stack.admin()]);
  });
  afterAll(() => stop());

  test("admin refuses to start without a token", async () => {
    const { code, stderr } = await stack.run(["admin", "--port", "0"], { HOOKWELL_ADMIN_TOKEN: " " });
    expect([code, stderr]).toEqual([1, expect.stringContaining("HOOKWELL_ADMIN_TOKEN is not set")]);
  });

  test.each(["/", "/events", "/queues", "/queues/api/queues", "/queues/static/favicon.ico", "/api/v1/openapi.json"])(
    "%s needs the token",
    async (path) => {
      expect((await get(admin.url + path)).status).toBe(401);
      expect((await get(admin.url + path, { cookie: `hookwell_admin=${ADMIN_TOKEN}` })).status).toBe(401);
      const { status, headers } = await admin.request(path);
      expect(status).toBe(200);
      expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    },
  );

  test("health is open, and metrics are on the ops port alone", async () => {
    for (const path of ["/healthz", "/readyz"]) expect((await get(admin.url + path)).status).toBe(200);
    expect((await admin.request("/metrics")).status).toBe(404);
    expect(await (await get(`${admin.opsUrl}/metrics`)).text()).toContain(
      'hookwell_undispatched_events{source="kyc"} 0',
    );
  });

  test("the ingest port serves none of it", async () => {
    const ingest = await stack.ingest([], { UNSET: "secret" });
    for (const path of ["/", "/queues", "/queues/api/queues", "/api/v1/events"]) {
      expect((await get(ingest.url + path, bearer(ADMIN_TOKEN))).status).toBe(404);
    }
  });

  test("the cookie is not the token, works on a replica, and ends with signing out", async () => {
    const cookieFor = async (headers) =>
      (await post(`${admin.url}/sign-in`, { token: ADMIN_TOKEN }, headers)).headers.get("set-cookie");
    expect(await cookieFor({})).toMatch(/^hookwell_admin=[\w.-]+~\w+; Max-Age=43200; HttpOnly; SameSite=Lax$/);
    expect(await cookieFor({ "x-forwarded-proto": "https" })).toContain("; Secure");

    const { cookie, csrf } = await signIn(admin.url);
    expect(cookie).not.toContain(ADMIN_TOKEN);
    expect((await get(`${replica.url}/api/v1/events`, { cookie })).status).toBe(200);
    expect((await post(`${admin.url}/sign-out`, { csrf }, { cookie })).headers.get("set-cookie")).toContain(
      "Max-Age=0",
    );
    for (const { url } of [admin, replica]) expect((await get(`${url}/api/v1/events`, { cookie })).status).toBe(401);
  });

  test.each([
    ["events?state=dead", "./events?state=dead"],
    ["?range=1h", "./?range=1h"],
    ["queues/", "./queues/"],
    ["queues/queue/handler-crm.sync?status=failed", "./queues/queue/handler-crm.sync?status=failed"],
    ["events/7#body", "./events/7#body"],
    ["search?q=a b\r\nset-cookie: c", "./search?q=a%20bset-cookie:%20c"],
    ["\\\\elsewhere.invalid", "./"],
    ["//elsewhere.invalid", "./"],
    ["https://elsewhere.invalid", "./"],
    ["events/../../other-app", "./"],
    ["events/%2e%2e/%2e%2e/other-app", "./"],
  ])("signing in with next=%s leads to %s", async (next, location) => {
    expect((await post(`${admin.url}/sign-in`, { token: ADMIN_TOKEN, next })).headers.get("location")).toBe(location);
  });

  test("a change made with the cookie needs that cookie's CSRF token", async () => {
    const [{ cookie, csrf }, other] = [await signIn(admin.url), await signIn(admin.url)];
    const seed = async (form, headers) =>
      (await post(`${admin.url}/seed/start`, { source: "kyc", keys: "a", ...form }, { cookie, ...headers })).status;
    expect(await seed({})).toBe(403);
    expect(await seed({ csrf: other.csrf })).toBe(403);
    expect(await seed({ csrf }, { "sec-fetch-site": "same-site" })).toBe(403);
    const erase = (headers) =>
      fetch(`${admin.url}/api/v1/erase`, {
        method: "POST",
        headers: { cookie, "content-type": "application/json", ...headers },
        body: JSON.stringify({ subject: "nobody" }),
      });
    expect((await erase({})).status).toBe(403);
    expect(await (await admin.request("/api/v1/events")).json()).toMatchObject({ items: [] });

    expect(await seed({ csrf })).toBe(303);
    expect((await erase({ "x-csrf-token": csrf })).ok).toBe(true);
  });

  test("Bull Board changes nothing", async () => {
    expect((await admin.request("/queues/api/queues/events-kyc/pause", { method: "PUT" })).status).toBe(405);
  });

  test("wrong tokens are limited and never logged, and an operator who is signed in carries on", async () => {
    const { cookie } = await signIn(replica.url);
    const from = (client) => ({ "x-forwarded-for": client });
    const tryBearer = (token, client) => get(`${replica.url}/api/v1/events`, { ...bearer(token), ...from(client) });
    const tryForm = (token, client) => post(`${replica.url}/sign-in`, { token }, from(client));
    for (let tries = 0; tries < 5; tries++) {
      for (const attempt of [tryBearer, tryForm]) expect((await attempt("wrong-guess", "a")).status).toBe(401);
    }
    for (const attempt of [tryBearer, tryForm]) {
      const { status, headers } = await attempt(ADMIN_TOKEN, "a");
      expect([status, Number(headers.get("retry-after")) > 0]).toEqual([429, true]);
    }
    expect((await tryBearer(ADMIN_TOKEN, "b")).status).toBe(200);
    for (let client = 0; client < 20; client++) await tryBearer("wrong-guess", String(client));
    expect((await tryBearer("wrong-guess", "new")).status).toBe(429);
    expect((await get(`${replica.url}/api/v1/events`, { cookie, ...from("a") })).status).toBe(200);
    expect(replica.output).not.toMatch(new RegExp(`wrong-guess|${ADMIN_TOKEN}`));
  });

  test.each([true, false])("X-Forwarded-Prefix makes /ops work without its slash (stripped: %s)", async (strips) => {
    const proxy = await startPrefixProxy(admin.url, { strips, headers: { "x-forwarded-prefix": "/ops" } });
    onTestFinished(proxy.stop);
    const page = await get(proxy.url.slice(0, -1), bearer(ADMIN_TOKEN));
    expect([page.status, await page.text()]).toEqual([200, expect.stringContaining('<base href="/ops/"')]);
    expect((await get(`${proxy.url}api/v1/events`, bearer(ADMIN_TOKEN))).status).toBe(200);
  });

  test("with Postgres away, admin starts and says so", async () => {
    const closed = await startPrefixProxy(admin.url, {});
    closed.stop();
    const adrift = await stack.admin([], { DATABASE_URL: `postgres://nobody@${new URL(closed.url).host}/none` });
    const cookie = (await post(`${adrift.url}/sign-in`, { token: ADMIN_TOKEN })).headers
      .get("set-cookie")
      .split(";")[0];
    expect((await get(`${adrift.url}/doctor`, { cookie })).status).toBe(200);
    const paths = ["/", "/events", "/queues", "/api/v1/events", "/readyz"];
    for (const reply of await Promise.all(
      paths.map((path) => get(adrift.url + path, { cookie, accept: "text/html" })),
    )) {
      expect([reply.status, await reply.text()]).toEqual([503, expect.stringMatching(/Postgres|queue's server/)]);
    }
    expect(await adrift.kill()).toBe(0);
  });

  test.runIf(hasRedis)("with Redis away, only Bull Board is unavailable, until Redis is back", async () => {
    await stack.redis.stop();
    const reply = await admin.request("/queues/api/queues");
    expect([reply.status, (await reply.json()).code]).toEqual([503, "unavailable"]);
    expect((await admin.request("/")).status).toBe(200);
    await stack.restartRedis();
    await expect.poll(async () => (await admin.request("/queues/api/queues")).status).toBe(200);
  });
});

test.each(BACKENDS)("Bull Board shows a new handler's queue with no restart, on the %s queue", async (backend) => {
  const handlers = `[kyc.onEvery("*", { name: "late", run() {} })]`;
  const stack = await createStack({
    config: `${KYC} export default defineConfig({ sources: [kyc], handlers: ${handlers} });`,
    backend,
  });
  const admin = await stack.admin();
  const listed = async () => (await (await admin.request("/queues/api/queues")).json()).queues;
  expect(await listed()).toMatchObject([{ name: "events-kyc", readOnlyMode: true }]);
  await stack.worker();
  await expect.poll(listed).toMatchObject([{ name: "events-kyc" }, { name: "handler-late", readOnlyMode: true }]);
});

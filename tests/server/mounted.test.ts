import { fileURLToPath } from "node:url";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { fixture } from "../harness/fixture.ts";
import { createEffects, KYC_SECRET, kyc, plainEvent } from "../harness/kyc.ts";
import { spawnHookwell } from "../harness/process.ts";
import { openSocket } from "../harness/raw-http.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

const program = fileURLToPath(new URL("./host-app.mjs", import.meta.url));
const config = fixture("server/mounted");
const signed = (id, data) => signDelivery(kyc, plainEvent("ping", id, data));
const JSON_TYPE = { "content-type": "application/json" };
const BEARER = { authorization: `Bearer ${ADMIN_TOKEN}` };

async function send(url, { path, ...init }) {
  const reply = await fetch(url + path, init);
  const headers = ["content-type", "allow", "retry-after"].map((name) => reply.headers.get(name));
  return { status: reply.status, headers, text: await reply.text() };
}

async function startApp(stack, options, env = {}) {
  const settings = { KYC_SECRET, OPTIONS: JSON.stringify(options), ...env };
  const app = spawnHookwell([], { program, cwd: stack.directory, env: settings });
  const { urls } = await app.logged("app is listening");
  const call = async (name, argument = {}) => {
    const init = { method: "POST", headers: JSON_TYPE, body: JSON.stringify(argument) };
    return (await (await fetch(`${urls.express}/call/${name}`, init)).json()).error;
  };
  return Object.assign(app, { urls, call });
}

describe("in a running app", () => {
  let stack, app, ingest, stop;
  afterAll(async () => {
    await app?.kill("SIGKILL");
    await stop?.();
  });
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    await createEffects(stack.sql);
    // "events" is also the name of one of the console's pages.
    const options = { adminPath: "/events/ops", adminToken: ADMIN_TOKEN, databaseUrl: stack.databaseUrl };
    const queue = stack.redis ? { redisUrl: stack.redis.url } : { queue: "postgres" };
    [app, ingest] = await Promise.all([startApp(stack, { ...options, ...queue }), stack.ingest()]);
    expect(await app.call("startWorker", { only: ["record"] })).toBeUndefined();
  });

  test.each(["express", "hono", "bare"])("%s gives the same replies as standalone ingest", async (host) => {
    async function replies(url, id) {
      const good = signed(id);
      const requests = [
        good,
        good,
        { ...good, path: "/webhooks/k%79c/?a=b" },
        { ...good, body: `${good.body} ` },
        { ...good, headers: {} },
        { ...good, body: undefined },
        signed(`${id}-large`, { text: "x".repeat(90_000) }),
        signed(id, { text: "x".repeat(100_000) }),
        { ...good, body: new Blob(["x".repeat(100_001)]).stream(), duplex: "half" },
        { path: good.path, method: "GET" },
        ...["/webhooks", "/webhooks/other", "/webhooks/kyc/a/b", "/webhooks/%zz"].map((path) => ({ ...good, path })),
      ];
      const found = [];
      for (const request of requests) found.push(await send(url, request));
      return found;
    }
    const expected = await replies(ingest.url, `standalone-${host}`);
    const statuses = [200, 200, 200, 401, 401, 401, 200, 413, 413, 405, 404, 404, 404, 404];
    expect(expected.map(({ status }) => status)).toEqual(statuses);
    expect(await replies(app.urls[host], host)).toEqual(expected);
  });

  test("copies through every mount have one effect, and `only` leaves the other handler's run waiting", async () => {
    expect(await app.call("startWorker", { only: ["record"] })).toBeUndefined();
    const delivery = signed("once");
    const urls = [...Object.values(app.urls), `${app.urls.express}/nested`];
    const replies = await Promise.all(urls.map((url) => send(url, delivery)));
    const statuses = replies.map(({ text }) => JSON.parse(text).status);
    expect(statuses.sort()).toEqual(["accepted", "duplicate", "duplicate", "duplicate"]);

    const runs = () =>
      stack.sql`
      select r.handler, r.state from hookwell.runs r join hookwell.events e on e.id = r.event_id
      where e.key = 'once' order by r.handler`.values();
    await expect.poll(async () => [...(await runs())].join(" ")).toBe("elsewhere,pending record,done");
    expect(await stack.sql`select from effects where key = 'once'`).toHaveLength(1);
    expect(app.logs.filter(({ msg }) => msg === "worker is running")).toHaveLength(1);
    expect(await app.call("startWorker", { only: ["misspelt"] })).toContain('"misspelt"');
  });

  test("other paths reach the app with their body, or get 404 where there is no next()", async () => {
    const echo = { path: "/echo", method: "POST", headers: JSON_TYPE, body: '{"a":1}' };
    expect((await send(app.urls.express, echo)).text).toBe('{"a":1}');
    expect((await send(app.urls.express, { ...echo, path: "/webhooks-old/kyc" })).text).toContain("Cannot POST");
    for (const host of ["bare", "hono"]) expect((await send(app.urls[host], echo)).status).toBe(404);
  });

  test("a request that a body parser has read gets 503, and the log has the fix", async () => {
    const delivery = signed("parsed");
    const replay = {
      path: "/events/ops/api/v1/replay",
      method: "POST",
      headers: { ...JSON_TYPE, ...BEARER },
      body: "{}",
    };
    for (const request of [delivery, replay]) {
      const parseFirst = { ...request, headers: { ...request.headers, "x-parse-first": "1" } };
      for (const reply of [await send(`${app.urls.express}/parsed`, request), await send(app.urls.hono, parseFirst)]) {
        expect([reply.status, reply.headers[2]]).toEqual([503, "5"]);
      }
    }
    const line = await app.logged("a body parser read the request before Hookwell did, so it gets 503");
    expect(line.remedy).toContain("before express.json()");
    expect((await send(app.urls.express, delivery)).text).toBe('{"status":"accepted"}');
  });

  test.each(["express", "hono"])(
    "admin under %s needs the token, and keeps a proxy's prefix in its links",
    async (host) => {
      const ask = (path, headers) => send(app.urls[host], { path: `/events/ops${path}`, headers });
      expect((await ask("/api/v1/events")).status).toBe(401);
      expect((await ask("/api/v1/events", { authorization: "Bearer wrong" })).status).toBe(401);
      expect((await ask("/api/v1/events", BEARER)).text).toContain('"source":"kyc"');
      expect((await ask("", { ...BEARER, "x-forwarded-prefix": "/app" })).text).toContain('href="/app/events/ops/"');
    },
  );

  test.runIf(hasChromium)("a browser signs in and opens Bull Board", async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    for (const host of ["express", "hono"]) {
      const base = `${app.urls[host]}/events/ops`;
      const { tab, troubles } = await openTab(browser, base);
      await tab.goto(base);
      await tab.getByLabel("Admin token").fill(ADMIN_TOKEN);
      await tab.getByRole("button", { name: "Sign in" }).click();
      await tab.locator('a[href*="queues"]').first().click();
      await tab.getByText("events-kyc").first().waitFor();
      expect(troubles).toEqual([]);
      await tab.close();
    }
  });

  test("a body that is not complete after 30 seconds gets 408", async () => {
    const queue = stack.redis ? { redisUrl: stack.redis.url } : { queue: "postgres" };
    vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
    const hookwell = createHookwell({ sources: [kyc] }, { databaseUrl: stack.databaseUrl, ...queue });
    onTestFinished(hookwell.stop);
    vi.unstubAllEnvs();
    const post = (init) => hookwell.fetch(new Request("http://app.test/webhooks/kyc", init));
    expect((await post(signed("prompt"))).status).toBe(200);

    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const reply = post({ ...signed("slow"), body: new ReadableStream(), duplex: "half" });
    await vi.advanceTimersByTimeAsync(30_000).finally(vi.useRealTimers);
    expect((await reply).status).toBe(408);
  });

  test("stop() finishes the delivery in progress, and leaves the process as it was found", async () => {
    const delivery = signed("last");
    const raw = await openSocket(app.urls.express);
    raw.head(delivery, { "content-length": delivery.body.length, expect: "100-continue" });
    await until(() => raw.received.includes("100 Continue"));
    const stopped = app.call("stop");
    await until(async () => (await send(app.urls.hono, signed("late"))).status === 503);
    await raw.write(delivery.body);
    await until(() => raw.received.includes('{"status":"accepted"}'));
    expect(await stopped).toBeUndefined();
    expect(await app.call("startWorker")).toContain("has been stopped");

    const { before, now } = await (await fetch(`${app.urls.express}/state`)).json();
    expect(now).toEqual(before);
    await fetch(`${app.urls.express}/close`, { method: "POST" }).catch(() => {});
    expect(await app.exited).toBe(0);
  });
});

test("it connects on first use, says what is missing, and works after migrate()", async () => {
  const stack = await createStack({ config, backend: "postgres", migrated: false });
  const env = { DATABASE_URL: stack.databaseUrl, HOOKWELL_QUEUE: "postgres", HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN };
  const app = await startApp(stack, { ingestPath: "/api/hooks/" }, env);
  onTestFinished(() => app.kill("SIGKILL"));
  const connections = await stack.sql`
    select from pg_stat_activity where datname = current_database() and application_name like 'hookwell%'`;
  expect(connections).toHaveLength(0);

  const delivery = { ...signed("first"), path: "/api/hooks/kyc" };
  expect((await send(app.urls.express, delivery)).status).toBe(503);
  expect((await app.logged("Hookwell cannot start, so its requests get 503")).remedy).toContain("migrate");
  expect(await app.call("startWorker")).toContain("migrate");

  expect(await app.call("migrate")).toBeUndefined();
  await createEffects(stack.sql);
  expect(await app.call("startWorker")).toBeUndefined();
  expect((await send(app.urls.express, delivery)).status).toBe(200);
  await until(async () => (await stack.sql`select from effects`).length === 2);

  expect((await send(app.urls.hono, signed("elsewhere"))).text).toContain("/api/hooks/<source>");
  expect((await send(app.urls.hono, { path: "/hookwell/api/v1/events", headers: BEARER })).status).toBe(404);
});

test.each([
  [{ ingestPath: "webhooks" }, "ingestPath must be a path"],
  [{ adminPath: "/hookwell/*" }, "adminPath must be a path"],
  [{ adminPath: "/webhooks/" }, "adminPath must be another path"],
  [{ adminPath: "/webhooks/kyc" }, "adminPath must be another path"],
  [{ queue: "sqs" }, "queue must be one of redis, postgres"],
  [{ databaseURL: "postgres://x" }, "databaseURL is not an option"],
])("the options %j are refused", (options, message) => {
  expect(() => createHookwell({ sources: [kyc] }, options)).toThrow(message);
});

test("adminPath may not hide a source's own path, and may take the name that it does not use", () => {
  const config = { sources: [toden("kyc", { secrets: KYC_SECRET, path: "checks" })] };
  expect(() => createHookwell(config, { adminPath: "/webhooks/checks" })).toThrow("adminPath must be another path");
  expect(() => createHookwell(config, { adminPath: "/webhooks/kyc" })).not.toThrow();
});

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import express from "express";
import Fastify from "fastify";
import Fastify4 from "fastify-4";
import { Hono } from "hono";
import { handle } from "hono/aws-lambda";
import { createHookwell } from "hookwell/server";
import serverless from "serverless-http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { spawnHookwell } from "../harness/process.ts";
import { openSocket } from "../harness/raw-http.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";
import { sources } from "./cloud-function.mjs";
import { BEARER, checkAdmin, checkDeliveries, expectStored, ping, signed } from "./host-checks.ts";
import { asLambda, byInjection, connectHttp2, listen, overHttp, overHttp2, serveListener } from "./hosts.ts";

let stack, options, hookwell, functions, stopStack;
const logged = [];
const lastRemedy = () => logged.findLast(({ remedy }) => remedy)?.remedy;
const gzipped = () => signed(gzipSync(ping()), { "content-encoding": "gzip" });
const at = (prefix, request) => ({ ...request, path: prefix + request.path });

function create(more) {
  logged.length = 0;
  return createHookwell({ sources: Object.values(sources) }, { ...options, ...more });
}

function createForTest(more) {
  const own = create(more);
  onTestFinished(own.stop);
  return own;
}

beforeAll(async () => {
  stack = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stopStack = end) });
  options = { adminPath: "/hookwell", adminToken: ADMIN_TOKEN, databaseUrl: stack.databaseUrl, queue: "postgres" };
  const program = fileURLToPath(new URL("./cloud-function.mjs", import.meta.url));
  functions = spawnHookwell([], { program, env: { OPTIONS: JSON.stringify(options) } });
  // Pino writes through process.stdout only if something has replaced its `write`.
  vi.spyOn(process.stdout, "write").mockImplementation((line) => logged.push(JSON.parse(line)) > 0);
  hookwell = create();
});

afterAll(async () => {
  await Promise.all([hookwell?.stop(), functions?.kill("SIGKILL")]);
  vi.restoreAllMocks();
  await stopStack?.();
});

const cloudFunction = async (name) => overHttp((await functions.logged("functions are listening")).urls[name]);
const keepBytes = (request, _, bytes) => Object.assign(request, { rawBody: bytes });

test.each(
  Object.entries({
    "Fastify 5": async () => overHttp(await listen(Fastify({ bodyLimit: 10 }).register(hookwell.fastify))),
    "Fastify 4": async () => overHttp(await listen(Fastify4({ bodyLimit: 10 }).register(hookwell.fastify))),
    "Fastify on HTTP/2": async () =>
      overHttp2(connectHttp2(await listen(Fastify({ http2: true }).register(hookwell.fastify)))),
    "Fastify's inject": () => byInjection(Fastify().register(hookwell.fastify)),
    "express.raw()": () => serveListener(express().use(express.raw({ type: () => true }), hookwell.node)),
    "Lambda with Hono": () => asLambda(handle(new Hono().all("*", (c) => hookwell.fetch(c.req.raw)))),
    "Lambda with serverless-http": () => asLambda(serverless(hookwell.node)),
    "the Functions Framework": () => cloudFunction("whole"),
  }),
)("%s stores the bytes that were sent, and serves admin", async (_, start) => {
  const send = await start();
  await checkDeliveries(stack.sql, send);
  await checkAdmin(send);
});

describe.each([
  [5, Fastify],
  [4, Fastify4],
])("in Fastify %i", (_, createApp) => {
  test("no parser sees a delivery, and the app keeps its parsers, routes and 404 handler", async () => {
    const app = createApp()
      .register(hookwell.fastify)
      .post("/echo", async ({ body }) => body)
      .post("/webhooks/own", async ({ body }) => body)
      .get("/webhooks", async () => "the app's list")
      .setNotFoundHandler((_, reply) => reply.code(404).send("the app's 404"));
    const send = byInjection(app);
    for (const delivery of [
      signed(`{ "broken": ${randomUUID()}`),
      signed(`{"__proto__":"${randomUUID()}"}`),
      gzipped(),
    ]) {
      await expectStored(stack.sql, send, delivery);
    }
    const json = { method: "POST", headers: { "content-type": "application/json" }, body: '{ "a": 1 }' };
    const texts = ["/echo", "/webhooks/own", "/webhooks-old/kyc"].map(async (path) =>
      (await send({ ...json, path })).text(),
    );
    expect(await Promise.all(texts)).toEqual(['{"a":1}', '{"a":1}', "the app's 404"]);
    expect(await (await send({ path: "/webhooks" })).text()).toBe("the app's list");
  });

  test("the app's onRequest hooks run first, including those that a plugin adds to each route", async () => {
    const finished = [];
    const refuse = async (request, reply) => request.headers["x-refuse"] && reply.code(429).send();
    const app = createApp()
      .addHook("onRoute", (route) => void Object.assign(route, { onRequest: [route.onRequest ?? [], refuse].flat() }))
      .addHook("onRequest", async (_, reply) => void reply.header("x-app", "1"))
      .addHook("preParsing", async (_, __, payload) => new PassThrough().end(await buffer(payload)))
      .addHook("onResponse", async (_, reply) => void finished.push(reply.statusCode))
      .register(hookwell.fastify);
    const send = byInjection(app);
    const reply = await send(signed());
    expect([reply.status, reply.headers.get("x-app")]).toEqual([200, "1"]);
    expect((await send(signed(ping(), { "x-refuse": "1" }))).status).toBe(429);
    await expect.poll(() => finished).toEqual([200, 429]);
  });

  test.each([
    ["/api/", "/api"],
    ["/:region/api", "/eu/api"],
  ])("the prefix %s comes before both paths", async (prefix, path) => {
    const send = byInjection(createApp().register(hookwell.fastify, { prefix }));
    await expectStored(stack.sql, send, at(path, signed()));
    expect((await send(signed())).status).toBe(404);
    expect(await (await send({ path: `${path}/webhooks/other` })).text()).toContain(`${path}/webhooks/<source>`);
    expect(await (await send({ path: `${path}/hookwell`, headers: BEARER })).text()).toContain(
      `href="${path}/hookwell/"`,
    );
  });
});

test.each([
  ["Fastify 5", () => Fastify({ routerOptions: { ignoreDuplicateSlashes: true } })],
  ["Fastify 4", () => Fastify4({ ignoreDuplicateSlashes: true })],
])("%s's ignoreDuplicateSlashes applies to Hookwell's paths too", async (_, createApp) => {
  const send = byInjection(createApp().register(hookwell.fastify, { prefix: "/api" }));
  await expectStored(stack.sql, send, { ...signed(), path: "/api//webhooks//kyc" });
  expect((await send({ path: "/api//hookwell//api/v1/events", headers: BEARER })).status).toBe(200);
});

test("Fastify's close() finishes the delivery in progress, and then stops Hookwell through onClose", async () => {
  const own = createForTest({ ingestPath: "/", adminPath: undefined });
  const app = Fastify().register(own.fastify, { prefix: "/webhooks" }).addHook("onClose", own.stop);
  const raw = await openSocket(await listen(app));
  const delivery = signed();
  raw.head(delivery, {
    "content-length": Buffer.byteLength(delivery.body),
    expect: "100-continue",
    connection: "close",
  });
  await until(() => raw.received.includes("100 Continue"));
  const closed = app.close();
  await until(() => !app.server.listening);
  await raw.write(delivery.body);
  await Promise.all([closed, raw.closed]);
  expect(raw.received).toContain('{"status":"accepted"}');
  await expect(own.startWorker()).rejects.toThrow("has been stopped");
});

test("on HTTP/2, the path is not stored as a header, and a slow body gets 408", async () => {
  const app = Fastify({ http2: true }).register(hookwell.fastify);
  const session = connectHttp2(await listen(app));
  const send = overHttp2(session);
  const id = randomUUID();
  await expectStored(stack.sql, send, { ...signed(ping(id)), path: "/webhooks/kyc?token=in-the-query" });
  const exported = await (await send({ path: `/hookwell/api/v1/events/export?key=${id}`, headers: BEARER })).text();
  expect(exported).toContain('"host":"127.0.0.1:');
  expect(exported).not.toContain("in-the-query");

  const arrived = once(app.server, "request");
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const slow = session.request({ ":path": "/webhooks/kyc", ":method": "POST" });
  const replied = once(slow, "response");
  await arrived.then(() => vi.advanceTimersByTimeAsync(30_000)).finally(vi.useRealTimers);
  expect((await replied)[0][":status"]).toBe(408);
});

test("a function whose name is removed from the path works with ingestPath / and a forwarded prefix", async () => {
  const send = await cloudFunction("stripped");
  await expectStored(stack.sql, send, { ...signed(), path: "/kyc" });
  expect(await (await send({ path: "/hookwell", headers: BEARER })).text()).toContain('href="/stripped/hookwell/"');
});

test("a function refuses a body that it has decompressed, and applies maxBodyBytes to one of unknown length", async () => {
  const send = await cloudFunction("whole");
  const chunked = (delivery) => ({ ...delivery, body: new Blob([delivery.body]).stream() });
  expect((await send(chunked(signed()))).status).toBe(200);
  expect((await send(chunked(signed(ping("large", "x".repeat(50_000)))))).status).toBe(413);
  for (const delivery of [gzipped(), chunked(gzipped())]) expect((await send(delivery)).status).toBe(503);
  const { remedy } = await functions.logged("a body parser read the request before Hookwell did, so it gets 503");
  expect(remedy).toContain("turn off compression");
});

test("a body that the host has put back, as Vercel's helpers do, is read again", async () => {
  const send = await serveListener(async (request, response) => {
    const copy = new PassThrough().end(await buffer(request));
    request.read = (size) => copy.read(size);
    await hookwell.node(request, response);
  });
  for (const delivery of [signed(), gzipped()]) await expectStored(stack.sql, send, delivery);
});

test("a rawBody that is text counts only if it gives back the bytes that were sent", async () => {
  const verify = (request, _, bytes) => keepBytes(request, _, new TextDecoder().decode(bytes));
  const send = await serveListener(express().use(express.json({ verify }), createForTest().node));
  await expectStored(stack.sql, send, signed());
  // A four-byte character that lacks its last byte is as long as the character that replaces it.
  const broken = Buffer.from(ping(randomUUID(), "\xF0\x9F\x98"), "latin1");
  for (const body of [broken, `\uFEFF${ping()}`]) expect((await send(signed(body))).status).toBe(503);
  expect(lastRemedy()).toContain("as a Buffer");
});

test("when no copy of the body is left, the advice fits the host", async () => {
  const { node } = createForTest();
  const fastify = Fastify().post("/webhooks/*", (request, reply) => node(request.raw, reply.hijack().raw));
  async function nextPages(request, response) {
    await node(Object.assign(request, { previewData: false, body: JSON.parse(await buffer(request)) }), response);
  }
  const hosts = [
    [overHttp(await listen(fastify)), "app.register(hookwell.fastify)"],
    [await serveListener(express().use(express.json(), node)), "before express.json()"],
    [await serveListener(nextPages), "bodyParser: false"],
  ];
  for (const [send, advice] of hosts) {
    expect((await send(signed())).status).toBe(503);
    expect(lastRemedy()).toContain(advice);
  }
  expect((await byInjection(fastify)(signed())).status).toBe(503);
});

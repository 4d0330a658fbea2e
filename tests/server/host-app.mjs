// An app that mounts one Hookwell three times: in Express, in Hono, and in a bare node:http server.
import { once } from "node:events";
import { createServer } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import express from "express";
import { Hono } from "hono";

const platform = { Request, Response, Headers, fetch };
const processState = () => ({
  listeners: process.eventNames().map((name) => `${String(name)} ${process.listenerCount(name)}`),
  // Zod and tslib each keep names that start with two underscores.
  globals: Object.keys(globalThis).filter((name) => !name.startsWith("__")),
  replaced: Object.keys(platform).filter((name) => globalThis[name] !== platform[name]),
});
const before = processState();

const { defineConfig, env, sql } = await import("hookwell");
const { toden } = await import("hookwell/providers");
const { createHookwell } = await import("hookwell/server");

const kyc = toden("kyc", { secrets: env("KYC_SECRET"), maxBodyBytes: 100_000 });
const record = (name) =>
  kyc.onEvery("*", {
    name,
    run: ({ event, tx }) => tx.execute(sql`insert into effects (handler, key) values (${name}, ${event.key})`),
  });
const config = defineConfig({ sources: [kyc], handlers: [record("record"), record("elsewhere")] });
const hookwell = createHookwell(config, JSON.parse(process.env.OPTIONS));

const expressApp = express()
  .use("/parsed", express.json(), hookwell.node)
  .use("/nested", express.Router().use(hookwell.node))
  .use(hookwell.node)
  .use(express.json())
  .post("/echo", (request, response) => response.json(request.body))
  .get("/state", (_, response) => response.json({ before, now: processState() }))
  .post("/call/:name", async (request, response) => {
    const error = await hookwell[request.params.name](request.body).catch((thrown) => thrown.message);
    response.json({ error });
  })
  .post("/close", (_, response) => {
    response.end();
    for (const server of Object.values(servers)) server.close().closeAllConnections();
  });

const honoApp = new Hono().all("*", async (c) => {
  if (c.req.header("x-parse-first")) await c.req.json();
  return hookwell.fetch(c.req.raw);
});

const servers = {
  express: createServer(expressApp),
  hono: createAdaptorServer({ fetch: honoApp.fetch, overrideGlobalObjects: false }),
  bare: createServer(hookwell.node),
};
const urls = {};
for (const [name, server] of Object.entries(servers)) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  urls[name] = `http://127.0.0.1:${server.address().port}`;
}
console.log(JSON.stringify({ msg: "app is listening", urls }));

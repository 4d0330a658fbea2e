import { readFileSync } from "node:fs";
import { catchUpEveryMs } from "@hookwell/core";
import { defineConfig } from "hookwell";
import { stripe, toden, twilio } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkOptionsOf } from "../../packages/checks/src/options.ts";
import { TENANT_CACHE } from "../../packages/intake/src/tenants/secret-cache.ts";
import { ENTRY_POINTS } from "../../scripts/workspace.mjs";
import { describeTypes } from "../harness/exported-types.ts";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { spawnHookwell } from "../harness/process.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

// Each line of the text files here is a promise to users. `vitest -u` rewrites them, and its diff may only add.

const ENTRIES = Object.fromEntries(ENTRY_POINTS.map(({ specifier, source }) => [specifier, source]));

function expectPinned(file, sections) {
  const text = Object.entries(sections).map(([title, lines]) => `# ${title}\n${lines.toSorted().join("\n")}\n`);
  return expect(text.join("\n")).toMatchFileSnapshot(`./${file}.txt`);
}

const mapValues = async (object, read) =>
  Object.fromEntries(await Promise.all(Object.entries(object).map(async ([key, one]) => [key, await read(one, key)])));

test("the built package's exports", async () => {
  const { exports, bin } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  await expectPinned("exports", {
    "package.json": [...Object.keys(exports), ...Object.keys(bin).map((name) => `bin ${name}`)],
    ...(await mapValues(ENTRIES, async (_, name) => Object.keys(await import(name)))),
  });
});

test("exported types, and the shapes that they reach", () => expectPinned("types", describeTypes(ENTRIES)));

test("the options' defaults", async () => {
  const { backlogMs, failingMs } = checkOptionsOf({ alerts: {} });
  const linesOf = (value, path = []) =>
    typeof value === "object"
      ? Object.entries(value ?? {}).flatMap(([key, inner]) => linesOf(inner, [...path, key]))
      : ["number", "boolean"].includes(typeof value)
        ? [`${path.join(".")} ${value}`]
        : [];
  const billing = stripe("billing", { secrets: "secret", api: { key: "key" }, catchUp: { types: ["*"] } });
  const { sources, ...config } = defineConfig({ sources: [kyc] });
  const { source, ...handler } = kyc.onEvery("*", { name: "all", runBatch() {} });
  await expectPinned("defaults", {
    config: linesOf({ ...config, alerts: { backlogMs, failingMs } }),
    source: linesOf({
      ...billing.options,
      catchUp: { everyMs: catchUpEveryMs(billing) },
      tenants: { cacheMs: TENANT_CACHE.defaultMs },
    }),
    handler: linesOf(handler),
  });
});

test("commands and flags", async () => {
  async function readCommands(words) {
    const help = spawnHookwell([...words, "--help"], {});
    expect(await help.exited).toBe(0);
    const [own, below = ""] = help.stdout.split("\nCommands:\n");
    const flags = own.match(/(?<=^ {2})--\S+(?: <\S+>)?/gm) ?? [];
    const usage = /^Usage: (.*)/.exec(own)[1].replace(/ \[(options|command)\]/g, "");
    const names = below.match(/(?<=^ {2})(?!help )[a-z-]+/gm) ?? [];
    const lines = [usage, ...flags.map((flag) => ["hookwell", ...words, flag].join(" "))];
    for (const name of names) lines.push(...(await readCommands([...words, name])));
    return lines;
  }
  await expectPinned("commands", { commands: await readCommands([]) });
});

describe("a running deployment", () => {
  let stack, processes, stop, stopVendor;
  afterAll(async () => {
    await stop?.();
    stopVendor?.();
  });
  beforeAll(async () => {
    const vendor = await startMockServer(
      () => ({ status: 200, body: JSON.stringify({ data: [], status: "approved" }) }),
      (end) => (stopVendor = end),
    );
    // Catch-up and refresh have metrics only where they are configured.
    const config = `import * as presets from "hookwell/providers";
      const api = { key: "key", baseUrl: "${vendor.url}" };
      const refresh = { kind: "verification", statuses: ["processing"], afterMs: 100 };
      const kyc = toden("kyc", { secrets: "${KYC_SECRET}", api, refresh });
      const billing = presets.stripe("billing", { secrets: "secret", api, catchUp: { everyMs: 1000, types: ["*"] } });
      export default defineConfig({ sources: [kyc, billing], handlers: [kyc.onEvery("*", { name: "all", run() {} })] });`;
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    processes = await mapValues({ ingest: stack.ingest, worker: stack.worker, admin: stack.admin }, (start) => start());
  });

  test("routes, and the ports that lack them", async () => {
    const { ingest, worker, admin } = processes;
    const open = (url) => (path, init) => fetch(url + path, init);
    const probes = ["GET /healthz", "GET /readyz", "GET /metrics"];
    const adminRoutes = [...probes, "GET /", "GET /sign-in", "GET /queues", "GET /api/v1/openapi.json"];
    const ports = {
      ingest: [open(ingest.url), [...probes, "POST /webhooks/kyc", "GET /webhooks/kyc", "POST /webhooks/other"]],
      "ingest --ops-port": [open(ingest.opsUrl), probes],
      "worker --ops-port": [open(worker.opsUrl), probes],
      "admin --ops-port": [open(admin.opsUrl), probes],
      "admin, with the token": [admin.request, adminRoutes],
      "admin, without it": [open(admin.url), adminRoutes],
    };
    const statuses = await mapValues(ports, ([ask, routes]) =>
      Promise.all(
        routes.map(async (route) => {
          const [method, path] = route.split(" ");
          return `${route} ${(await ask(path, { method })).status}`;
        }),
      ),
    );
    await expectPinned("routes", statuses);
  });

  test("inside an app: the paths, tenants' routes and roles, with their codes", async () => {
    vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
    async function secrets(id) {
      if (id === "failing") throw new Error("The lookup is down.");
      return id === "acme" ? "secret" : undefined;
    }
    const shops = toden("shops", { tenants: { secrets } });
    const texts = twilio("texts", { tenants: { secrets }, publicUrl: "https://hooks.example/{tenant}" });
    const viewerToken = "v".repeat(32);
    const config = {
      sources: [kyc, shops, texts],
      admin: { tokens: { support: { token: viewerToken, role: "viewer" } } },
    };
    const own = await createStack({ config: "", backend: "postgres" });
    const options = { databaseUrl: own.databaseUrl, queue: "postgres", adminToken: ADMIN_TOKEN };
    const withAdmin = createHookwell(config, { ...options, adminPath: "/hookwell" });
    const withoutAdmin = createHookwell(config, options);
    onTestFinished(() => Promise.all([withAdmin.stop(), withoutAdmin.stop()]));

    async function ask(app, routes, init) {
      const lines = [];
      for (const route of routes) {
        const [method, path] = route.split(" ");
        const reply = await app.fetch(new Request(`http://localhost${path}`, { ...init, method }));
        const { code = "" } = await reply.json().catch(() => ({}));
        lines.push(`${route} ${reply.status} ${code}`.trim());
      }
      return lines;
    }
    const delivery = signDelivery(shops, { tenant: "acme", secrets: "secret" });
    const askSignedFor = (publicUrl) =>
      ask(withoutAdmin, ["POST /webhooks/texts/acme"], signDelivery(twilio("texts", { secrets: "secret", publicUrl })));
    const tenantRoutes = ["/acme", "/other", "/failing", ""].map((tenant) => `POST /webhooks/shops${tenant}`);
    const adminRoutes = [
      "GET /hookwell/api/v1/events/1",
      "GET /hookwell/api/v1/events/1/body",
      "GET /hookwell/api/v1/events/export",
    ];
    const as = (token) => ({ headers: { authorization: `Bearer ${token}`, "content-type": "application/json" } });
    const change = (token) =>
      ask(withAdmin, ["POST /hookwell/api/v1/erase/preview"], { ...as(token), body: '{"subject":"nobody"}' });
    await expectPinned("in-app", {
      tenants: await ask(withoutAdmin, tenantRoutes, delivery),
      "{tenant} in publicUrl, signed for that tenant": await askSignedFor("https://hooks.example/acme"),
      "{tenant} in publicUrl, signed for another": await askSignedFor("https://hooks.example/other"),
      "without adminPath": await ask(withoutAdmin, ["GET /hookwell/api/v1/events"], as(ADMIN_TOKEN)),
      operator: [...(await ask(withAdmin, adminRoutes, as(ADMIN_TOKEN))), ...(await change(ADMIN_TOKEN))],
      viewer: [...(await ask(withAdmin, adminRoutes, as(viewerToken))), ...(await change(viewerToken))],
    });
  });

  test("the API's paths and fields", async () => {
    const { paths, components } = await (await processes.admin.request("/api/v1/openapi.json")).json();
    function fields(name, schema) {
      if (schema.$ref) return [`${name}: ${schema.$ref.split("/").at(-1)}`];
      const parts = schema.allOf ?? schema.anyOf ?? schema.oneOf;
      if (parts) return parts.flatMap((part) => fields(name, part));
      if (schema.items) return fields(`${name}[]`, schema.items);
      if (!schema.properties) return [`${name}: ${[schema.enum ?? schema.type].flat().map(String).join(" | ")}`];
      return Object.entries(schema.properties).flatMap(([key, inner]) =>
        fields(`${name}.${key}${schema.required?.includes(key) ? "" : "?"}`, inner),
      );
    }
    const content = (name, part) => Object.values(part?.content ?? {}).flatMap(({ schema }) => fields(name, schema));
    const operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, { operationId, parameters = [], requestBody, responses }]) =>
        [
          `is ${operationId}`,
          ...parameters.flatMap((one) => fields(`${one.in}.${one.name}${one.required ? "" : "?"}`, one.schema)),
          ...content("body", requestBody),
          ...content("reply", responses[200]),
        ].map((line) => `${method.toUpperCase()} ${path} ${line}`),
      ),
    );
    const schemas = Object.entries(components.schemas).flatMap(([name, schema]) => fields(name, schema));
    await expectPinned("api", { "/api/v1": operations, schemas });
  });

  test("metrics, with their types and labels", async () => {
    // A metric shows its labels only once it has a sample.
    await processes.ingest.deliver(kyc, statusUpdate("v1", "processing", "2026-01-01T10:00:00Z"));
    await processes.ingest.deliver(kyc, { secrets: "wrong" });
    async function readMetrics({ opsUrl }) {
      const text = await (await fetch(`${opsUrl}/metrics`)).text();
      const lines = [...text.matchAll(/^# TYPE (hookwell_\w+) (\w+)$/gm)].map(([, name, type]) => {
        const sample = new RegExp(`^${name}(?:_count)?(?:\\{(.*)\\})? `, "m").exec(text);
        return sample && [name, type, ...(sample[1]?.match(/\w+(?==")/g) ?? []).sort()].join(" ");
      });
      return lines.every(Boolean) && lines;
    }
    await expectPinned("metrics", await mapValues(processes, (one) => until(() => readMetrics(one))));
  });

  test("the views' columns, with their places and types", async () => {
    const columns = await stack.sql`
      select concat_ws(' ', table_name, lpad(ordinal_position::text, 2), column_name, data_type) as line
      from information_schema.columns where table_schema = 'hookwell'`;
    await expectPinned("views", { hookwell: columns.map(({ line }) => line) });
  });
});

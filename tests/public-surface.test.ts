import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describeTypes } from "./support/exported-types.ts";
import { KYC, kyc, statusUpdate } from "./support/kyc.ts";
import { spawnHookwell } from "./support/process.ts";
import { createStack, until } from "./support/stack.ts";

// Each line in public-surface/ is a promise to users. `vitest -u` rewrites them, and its diff may only add.

const ENTRIES = {
  hookwell: "src/index.ts",
  "hookwell/providers": "src/providers.ts",
  "hookwell/testing": "src/testing.ts",
};

function expectPinned(file, sections) {
  const text = Object.entries(sections).map(([title, lines]) => `# ${title}\n${lines.toSorted().join("\n")}\n`);
  return expect(text.join("\n")).toMatchFileSnapshot(`public-surface/${file}.txt`);
}

const mapValues = async (object, read) =>
  Object.fromEntries(await Promise.all(Object.entries(object).map(async ([key, one]) => [key, await read(one, key)])));

test("the built package's exports", async () => {
  const { exports, bin } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  await expectPinned("exports", {
    "package.json": [...Object.keys(exports), ...Object.keys(bin).map((name) => `bin ${name}`)],
    ...(await mapValues(ENTRIES, async (_, name) => Object.keys(await import(name)))),
  });
});

test("exported types, and the shapes that they reach", () => expectPinned("types", describeTypes(ENTRIES)));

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
  let stack, processes, stop;
  afterAll(() => stop?.());
  beforeAll(async () => {
    const config = `${KYC}
      export default defineConfig({ sources: [kyc], handlers: [kyc.onEvery("*", { name: "all", run() {} })] });`;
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
    await processes.ingest.deliver(kyc, statusUpdate("v1", "approved", "2026-01-01T10:00:00Z"));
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

// Runs the files that docs/deployment.md shows. tests/frameworks runs such routes in the real Next.js, which is too slow
// to build here, so `after` is a stand-in.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEffects, KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { lastingPort } from "../harness/lasting-port.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

const page = readFileSync(new URL("../../docs/deployment.md", import.meta.url), "utf8");

/** It fails the first attempt for the verification `flaky`. */
const HANDLER = `toden("kyc", { secrets: "unused" }).onLatest("verification", {
  name: "record",
  retry: { delayMs: 3_600_000 },
  run({ entity, tx, attempt }) {
    if (entity.id === "flaky" && attempt === 1) throw new Error("Not yet.");
    return tx.execute(sql\`insert into effects (key) values (\${entity.id})\`);
  },
})`;

async function writeApp(backend) {
  const stack = await createStack({ config: "", backend, env: { TODEN_SECRET: KYC_SECRET } });
  await createEffects(stack.sql);
  const pathOf = (name) => join(stack.directory, name.replace(/\.ts$/, ".mjs"));
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), pathOf("node_modules"));
  writeFileSync(pathOf("next.ts"), "export const later = []; export const after = (work) => later.push(work);");
  for (const [, name, code] of page.matchAll(/```tsx?\n\/\/ (\S+)\n(.*?)```/gs)) {
    const runnable = code
      .replaceAll('.ts"', '.mjs"')
      .replace(": Request", "")
      .replace("0.0.0.0", "127.0.0.1")
      .replace("next/server", pathOf("next.ts"))
      .replace("@/lib/hookwell", pathOf("lib/hookwell.ts"))
      .replace("{ defineConfig,", "{ sql, defineConfig,")
      .replace("handlers: []", `handlers: [${HANDLER}]`);
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), runnable);
  }
  const effects = async () => (await stack.sql`select key from effects order by n`).map(({ key }) => key);
  return { stack, pathOf, effects };
}

const approved = (id) => signDelivery(kyc, statusUpdate(id, "approved", "2026-01-01T00:00:00Z", { id }));

test("the Fastify app handles a delivery, and exits on SIGTERM", async () => {
  const { stack, pathOf, effects } = await writeApp("postgres");
  const PORT = await lastingPort();
  const app = stack.spawn([], { cli: pathOf("server.ts"), PORT, HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN });
  await app.logged("worker is running");
  const { path, ...request } = approved("v1");
  await until(async () => (await fetch(`http://127.0.0.1:${PORT}${path}`, request).catch(() => {}))?.ok);
  await expect.poll(effects).toEqual(["v1"]);
  expect(await app.kill("SIGTERM")).toBe(0);
});

test("with no worker, a delivery is handled after its reply, and the scheduled route runs its retry", async () => {
  const { stack, pathOf, effects } = await writeApp("none");
  const settings = { DATABASE_URL: stack.databaseUrl, TODEN_SECRET: KYC_SECRET, HOOKWELL_LOG_LEVEL: "silent" };
  const unset = { REDIS_URL: undefined, HOOKWELL_QUEUE: undefined, CRON_SECRET: undefined };
  for (const [name, value] of Object.entries({ ...settings, ...unset })) vi.stubEnv(name, value);
  const { hookwell } = await import(pathOf("lib/hookwell.ts"));
  onTestFinished(() => hookwell.stop().finally(vi.unstubAllEnvs));
  const { later } = await import(pathOf("next.ts"));
  const { POST } = await import(pathOf("app/webhooks/[...path]/route.ts"));
  const { GET } = await import(pathOf("app/cron/drain/route.ts"));
  const post = async ({ path, ...init }) => (await POST(new Request(`http://localhost${path}`, init))).status;
  const cron = (secret) => GET(new Request("http://localhost", { headers: { authorization: `Bearer ${secret}` } }));

  expect(await post({ ...approved("forged"), body: "{}" })).toBe(401);
  expect(later).toEqual([]);
  for (const id of ["v1", "v1", "flaky"]) expect(await post(approved(id))).toBe(200);
  expect(await effects()).toEqual([]);
  await Promise.all(later.map((work) => work()));
  expect(await effects()).toEqual(["v1"]);

  await stack.sql`update hookwell_private.runs set due_at = now()`;
  expect((await cron(undefined)).status).toBe(401);
  vi.stubEnv("CRON_SECRET", "cron");
  expect((await cron("wrong")).status).toBe(401);
  expect(await (await cron("cron")).json()).toEqual({ dispatched: 0, done: 1, failed: 0, remaining: 0 });
  expect(await effects()).toEqual(["v1", "flaky"]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Queues } from "@hookwell/queue";
import { secretFile } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { KYC_SECRET, kyc, plainEvent } from "../harness/kyc.ts";
import { spawnHookwell } from "../harness/process.ts";
import { createStack, hasRedis } from "../harness/stack.ts";

const program = fileURLToPath(new URL("./one-request.mjs", import.meta.url));

function signed(id, source = kyc) {
  const { body, ...request } = signDelivery(source, plainEvent("ping", id));
  return { ...request, body: body.toString() };
}
const forged = (id) => signed(id, toden("kyc", { secrets: "another-secret" }));

async function runAndKill(stack, requests) {
  const queue = { HOOKWELL_QUEUE: stack.redis ? "redis" : "none", REDIS_URL: stack.redis?.url };
  const env = { DATABASE_URL: stack.databaseUrl, KYC_SECRET, ...queue };
  const running = spawnHookwell([], { program, env, input: JSON.stringify(requests) });
  expect(await running.exited, running.output).toBe("SIGKILL");
  return { ...running.logs.at(-1), logs: running.logs };
}

function mountHere(stack, source = kyc) {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  const hookwell = createHookwell({ sources: [source] }, { databaseUrl: stack.databaseUrl, queue: "none" });
  onTestFinished(() => hookwell.stop().finally(vi.unstubAllEnvs));
  return async ({ path, ...init }) => (await hookwell.fetch(new Request(`http://localhost${path}`, init))).status;
}

/** The libraries and members in these scripts. In the bundle, a comment names each source file. */
function packagesIn(files) {
  const bundled = files.filter((file) => file.includes("/dist/lib/"));
  const sources = bundled.flatMap((file) => readFileSync(new URL(file), "utf8").match(/^\/\/ \S+$/gm) ?? []);
  const NAME = /.*node_modules\/((?:@[^/]+\/)?[^/]+)|^\/\/ ((?:apps|packages)\/.+?)\/src/;
  return [...new Set([...files, ...sources].flatMap((path) => NAME.exec(path)?.slice(1).filter(Boolean) ?? []))].sort();
}

const readCounts = async ({ sql }) =>
  (
    await sql`select sum(accepted)::int as accepted, sum(duplicate)::int as duplicate, sum(rejected)::int as rejected
      from hookwell_private.delivery_counts`
  )[0];

test("a process that is killed right after its replies has written all that its deliveries leave behind", async () => {
  const stack = await createStack({ config: "", backend: "none" });
  const good = await runAndKill(stack, [signed("1"), signed("1")]);
  expect(good.statuses).toEqual([200, 200]);
  expect(good.logs).toContainEqual(expect.objectContaining({ msg: "stored" }));
  expect(await stack.sql`select duplicates from hookwell.events`).toEqual([{ duplicates: 1 }]);
  expect(await stack.sql`select source from hookwell_private.secret_matches`).toEqual([{ source: "kyc" }]);

  const bad = await runAndKill(stack, Array(50).fill(forged("2")));
  expect(bad.statuses).toEqual(Array(50).fill(401));
  expect(bad.logs.filter(({ msg }) => msg === "rejected").reduce((sum, { count }) => sum + count, 0)).toBe(50);
  expect(await stack.sql`select from hookwell_private.rejections`).toHaveLength(50);
  expect(await readCounts(stack)).toEqual({ accepted: 1, duplicate: 1, rejected: 50 });
});

test("a cold delivery loads only these packages, because each costs every cold start its time", async () => {
  const { files } = await runAndKill(await createStack({ config: "", backend: "none" }), [signed("1")]);
  expect(packagesIn(files)).toMatchInlineSnapshot(`
    [
      "@opentelemetry/api",
      "@pinojs/redact",
      "apps/ingest",
      "apps/server",
      "atomic-sleep",
      "drizzle-orm",
      "lru-cache",
      "on-exit-leak-free",
      "p-limit",
      "packages/core",
      "packages/db",
      "packages/intake",
      "packages/providers",
      "packages/queue",
      "packages/service",
      "pino",
      "pino-std-serializers",
      "postgres",
      "quick-format-unescaped",
      "safe-stable-stringify",
      "sonic-boom",
      "yocto-queue",
    ]
  `);
});

test.runIf(hasRedis)("with a queue, it has also added the job", async () => {
  const stack = await createStack({ config: "" });
  expect((await runAndKill(stack, [signed("1")])).statuses).toEqual([200]);
  const queues = new Queues({ backend: "redis", url: stack.redis.url }, () => {});
  onTestFinished(() => queues.close());
  await queues.waitForFirstAttempt();
  expect(await queues.named("events-kyc").getWaitingCount()).toBe(1);
});

test("counts that are refused or blocked cost no 200, and are written once when they can be", async () => {
  const stack = await createStack({ config: "", backend: "none" });
  const send = mountHere(stack);
  await stack.sql`alter table hookwell_private.delivery_counts add constraint refuses check (false)`;
  expect(await send(signed("1"))).toBe(200);
  await stack.sql`alter table hookwell_private.delivery_counts drop constraint refuses`;
  await stack.sql.begin(async (tx) => {
    await tx`lock table hookwell_private.delivery_counts, hookwell_private.rejections`;
    expect(await Promise.all([send(forged("2")), send(signed("3"))])).toEqual([401, 200]);
  });
  expect(await send(signed("4"))).toBe(200);
  await expect.poll(() => readCounts(stack)).toEqual({ accepted: 3, duplicate: 0, rejected: 1 });
});

test("a flood of forged deliveries shares a few writes", async () => {
  const stack = await createStack({ config: "", backend: "none" });
  const send = mountHere(stack);
  for (let wave = 0; wave < 5; wave++) await Promise.all(Array.from({ length: 20 }, () => send(forged("1"))));
  await expect.poll(async () => (await stack.sql`select from hookwell_private.rejections`).length).toBe(100);
  const [{ writes }] =
    await stack.sql`select count(distinct xmin::text)::int as writes from hookwell_private.rejections`;
  expect(writes).toBeLessThanOrEqual(10);
});

test("after the machine was suspended, the next request reads secret files and writes the heartbeat", async () => {
  const stack = await createStack({ config: "", backend: "none" });
  const file = join(stack.directory, "secret");
  writeFileSync(file, KYC_SECRET);
  const send = mountHere(stack, toden("kyc", { secrets: secretFile(file) }));
  expect(await send(signed("1"))).toBe(200);

  writeFileSync(file, "another-secret");
  await stack.sql`update hookwell_private.processes set expires_at = now()`;
  // Only the time of day shows that a suspended machine has stood still.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await send(forged("2"))).toBe(200);
  expect(await stack.sql`select from hookwell_private.processes where expires_at > now()`).toHaveLength(1);
});

test("an ingest that was frozen during a later release's migration stores nothing, and does not become live again", async () => {
  const stack = await createStack({ config: "", backend: "none" });
  const send = mountHere(stack);
  expect(await send(signed("1"))).toBe(200);

  await stack.sql`update hookwell_private.processes set expires_at = now()`;
  await stack.sql`update hookwell_private.installation set oldest_formats = '{"ingest": 99}'`;
  // Hookwell's clock never goes back, so it is still a minute ahead after the test above.
  vi.setSystemTime(Date.now() + 120_000);
  onTestFinished(() => void vi.useRealTimers());
  expect([await send(forged("2")), await send(signed("3"))]).toEqual([401, 503]);
  expect(await stack.sql`select from hookwell.events`).toHaveLength(1);
  expect(await stack.sql`select from hookwell_private.processes where expires_at > now()`).toEqual([]);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { runsOf } from "../harness/gates.ts";
import { KYC_SECRET, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { metric } from "../harness/raw-http.ts";
import { BACKENDS, createStack } from "../harness/stack.ts";

const WITH_SDK = { NODE_OPTIONS: `--import ${new URL("../harness/otel-sdk.mjs", import.meta.url)}` };
const spansText = (stack) => readFileSync(join(stack.directory, "spans"), "utf8");

async function jobsText(stack) {
  if (!stack.redis) return JSON.stringify(await stack.sql`select schema_to_xml('bullmq', true, false, '')::text`);
  const redis = new Redis(stack.redis.url);
  onTestFinished(() => redis.disconnect());
  const read = { hash: (key) => redis.hgetall(key), stream: (key) => redis.xrange(key, "-", "+") };
  return JSON.stringify(
    await Promise.all((await redis.keys("*")).map(async (key) => read[await redis.type(key)]?.(key))),
  );
}

test.each(BACKENDS)("a payload's values reach no reply, log, metric, span or job (%s queue)", async (backend) => {
  const config = fixture("observability/leaky-handlers");
  const stack = await createStack({ config, backend, env: { ...WITH_SDK, HOOKWELL_LOG_LEVEL: "debug" } });
  await stack.sql`alter table hookwell_private.events add check (type <> 'refused')`;
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  const replies = [];
  for (const type of ["refused", "query", "throws", "rewords"]) {
    replies.push(await ingest.deliver(kyc, plainEvent(type, `${type}-MARKER`, { value: "MARKER" })));
  }
  replies.push(await ingest.deliver(kyc, { body: "MARKER", secrets: "wrong", headers: { "x-note": "MARKER" } }));
  expect(replies.map((reply) => reply.status)).toEqual([503, 200, 200, 200, 401]);
  await stack.drained();
  await expect.poll(async () => (await jobsText(stack)).match(/Dead: /g)?.length).toBeGreaterThanOrEqual(4);
  const metrics = await Promise.all(
    [ingest, worker].map(async ({ opsUrl }) => (await fetch(`${opsUrl}/metrics`)).text()),
  );
  const jobs = await jobsText(stack);
  await Promise.all([ingest.kill(), worker.kill()]);

  const outside = [JSON.stringify(replies), ingest.output, worker.output, ...metrics, spansText(stack), jobs].join(
    "\n",
  );
  expect(outside).not.toMatch(new RegExp(`MARKER|${KYC_SECRET}`));
  expect(ingest.logs).toContainEqual(expect.objectContaining({ error: expect.objectContaining({ code: "23514" }) }));
  expect(worker.logs.find(({ msg, handler }) => msg === "run dead" && handler === "query")).toMatchObject({
    source: "kyc",
    eventId: expect.any(String),
    error: {
      class: "DrizzleQueryError",
      code: "22P02",
      frames: expect.arrayContaining([expect.stringMatching(/^at /)]),
    },
  });
  const reworded = worker.logs.find(({ msg, handler }) => msg === "run dead" && handler === "rewords");
  expect(reworded.error.frames[0]).toContain("leaky-handlers.config.ts");
  expect((await runsOf(stack, "query"))[0].error).toMatch(/invalid input syntax for type integer: "MARKER"/);

  const spans = spansText(stack)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const attempts = spans.filter((span) => span.attributes["hookwell.handler"] === "query");
  const delivery = spans.find((span) => span.spanId === attempts[0].parent);
  expect(delivery).toMatchObject({ name: "hookwell.delivery", attributes: { "hookwell.outcome": "accepted" } });
  expect(attempts).toMatchObject(
    Array(2).fill({ name: "hookwell.run", traceId: delivery.traceId, parent: delivery.spanId }),
  );
  expect(spans.filter((span) => span.attributes["hookwell.handler"] === "task")).toMatchObject([
    { parent: delivery.spanId },
  ]);
  expect(metrics[1]).toContain('hookwell_runs_total{handler="task",outcome="dead"} 1');
  expect(metrics[1]).toContain('hookwell_scheduled_runs{handler="task"} 0');
});

test("ingest prints neither a thrown value that is no error, nor the message of an uncaught one", async () => {
  const stack = await createStack({ config: fixture("observability/leaky-handlers", "leakyLookup") });
  const ingest = await stack.ingest([], { fresh: true });
  const post = (tenant) => ingest.post({ path: `/webhooks/kyc/${tenant}`, method: "POST", body: "{}" });
  expect((await post("acme")).status).toBe(503);
  await post("stray").catch(() => {});
  await expect.poll(() => ingest.output).toContain("uncaught error; exiting");
  expect(ingest.output).not.toContain("MARKER");
});

test("metrics count deliveries, events and runs, on the ops port alone", async () => {
  const config = fixture("observability/metrics");
  const stack = await createStack({ config });
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  const before = Date.now() / 1000;
  for (const changedAt of [200, 200, 100, "soon"]) await ingest.deliver(kyc, statusUpdate("v", "approved", changedAt));
  await ingest.deliver(kyc, { secrets: "wrong" });

  const counts = [
    [ingest, 'hookwell_deliveries_total{source="kyc",outcome="accepted"}', 3],
    [ingest, 'hookwell_deliveries_total{source="kyc",outcome="duplicate"}', 1],
    [ingest, 'hookwell_deliveries_total{source="kyc",outcome="rejected"}', 1],
    [ingest, 'hookwell_rejections_total{source="kyc",code="signature_mismatch"}', 1],
    [ingest, 'hookwell_reply_seconds_count{source="kyc"}', 5],
    [worker, 'hookwell_events_total{source="kyc",ordering="applied"}', 1],
    [worker, 'hookwell_events_total{source="kyc",ordering="stale"}', 1],
    [worker, 'hookwell_events_total{source="kyc",ordering="unordered"}', 1],
    [worker, 'hookwell_runs_total{handler="fails",outcome="dead"}', 3],
    [worker, 'hookwell_dead_runs{handler="fails"}', 3],
    [worker, 'hookwell_backlog_runs{handler="stuck"}', 2],
    [worker, 'hookwell_undispatched_events{source="kyc"}', 0],
  ];
  for (const [service, series, value] of counts)
    await expect.poll(() => metric(service, series), { message: series }).toBe(value);
  expect(await metric(worker, 'hookwell_backlog_oldest_seconds{handler="stuck"}')).toBeGreaterThan(0);
  expect((await fetch(`${ingest.url}/metrics`)).status).toBe(404);

  await ingest.kill();
  const restarted = await stack.ingest();
  for (const series of [
    'hookwell_last_delivery_timestamp_seconds{source="kyc"}',
    'hookwell_secret_last_match_timestamp_seconds{source="kyc",secret="secrets[0]"}',
  ]) {
    expect(await metric(restarted, series)).toBeGreaterThanOrEqual(before);
  }
});

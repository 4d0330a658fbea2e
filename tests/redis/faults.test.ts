import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";

const config = fixture("redis/faults");

async function create() {
  const stack = await createStack({ config, backend: "redis" });
  await createEffects(stack.sql);
  const redis = new Redis(stack.redis.url, { lazyConnect: true });
  onTestFinished(() => redis.disconnect());
  return { stack, redis };
}

const ACCEPTED = { status: 200, body: { status: "accepted" } };
const statusOf = async (url) => (await fetch(url)).status;

describe.runIf(hasRedis)("with Redis in trouble", () => {
  test("ingest and a worker start without it, acknowledge and run handlers, and are ready once it is back", async () => {
    const { stack } = await create();
    await stack.redis.stop();
    const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
    for (const id of ["a", "b"]) expect(await ingest.deliver(kyc, plainEvent("plain", id))).toEqual(ACCEPTED);
    expect(await statusOf(`${ingest.url}/readyz`)).toBe(200);
    expect([await statusOf(`${worker.opsUrl}/healthz`), await statusOf(`${worker.opsUrl}/readyz`)]).toEqual([200, 503]);

    await stack.drained();
    expect(await effectKeys(stack)).toEqual(["a", "b"]);
    await stack.restartRedis();
    await expect.poll(() => statusOf(`${worker.opsUrl}/readyz`)).toBe(200);
    await stack.redis.stop();
    expect(await Promise.all([ingest.kill(), worker.kill()])).toEqual([0, 0]);
  });

  test("a wrong password stops a worker, and ingest says so and carries on", async () => {
    const { stack } = await create();
    const env = { REDIS_URL: stack.redis.url.replace("@", "x@") };
    const remedy = expect.stringContaining("Redis refused the user or password");
    expect(await stack.run(["worker"], env)).toMatchObject({ code: 1, stderr: remedy });
    const ingest = await stack.ingest([], env);
    expect(await ingest.deliver(kyc, plainEvent("plain", "a"))).toEqual(ACCEPTED);
    expect(ingest.stdout).toEqual(remedy);
  });

  test("a freeze in mid-run delays no reply, and doubles nothing", async () => {
    const { stack } = await create();
    const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
    await ingest.deliver(kyc, plainEvent("held", "a"));
    await until(() => notes(stack).length === 1);
    process.kill(stack.redis.pid, "SIGSTOP");
    try {
      openGate(stack, "held");
      for (const id of ["b", "c"]) expect(await ingest.deliver(kyc, plainEvent("plain", id))).toEqual(ACCEPTED);
      await ingest.logged("events could not be enqueued; the workers' sweep will find them");
    } finally {
      process.kill(stack.redis.pid, "SIGCONT");
    }
    await stack.drained();
    expect(await effectKeys(stack)).toEqual(["a", "b", "c"]);
  });

  test("a flush with jobs waiting, active and delayed loses none, and runs no retry early", async () => {
    const { stack, redis } = await create();
    const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
    for (const id of ["a", "b", "c"]) await ingest.deliver(kyc, plainEvent("held", id));
    await ingest.deliver(kyc, plainEvent("retried", "d"));
    const counts = () =>
      Promise.all([
        redis.llen("bull:handler-held:wait"),
        redis.llen("bull:handler-held:active"),
        redis.zcard("bull:handler-retried:delayed"),
      ]);
    await expect.poll(async () => Math.min(...(await counts()))).toBeGreaterThan(0);

    await redis.flushall();
    openGate(stack, "held");
    await stack.drained();
    expect(await effectKeys(stack)).toEqual(["a", "b", "c", "d"]);
    const [first, second] = notes(stack, { handler: "retried" });
    expect(second.at - first.at).toBeGreaterThanOrEqual(5000);
  });

  test("a flush lifts neither a pause nor a rate limit, and neither costs an attempt", async () => {
    const { stack, redis } = await create();
    const [ingest] = await Promise.all([stack.ingest(), stack.worker(), stack.worker()]);
    const setPaused = (paused) =>
      stack.sql`update hookwell_private.handlers set paused = ${paused} where name = 'held'`;
    const states = async (handler) =>
      (await runsOf(stack, handler)).map((run) => `${run.state} ${run.attempts}`).sort();
    const twoOfFour = ["done 1", "done 1", "pending 0", "pending 0"];

    for (const id of ["a", "b", "c"]) await ingest.deliver(kyc, plainEvent("held", id));
    await expect.poll(() => states("held")).toEqual(["pending 0", "running 1", "running 1"]);
    await setPaused(true);
    openGate(stack, "held");
    for (const n of [1, 2]) await ingest.deliver(kyc, plainEvent("limited", `limited-${n}`));
    await expect.poll(() => states("limited")).toEqual(["done 1", "done 1"]);

    await redis.flushall();
    await ingest.deliver(kyc, plainEvent("held", "d"));
    for (const n of [3, 4]) await ingest.deliver(kyc, plainEvent("limited", `limited-${n}`));
    const longOverdue = () => stack.sql`
      select from hookwell_private.runs where state = 'pending' and due_at < now() - interval '3 s'`;
    await expect.poll(longOverdue).toHaveLength(4);
    expect([await states("held"), await states("limited")]).toEqual([twoOfFour, twoOfFour]);

    await setPaused(false);
    await expect.poll(() => states("held")).toEqual(Array(4).fill("done 1"));
  });

  test("a finished run that is pending again, as after a restore, needs no job", async () => {
    const { stack } = await create();
    const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
    for (const id of ["a", "b"]) await ingest.deliver(kyc, plainEvent("plain", id));
    await stack.drained();
    await stack.sql`delete from effects; delete from hookwell_private.receipts;
      update hookwell_private.runs set state = 'pending', due_at = now()`.simple();
    await stack.drained();
    expect(await effectKeys(stack)).toEqual(["a", "b"]);
  });

  test("finished jobs do not pile up, and a dead run shows as a failed job", async () => {
    const { stack, redis } = await create();
    const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
    await ingest.deliver(kyc, plainEvent("dead", "dead"));
    const queue = new Queue("handler-plain", { connection: redis });
    await queue.addBulk(Array.from({ length: 250 }, () => ({ name: "foreign", data: null })));
    for (let round = 0; round < 6; round++) {
      await Promise.all(
        Array.from({ length: 50 }, (_, n) => ingest.deliver(kyc, plainEvent("plain", `${round}-${n}`))),
      );
    }
    await stack.drained();
    await expect
      .poll(() => queue.getJobCounts("waiting", "active", "completed", "failed"))
      .toMatchObject({ waiting: 0, active: 0, completed: 200, failed: 0 });
    await expect.poll(() => redis.zcard("bull:handler-dead:failed")).toBe(1);
  });
});

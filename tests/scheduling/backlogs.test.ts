import { gzipSync } from "node:zlib";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";

async function create(name) {
  const stack = await createStack({ config: fixture("scheduling/backlogs", name) });
  await createEffects(stack.sql);
  return stack;
}

/** Stores events that have no job, as after Redis was flushed. */
const storeEvents = (stack, count, type, body = Buffer.from("{}")) => stack.sql`
  with stored as (
    insert into hookwell_private.events (source, key, type, received_at, headers, body)
    select 'kyc', gen_random_uuid(), ${type}, now(), '{}', ${body} from generate_series(1, ${count}::int) returning id
  )
  insert into hookwell_private.inbox (source, event_id, bytes) select 'kyc', id, ${body.length} from stored`;

const dispatched = (stack) =>
  until(async () => (await stack.sql`select from hookwell_private.inbox limit 1`).length === 0, 100_000);

test("a run that waits for its entity does not use the rate limit", async () => {
  const stack = await create("rateLimited");
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  await ingest.deliver(kyc, statusUpdate("busy", "first", 1));
  await until(() => notes(stack).length === 1);
  await ingest.deliver(kyc, statusUpdate("busy", "second", 2));
  const polled = () => stack.sql`select from hookwell_private.runs where due_at < now() - interval '2 s'`;
  await expect.poll(polled).toHaveLength(1);
  await ingest.deliver(kyc, statusUpdate("other", "third", 1));
  await until(() => notes(stack).length === 2);
  openGate(stack, "end");
  await stack.drained();
  expect(notes(stack).map(({ status }) => status)).toEqual(["first", "third", "second"]);
});

test("after an older dump is restored, delayed jobs with the same run ids hold nothing back", async () => {
  const stack = await create("delaysOldEvents");
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  const keys = Array.from({ length: 25 }, (_, n) => `e${String(n).padStart(2, "0")}`);
  for (const key of keys) await ingest.deliver(kyc, plainEvent("old", key));
  await expect.poll(() => runsOf(stack, "h")).toMatchObject(keys.map(() => ({ state: "pending", attempts: 1 })));
  await stack.sql`
    truncate hookwell_private.runs, hookwell_private.dispatches, hookwell_private.events restart identity`;
  for (const key of keys) await ingest.deliver(kyc, plainEvent("new", key));
  await expect.poll(() => effectKeys(stack)).toEqual(keys);
});

test.runIf(hasRedis)("30,000 runs that no worker serves fit beside the others in a Redis of 8 MB", async () => {
  const stack = await create("withUnserved");
  const redis = new Redis(stack.redis.url);
  onTestFinished(() => redis.disconnect());
  await redis.config("SET", "maxmemory", "8mb");
  await storeEvents(stack, 30_000, "unserved");
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker(["--only", "h"])]);
  await dispatched(stack);
  await ingest.deliver(kyc, plainEvent("t", "a"));
  await expect.poll(() => effectKeys(stack)).toEqual(["a"]);
  expect(await redis.llen("bull:handler-unserved:wait")).toBe(20);
  expect(await redis.dbsize()).toBeLessThan(60);
  expect(worker.output).not.toContain("OOM");
});

test("a name that is an onLatest in one worker and an onEvery in another has at most one effect for each event", async () => {
  const stack = await create("asLatest");
  stack.writeConfig(fixture("scheduling/backlogs", "asEvery"), "new.config.ts");
  const [ingest] = await Promise.all([stack.ingest(), stack.worker(), stack.worker(["--config", "new.config.ts"])]);
  const keys = Array.from({ length: 100 }, (_, n) => `e${String(n).padStart(2, "0")}`);
  await Promise.all(keys.map((id) => ingest.deliver(kyc, statusUpdate(id, "approved", 1, { id }))));
  await stack.drained();
  expect(await effectKeys(stack)).toEqual(keys);
});

const largestTransaction = async (stack, table) =>
  (await stack.sql`select count(*)::int from ${stack.sql(table)} group by xmin::text order by 1 desc limit 1`)[0].count;

test("60 small gzip bodies that inflate to 9 MB each are dispatched in several transactions", async () => {
  const stack = await create("shortLease");
  await storeEvents(stack, 60, "t", gzipSync(JSON.stringify({ data: Array(90_000).fill("x".repeat(97)) })));
  const worker = await stack.worker();
  await dispatched(stack);
  expect(await largestTransaction(stack, "hookwell_private.dispatches")).toBeLessThan(60);
  expect(worker.output).not.toContain("failed");
});

test("events for 500 handlers are dispatched in transactions of a bounded number of runs", async () => {
  const stack = await create("noHandlers");
  await stack.sql`
    insert into hookwell_private.handlers (name, source, patterns, paused)
    select 'h' || n, 'kyc', '{*}', true from generate_series(1, 500) n`;
  await storeEvents(stack, 200, "t");
  await stack.worker();
  await dispatched(stack);
  expect(await stack.sql`select count(*)::int from hookwell.runs`).toEqual([{ count: 100_000 }]);
  expect(await largestTransaction(stack, "hookwell_private.runs")).toBeLessThanOrEqual(20_500);
});

test("a dispatch that times out is tried again with fewer events", async () => {
  const stack = await create("noHandlers");
  await stack.sql.unsafe(`
    create function refuse_large() returns trigger language plpgsql as $$ begin
      if (select count(*) from added) > 20 then raise query_canceled; end if;
      return null;
    end $$;
    create trigger refuse_large after insert on hookwell_private.dispatches
      referencing new table as added execute function refuse_large()`);
  await storeEvents(stack, 60, "t");
  await stack.worker();
  await dispatched(stack);
  expect(await stack.sql`select from hookwell_private.dispatches`).toHaveLength(60);
});

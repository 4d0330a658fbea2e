// All of a worker's queues share a few connections. When those are slow, the worker must not make more work for them.
import { Queues } from "@hookwell/queue";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { Relay } from "../harness/rig/relay.ts";
import { sleep } from "../harness/rig/wait.ts";
import { createStack, until } from "../harness/stack.ts";

const SLOTS = 32;

/** Gives each source `jobs` jobs. The ones that the worker starts last until `release`. */
async function openQueues(sources, jobs) {
  const { sql, databaseUrl } = await createStack({ config: fixture("postgres/queue"), backend: "postgres" });
  const relay = await Relay.start(databaseUrl);
  const network = { delayMs: 0 };
  relay.tap = ({ client }) => {
    let written;
    function fromServer(chunk) {
      written = Promise.all([written, sleep(network.delayMs)]).then(() => client.write(chunk));
    }
    return { fromClient() {}, fromServer };
  };
  const errors = [];
  const queues = new Queues({ backend: "postgres", url: relay.url }, (error) => errors.push(error));
  const ids = Array.from({ length: jobs }, (_, index) => String(index + 1));
  await Promise.all(sources.flatMap((source) => ids.map((id) => queues.addEvents(source, [id]))));

  let release;
  const released = new Promise((resolve) => {
    release = () => resolve("dispatched");
  });
  const consumers = [];
  let started = 0;
  /** Resolves when the worker has started that many jobs. */
  function consume(awaited) {
    const work = () => {
      started++;
      return released;
    };
    consumers.push(
      ...sources.map((source) => queues.consumeEvents(source, { concurrency: SLOTS, leaseMs: 1000 }, work)),
    );
    return until(() => started >= awaited);
  }
  onTestFinished(async () => {
    network.delayMs = 0;
    release();
    await Promise.all(consumers.map((consumer) => consumer.stop()));
    await queues.close();
    relay.close();
  });
  const count = async (state) => (await sql`select from bullmq.job where state = ${state}`).length;
  return { sql, queues, network, errors, consumers, consume, released, release, count };
}

test("a worker that is far from Postgres starts its first job before it has filled every slot", async () => {
  const { network, consume, count } = await openQueues(["a"], 2 * SLOTS);
  network.delayMs = 600;
  await consume(1);
  expect(await count("active")).toBeLessThan(SLOTS / 2);
});

test("a worker that cannot finish its jobs promptly holds fewer of them", async () => {
  const { network, errors, consume, release, count } = await openQueues(["a", "b", "c"], 120);
  await consume(3 * SLOTS);
  network.delayMs = 100;
  release();
  await until(async () => (await count("active")) < SLOTS * 1.5);
  expect(await count("waiting")).toBeGreaterThan(0);
  network.delayMs = 0;
  await expect.poll(() => count("completed")).toBe(360);
  expect(errors).toEqual([]);
});

test("jobs that were taken away from a worker do not cost it its connections", async () => {
  const { sql, errors, consume, release } = await openQueues(["a"], SLOTS);
  await consume(SLOTS);
  const connections = () => sql`
    select pid from pg_stat_activity where datname = current_database() and application_name = 'hookwell-queue' order by 1`;
  const before = await connections();
  expect(before).toHaveLength(6);
  await sql`update bullmq.job set lock_token = 'another worker'`;
  release();
  await until(() => errors.filter(({ message }) => message.includes("moveToFinished")).length >= SLOTS);
  expect(await connections()).toEqual(before);
});

test("a job that could not be marked as completed is taken again, and never shown as failed", async () => {
  const { sql, errors, consume, release, count } = await openQueues(["a"], 1);
  await consume(1);
  await sql`alter table bullmq.job add constraint refuses check (state <> 'completed')`;
  release();
  await until(() => errors.some(({ code }) => code === "23514"));
  await sql`alter table bullmq.job drop constraint refuses`;
  await sql`update bullmq.job set locked_until_ms = 1`;
  await until(async () => (await count("completed")) + (await count("failed")));
  expect(await count("failed")).toBe(0);
});

test("progress that comes faster than it can be written is skipped, and each job shows its newest", async () => {
  const { sql, queues, errors, consumers, released } = await openQueues([], 0);
  const handlers = ["a", "b", "c", "d"];
  await Promise.all(handlers.map((handler) => queues.jobsOf(handler).wake(["1"])));
  await sql`
    create table public.updates (progress jsonb);
    create function note_update() returns trigger language plpgsql as $$
      begin insert into public.updates values (new.progress); return new; end $$;
    create trigger note after update of progress on bullmq.job for each row execute function note_update()`.simple();
  const jobs = [];
  const work = (job) => {
    jobs.push(job);
    return released;
  };
  consumers.push(...handlers.map((handler) => queues.consumeWakeUps(handler, { concurrency: 2, leaseMs: 1000 }, work)));
  await until(() => jobs.length === 4);
  for (let running = 1; running <= 50; running++) for (const job of jobs) job.show({ running });
  await until(async () => (await sql`select from bullmq.job where progress = '{"running":50}'`).length === 4);
  expect(await sql`select from updates`).toHaveLength(5);
  expect(errors).toEqual([]);
});

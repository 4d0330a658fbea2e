import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";
import { pgbouncer, startPgBouncer } from "./servers.ts";

const config = fixture("postgres/queue");

test("a worker with 60 sources and 60 handlers keeps 7 connections for the Postgres queue at most, and is woken", async () => {
  const stack = await createStack({ config, backend: "postgres" });
  const worker = await stack.worker();
  const count = async (pattern) =>
    (
      await stack.sql`
        select from pg_stat_activity where datname = current_database() and application_name like ${pattern}`
    ).length;
  await until(() => count("hookwell-queue-listener"));
  expect(await count("hookwell-queue%")).toBeLessThanOrEqual(7);

  const ingest = await stack.ingest();
  await ingest.deliver(kyc, plainEvent("t", "a"));
  await until(
    async () => (await stack.sql`select from bullmq.job where queue = 'events-kyc' and state = 'completed'`).length,
  );
  await stack.drained();
  await ingest.kill();
  expect(await count("hookwell-queue-listener")).toBe(1);
  expect((await count("%")) - (await count("postgres.js"))).toBeLessThanOrEqual(13);
  expect(worker.logs.filter(({ level }) => level !== "info")).toEqual([]);
});

test("an event's commit waits for the disk, and its job's commit does not", async () => {
  const stack = await createStack({ config: fixture("postgres/queue", "shortLease"), backend: "postgres" });
  await stack.sql`
    create table public.commits (target text, waits text);
    create function note_commit() returns trigger language plpgsql as $$
      begin insert into public.commits values (tg_table_name, current_setting('synchronous_commit')); return new; end $$;
    create trigger note after insert on hookwell_private.events for each row execute function note_commit();
    create trigger note after insert on bullmq.job for each row execute function note_commit()`.simple();
  await stack.sql`alter database ${stack.sql(new URL(stack.databaseUrl).pathname.slice(1))} set synchronous_commit = on`;
  await (await stack.ingest()).deliver(kyc, plainEvent("t", "a"));
  await expect
    .poll(() => stack.sql`select * from commits order by target`)
    .toEqual([
      { target: "events", waits: "on" },
      { target: "job", waits: "off" },
    ]);
});

test("a job that a dead worker left active is taken again", async () => {
  const config = fixture("postgres/queue", "shortLease");
  const stack = await createStack({ config, backend: "postgres" });
  await (await stack.ingest()).deliver(kyc, plainEvent("t", "a"));
  await until(
    async () => (await stack.sql`update bullmq.job set state = 'active', lock_token = 'x', locked_until_ms = 1`).count,
  );
  await stack.worker();
  await expect.poll(() => stack.sql`select state from bullmq.job`).toEqual([{ state: "completed" }]);
});

test.runIf(pgbouncer).each([[[]], [["ignore_startup_parameters = options"]]])(
  "the Postgres queue behind PgBouncer with %j stops start-up with its remedy",
  async (settings) => {
    const stack = await createStack({ config, backend: "postgres" });
    const worker = await stack.run(["worker"], { DATABASE_URL: await startPgBouncer(stack, settings) });
    expect(worker).toMatchObject({ code: 1, stderr: expect.stringContaining("Point DATABASE_URL at Postgres") });
  },
);

import { randomUUID } from "node:crypto";
import { migrateAll } from "@hookwell/local";
import { expect, onTestFinished, test } from "vitest";
import steps from "../../packages/db/migrations/steps.json" with { type: "json" };
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";
import { buildRelease, hasRelease } from "./release.ts";

const config = fixture("harness/kyc");

test("migrate works in schemas that an administrator created, for a role that cannot create any", async () => {
  const { sql, databaseUrl } = await createStack({ config, migrated: false });
  const url = Object.assign(new URL(databaseUrl), { username: `role_${randomUUID().slice(0, 8)}`, password: "secret" });
  await sql.unsafe(`
    create role ${url.username} login password 'secret';
    create schema hookwell authorization ${url.username};
    create schema hookwell_private authorization ${url.username}`);
  expect((await migrateAll(url.href, "redis")).applied).toBeGreaterThan(0);
  expect(await sql`select from hookwell.events`).toEqual([]);
});

test("no step locks two existing tables, because steady traffic could then block it on every try", async () => {
  const { sql } = await createStack({ config, migrated: false });
  const locked = [];
  for (const { name, statements } of steps) {
    // These cannot run in a transaction, and block no writes.
    if (statements.some((statement) => statement.includes(" INDEX CONCURRENTLY "))) continue;
    const existing = await sql`select oid from pg_class where relkind in ('r', 'v')`;
    const locks = await sql.begin(async (tx) => {
      for (const statement of statements) await tx.unsafe(statement);
      return tx`
        select distinct relation::regclass::text as name from pg_locks
        -- A view that the step drops is gone from here. Queries lock a view before its table, as such a step does.
        join pg_class on oid = relation
        where pid = pg_backend_pid() and relation = any (${existing.map(({ oid }) => oid)}::oid[])
          and mode in ('ShareLock', 'ShareRowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock')`;
    });
    locked.push({ step: name, tables: locks.map((lock) => lock.name) });
  }
  expect(locked).toContainEqual({ step: "0002_identity_columns", tables: ["hookwell_private.events"] });
  expect(locked.filter(({ tables }) => tables.length > 1)).toEqual([]);
});

test.runIf(hasRelease)(
  "ingest answers 200 while a migration waits for a long transaction, and an interrupted migration resumes",
  { timeout: 300_000 },
  async () => {
    const release = buildRelease(1);
    const stack = await createStack({ config, migrated: false });
    const { sql } = stack;
    await stack.run(["migrate"], release);
    const ingest = await stack.ingest([], release);
    const expectAccepted = async () =>
      expect(await ingest.deliver(kyc, plainEvent("t", randomUUID()))).toMatchObject({ status: 200 });
    const waiting = (statement) =>
      until(async () => {
        const [row] = await sql`
          select pid from pg_stat_activity
          where datname = current_database() and wait_event_type = 'Lock' and query like ${`%${statement}%`}`;
        return row?.pid;
      });

    // One transaction holds a table, as a backup does. The other holds only a snapshot, which delays an index build.
    const [backup, report] = [await sql.reserve(), await sql.reserve()];
    onTestFinished(() => [backup, report].map((connection) => connection.release()));
    await backup.unsafe("begin; select from hookwell_private.events");
    await report.unsafe("begin isolation level repeatable read; select 1");
    const migration = stack.spawn(["migrate"]);
    for (let tries = 0; tries < 3; tries++) await waiting("ALTER TABLE").then(expectAccepted);
    await backup`commit`;
    const builder = await waiting("INDEX CONCURRENTLY");
    await expectAccepted();

    await migration.kill("SIGKILL");
    await sql`select pg_terminate_backend(${builder})`;
    await report`commit`;
    const unusable = () => sql`select from pg_index where not indisvalid`;
    expect(await unusable()).toHaveLength(1);
    expect(await stack.run(["migrate"])).toMatchObject({ code: 0 });
    expect(await unusable()).toHaveLength(0);
    expect(await sql`select origin, tenant, count(*)::int from hookwell.events group by 1, 2`).toEqual([
      { origin: "delivery", tenant: null, count: 4 },
    ]);
  },
);

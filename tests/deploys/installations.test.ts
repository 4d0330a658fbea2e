import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, migrateAll } from "@hookwell/local";
import { fromPostgres } from "hookwell/database";
import { Redis } from "ioredis";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { KYC } from "../harness/kyc.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";
import { openSite, order, shop } from "./site.ts";

const orders = shop("orders");

test("migrations that wait for the lock keep no transaction open, so an index build cannot wait for them", async () => {
  const { sql, databaseUrl } = await createStack({ config: "", backend: "postgres", migrated: false });
  // An old snapshot keeps the first migration in an index build while the others arrive.
  const report = await sql.reserve();
  await report.unsafe("begin isolation level repeatable read; select 1");
  const migrations = Promise.all(Array.from({ length: 5 }, () => migrateAll(databaseUrl, "postgres")));
  const sessions = (condition) => sql`
    select from pg_stat_activity where datname = current_database() and application_name = 'hookwell-migrate' and ${condition}`;
  await until(async () => (await sessions(sql`wait_event = 'virtualxid'`)).length === 1);
  await until(async () => (await sessions(sql`state = 'idle' and query ilike 'commit'`)).length >= 4);
  await report`commit`;
  report.release();
  expect((await migrations).filter(({ applied }) => applied > 0)).toHaveLength(1);
});

test("a process refuses to start once a later release needs a newer format of its role", async () => {
  const site = await openSite();
  await site.sql`update hookwell_private.installation set oldest_formats = '{"worker": 99}'`;
  await expect(site.deploy({ sources: [orders] })).rejects.toThrow("It needs format 99 or later");
  const app = await site.deploy({ sources: [orders] }, { withWorker: false });
  expect(await app.send(orders, order("a", "paid", 1))).toEqual(["accepted"]);
});

test("an admin with no encryption keys records its format, so that a later migration can name it", async () => {
  const stack = await createStack({
    config: `${KYC} export default defineConfig({ sources: [kyc], handlers: [] });`,
    backend: "none",
  });
  await stack.admin();
  const live = () => stack.sql`select role, format from hookwell_private.processes where expires_at > now()`;
  await expect.poll(async () => [...(await live())]).toEqual([{ role: "admin", format: expect.any(Number) }]);
});

// The procedure of docs/upgrading.md.
test.runIf(findProgram("pg_dump"))(
  "a restore without privileges works after migrate, and repeats no effect",
  async () => {
    const role = `role_${randomUUID().slice(0, 8)}`;
    function deployTo(site) {
      const client = postgres(
        Object.assign(new URL(site.stack.databaseUrl), { username: role, password: "secret" }).href,
      );
      onTestFinished(() => client.end({ timeout: 0 }));
      const run = ({ tx, event }) => tx`insert into effects values (${event.key})`;
      return site.deploy({
        sources: [orders],
        handlers: [orders.onEvery("*", { name: "record", database: fromPostgres(client), run })],
      });
    }
    const original = await openSite();
    await original.sql.unsafe(
      `create role ${role} login password 'secret'; create table public.effects (key text); grant all on effects to ${role}`,
    );
    const app = await deployTo(original);
    await app.send(orders, order("a", "paid", 1));
    await original.drained();
    await original.setPaused(true);
    await app.send(orders, order("b", "paid", 1));
    await original.dispatched();

    const restored = await openSite({ migrated: false });
    const run = (program, ...args) => promisify(execFile)(findProgram(program), args);
    const file = join(restored.stack.directory, "hookwell.dump");
    await run("pg_dump", "--format=custom", `--file=${file}`, original.stack.databaseUrl);
    await run(
      "pg_restore",
      "--no-owner",
      "--no-acl",
      "--single-transaction",
      `--dbname=${restored.stack.databaseUrl}`,
      file,
    );
    await restored.sql.unsafe(`grant all on effects to ${role}`);
    expect((await restored.stack.run(["migrate"])).stdout).toContain("up to date");
    await restored.setPaused(false);
    const again = await deployTo(restored);
    expect(await again.send(orders, order("a", "paid", 1), order("c", "paid", 1))).toEqual(["duplicate", "accepted"]);
    await restored.drained();
    expect((await restored.sql`select key from effects order by key`.values()).flat()).toEqual([
      "a paid",
      "b paid",
      "c paid",
    ]);
  },
);

test.runIf(hasRedis)(
  "two installations on one Redis database take none of each other's jobs, even as copies",
  async () => {
    const first = await openSite();
    const second = await openSite({ redisUrl: first.stack.redis.url });
    const redis = new Redis(first.stack.redis.url);
    onTestFinished(() => redis.disconnect());
    // Both are copies of one template, so they have the same stored id.
    const apps = [];
    for (const site of [first, second]) {
      apps.push(await site.deploy({ sources: [orders], handlers: [orders.onEvery("*", site.recording("record"))] }));
    }
    await Promise.all(apps.map((app, index) => app.send(orders, order(`of-${index}`, "paid", 1))));
    await Promise.all([first.drained(), second.drained()]);
    const finishedIn = async () => (await redis.keys("*:events-orders:completed")).sort((a, b) => a.length - b.length);
    await expect
      .poll(finishedIn)
      .toEqual(["bull:events-orders:completed", expect.stringMatching(/^bull:\w{12}:events-orders/)]);

    // The second keeps its own keys, although the first one's mark is gone.
    const [, own] = await finishedIn();
    await Promise.all(apps.map((app) => app.stop()));
    await redis.flushall();
    await (await second.deploy({ sources: [orders] })).send(orders, order("later", "paid", 1));
    await expect.poll(finishedIn).toEqual([own]);
  },
);

// A connection that is slow, or that waits for no answer, must never be taken for one that has gone silent. Each of these
// lasts until the watchdog has had its turn: a handler's slow query, which the watchdog asks about, has ended beside it.
import { AsyncResource } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { defineConfig } from "hookwell";
import { defineDatabase, fromMysql2, fromPg, fromPostgres } from "hookwell/database";
import { Kysely, sql as kyselySql, PostgresDialect } from "kysely";
import { createPool } from "mysql2/promise";
import pg from "pg";
import postgres3 from "postgres-3";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { findMysql, Rig } from "../harness/rig/index.ts";
import { until } from "../harness/stack.ts";
import { pgbouncer, startPgBouncer } from "../postgres/servers.ts";

/** Starts one run for each key. `done` checks that each needed one call. */
async function startRuns(connect) {
  const site = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
  const { database, work, ...rest } = await connect(site.stack);
  const calls = [];
  const run = ({ event, tx }) => calls.push(event.key) && work[event.key](tx);
  const app = await site.launch(
    defineConfig({ sources: [kyc], handlers: [kyc.onEvery("*", { name: "h", database, run })] }),
  );
  await app.hookwell.startWorker();
  for (const key of Object.keys(work)) await site.deliver(kyc, plainEvent("any", key));
  await until(() => calls.length === Object.keys(work).length);
  async function done() {
    await site.drained();
    expect(calls.sort()).toEqual(Object.keys(work).sort());
  }
  return { ...rest, done };
}

function openPool(options) {
  const pool = new pg.Pool(options);
  onTestFinished(() => pool.end());
  return pool;
}

test("a COPY that waits for its data goes on, in a handler and in the app", async () => {
  async function copyUntil(client, ending) {
    const stream = await client`copy items from stdin`.writable();
    stream.write("a\n");
    await ending;
    await once(stream.end(), "finish");
  }
  let slow;
  const { sql, done } = await startRuns(async ({ databaseUrl }) => {
    const sql = postgres3(databaseUrl, { max: 4 });
    onTestFinished(() => sql.end({ timeout: 0 }));
    await sql`create table items (name text)`;
    const work = {
      slow: (tx) => (slow = tx`select pg_sleep(6)`.execute()),
      copy: (tx) =>
        copyUntil(
          tx,
          until(() => slow && { slow }).then(() => slow),
        ),
    };
    return { sql, database: fromPostgres(sql, { receipts: true }), work };
  });
  await sql.begin((tx) => copyUntil(tx, slow));
  await done();
  expect(await sql`select from items`).toHaveLength(2);
});

test("a slow query goes on if its client takes another role", async () => {
  const { done } = await startRuns(async ({ sql, databaseUrl }) => {
    const [owner, username] = ["owner", "app"].map((name) => `${name}_${randomUUID().slice(0, 8)}`);
    await sql.unsafe(`create role ${owner}; create role ${username} login password 'app' in role ${owner};
      grant create on schema public to ${owner}`);
    const connectionString = Object.assign(new URL(databaseUrl), { username, password: "app" }).href;
    const pool = openPool({ connectionString, options: `-c role=${owner}` });
    return { database: fromPg(pool, { receipts: true }), work: { slow: (tx) => tx.query("select pg_sleep(6)") } };
  });
  await done();
});

test.runIf(pgbouncer)("the app's transactions that wait in a busy pooler go on", async () => {
  const slow = (tx) => tx.query("select pg_sleep(6)");
  const { pool, done } = await startRuns(async (stack) => {
    const pool = openPool({ connectionString: await startPgBouncer(stack, ["default_pool_size = 2"]) });
    return { pool, database: fromPg(pool, { receipts: true }), work: { slow } };
  });
  async function inTransaction() {
    const client = await pool.connect();
    await client.query("begin");
    await client.query("select pg_sleep(4); commit").finally(() => client.release());
  }
  await Promise.all([inTransaction(), inTransaction()]);
  await done();
});

test.runIf(pgbouncer)(
  "the app's BEGIN goes on in a busy pooler, even if it is sent together with a run's",
  async () => {
    const site = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
    const pool = openPool({ connectionString: await startPgBouncer(site.stack, ["default_pool_size = 1"]) });
    const [blocker, waiter] = [await pool.connect(), await pool.connect()];
    const begin = { isWanted: false, outcome: undefined };
    waiter.on("error", () => {});
    const beginInApp = AsyncResource.bind(() => waiter.query("begin").catch(String));
    function transaction(work) {
      if (begin.isWanted) begin.outcome ??= beginInApp();
      return db.transaction().execute(work);
    }
    const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    const query = (tx, text) => kyselySql.raw(text).execute(tx);
    const database = defineDatabase({ dialect: "postgres", receipts: true, transaction, query });
    const handlers = [kyc.onEvery("*", { name: "h", database, run() {} })];
    const app = await site.launch(defineConfig({ sources: [kyc], handlers }));
    await app.hookwell.startWorker();

    await blocker.query("begin");
    begin.isWanted = true;
    await site.deliver(kyc, plainEvent("any", "queued"));
    // The watchdog has had its turn once it has given up on the run's own BEGIN.
    await until(async () => (await site.stack.sql`select from hookwell.runs where error is not null`).length > 0);
    await blocker.query("commit").finally(() => blocker.release());
    const outcome = await begin.outcome;
    await waiter.query("commit").catch(String);
    waiter.release();
    expect(outcome).toMatchObject({ command: "BEGIN" });
    await site.drained();
  },
);

test("the wait for a connection leaves a handler all of its timeout", async () => {
  const site = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
  const database = fromPg(openPool({ connectionString: site.stack.databaseUrl, max: 2 }));
  const run = ({ tx }) => tx.query("select pg_sleep(4)");
  const handlers = [kyc.onEvery("*", { name: "h", database, timeoutMs: 8000, run })];
  const app = await site.launch(defineConfig({ sources: [kyc], handlers }));
  await app.hookwell.startWorker();
  await Promise.all(["first", "second"].map((key) => site.deliver(kyc, plainEvent("any", key))));
  await site.drained();
  expect(await site.stack.sql`select from hookwell.runs where state = 'done' and attempts = 1`).toHaveLength(2);
});

test.runIf(findMysql())(
  "a MySQL connection goes on after it has closed a statement, which gets no answer",
  async () => {
    let slow;
    async function closeAndWait(tx) {
      const statement = await tx.prepare("select 1");
      await statement.execute([]);
      await statement.close();
      await until(() => slow && { slow }).then(() => slow);
      await tx.query("select 1");
    }
    const { done } = await startRuns(async () => {
      const rig = new Rig();
      const pool = createPool((await rig.mysql()).url);
      onTestFinished(() => pool.end().finally(() => rig.close()));
      return {
        database: fromMysql2(pool),
        work: { slow: (tx) => (slow = tx.query("select sleep(6)")), closes: closeAndWait },
      };
    });
    await done();
  },
);

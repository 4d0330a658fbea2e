// Setting up and keeping the receipts' table in a second Postgres, and what a worker does with a client that is unfit.
import { randomUUID } from "node:crypto";
import { Socket } from "node:net";
import { defineConfig, defineTask } from "hookwell";
import { defineDatabase, fromMysql2, fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import { createPool } from "mysql2/promise";
import pg from "pg";
import postgres from "postgres";
import { expect, inject, onTestFinished, test } from "vitest";
import { observe } from "../../packages/features/alerts/src/conditions.ts";
import { createDatabase } from "../harness/databases.ts";
import { startInProcess } from "../harness/in-process.ts";
import { KYC_SECRET, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { findMysql, Relay, Rig } from "../harness/rig/index.ts";
import { createStack, until } from "../harness/stack.ts";

const receipts = true;
const insert = ({ event, tx }) => tx.query("insert into effects values ($1)", [event.key]);

async function createApp() {
  const { url, drop } = await createDatabase(inject("postgresUrl"), { migrated: false });
  const sql = postgres(url, { onnotice() {} });
  const pools = [];
  onTestFinished(() => Promise.all([sql.end(), ...pools.map((pool) => pool.end())]).then(drop));
  await sql`create table effects (key text)`;
  return {
    sql,
    url,
    pool: (parts) => pools[pools.push(new pg.Pool({ connectionString: Object.assign(new URL(url), parts).href })) - 1],
    keys: async () => (await sql`select key from effects order by key`).map(({ key }) => key),
  };
}

const start = (handlers, rest) => startInProcess(defineConfig({ sources: [kyc], handlers, ...rest }), onTestFinished);

async function problemsOf({ api }) {
  const findings = await api.get("/doctor");
  return Object.fromEntries(
    findings.flatMap(({ code, about, detail }) => (code === "database_unusable" ? [[about, detail]] : [])),
  );
}

test("a handler whose user may not create the table waits, and goes on once the printed statements have run", async () => {
  const app = await createApp();
  const username = `app_${randomUUID().slice(0, 8)}`;
  await app.sql.unsafe(`create role ${username} login password 'app'; grant insert on effects to ${username};
    revoke create on schema public from public`);
  const database = fromPg(app.pool({ username, password: "app" }), { receipts });
  const site = await start([
    kyc.onEvery("*", { name: "h", database, run: insert }),
    kyc.onEvery("*", { name: "other", run() {} }),
  ]);
  await site.deliver(kyc, plainEvent("any", "a"));
  const runs = () => site.sql`select handler, state, attempts from hookwell.runs order by handler`;
  await expect.poll(runs).toEqual([
    { handler: "h", state: "pending", attempts: 0 },
    { handler: "other", state: "done", attempts: 1 },
  ]);
  expect(await problemsOf(site)).toEqual({ h: expect.stringContaining("`hookwell receipts sql --dialect postgres`") });

  expect(observe(await site.api.get("/doctor")).conditions).toContainEqual(
    expect.objectContaining({ code: "database_unusable", title: "A handler's database cannot be used: h" }),
  );

  await app.sql.unsafe((await site.stack.run(["receipts", "sql", "--dialect", "postgres"])).stdout);
  await expect
    .poll(() => problemsOf(site))
    .toEqual({ h: expect.stringContaining("grant select, insert, update and delete") });
  await app.sql.unsafe(`grant select, insert, update, delete on hookwell_receipts to ${username}`);
  await site.drained();
  expect(await app.keys()).toEqual(["a"]);
  await expect.poll(() => problemsOf(site)).toEqual({});
  // The waits were not the handler's failures.
  await expect
    .poll(async () => (await site.api.get("/handler", { name: "h" })).totals)
    .toMatchObject({ done: 1, failed: 0 });
});

test("each unfit client holds back only its own handler, and doctor says why without quoting a password", async () => {
  const app = await createApp();
  const silent = await Relay.start(app.url);
  silent.cut();
  const pool = app.pool();
  const inTransaction = (work) => fromPg(pool, { receipts }).transact(work, {});
  const databases = {
    password: fromPg(app.pool({ password: "not-the-password" }), { receipts }),
    missing: fromPg(app.pool({ pathname: "/missing" }), { receipts }),
    silent: fromPg(app.pool({ port: new URL(silent.url).port }), { receipts }),
    late: defineDatabase({
      receipts,
      transaction: (work) => inTransaction((tx) => work({ tx })),
      query: ({ tx }, text) => tx.query(text),
    }),
    "no-transaction": defineDatabase({
      receipts,
      transaction: (work) => work({}),
      query: (_, text) => pool.query(text),
    }),
    swallows: defineDatabase({
      receipts,
      transaction: (work) => inTransaction((tx) => work(tx).catch(() => {})),
      query: (tx, text) => tx.query(text),
    }),
    fit: fromPg(app.pool(), { receipts }),
  };
  const site = await start(
    Object.entries(databases).map(([name, database]) => kyc.onEvery("*", { name, database, run: insert })),
  );
  onTestFinished(() => silent.close());
  await site.deliver(kyc, plainEvent("any", "a"));
  await expect
    .poll(() => problemsOf(site))
    .toEqual({
      password: expect.stringMatching(/refused its user or password/),
      missing: expect.stringMatching(/does not exist/),
      silent: expect.stringMatching(/stopped answering|does not answer/),
      late: expect.stringMatching(/runs queries after their transaction has ended/),
      "no-transaction": expect.stringMatching(/uses the tx that it is given/),
      swallows: expect.stringMatching(/must await its callback, and rethrow/),
    });
  expect(JSON.stringify(await site.api.get("/doctor"))).not.toContain("not-the-password");
  expect(await site.sql`select handler from hookwell.runs where attempts > 0`).toEqual([{ handler: "fit" }]);
  expect(await app.keys()).toEqual(["a"]);
});

test("a client that reaches another database without receipts stops start-up, and the message names the option", async () => {
  const app = await createApp();
  const site = await start([]);
  const handlers = [kyc.onEvery("*", { name: "h", database: fromPg(app.pool()), run: insert })];
  const { hookwell } = await site.launch(defineConfig({ sources: [kyc], handlers }));
  await expect(hookwell.startWorker()).rejects.toThrow(
    /Handler "h": Its client does not reach Hookwell's.*\{ receipts: true \}/,
  );
});

test("two installations share a table, in which nothing is readable, and a replay of a done run is a new effect", async () => {
  const app = await createApp();
  const { write } = Socket.prototype;
  const keys = [];
  const run = (context) => insert(context).then(() => keys.push(context.idempotencyKey));
  const handlers = () => [
    kyc.onLatest("verification", { name: "copy-status", database: fromPg(app.pool(), { receipts }), run }),
  ];
  const sites = [await start([]), await start([])];
  // The tests' databases are copies of one template.
  await sites[1].sql`update hookwell_private.installation set id = default`;
  const apps = await Promise.all(
    sites.map(({ launch }) => launch(defineConfig({ sources: [kyc], handlers: handlers() }))),
  );
  await Promise.all(apps.map(({ hookwell }) => hookwell.startWorker()));
  for (const site of sites) {
    await site.deliver(kyc, statusUpdate("zoe", "approved", "2026-01-01T10:00:00Z", { id: "evt_zoe" }));
    await site.drained();
  }
  await sites[0].api.change("/replay", { handler: "copy-status", includeDone: true });
  await sites[0].drained();
  expect(await app.keys()).toEqual(["evt_zoe", "evt_zoe", "evt_zoe"]);
  expect(new Set(keys).size).toBe(3);
  for (const key of keys) expect(key).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}$/);
  const rows = await app.sql`select r::text as text from hookwell_receipts r`;
  expect(rows.map(({ text }) => text)).toEqual(Array(5).fill(expect.stringMatching(/^\([0-9a-f-]{36}(,\d+){4}\)$/)));

  await Promise.all(apps.map(({ hookwell }) => hookwell.stop()));
  expect(Socket.prototype.write).toBe(write);
});

test("tenants that use the same keys and entity ids each get their effects", async () => {
  const app = await createApp();
  const shops = toden("shops", { tenants: { secrets: (id) => `${KYC_SECRET}-${id}` } });
  const database = fromPg(app.pool(), { receipts });
  const handlers = [
    shops.onEvery("*", { name: "every", database, run: insert }),
    shops.onLatest("verification", { name: "latest", database, run: insert }),
  ];
  const site = await start(handlers, { sources: [shops] });
  for (const [tenant, hour] of [
    ["ada", 11],
    ["bo", 10],
  ]) {
    await site.deliver(
      shops,
      statusUpdate("v", "approved", `2026-01-01T${hour}:00:00Z`, {
        id: "a",
        tenant,
        secrets: `${KYC_SECRET}-${tenant}`,
      }),
    );
    await site.drained();
  }
  expect(await app.keys()).toEqual(["a", "a", "a", "a"]);
});

async function createMysqlApp() {
  const rig = new Rig();
  const pool = createPool({ uri: (await rig.mysql()).url, multipleStatements: true });
  onTestFinished(() => pool.end().finally(() => rig.close()));
  const stack = await createStack({ config: "", backend: "postgres" });
  await pool.query(
    `create table effects (n int); ${(await stack.run(["receipts", "sql", "--dialect", "mysql"])).stdout}`,
  );
  return { database: fromMysql2(pool), query: async (text) => (await pool.query(text))[0] };
}

async function createPostgresApp() {
  const app = await createApp();
  return { database: fromPg(app.pool(), { receipts }), query: (text) => app.sql.unsafe(text) };
}

test.each([["Postgres", createPostgresApp], ...(findMysql() ? [["MySQL", createMysqlApp]] : [])])(
  "in %s, a key that was pruned is a new event, and only this installation's receipts are pruned",
  async (server, create) => {
    const { database, query } = await create();
    const days = 1 / 86_400;
    const run = ({ tx }) => tx.query("insert into effects values (1)");
    const site = await start([kyc.onEvery("*", { name: "h", database, run })], {
      retention: { bodyDays: days, keyDays: days },
    });
    await query(
      `insert into hookwell_receipts (id, installation, expires_at) values ('${"0".repeat(server === "MySQL" ? 16 : 32)}', 1, 1)`,
    );
    for (const effects of [1, 2]) {
      await until(async () => (await site.deliver(kyc, plainEvent("any", "a"))) === "accepted");
      await expect.poll(() => query("select * from effects")).toHaveLength(effects);
    }
    await expect
      .poll(async () => (await query("select * from hookwell_receipts")).map((row) => Number(row.installation)))
      .toEqual([1]);
  },
);

test("a name that a reindex has taken from one entity holds nothing against its next owner", async () => {
  const app = await createApp();
  const database = fromPg(app.pool(), { receipts });
  function configFor(idField) {
    const entity = ({ payload }) => ({ kind: "order", id: payload[idField], status: "open", changedAt: payload.at });
    // A reading is known by the text of its functions.
    const source = toden("kyc", { secrets: KYC_SECRET, entity: idField === "id" ? entity : (event) => entity(event) });
    return defineConfig({
      sources: [source],
      handlers: [source.onLatest("order", { name: "h", database, run: insert })],
    });
  }
  const [wrong, right] = [configFor("customer"), configFor("id")];
  const site = await startInProcess(wrong, onTestFinished);
  await site.deliver(kyc, { id: "a", payload: { id: "1", customer: "3", at: "2026-01-01T11:00:00Z" } });
  await site.drained();
  await site.hookwell.stop();
  const next = await site.launch(right);
  await next.hookwell.startWorker();
  await expect.poll(() => site.sql`select id from hookwell.entities`).toEqual([{ id: "1" }]);
  await next.deliver(kyc, { id: "b", payload: { id: "3", customer: "9", at: "2026-01-01T10:00:00Z" } });
  await site.drained();
  expect(await app.keys()).toContain("b");
});

test("a batch whose commit failed in the app's database leaves no task for a later call that enqueues none", async () => {
  const app = await createApp();
  await app.sql`alter table effects add unique (key) deferrable initially deferred`;
  const sent = [];
  const mail = defineTask({ name: "mail", run: ({ data }) => void sent.push(data) });
  const site = await start([
    mail,
    kyc.onEvery("*", {
      name: "h",
      database: fromPg(app.pool(), { receipts }),
      batch: { maxSize: 2, maxWaitMs: 3_600_000 },
      async runBatch({ runs, tx }) {
        for (const { event, enqueue } of runs) {
          await insert({ event: runs.length > 1 ? { key: "clash" } : event, tx });
          if (runs.length > 1 || event.key === "b") await enqueue(mail, `${event.key} of ${runs.length}`);
        }
      },
    }),
  ]);
  for (const key of ["a", "b"]) await site.deliver(kyc, plainEvent("any", key));
  await site.drained();
  expect([await app.keys(), sent]).toEqual([["a", "b"], ["b of 1"]]);
  expect(await site.sql`select from hookwell_private.tasks`).toHaveLength(1);
});

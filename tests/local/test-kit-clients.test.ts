// checkOrders with handlers that have their own `database`. The recipe for two sources serves as the example.
import { drizzle } from "drizzle-orm/node-postgres";
import { sql } from "hookwell";
import { fromDrizzle, fromMysql2, fromPg, fromPostgres } from "hookwell/database";
import { toden } from "hookwell/providers";
import { checkOrders, startPipeline } from "hookwell/testing";
import { createPool } from "mysql2/promise";
import pg from "pg";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { statusUpdate } from "../harness/kyc.ts";
import { findMysql, Rig } from "../harness/rig/index.ts";

const [kyc, billing] = ["kyc", "billing"].map((name) => toden(name, { secrets: "s" }));
const events = [kyc, billing].map((source) => ({ source, ...statusUpdate("v", "approved", "2026-01-01T10:00:00Z") }));
const RACE = /with "(kyc|billing)" and "(kyc|billing)" running at the same moment: false/;

const TABLES = `
  create table users (id int primary key, unlocked boolean not null);
  create table facts (name varchar(20) primary key, user_id int);
  insert into users values (1, false)`;
const RESET = "delete from facts; update users set unlocked = false";
const LOCK = "select id from users where id = 1 for update";

/** Each saves its fact, and unlocks the user if both are there. `query` returns a statement's rows. */
const decisions = (database, query, { first = [LOCK], read = "" } = {}) =>
  [kyc, billing].map((source) =>
    source.onLatest("verification", {
      name: source.name,
      database,
      async run({ tx }) {
        for (const text of first) await query(tx, text);
        await query(tx, `insert into facts values ('${source.name}', 1)`);
        const facts = await query(tx, `select name from facts ${read}`);
        if (facts.length === 2) await query(tx, "update users set unlocked = true");
      },
    }),
  );

describe("on Postgres", async () => {
  const { db, databaseUrl, stop } = await startPipeline({ sources: [kyc] });
  const pool = new pg.Pool({ connectionString: databaseUrl });
  const client = postgres(databaseUrl);
  afterAll(() => Promise.all([pool.end(), client.end()]).finally(stop));
  await db.execute(TABLES);
  const result = async ({ tx }) => (await tx.execute(sql`select unlocked from users`))[0].unlocked;
  const onPg = async (tx, text) => (await tx.query(text)).rows;
  const countFacts = async () => (await db.execute(sql`select from facts`)).length;

  test.for([
    ["pg", fromPg(pool), onPg],
    ["postgres.js", fromPostgres(client), (tx, text) => tx.unsafe(text)],
  ])("finds a missing lock through %s, and restores the pipeline's tables", async ([, database, query]) => {
    expect(await checkOrders(decisions(database, query), { events, db, result })).toBe(true);
    await expect(checkOrders(decisions(database, query, { first: [] }), { events, db, result })).rejects.toThrow(RACE);
    expect(await countFacts()).toBe(0);
  });

  test("a handler with its own client races one with the default tx", async () => {
    const mixed = (options) => [
      decisions(fromPg(pool), onPg, options)[0],
      decisions(undefined, (tx, text) => tx.execute(text), options)[1],
    ];
    expect(await checkOrders(mixed(), { events, db, result })).toBe(true);
    await expect(checkOrders(mixed({ first: [] }), { events, db, result })).rejects.toThrow(RACE);
  });

  test("asks for reset before it writes to another database", async () => {
    await db.execute("create database other");
    const other = new pg.Pool({ connectionString: Object.assign(new URL(databaseUrl), { pathname: "/other" }).href });
    onTestFinished(() => other.end());
    await expect(checkOrders(decisions(fromPg(other), onPg), { events, db, result })).rejects.toThrow(
      /Handler "kyc" commits to its own database.*Pass reset/,
    );
  });

  test("still rolls back a handler's own Drizzle database that is given as db", async () => {
    const own = drizzle(pool);
    const handlers = decisions(fromDrizzle(own), async (tx, text) => (await tx.execute(text)).rows);
    const result = async ({ tx }) => (await tx.execute(sql`select unlocked from users`)).rows[0].unlocked;
    expect(await checkOrders(handlers, { events, db: own, result })).toBe(true);
    expect(await countFacts()).toBe(0);
  });

  test("still runs a Drizzle handler on db if its client cannot connect, and names that cause for another", async () => {
    const ended = new pg.Pool({ connectionString: databaseUrl });
    await ended.end();
    const handlers = decisions(fromDrizzle(drizzle(ended)), (tx, text) => tx.execute(text));
    expect(await checkOrders(handlers, { events, db, result })).toBe(true);
    await expect(checkOrders(decisions(fromPg(ended), onPg), { events, db, result })).rejects.toThrow(
      /its own database cannot be used.*after calling end/,
    );
  });
});

describe.runIf(findMysql())("on MySQL or MariaDB", () => {
  const rig = new Rig();
  let pool;
  beforeAll(async () => {
    pool = createPool({ uri: (await rig.mysql()).url, multipleStatements: true });
    await pool.query(TABLES);
  });
  afterAll(() => pool.end().finally(() => rig.close()));
  const query = async (tx, text) => (await tx.query(text))[0];
  const result = async () => (await query(pool, "select unlocked from users"))[0].unlocked === 1;
  const reset = () => pool.query(RESET);
  const check = (options) => checkOrders(decisions(fromMysql2(pool), query, options), { events, reset, result });
  const EARLY_READ = ["select id from users", LOCK];

  test("passes handlers that lock first, and fails those without a lock", async () => {
    expect(await check()).toBe(true);
    await expect(check({ first: [] })).rejects.toThrow(RACE);
  });

  test("a plain select before the lock hides the other fact, unless that is read for update", async () => {
    await expect(check({ first: EARLY_READ })).rejects.toThrow(RACE);
    expect(await check({ first: EARLY_READ, read: "for update" })).toBe(true);
  });

  test("a worker's own statements take no snapshot, so a lock that comes first is enough there too", async () => {
    await reset();
    const pipeline = await startPipeline({ sources: [kyc, billing], handlers: decisions(fromMysql2(pool), query) });
    onTestFinished(pipeline.stop);
    const holder = await pool.getConnection();
    await holder.query(`begin; ${LOCK}`);
    for (const { source, ...event } of events) await pipeline.deliver(source, event);
    await expect
      .poll(() => query(pool, `select id from information_schema.processlist where info = '${LOCK}'`))
      .toHaveLength(2);
    await holder.query("commit").finally(() => holder.release());
    await pipeline.drain();
    expect(await result()).toBe(true);

    // The pipeline's db does not take the place of the handlers' own.
    const unlocked = decisions(fromMysql2(pool), query, { first: [] });
    await expect(checkOrders(unlocked, { events, db: pipeline.db, reset, result })).rejects.toThrow(RACE);
  });

  test("asks for reset", () =>
    expect(checkOrders(decisions(fromMysql2(pool), query), { events, result })).rejects.toThrow("Pass reset"));
});

// The adapters by themselves, and what concerns only some libraries. suite.ts has what holds for all of them.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isAboutEndedTransaction } from "@hookwell/tx";
import { drizzle as drizzleOnPg } from "drizzle-orm/node-postgres";
import { numeric, pgTable } from "drizzle-orm/pg-core";
import { drizzle } from "drizzle-orm/postgres-js";
import { defineConfig, PermanentError } from "hookwell";
import {
  defineDatabase,
  fromDrizzle,
  fromKysely,
  fromMysql2,
  fromPg,
  fromPostgres,
  fromPrisma,
} from "hookwell/database";
import { createPool } from "mysql2";
import pg from "pg";
import postgres from "postgres";
import postgres3 from "postgres-3";
import { expect, inject, onTestFinished, test } from "vitest";
import { tsc } from "../../scripts/typescript.mjs";
import { startInProcess } from "../harness/in-process.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { pgbouncer, startPgBouncer } from "../postgres/servers.ts";

test("tx has each client's own type", () => {
  expect(tsc(["--project", fileURLToPath(new URL("app/", import.meta.url))])).toEqual({ passed: true, output: "" });
});

const some = { transaction() {}, query() {} };

test.each([
  [() => fromPg(new pg.Client()), /needs a pg Pool/],
  [() => fromPostgres({}), /needs the result of postgres/],
  [() => fromDrizzle({}), /needs the result of drizzle/],
  [() => fromKysely(undefined), /needs a Kysely instance/],
  [() => fromPrisma({}), /needs a PrismaClient/],
  [() => fromMysql2(createPool({})), /pass pool.promise\(\)/],
  [() => fromPg(new pg.Pool(), { receipt: true }), /fromPg has one option/],
  [() => fromPg(new pg.Pool(), true), /fromPg has one option/],
  [() => defineDatabase({ transaction() {} }), /needs a function named query/],
  [() => defineDatabase({ ...some, dialect: "mariadb" }), /For MariaDB, it is "mysql"/],
  [() => defineDatabase({ ...some, dialect: "mysql", receipts: false }), /needs receipts for MySQL/],
  [() => kyc.onEvery("*", { name: "h", database: new pg.Pool(), run() {} }), /hookwell\/database/],
])("%s is refused", (adapt, message) => {
  expect(adapt).toThrow(message);
});

test("postgres.js does not end the worker if a savepoint that nobody awaits follows its COMMIT at once", async () => {
  const sql = postgres(inject("postgresUrl"));
  onTestFinished(() => sql.end());
  let late;
  await sql.begin((tx) => {
    late = new Promise((resolve) => setImmediate(resolve)).then(() => tx.savepoint(() => {})).catch((error) => error);
  });
  const error = await late;
  expect([error.code, isAboutEndedTransaction(error)]).toEqual(["25P01", true]);
});

/** Starts a second app on the same database, whose handlers can then be made with that database's URL. */
async function startWith(makeHandlers) {
  const site = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
  const app = await site.launch(defineConfig({ sources: [kyc], handlers: await makeHandlers(site.stack) }));
  await app.hookwell.startWorker();
  return site;
}

function open(library, url, options) {
  const sql = library(url, { onnotice() {}, ...options });
  onTestFinished(() => sql.end({ timeout: 0 }));
  return sql;
}

function openPg(connectionString) {
  const pool = new pg.Pool({ connectionString, max: 1 });
  onTestFinished(() => pool.end());
  return pool;
}

const amounts = pgTable("amounts", { amount: numeric() });
const insertTagged = (tx, amount) => tx`insert into amounts values (${amount})`;

test.each([
  ["postgres.js 4", (url) => fromPostgres(open(postgres, url, { max: 1 })), insertTagged],
  ["postgres.js 3", (url) => fromPostgres(open(postgres3, url, { max: 1 })), insertTagged],
  [
    "a named statement of pg",
    (url) => fromPg(openPg(url)),
    (tx, amount) => tx.query({ name: "insert", text: "insert into amounts values ($1)" }, [amount]),
  ],
  [
    "a query that Drizzle prepares on pg",
    (url) => fromDrizzle(drizzleOnPg(openPg(url))),
    (tx, amount) => tx.insert(amounts).values({ amount }).prepare("insert").execute(),
  ],
])("%s stores a value as sent after the app has widened its column", async (_, connect, insert) => {
  const { sql, deliver, drained } = await startWith(async ({ sql, databaseUrl }) => {
    await sql`create table amounts (amount real)`;
    const run = ({ event, tx }) => insert(tx, event.payload.data.amount);
    return [kyc.onEvery("*", { name: "h", database: connect(databaseUrl), run })];
  });
  for (const key of ["a", "b"]) await deliver(kyc, plainEvent("paid", key, { amount: "1.5" }));
  await drained();
  await sql`truncate amounts; alter table amounts alter amount type numeric`.simple();
  await deliver(kyc, plainEvent("paid", "c", { amount: "1234567.89" }));
  await drained();
  expect(await sql`select amount::text from amounts`).toEqual([{ amount: "1234567.89" }]);
});

test("a statement of pg that has only a name fails its attempt, and the error says what to add", async () => {
  const { sql, deliver } = await startWith(({ databaseUrl }) => [
    kyc.onEvery("*", { name: "h", database: fromPg(openPg(databaseUrl)), run: ({ tx }) => tx.query({ name: "pay" }) }),
  ]);
  await deliver(kyc, plainEvent("paid", "a"));
  await expect
    .poll(async () => JSON.stringify(await sql`select error from hookwell.runs`))
    .toMatch(/Give the statement .*pay.* its text/);
});

test("postgres.js 3 sends nothing from a savepoint that outlives its attempt, into the next transaction or outside", async () => {
  const late = [];
  const { sql, deliver, drained } = await startWith(async ({ sql, databaseUrl }) => {
    await sql`create table items (name text)`;
    const database = fromPostgres(open(postgres3, databaseUrl, { max: 1 }));
    let secondHasWritten = false;
    async function run({ tx, attempt }) {
      await tx.savepoint(async (inner) => {
        const built = inner`insert into items values (${`attempt ${attempt}`})`;
        if (attempt === 1) await until(() => secondHasWritten);
        await built.finally(() => late.push(attempt));
        secondHasWritten = true;
        await until(() => late.includes(1));
      });
    }
    return [kyc.onEvery("*", { name: "h", database, timeoutMs: 2000, retry: { delayMs: 1 }, run })];
  });
  await deliver(kyc, plainEvent("any", "a"));
  await drained();
  expect(await sql`select name from items`).toEqual([{ name: expect.not.stringMatching(/1/) }]);
});

test.runIf(pgbouncer)("no attempt fails behind PgBouncer, with or without receipts", async () => {
  const { sql, deliver, drained } = await startWith(async (stack) => {
    await stack.sql`create table items (name text)`;
    const url = await startPgBouncer(stack, ["default_pool_size = 5"]);
    const run = ({ event, tx }) => tx.execute(`insert into items values ('${event.key}')`);
    return [false, true].map((receipts) =>
      kyc.onEvery("*", {
        name: `h-${receipts}`,
        database: fromDrizzle(drizzle(open(postgres, url)), { receipts }),
        run,
      }),
    );
  });
  await Promise.all(Array.from({ length: 100 }, (_, n) => deliver(kyc, plainEvent("any", `key-${n}`))));
  await drained();
  expect(await sql`select count(*)::int, max(attempts) from hookwell.runs`).toEqual([{ count: 200, max: 1 }]);
  expect(await sql`select from items`).toHaveLength(200);
});

test.each([
  [4, postgres],
  [3, postgres3],
])("postgres.js %i refuses a COMMIT that is in a file or a fragment", async (_, library) => {
  const { sql, deliver, drained } = await startWith(async ({ sql, databaseUrl, directory }) => {
    await sql`create table items (name text)`;
    writeFileSync(`${directory}/commit.sql`, "insert into items values ('file'); commit;");
    async function run({ event, tx }) {
      await tx`insert into items values (${event.key})`;
      await (event.key === "file" ? tx.file(`${directory}/commit.sql`) : tx`${tx`commit`}`);
    }
    return [
      kyc.onEvery("*", { name: "h", database: fromPostgres(open(library, databaseUrl)), retry: { attempts: 1 }, run }),
    ];
  });
  for (const key of ["file", "fragment"]) await deliver(kyc, plainEvent("any", key));
  await drained();
  const refused = { state: "dead", error: expect.stringMatching(/must not send COMMIT/) };
  expect(await sql`select state, error from hookwell.runs`).toEqual([refused, refused]);
  expect(await sql`select from items`).toEqual([]);
});

test("a batch that loses its connection as one run fails for good does not take the others with it", async () => {
  const calls = [];
  const { sql, deliver, drained } = await startWith(({ sql }) => {
    async function runBatch({ runs, tx }) {
      const [{ pid }] = await tx.execute("select pg_backend_pid() as pid");
      if (calls.push(runs.length) === 1) await sql`select pg_terminate_backend(${pid}::int, 5000)`;
      if (runs.some(({ event }) => event.key === "bad")) throw new PermanentError("Never.");
    }
    return [kyc.onEvery("*", { name: "h", batch: { maxSize: 2, maxWaitMs: 3000 }, retry: { delayMs: 1 }, runBatch })];
  });
  await Promise.all(["bad", "good"].map((key) => deliver(kyc, plainEvent("any", key))));
  await drained();
  expect(calls[0]).toBe(2);
  expect(await sql`select state from hookwell.events order by key`).toEqual([{ state: "dead" }, { state: "done" }]);
});

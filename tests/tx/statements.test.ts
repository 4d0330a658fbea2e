import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { closeDatabase, prepareIfDirect } from "@hookwell/db";
import { openHandlerPool } from "@hookwell/tx";
import { sql } from "hookwell";
import { expect, onTestFinished, test } from "vitest";
import { useDatabase } from "./attempt.ts";

const site = useDatabase();
const { attempt, names } = site;

const add = (tx, name) => tx.execute(sql`insert into items values (${name})`);
const raw = (tx, text) => tx.execute(sql.raw(text));

test.each([
  ["commit", /must not send COMMIT/],
  ["  COMMIT AND CHAIN;", /must not send COMMIT/],
  ["/* a /* nested */ comment */ end", /must not send END/],
  ["-- why\r\nRollback", /must not send ROLLBACK/],
  ["abort", /must not send ABORT/],
  ["prepare transaction 'x'", /must not send PREPARE TRANSACTION/],
  ["begin; insert into items values ('b'); commit", /must not send COMMIT/],
  ["select '\\'; commit; select ''", /must not send COMMIT/],
  ["select 1 as a$b$; commit; select 1 as c$b$", /must not send COMMIT/],
  ["create function f() returns int begin atomic select 1; end; commit", /must not send COMMIT/],
  ["do $$ begin commit; end $$", /invalid transaction termination/],
  ["copy items from stdin", /cannot run COPY/],
  ["select 1; COPY (select 1) TO STDOUT with (format csv)", /cannot run COPY/],
  ["deallocate all", /must not send DEALLOCATE ALL/],
])("%j fails the attempt even if the handler catches the error", async (text, message) => {
  const outcome = await attempt(async (tx) => {
    await add(tx, "a");
    await raw(tx, text).catch(() => {});
  });
  expect(outcome).toMatchObject({ state: "running", error: expect.stringMatching(message), connectionLost: false });
  expect(await names()).toEqual([]);
});

test("a read-only transaction fails the attempt", async () => {
  // A connection that has refused a write is replaced a second later, which would disturb a later test.
  const pool = openHandlerPool(site.url, 1);
  onTestFinished(() => closeDatabase(pool.sql));
  const handler = async (tx) => {
    await raw(tx, "set transaction read only");
    await add(tx, "a");
  };
  const outcome = await attempt(handler, { pool });
  expect(outcome).toMatchObject({
    state: "running",
    error: expect.stringMatching(/tx is read-only/),
    connectionLost: false,
  });
  expect(await names()).toEqual([]);
});

test.each([
  "select '; commit'",
  "select 'it''s; commit'",
  "select E'\\'; commit', e'''\\'; commit'",
  'select 1 as "; commit"',
  "select $$; commit$$, $Tag$ $$ $tag$; commit $Tag$",
  "select case when true then 1 end; -- ; commit",
  "do $$ begin perform 1; end $$",
  "savepoint s; insert into items values ('b'); rollback work to savepoint s",
  "create function g() returns int begin atomic select case when true then 1 end; end",
  "select 1 as stdin;",
  "",
])("%j runs", async (text) => {
  const outcome = await attempt(async (tx) => {
    await raw(tx, text);
    await add(tx, "a");
  });
  expect(outcome.error).toBeUndefined();
  expect(await names()).toEqual(["a"]);
});

test("a handler's own savepoint recovers from a failed query", async () => {
  const outcome = await attempt(async (tx) => {
    await raw(tx, "savepoint mine");
    await add(tx, Symbol()).catch(() => raw(tx, "rollback to mine"));
    await raw(tx, "select 1 / 0").catch(() => raw(tx, "rollback to mine"));
    await add(tx, "a");
  });
  expect(outcome.state).toBe("done");
  expect(await names()).toEqual(["a"]);
});

test("under row-level security, a role with no rights on Hookwell's tables finishes its run", async () => {
  const role = `tenant_${randomUUID().slice(0, 8)}`;
  await site.sql.unsafe(`create role ${role}; create table public.owned (owner text); grant insert on owned to ${role};
    alter table owned enable row level security;
    create policy own on owned with check (owner = current_setting('app.owner'))`);
  const asTenant = (text) =>
    attempt(async (tx) => {
      await raw(tx, `set local role ${role}; set local search_path = public`);
      await tx.execute(sql`select set_config('app.owner', ${"ada"}, true)`);
      await raw(tx, text);
    });
  expect((await asTenant("insert into owned values ('ada')")).error).toBeUndefined();
  expect((await asTenant("insert into owned values ('bob')")).error).toMatch(/row-level security/);
  expect((await asTenant("select from hookwell.events")).error).toMatch(/permission denied/);
  expect(await site.sql`select owner from owned`).toEqual([{ owner: "ada" }]);
});

const SESSION = `select pg_backend_pid(), current_user, session_user, current_setting('search_path') as path,
  current_setting('timezone') as zone, current_setting('datestyle') as style,
  nullif(current_setting('app.tenant', true), '') as tenant, to_regclass('pg_temp.scratch') as scratch,
  (select count(*) from pg_locks where locktype = 'advisory' and objsubid = 1 and pid = pg_backend_pid()) as locks,
  (select count(*) from pg_cursors where name <> '') as cursors, array(select pg_listening_channels()) as channels`;

test.each([
  "set role pg_monitor",
  "set session authorization pg_monitor",
  "SET search_path = pg_catalog; set time zone 'Asia/Tokyo'; set datestyle = German",
  "select set_config('app.tenant', 'acme', false)",
  "create temp table scratch (n int)",
  "select pg_advisory_lock(1)",
  "declare c cursor with hold for select 1",
  "listen news",
])("the next run on the connection sees nothing of %j", async (text) => {
  const look = async () => [...(await attempt((tx) => raw(tx, SESSION))).result];
  const before = await look();
  expect(await attempt((tx) => raw(tx, text))).toMatchObject({ state: "done" });
  expect(await look()).toEqual(before);
  await attempt((tx) => raw(tx, text).then(() => Promise.reject(new Error("fails"))));
  expect(await look()).toEqual(before);
});

test("a handler can choose its isolation level, and its locks stay bounded in time", async () => {
  const read = sql`select current_setting('transaction_isolation') as level,
    current_setting('idle_in_transaction_session_timeout') as idle`;
  const chosen = await attempt(async (tx) => {
    await tx.setTransaction({ isolationLevel: "serializable" });
    return tx.execute(read);
  });
  expect(chosen).toMatchObject({ state: "done", result: [{ level: "serializable", idle: "62s" }] });
  expect((await attempt((tx) => tx.execute(read))).result).toEqual([{ level: "read committed", idle: "62s" }]);
});

test("a constraint that is checked at commit fails the attempt", async () => {
  await site.sql`create table later (n int unique deferrable initially deferred)`;
  const outcome = await attempt((tx) => raw(tx, "set role none; insert into later values (1), (1)"));
  expect(outcome).toMatchObject({ state: "running", error: expect.stringMatching(/duplicate key/) });
});

test("a list of runs is finished with each one's status, or not at all", async () => {
  const statuses = ["a", null, 'b,"c"\\', "NULL", ...Array(496).fill("d")];
  const { state, token } = await attempt((tx) => add(tx, "all"), { statuses });
  expect(state).toBe("done");
  const noted = await site.sql`
    select status from hookwell_private.committed_statuses where handler = ${token} order by entity_ref`;
  expect(noted.map((row) => row.status)).toEqual(statuses);

  const lost = await attempt(
    async (tx, { ids }) => {
      await add(tx, "none");
      await site.sql`update hookwell_private.runs set state = 'cancelled', claim = null where id = ${ids[300]}`;
    },
    { statuses },
  );
  expect(lost).toMatchObject({ state: "cancelled,running", error: "lost\n" });
  expect(await names()).toEqual(["all"]);
});

test.each(["repeatable read", "serializable"])("a claim that is lost under %s commits nothing", async (level) => {
  const url = new URL(site.url);
  url.searchParams.set("default_transaction_isolation", level);
  const pool = openHandlerPool(url.href, 1);
  onTestFinished(() => closeDatabase(pool.sql));
  const kept = await attempt((tx) => add(tx, "kept").then(() => raw(tx, "show transaction_isolation")), { pool });
  expect(kept).toMatchObject({ state: "done", result: [{ transaction_isolation: level }] });

  const lost = await attempt(
    async (tx, { ids }) => {
      await add(tx, "lost");
      await site.sql`update hookwell_private.runs set state = 'cancelled', claim = null where id = ${ids[0]}`;
    },
    { pool },
  );
  expect(lost).toMatchObject({ state: "cancelled", error: expect.stringMatching(/could not serialize/) });
  expect(await names()).toEqual(["kept"]);
});

test("a connection that breaks is reported as lost", async () => {
  const outcome = await attempt((tx) => raw(tx, "select pg_terminate_backend(pg_backend_pid())"));
  expect(outcome).toMatchObject({ state: "running", connectionLost: true });
  expect(await attempt((tx) => add(tx, "a"))).toMatchObject({ state: "done", connectionLost: false });
});

test("a handler with one statement takes two round trips", async () => {
  const url = new URL(site.url);
  const target = { host: url.hostname, port: Number(url.port) };
  let trips = 0;
  const proxy = createServer((client) => {
    const server = connect(target);
    let answered = true;
    client.on("data", () => {
      if (answered) trips++;
      answered = false;
    });
    server.on("data", () => (answered = true));
    client
      .on("error", () => {})
      .pipe(server.on("error", () => {}))
      .pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  url.port = String(proxy.address().port);
  const pool = openHandlerPool(url.href, 1);
  onTestFinished(() => closeDatabase(pool.sql).finally(() => proxy.close()));
  await prepareIfDirect(pool.sql);

  trips = 0;
  const insert = sql`insert into items select ${"a"} where ${new Date()} < now() + '1 day' and ${{ n: 1 }}::jsonb ? 'n';`;
  expect(await attempt((tx) => tx.execute(insert), { pool, isFresh: true })).toMatchObject({ state: "done" });
  expect(trips).toBe(2);
  expect(await names()).toEqual(["a"]);
});

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { closeDatabase, prepareIfDirect } from "@hookwell/db";
import { openHandlerPool } from "@hookwell/tx";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runWithoutTimeouts } from "../../packages/db/src/migrations/timeouts.ts";
import { useDatabase } from "../tx/attempt.ts";
import { openPool, pgbouncer, startPgBouncer, useFolder } from "./servers.ts";

const site = useDatabase();
const directory = useFolder();

beforeAll(() => site.sql.unsafe('create schema "Shop"; create table "Shop".items (name text)'));

/** A proxy that passes on only these start-up parameters, besides the user and the database. */
async function startProxy({ passes, inventsPid }) {
  const url = new URL(site.url);
  const target = { host: url.hostname, port: Number(url.port), noDelay: true };
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect(target).on("error", () => client.destroy());
    client.on("error", () => server.destroy());
    client.once("data", (startup) => {
      const pairs = String(startup.subarray(8)).match(/[^\0]+\0[^\0]*\0/g);
      const kept = pairs.filter((pair) => ["user", "database", ...passes].includes(pair.split("\0")[0]));
      const message = Buffer.concat([startup.subarray(0, 8), Buffer.from(`${kept.join("")}\0`)]);
      message.writeInt32BE(message.length);
      server.write(message);
      client.pipe(server);
    });
    server.on("data", (chunk) => {
      const key = chunk.indexOf("K\0\0\0\x0c");
      if (inventsPid && key >= 0) chunk.writeInt32BE(1, key + 5);
    });
    server.pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  url.port = String(proxy.address().port);
  return url.href;
}

const IGNORING = "ignore_startup_parameters = options, role, statement_timeout, search_path, work_mme";

const WAYS = {
  "a proxy like Neon's": () => startProxy({ passes: ["options", "application_name"], inventsPid: true }),
  "a proxy that keeps the process id": () => startProxy({ passes: [], inventsPid: false }),
  ...(pgbouncer && { PgBouncer: () => startPgBouncer({ databaseUrl: site.url, directory }, [IGNORING]) }),
};

async function setDefault(setting) {
  const database = new URL(site.url).pathname.slice(1);
  await site.sql.unsafe(`alter database ${database} set ${setting}`);
  onTestFinished(() => site.sql.unsafe(`alter database ${database} reset all`));
}

describe.each(Object.keys(WAYS))("through %s", (way) => {
  const urlWith = async (query) => `${await WAYS[way]()}?sslmode=disable&${query}`;

  async function attempt(query, handler) {
    const pool = openHandlerPool(await urlWith(query), 1, undefined, { idleMs: 62_000 });
    onTestFinished(() => closeDatabase(pool.sql));
    await prepareIfDirect(pool.sql);
    return site.attempt(handler, { pool });
  }

  test.each(["schema=Shop", 'search_path=nowhere,"Shop"', 'options=-c search_path=nowhere,\\ "Shop",PUBLIC'])(
    "a handler writes where ?%s says, and can still choose an isolation level",
    async (query) => {
      await site.sql`delete from "Shop".items`;
      const text = "set transaction isolation level repeatable read; insert into items values ('a')";
      expect(await attempt(query, (tx) => tx.execute(sql.raw(text)))).toMatchObject({ state: "done" });
      expect([await site.sql`select * from "Shop".items`, await site.names()]).toEqual([[{ name: "a" }], []]);
    },
  );

  test("a handler has the URL's other settings, and its limit on idle time", async () => {
    const { result } = await attempt("statement_timeout=7000&options=--app.note=it's\\\\ -cwork_mem=9MB", (tx) =>
      tx.execute(sql`
        select current_setting('statement_timeout') as timeout, current_setting('app.note', true) as note,
          current_setting('work_mem') as memory, current_setting('idle_in_transaction_session_timeout') as idle`),
    );
    expect(result).toEqual([{ timeout: "7s", note: "it's\\", memory: "9MB", idle: "62s" }]);
  });

  test.each([
    ["role=pg_monitor", /drops "role".*ALTER ROLE/],
    ["work_mme=8MB", /refused "work_mme"/],
  ])("?%s stops start-up", async (query, remedy) => {
    await expect(openPool(await urlWith(query))`select`).rejects.toThrow(remedy);
  });

  test("a default that would change Hookwell's data is overridden, or stops start-up", async () => {
    await setDefault("datestyle = 'SQL, DMY'");
    const read = openPool(await urlWith(""))`select '2026-02-01 00:00Z'::timestamptz as time`;
    if (way === "PgBouncer") expect(await read).toEqual([{ time: new Date("2026-02-01") }]);
    else await expect(read).rejects.toThrow("SET datestyle = 'ISO, DMY'");
    await setDefault("datestyle = ISO");
    await setDefault("array_nulls = off");
    await expect(openPool(await urlWith(""))`select`).rejects.toThrow("SET array_nulls = on");
  });
});

test("a role that does reach Postgres is taken", async () => {
  for (const url of [site.url, await WAYS["a proxy like Neon's"]()]) {
    const pool = openPool(`${url}?sslmode=disable&options=-c role=pg_monitor`);
    expect(await pool`select current_user as name`).toEqual([{ name: "pg_monitor" }]);
  }
});

test.runIf(pgbouncer)("a value that PgBouncer cannot set stops start-up", async () => {
  const pool = openPool(`${await WAYS.PgBouncer()}?timezone=Nowhere`);
  await expect(pool`select`).rejects.toThrow("refused a parameter in DATABASE_URL or a PG* variable");
});

test.runIf(pgbouncer)("an index is built with no timeout, and PgBouncer's session gets its timeout back", async () => {
  await site.sql.unsafe(`
    create table public.built as select 0 as n;
    create function public.divide(n int) returns int immutable language sql
      as 'select 1 / (current_setting(''statement_timeout'') = ''0'')::int'`);
  await setDefault("statement_timeout = '70s'");
  const pool = openPool(await startPgBouncer({ databaseUrl: site.url, directory }, ["default_pool_size = 1"]));
  await runWithoutTimeouts(pool, "create index concurrently on built (public.divide(n))");
  expect(await pool`show statement_timeout`).toEqual([{ statement_timeout: "70s" }]);
  await expect(runWithoutTimeouts(pool, "create index concurrently on built ((1 / n))")).rejects.toThrow("by zero");
  expect(await pool`show statement_timeout`).toEqual([{ statement_timeout: "70s" }]);
});

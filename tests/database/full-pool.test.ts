// The watchdog asks the server about a quiet connection through the pool's spare one. Here that one is in use too when
// the network drops them all, and work must still resume before any attempt times out.
import { defineConfig } from "hookwell";
import { fromMysql2, fromPg, fromPostgres } from "hookwell/database";
import { createPool } from "mysql2/promise";
import pg from "pg";
import postgres from "postgres";
import postgres3 from "postgres-3";
import { describe, expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { findMysql, Rig } from "../harness/rig/index.ts";
import { until } from "../harness/stack.ts";

const POOL_SIZE = 3;
const KEYS = ["a", "b", "c"];

const onPostgresJs = (connect) => (url) => {
  const sql = connect(url, { max: POOL_SIZE, onnotice() {} });
  const query = (text, on = sql) => on.unsafe(text);
  return { database: fromPostgres(sql, { receipts: true }), query, end: () => sql.end({ timeout: 0 }) };
};

const CLIENTS = {
  pg(connectionString) {
    const pool = new pg.Pool({ connectionString, max: POOL_SIZE });
    const query = (text, on = pool) => on.query(text);
    return { database: fromPg(pool, { receipts: true }), query, end: () => pool.end() };
  },
  postgres: onPostgresJs(postgres),
  "postgres-3": onPostgresJs(postgres3),
  mysql2(uri) {
    const pool = createPool({ uri, connectionLimit: POOL_SIZE });
    const query = (text, on = pool) => on.query(text);
    return { database: fromMysql2(pool), query, end: () => pool.end() };
  },
};

/** Work of the same user in another database says nothing about the client's connections. */
function keepAnotherDatabaseBusy(databaseUrl) {
  const sql = postgres3(databaseUrl.replace(/\w+$/, "postgres"), { max: 1 });
  sql`select pg_sleep(40)`.catch(() => {});
  onTestFinished(() => sql.end({ timeout: 0 }));
}

describe.for(Object.keys(CLIENTS).filter((name) => name !== "mysql2" || findMysql()))("%s", (name) => {
  async function start(run) {
    const rig = new Rig();
    let client;
    onTestFinished(() => rig.close().finally(() => client?.end()));
    const site = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
    const relay = await rig.relay(name === "mysql2" ? (await rig.mysql()).url : site.stack.databaseUrl);
    client = CLIENTS[name](relay.url);
    const signals = [];
    const handler = kyc.onEvery("*", {
      name: "h",
      database: client.database,
      run: (context) => signals.push(context.signal) && run(context, client.query),
    });
    const app = await site.launch(defineConfig({ sources: [kyc], handlers: [handler] }));
    await app.hookwell.startWorker();
    async function expectDone(count) {
      await site.drained();
      expect(signals.filter(({ reason }) => reason?.name === "TimeoutError")).toEqual([]);
      expect(await site.stack.sql`select from hookwell.runs where state = 'done'`).toHaveLength(count);
    }
    return {
      relay,
      databaseUrl: site.stack.databaseUrl,
      signals,
      expectDone,
      send: (key) => site.deliver(kyc, plainEvent("any", key)),
    };
  }

  /** Drops all connections at the first request that passes the test, which also gets the one before it. */
  function dropAt(relay, isTime) {
    const drop = { happened: false };
    relay.tap = ({ client }) => {
      let request = "";
      function fromClient(chunk) {
        const previous = request;
        request = chunk.toString("latin1");
        if (!drop.happened && isTime(request, previous)) drop.happened = relay.dropSilently() > 0;
      }
      return { fromClient, fromServer: (chunk) => client.write(chunk) };
    };
    // Only new connections have the tap.
    relay.reset();
    return drop;
  }

  test("resumes if the last connection was held by an attempt that found the pool full", async () => {
    const { relay, signals, expectDone, send } = await start(async ({ tx }, query) => {
      if (!drop.happened) await query(name === "mysql2" ? "select sleep(3)" : "select pg_sleep(3)", tx);
    });
    // The handlers are in their queries, so only the attempt without room sends a ping. Its COMMIT follows.
    const drop = dropAt(relay, (_, previous) => previous.includes("hookwell-ping"));
    for (const key of KEYS.slice(1)) await send(key);
    await until(() => signals.length === POOL_SIZE - 1);
    await send(KEYS[0]);
    await expectDone(KEYS.length);
    expect(drop.happened).toBe(true);
  });

  test("resumes if the last connection was held by a handler's read through the client", async () => {
    const { relay, databaseUrl, signals, expectDone, send } = await start(async (_, query) => {
      await until(() => signals.length >= POOL_SIZE - 1);
      await query("select 'outside'");
    });
    if (name !== "mysql2") keepAnotherDatabaseBusy(databaseUrl);
    const drop = dropAt(relay, (request) => request.includes("outside"));
    for (const key of KEYS.slice(1)) await send(key);
    await expectDone(POOL_SIZE - 1);
    expect(drop.happened).toBe(true);
  });
});

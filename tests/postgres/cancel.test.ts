import { once } from "node:events";
import { chmodSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { closeDatabase } from "@hookwell/db";
import { openHandlerPool } from "@hookwell/tx";
import { defineConfig } from "hookwell";
import { fromPg, fromPostgres } from "hookwell/database";
import pg from "pg";
import postgres from "postgres";
import postgres3 from "postgres-3";
import { describe, expect, onTestFinished, test } from "vitest";
import { runOn } from "../harness/databases.ts";
import { startInProcess } from "../harness/in-process.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { useDatabase } from "../tx/attempt.ts";
import { makeCertificate, openPool, pgbouncer, startPgBouncer, useFolder } from "./servers.ts";

const CANCEL_CODE = 80_877_102;
const SLEEP = "select pg_sleep(600)";

describe.runIf(pgbouncer)("behind PgBouncer", () => {
  const site = useDatabase();
  const directory = useFolder();
  const bounce = (settings = [], databaseUrl = site.url) => startPgBouncer({ databaseUrl, directory }, settings);

  const waitingFor = async (event) =>
    (await site.sql`select from pg_stat_activity where datname = current_database() and wait_event = ${event}`).length;

  /** A handlers' pool that waits for a cancel however busy the machine is. */
  function openPatientPool(url) {
    const { driver } = openPool(url, { name: "handlers", connections: 5 });
    driver.options.cancel_timeout = 600;
    return driver;
  }

  /** Passes everything on, except that each cancel request is given to `hold` with the function that lets it go on. */
  async function holdCancels(url, hold) {
    const target = new URL(url);
    const port = Number(target.port);
    const relay = createServer({ noDelay: true }, (client) =>
      client
        .on("error", () => {})
        .once("data", (first) => {
          const pass = () => {
            const server = connect({ host: "127.0.0.1", port, noDelay: true }).on("error", () => client.destroy());
            server.write(first);
            client.pipe(server).pipe(client);
            return once(server, "close");
          };
          client.pause();
          if (first.readInt32BE(4) === CANCEL_CODE) hold(pass);
          else pass().catch(() => {});
        }),
    );
    await once(relay.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void relay.close());
    target.port = String(relay.address().port);
    return target.href;
  }

  test.each(["disable", "require"])("100 queries are cancelled with sslmode=%s, and it lives", async (mode) => {
    makeCertificate(directory, "bouncer", "bouncer");
    const [key, cert] = ["bouncer.key", "bouncer.crt"].map((name) => join(directory, name));
    chmodSync(key, 0o644);
    const tls = ["client_tls_sslmode = allow", `client_tls_key_file = ${key}`, `client_tls_cert_file = ${cert}`];
    const url = await bounce(tls);
    const driver = openPatientPool(`${url}?sslmode=${mode}`);
    for (let round = 0; round < 20; round++) {
      const queries = Array.from({ length: 5 }, () => driver.unsafe(SLEEP));
      const ends = Promise.all(queries.map((query) => query.catch((error) => error)));
      await until(async () => (await waitingFor("PgSleep")) === 5);
      await Promise.all(queries.map((query) => query.cancel()));
      // Only an error from Postgres itself names a routine.
      expect(await ends).toMatchObject(Array(5).fill({ code: "57014", routine: "ProcessInterrupts" }));
    }
    expect(await waitingFor("PgSleep")).toBe(0);
    expect(await runOn(url, "select 1 as one")).toEqual([{ one: 1 }]);
  });

  test("the query of a handler's default tx is cancelled when its attempt ends, and it lives", async () => {
    const url = await bounce();
    const pool = openHandlerPool(url, 1);
    onTestFinished(() => closeDatabase(pool.sql));
    async function abandonQuery(tx) {
      tx.execute(SLEEP).catch(() => {});
      await until(() => waitingFor("PgSleep"));
      throw new Error("Gave up.");
    }
    for (let round = 0; round < 10; round++) {
      expect(await site.attempt(abandonQuery, { pool })).toMatchObject({ error: "Gave up.\n" });
      await until(async () => (await waitingFor("PgSleep")) === 0);
    }
    expect(await runOn(url, "select 1 as one")).toEqual([{ one: 1 }]);
  });

  test("a cancel that it is slow to pass on still arrives after the pool has given up, and it lives", async () => {
    const held = [];
    const url = await bounce([], await holdCancels(site.url, (pass) => held.push(pass)));
    const sql = openPool(url, { timeoutSeconds: 0.5 });
    await expect(sql.unsafe(SLEEP)).rejects.toThrow();
    await until(() => held.length);
    await held[0]();
    await until(async () => (await waitingFor("PgSleep")) === 0);
    expect(await runOn(url, "select 1 as one")).toEqual([{ one: 1 }]);
  });

  test.each(["on its way to PgBouncer", "on its way to Postgres"])(
    "a cancel that is still %s when its query ends hits no other client",
    async (place) => {
      const held = [];
      const slow = (url) => holdCancels(url, (pass) => held.push(pass));
      const isBefore = place.endsWith("PgBouncer");
      const url = await bounce(["default_pool_size = 1"], isBefore ? site.url : await slow(site.url));
      const driver = openPatientPool(isBefore ? `${await slow(url)}?sslmode=disable` : url);
      const gate = await site.sql.reserve();
      onTestFinished(() => gate.release());
      await gate`select pg_advisory_lock(1), pg_advisory_lock(2)`;
      const query = driver`select pg_advisory_xact_lock(1)`.execute();
      await until(() => waitingFor("advisory"));
      const cancelled = query.cancel();
      await until(() => held.length);
      await gate`select pg_advisory_unlock(1)`;
      await query;

      const other = runOn(url, "select 'unharmed' as state from pg_advisory_xact_lock(2)");
      // While it has a cancel under way, PgBouncer lends that backend to nobody.
      if (isBefore) await until(() => waitingFor("advisory"));
      await Promise.all([held[0](), cancelled]);
      await until(() => waitingFor("advisory"));
      await gate`select pg_advisory_unlock(2)`;
      expect(await other).toEqual([{ state: "unharmed" }]);
    },
  );

  test("the queries of the app's own clients are cancelled when their handlers time out, and it lives", async () => {
    const app = await startInProcess(defineConfig({ sources: [kyc] }), onTestFinished);
    const url = await bounce([], app.stack.databaseUrl);
    const clients = [postgres(url), postgres3(url), new pg.Pool({ connectionString: url })];
    onTestFinished(() => Promise.all(clients.map((client) => client.end())));
    const codes = new Map();
    const handlers = clients.map((client, at) =>
      kyc.onEvery("*", {
        name: `client-${at}`,
        timeoutMs: 500,
        database: client.begin ? fromPostgres(client) : fromPg(client),
        run: ({ tx }) => (client.begin ? tx.unsafe(SLEEP) : tx.query(SLEEP)).catch(({ code }) => codes.set(at, code)),
      }),
    );
    const { hookwell } = await app.launch(defineConfig({ sources: [kyc], handlers }));
    await hookwell.startWorker();
    await app.deliver(kyc, plainEvent("any", "a"));
    await expect.poll(() => [...codes.values()]).toEqual(Array(3).fill("57014"));
    await hookwell.stop();
    expect(await runOn(url, "select 1 as one")).toEqual([{ one: 1 }]);
  });
});

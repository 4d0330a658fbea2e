import { Queues } from "@hookwell/queue";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { runOn } from "../harness/databases.ts";
import { fixture } from "../harness/fixture.ts";
import { effectKeys } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { test } from "../harness/rig-test.ts";
import { createStack, until } from "../harness/stack.ts";
import { openPool, pgbouncer, startPgBouncer, startPrimaryAndStandby } from "./servers.ts";

const config = fixture("postgres/healing");

const statusOf = async (url) => (await fetch(url)).status;
const codeOf = (query) =>
  query.then(
    () => "ok",
    (error) => error.cause?.code ?? error.code,
  );

describe("a silent network drop", () => {
  test("ends a query that has no timeout and frees its locks, but spares a query that is only slow", async ({
    rig,
  }) => {
    const stack = await createStack({ config, backend: "postgres", migrated: false });
    const relay = await rig.relay(stack.databaseUrl);
    const sql = openPool(relay.url);
    const dropped = await sql.driver.reserve();
    await dropped`select pg_advisory_lock(1)`;
    relay.dropSilently();

    // This waits for the lock, and so for as long as it takes to find the dropped connection and end its backend.
    const slow = sql`select pg_advisory_lock(1)`.execute();
    await until(async () => (await stack.sql`select from pg_locks where locktype = 'advisory' and not granted`).length);
    expect(await codeOf(dropped`select`)).toBe("CONNECTION_SILENT");
    expect(await codeOf(slow)).toBe("ok");
  });

  test.runIf(pgbouncer)("behind a pooler, is found by one pool's timeout on behalf of the others", async ({ rig }) => {
    const stack = await createStack({ config, backend: "postgres", migrated: false });
    const relay = await rig.relay(await startPgBouncer(stack));
    const [unbounded, bounded] = [openPool(relay.url), openPool(relay.url, { timeoutSeconds: 3 })];
    await Promise.all([unbounded`select`, bounded`select`]);
    relay.dropSilently();
    const [code] = await Promise.all([codeOf(unbounded`select`), codeOf(bounded`select`)]);
    expect(code).toBe("CONNECTION_SILENT");
    expect(await Promise.all([codeOf(unbounded`select`), codeOf(bounded`select`)])).toEqual(["ok", "ok"]);
  });
});

describe("with a real standby", () => {
  let servers;
  beforeAll(async () => {
    servers = await startPrimaryAndStandby();
  });
  afterAll(() => servers?.stop());

  test("ingest, a worker, admin and the queue all heal after each kind of fault", async ({ rig }) => {
    const { primary, standby } = servers;
    const stack = await createStack({ config, backend: "postgres", postgresUrl: primary.url });
    await createEffects(stack.sql);
    const relay = await rig.relay(stack.databaseUrl);
    const env = { DATABASE_URL: relay.url };
    const [ingest, worker, admin] = await Promise.all([
      stack.ingest([], env),
      stack.worker([], env),
      stack.admin([], env),
    ]);
    const deliver = async (id) => (await ingest.deliver(kyc, plainEvent("t", id))).status;
    const sent = [];
    async function expectHealed(id) {
      await until(async () => (await deliver(id)) === 200);
      sent.push(id);
      await expect.poll(() => effectKeys(stack)).toEqual(sent);
      for (const { opsUrl } of [ingest, worker, admin]) await expect.poll(() => statusOf(`${opsUrl}/readyz`)).toBe(200);
      // The workers' own timers would hide a queue that had stopped.
      const completed = `select count(*)::int from bullmq.job where queue = 'events-kyc' and state = 'completed'`;
      const [before] = await stack.sql.unsafe(completed);
      const queues = new Queues({ backend: "postgres", url: stack.databaseUrl }, () => {});
      await queues.addEvents("kyc", [String(1_000_000 + sent.length)]).finally(() => queues.close());
      await until(async () => (await stack.sql.unsafe(completed))[0].count > before.count);
    }
    async function expectRefused(id, cause) {
      const probe = async () => {
        expect(await deliver(`${id}-refused`)).toBe(503);
        return (await (await fetch(`${ingest.opsUrl}/readyz`)).json()).detail;
      };
      await expect.poll(probe).toMatch(cause);
      await expect.poll(async () => (await fetch(`${ingest.opsUrl}/metrics`)).text()).toMatch(/^hookwell_ready 0$/m);
      await expect.poll(() => ingest.logs.map((line) => line.cause)).toContainEqual(expect.stringMatching(cause));
    }
    await expectHealed("1-before");

    // The address points at the standby, and then back. The standby does not close its connections.
    relay.pointAt(standby.url);
    relay.reset();
    const onStandby = "select distinct application_name from pg_stat_activity where application_name like 'hookwell-%'";
    await expect.poll(async () => (await runOn(standby.url, onStandby)).length).toBeGreaterThan(3);
    await expectRefused("2-standby", /read-only.*25006/);
    const doctor = async () => (await admin.request("/api/v1/doctor")).json();
    await expect.poll(doctor).toContainEqual({
      check: "postgres",
      code: "postgres_unusable",
      about: null,
      link: null,
      level: "problem",
      detail: expect.stringMatching(/read-only \(25006\)/),
      remedy: expect.stringContaining("primary"),
    });
    relay.pointAt(primary.url);
    await expectHealed("2-standby");

    // Sessions that begin in a read-only period stay read-only after it.
    const database = new URL(stack.databaseUrl).pathname.slice(1);
    await runOn(primary.url, `alter database ${database} set default_transaction_read_only = on`);
    relay.reset();
    await expectRefused("3-read-only", /read-only.*25006/);
    await runOn(primary.url, `alter database ${database} reset all`);
    await expectHealed("3-read-only");

    await stack.sql`
      create function fill() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
      create trigger fill before insert on hookwell_private.events for each row execute function fill()`.simple();
    await expectRefused("4-disk", /disk is full.*53100/);
    await stack.sql`drop function fill cascade`;
    await expectHealed("4-disk");

    relay.dropSilently();
    await expectHealed("5-silent");
    expect([ingest, worker, admin].map(({ hasEnded }) => hasEnded)).toEqual([false, false, false]);
  });

  test("a list of hosts leads both drivers to the primary, and follows a switchover", async () => {
    const { primary, standby } = servers;
    const stack = await createStack({ config, backend: "postgres", postgresUrl: primary.url });
    await stack.sql`create table notes (note text)`;
    const hosts = `127.0.0.1:${standby.port},127.0.0.1:${primary.port}`;
    const url = `${stack.databaseUrl.replace(`127.0.0.1:${primary.port}`, hosts)}?target_session_attrs=read-write`;
    await until(() => runOn(stack.databaseUrl.replace(primary.port, standby.port), "table notes").catch(() => false));
    const sql = openPool(url, { timeoutSeconds: 1 });
    const queues = new Queues({ backend: "postgres", url }, () => {});
    onTestFinished(() => queues.close());
    const write = () => sql`insert into notes values ('x') returning inet_server_port() as port`;
    expect(await write()).toEqual([{ port: primary.port }]);
    await queues.addEvents("kyc", ["1"]);

    // Postgres reports success for a commit whose wait for its standby is cancelled, as our timeout does.
    await runOn(primary.url, "alter system set synchronous_standby_names = 'absent'", "select pg_reload_conf()");
    await expect.poll(() => codeOf(write())).toBe("COMMIT_NOT_REPLICATED");

    await primary.stop();
    await runOn(standby.url, "select pg_promote()");
    await expect.poll(() => write().catch(() => [])).toEqual([{ port: standby.port }]);
    await expect.poll(() => codeOf(queues.addEvents("kyc", ["2"]))).toBe("ok");
  });
});

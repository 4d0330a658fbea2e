// What must hold for every client library on every server. One worker has handlers for all of a server's clients.
import { afterAll, beforeAll, beforeEach, expect, onTestFailed, test } from "vitest";
import { runOn } from "../harness/databases.ts";
import { fixture } from "../harness/fixture.ts";
import { notes, openGate } from "../harness/gates.ts";
import { kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { Rig, trapCommits } from "../harness/rig/index.ts";
import { createStack } from "../harness/stack.ts";
import { openAppServer } from "./app-servers.ts";

const DEFAULT_TIMEOUT_MS = 30_000;

/** `server` is `own`, `postgres` or `mysql`. `guarded` are the clients whose every query Hookwell sees. */
export function testClientsOn(server, { guarded, others }) {
  const names = [...guarded, ...others].sort();
  const rig = new Rig();
  const commits = { lost: 0, losing: true };
  let stack, ingest, worker, api, app, relay, stop;
  const startWorker = () => stack.worker([], { APP_URL: relay.url, APP_SERVER: server, fresh: true });

  beforeAll(async () => {
    stack = await createStack({ config: fixture("database/app/suite"), cleanUp: (end) => (stop = end) });
    app = await openAppServer(server, rig, stack);
    if (server !== "own") await app.allowCreate();
    relay = await rig.relay(app.url);
    trapCommits(relay, { marker: "lost-reply", onCommit: () => commits.losing && ++commits.lost > 0 });
    const started = await Promise.all([stack.ingest(), startWorker(), stack.admin()]);
    [ingest, worker] = started;
    api = apiOf(started[2]);
  });
  beforeEach(() => onTestFailed(() => console.error(worker.output.replace(/.*"run done".*\n/g, "").slice(-6000))));
  afterAll(() => stop().finally(() => rig.close()));

  const send = (type, key, data) => ingest.deliver(kyc, plainEvent(type, key, data));
  const update = (id, status, hour) =>
    ingest.deliver(kyc, statusUpdate(id, status, `2026-01-01T${hour}:00:00Z`, { id: `${id} ${status}` }));
  const allNoted = (key) => expect.poll(() => notes(stack, { key }).length).toBeGreaterThanOrEqual(names.length);
  const forEach = (value, among = names) => Object.fromEntries(among.map((name) => [name, value]));
  const effects = () => app.query("select * from effects order by n");
  const writers = async (key) => (await effects()).flatMap((row) => (row.key === key ? row.handler : [])).sort();

  /** By client. */
  async function runs(key) {
    const rows = await stack.sql`
      select r.handler, r.state, r.attempts, r.error from hookwell.runs r join hookwell.events e on e.id = r.event_id
      where key = ${key} and handler <> 'bystander' and handler not like '%-task'`;
    return Object.fromEntries(rows.map(({ handler, ...run }) => [handler.replace(/-(slow|batch|latest)$/, ""), run]));
  }

  async function expectOnce(key, attempts) {
    await expect.poll(() => runs(key)).toMatchObject(forEach({ state: "done" }));
    expect(await runs(key)).toMatchObject(forEach({ attempts }));
    expect(await writers(key)).toEqual(names);
  }

  /** Each client's task has written once, and only for that attempt. */
  async function expectTasks(key, attempt) {
    await stack.drained();
    const written = (await effects()).filter((row) => row.key.startsWith(`task ${key} `));
    expect(written.map((row) => `${row.handler}: ${row.key}`).sort()).toEqual(
      attempt ? names.map((name) => `${name}: task ${key} ${attempt}`).sort() : [],
    );
  }

  /** By handler, what doctor says about its database. */
  async function problems() {
    const findings = await api.get("/doctor");
    return Object.fromEntries(
      findings.flatMap(({ code, about, detail }) => (code === "database_unusable" ? [[about, detail]] : [])),
    );
  }

  test("writes once after a failure, and sends the queries in a list that the handler returns", async () => {
    await Promise.all([send("single", "fails", { fails: true, enqueues: true }), send("single", "listed")]);
    await expectOnce("fails", 2);
    await expectTasks("fails", 2);
    await expectOnce("listed", 1);
    expect(await writers("in a list")).toEqual([...names, ...names].sort());
    expect(await problems()).toEqual({});
  });

  test("writes once after a timeout, whether the handler is in a query or goes on later", async () => {
    await Promise.all([send("slow", "slow-query"), send("slow", "deaf")]);
    await stack.drained();
    openGate(stack, "deaf");
    await allNoted("refused");
    // On a busy machine, the second attempt can time out too.
    const retried = expect.toSatisfy((attempts) => attempts >= 2);
    await expectOnce("slow-query", retried);
    await expectOnce("deaf", retried);
    await expect.poll(app.busySessions).toEqual([]);
  });

  test("ends with the newer status when the older one stalls past its timeout, also within one second", async () => {
    await ingest.deliver(kyc, statusUpdate("stalls", "approved", "2026-01-01T10:00:00Z", { id: "a" }));
    await allNoted("stalls approved");
    await ingest.deliver(kyc, statusUpdate("stalls", "declined", "2026-01-01T10:00:00Z", { id: "b" }));
    await stack.drained();
    openGate(stack, "stalls");
    await allNoted("stalls approved ended");
    expect([await writers("stalls approved"), await writers("stalls declined")]).toEqual([[], names]);
    const [approved, declined] = ["approved", "declined"].map(
      (status) => notes(stack, { key: `stalls ${status}` })[0].version,
    );
    expect([Number.isSafeInteger(declined), declined > approved]).toEqual([true, true]);
  });

  test("writes once, and is called once, when the reply to its commit is lost", async () => {
    await send("single", "lost-reply", { enqueues: true });
    await expectOnce("lost-reply", 1);
    commits.losing = false;
    await expectTasks("lost-reply", 1);
    expect(commits.lost).toBeGreaterThanOrEqual(names.length);
    expect(notes(stack, { key: "lost-reply" })).toHaveLength(names.length);
  });

  test.runIf(server !== "own")("finds its receipt even if the connection that looks for it goes silent", async () => {
    const { tap } = relay;
    const looks = /case id when|as sought/;
    let silenced = 0;
    relay.tap = (link) => {
      const { fromClient, fromServer } = tap(link);
      function silenceLook(chunk) {
        fromClient(chunk);
        if (silenced < names.length && looks.test(chunk.toString("latin1"))) link.isDropped = ++silenced > 0;
      }
      return { fromClient: silenceLook, fromServer };
    };
    relay.reset();
    commits.losing = true;
    await send("single", "lost-reply-again");
    await expectOnce("lost-reply-again", 1);
    commits.losing = false;
    relay.tap = tap;
    expect([silenced, notes(stack, { key: "lost-reply-again" }).length]).toEqual([names.length, names.length]);
  });

  test("writes each run of a batch once, and only the bad one dies", async () => {
    const good = ["batch-1", "batch-2", "batch-3"];
    await Promise.all([...good, "batch-bad"].map((key) => send("batch", key)));
    for (const key of good) await expectOnce(key, 1);
    await expect.poll(() => runs("batch-bad")).toMatchObject(forEach({ state: "dead" }));
    expect(await writers("batch-bad")).toEqual([]);
    for (const key of good) await expectTasks(key, 1);
    await expectTasks("batch-bad", undefined);
    expect(Math.max(...notes(stack, { key: "batch" }).map(({ size }) => size))).toBeGreaterThan(1);
  });

  test("does not starve when each of many runs also reads through the client itself", async () => {
    const keys = Array.from({ length: 30 }, (_, n) => `reads-${n}`);
    await stack.sql`update hookwell_private.handlers set paused = true`;
    await Promise.all(keys.map((key) => send("single", key)));
    await expect.poll(() => stack.sql`select from hookwell_private.inbox`).toHaveLength(0);
    await stack.sql`update hookwell_private.handlers set paused = false`;
    for (const key of keys) await expectOnce(key, 1);
  });

  test("never doubles or splits its writes if the handler sends COMMIT or ROLLBACK, and goes on", async () => {
    await Promise.all(["commit", "rollback"].map((text) => send("single", text, { sendCaught: text })));
    await stack.drained();
    for (const key of ["commit", "rollback"]) {
      const ended = await runs(key);
      expect(ended).toMatchObject(forEach({ state: "done", attempts: 2 }, guarded));
      const done = names.filter((name) => ended[name].state === "done");
      expect(await writers(key)).toEqual(done);
      for (const name of names) if (!done.includes(name)) expect(ended[name].error).toMatch(/with COMMIT or ROLLBACK/);
    }
  });

  test.runIf(server !== "mysql")("fails the attempt if the handler hides a query's error", async () => {
    await send("single", "hides", { sendCaught: "select 1 / 0" });
    await expectOnce("hides", 2);
  });

  test.runIf(server === "mysql")(
    "is dead, and says why, if it fails after DDL has committed half of its work",
    async () => {
      await send("single", "ddl", { send: "create table if not exists made_by_handler (n int)", fails: true });
      await stack.drained();
      const ended = await runs("ddl");
      expect(ended).toMatchObject(forEach({ state: "done", attempts: 2 }, guarded));
      expect(ended.prisma).toMatchObject({ state: "dead", error: expect.stringMatching(/committed part of its work/) });
      expect(await writers("ddl")).toEqual(names);
    },
  );

  test.runIf(server === "mysql")(
    "commits nothing that a handler writes after a deadlock that it has hidden",
    async () => {
      const rows = names.flatMap((name) => [`('${name} first', 0)`, `('${name} second', 0)`]);
      await app.query(`create table locks (name varchar(40) primary key, n int); insert into locks values ${rows}`);
      await app.query("create table ballast (n int)");
      await send("single", "deadlock", { deadlocks: true });
      await allNoted("locked");
      // InnoDB rolls back the transaction that has written less.
      const rivals = await Promise.all(
        names.map(async (name) => {
          const rival = await app.pool.getConnection();
          await rival.query(`begin; insert into ballast values ${Array(100).fill("(1)")};
          update locks set n = n + 1 where name = '${name} second'`);
          return () =>
            rival
              .query(`update locks set n = n + 1 where name = '${name} first'; commit`)
              .finally(() => rival.release());
        }),
      );
      const finishing = Promise.all(rivals.map((finish) => finish()));
      openGate(stack, "deadlock");
      await finishing;
      await expectOnce("deadlock", 2);
    },
  );

  test("lives through a query that the handler did not await", async () => {
    await send("single", "unawaited");
    await stack.drained();
    openGate(stack, "unawaited");
    await allNoted("late");
    await send("single", "afterwards");
    await expectOnce("afterwards", 1);
    await expectOnce("unawaited", 1);
    await expect
      .poll(() => runs("unawaited"))
      .toMatchObject(forEach({ error: expect.stringMatching(/forEach/) }, guarded));
  });

  test("uses no attempt while its database is down, and doctor names it while other handlers go on", async () => {
    await send("single", "interrupted", { hold: "interrupted" });
    await allNoted("interrupted");
    relay.close();
    openGate(stack, "interrupted");
    await send("single", "unreachable");
    await expect.poll(problems).toMatchObject(forEach(expect.stringMatching(/cannot be reached|does not answer/)));
    const bystander = () => stack.sql`select from hookwell.runs where handler = 'bystander' and state <> 'done'`;
    await expect.poll(bystander).toHaveLength(0);
    await relay.reopen();
    await expectOnce("interrupted", 1);
    await expectOnce("unreachable", 1);
    await expect.poll(problems).toEqual({});
  });

  test("uses no attempt if its connections are reset and the database is back at once", async () => {
    await send("single", "reset", { hold: "reset" });
    await allNoted("reset");
    relay.reset();
    openGate(stack, "reset");
    await expectOnce("reset", 1);
  });

  test("replaces connections that have gone silent, both idle and in use, before any attempt times out", async () => {
    await Promise.all(Array.from({ length: 8 }, (_, n) => send("single", `reads-warm-${n}`)));
    await stack.drained();
    await send("single", "silenced", { hold: "silenced" });
    await allNoted("silenced");
    relay.dropSilently();
    openGate(stack, "silenced");
    const keys = ["silenced", "after-1", "after-2", "after-3"];
    await Promise.all(keys.slice(1).map((key) => send("single", key)));
    for (const key of keys) await expectOnce(key, 1);
    expect(worker.logs.filter(({ durationMs }) => durationMs >= DEFAULT_TIMEOUT_MS)).toEqual([]);
    const told = worker.logs.flatMap(({ problem, handlers }) =>
      problem?.includes("stopped answering") ? handlers : [],
    );
    expect(told).toEqual(expect.arrayContaining(names));
  });

  test("is left alone while slow reads through the client itself fill its pool", async () => {
    await send("single", "fills", {
      fillsPoolWith: server === "mysql" ? "select sleep(5)" : "select 1 from pg_sleep(5)",
    });
    await expectOnce("fills", 1);
    expect(notes(stack, { key: "fills" })).toHaveLength(names.length);
  });

  test("waits through a read-only period, and uses no attempt", async () => {
    await app.setReadOnly(true);
    await send("single", "read-only");
    await expect.poll(problems).toMatchObject(forEach(expect.stringMatching(/read-only/)));
    await app.setReadOnly(false);
    await expectOnce("read-only", 1);
  });

  test("commits nothing for a person who is erased while the handler runs", async () => {
    await ingest.deliver(kyc, {
      payload: { id: "erased", event: "single", data: { hold: "erased", externalUserId: "zoe" } },
    });
    await allNoted("erased");
    const receipt = await api.change("/erase", { subject: "zoe" });
    expect(receipt.notes.join()).not.toMatch(/No worker has confirmed/);
    openGate(stack, "erased");
    await expect.poll(app.busySessions).toEqual([]);
    await send("single", "after-erasure");
    await expectOnce("after-erasure", 1);
    expect([await runs("erased"), await writers("erased")]).toMatchObject([forEach({ state: "cancelled" }), []]);
  });

  test("writes once after kill -9, in crash isolation", { timeout: 300_000 }, async () => {
    await send("single", "killed", { hold: "never", enqueues: true });
    await allNoted("killed");
    expect(await worker.kill("SIGKILL")).toBe("SIGKILL");
    worker = await startWorker();
    // The child process first loads every client library.
    await expect.poll(() => notes(stack, { key: "killed", attempt: 2 }), { timeout: 180_000 }).not.toEqual([]);
    await expectOnce("killed", 2);
    await expectTasks("killed", 2);
    expect(notes(stack, { key: "killed", attempt: 2, pid: worker.pid })).toEqual([]);
  });

  test("runs each task once if the worker dies between the app's commit and Hookwell's", async () => {
    await send("single", "between", { hold: "between", enqueues: true });
    await allNoted("between");
    // While this lock is held, no run can be marked as done.
    await stack.sql.begin(async (tx) => {
      await tx`select from hookwell_private.events where key = 'between' for update`;
      openGate(stack, "between");
      await expect.poll(() => writers("between")).toEqual(names);
      await worker.kill("SIGKILL");
      await tx`select pg_terminate_backend(pid) from pg_stat_activity where pg_backend_pid() = any (pg_blocking_pids(pid))`;
    });
    expect(await runs("between")).toMatchObject(forEach({ state: "running" }));
    worker = await startWorker();
    await expectOnce("between", 1);
    await expectTasks("between", 1);
  });

  test("writes once if it freezes with its receipts written, and wakes after another worker has done its runs", async () => {
    await send("single", "frozen", { hold: "frozen", enqueues: true });
    await allNoted("frozen");
    worker.signal("SIGSTOP");
    const other = await startWorker();
    await expectOnce("frozen", 2);
    await other.kill("SIGKILL");
    openGate(stack, "frozen");
    worker.signal("SIGCONT");
    await send("single", "thawed");
    await expectOnce("thawed", 1);
    await expect.poll(app.busySessions).toEqual([]);
    await expectOnce("frozen", 2);
    await expectTasks("frozen", 2);
  });

  test("commits nothing if it freezes, and wakes after its handlers have been retired", async () => {
    await send("single", "retired", { hold: "retired" });
    await allNoted("retired");
    worker.signal("SIGSTOP");
    await expect.poll(async () => (await api.get("/handlers")).some(({ workers }) => workers > 0)).toBe(false);
    for (const handler of names) await api.change("/handlers/retire", { handler });
    openGate(stack, "retired");
    worker.signal("SIGCONT");
    await expect
      .poll(async () => (await api.get("/handlers")).map(({ name }) => name))
      .toEqual(expect.arrayContaining(names));
    await expect.poll(app.busySessions).toEqual([]);
    expect([await runs("retired"), await writers("retired")]).toMatchObject([forEach({ state: "cancelled" }), []]);
  });

  test.runIf(server !== "own")(
    "doubles nothing, and shows no older status, after Hookwell is restored from a backup",
    async () => {
      const database = new URL(stack.databaseUrl).pathname.slice(1);
      const maintenance = stack.databaseUrl.replace(/\w+$/, "postgres");
      async function whileStopped(...statements) {
        await worker.kill("SIGTERM");
        await runOn(
          maintenance,
          `alter database ${database} allow_connections false`,
          `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${database}'`,
          ...statements,
          `alter database ${database} allow_connections true`,
        );
        worker = await startWorker();
      }
      await stack.sql`update hookwell_private.handlers set paused = true`;
      await Promise.all([send("single", "in-backup"), update("v", "submitted", 10)]);
      await whileStopped(`create database ${database}_backup template ${database}`);
      async function sendTheRest() {
        await Promise.all([send("single", "after-backup"), send("batch", "batch-4"), send("batch", "batch-5")]);
        await stack.sql`update hookwell_private.handlers set paused = false`;
        await stack.drained();
      }
      await Promise.all([update("v", "in_review", 11), update("v", "approved", 12)]);
      await expect.poll(() => stack.sql`select from hookwell_private.inbox`).toHaveLength(0);
      await sendTheRest();

      await whileStopped(`drop database ${database}`, `alter database ${database}_backup rename to ${database}`);
      await send("batch", "batch-new");
      await sendTheRest();
      await update("v", "in_review", 11);
      await stack.drained();
      await update("v", "declined", 13);
      for (const key of ["in-backup", "after-backup", "batch-4", "batch-5", "batch-new", "v declined"])
        await expectOnce(key, 1);
      expect(notes(stack, { key: "after-backup" })).toHaveLength(names.length);
      for (const name of names) {
        const written = (await effects()).filter(({ handler, key }) => handler === name && key.startsWith("v "));
        expect(written.map(({ key }) => key)).toEqual(["v approved", "v declined"]);
      }
      expect(await runs("v in_review")).toMatchObject(forEach({ state: "superseded" }));
    },
  );
}

export const POSTGRES_CLIENTS = {
  guarded: ["pg", "postgres", "postgres-3", "drizzle-pg", "drizzle-postgres", "by-hand", "by-hand-postgres-3"],
  others: ["kysely", "prisma", "knex"],
};

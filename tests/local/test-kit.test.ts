import { execFile } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { promisify } from "node:util";
import { findProgram } from "@hookwell/local";
import { defineProvider, env, forward, hmac, PermanentError, RetryLaterError, sql } from "hookwell";
import * as providers from "hookwell/providers";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import postgres from "postgres";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { statusUpdate } from "../harness/kyc.ts";
import { scratchFolder } from "../harness/scratch.ts";

const unset = env("HOOKWELL_TEST_UNSET");
const kyc = providers.toden("kyc", {
  secrets: unset,
  api: { key: unset },
  basicAuth: { username: "u", password: unset },
});
const mail = providers.mailland("mail", { secrets: "mail-secret" });
const presets = Object.entries(providers).map(([name, preset]) =>
  preset(name, { secrets: unset, publicUrl: "https://hooks.example/in" }),
);

const inReview = statusUpdate("v1", "in_review", "2026-01-01T10:00:00Z");
const approved = statusUpdate("v1", "approved", "2026-01-01T13:00:00.000001+02:00");
const write = ({ tx, entity }) => tx.execute(sql`insert into statuses (status) values (${entity.status})`);
const lastStatus = ({ tx }) =>
  tx.execute(sql`select status from statuses order by n desc limit 1`).then(([row]) => row);

const facts = ({ event: { id, receivedAt, headers, ...event }, entity, attempt, replay }) => {
  return { event, entity, attempt, replay, authorization: headers.authorization };
};
const seen = [];
const schema = z.object({ status: z.string().transform((text) => `${text}!`) });
const watcher = kyc.onLatest("verification", { name: "watch", schema, run: (context) => seen.push(facts(context)) });

const failing = (name, run) => mail.onEvery(name, { name, run, retry: { attempts: 4 } });
const handlers = [
  watcher,
  kyc.onLatest("verification", { name: "write", run: write }),
  kyc.onEvery("ask", { name: "ask", run: async ({ fetchCurrent }) => seen.push(await fetchCurrent()) }),
  failing("broken", () => Promise.reject(new Error("No such customer."))),
  failing("patient", () => Promise.reject(new RetryLaterError({ delayMs: 3_600_000, message: "Not yet." }))),
  failing("flaky", ({ attempt }) => (attempt < 4 ? Promise.reject(new Error("Again.")) : seen.push(attempt))),
  failing("forwarded", forward({ url: unset, secret: unset })),
  failing("stuck", () => new Promise((resolve) => seen.push(resolve))),
];
const config = { sources: [kyc, mail, ...presets], handlers: async () => ({ default: handlers }) };
const pipeline = await startPipeline(config, { fetchCurrent: ({ event }) => ({ status: event.type }) });
afterAll(pipeline.stop);
await pipeline.db.execute(sql`create table statuses (n serial, status text)`);

const holdsNoRedis = (folder) => !["redis-server", "valkey-server"].some((name) => findProgram(name, [folder]));

describe("startPipeline", () => {
  test("gives its database's URL to a function that makes the config, and to the test", async () => {
    let client;
    const own = await startPipeline(async ({ databaseUrl }) => {
      client = postgres(databaseUrl);
      await client`create table seen (key text)`;
      const run = ({ event, tx }) => tx.execute(sql`insert into seen values (${event.key})`);
      return { sources: [kyc], handlers: [kyc.onEvery("*", { name: "note", run })] };
    });
    const later = postgres(own.databaseUrl);
    onTestFinished(() => Promise.all([client.end(), later.end()]).finally(own.stop));
    await own.deliver(kyc, { id: "evt_own" });
    await own.drain();
    expect(await later`select key from public.seen`).toEqual([{ key: "evt_own" }]);
  });

  test("delivers with no secret set, and its handler sees what runHandler's does", async () => {
    const event = { ...approved, id: "evt_1" };
    expect(await pipeline.deliver(kyc, event)).toEqual({ status: 200, body: { status: "accepted" } });
    expect(await pipeline.deliver("kyc", event)).toEqual({ status: 200, body: { status: "duplicate" } });
    await pipeline.drain();
    expect(await lastStatus({ tx: pipeline.db })).toEqual({ status: "approved" });

    await runHandler(watcher, event);
    const [inPipeline, alone, ...more] = seen.splice(0);
    expect(inPipeline).toMatchObject({
      event: { key: "evt_1", payload: { status: "approved!" }, ordering: "applied" },
      entity: { id: "v1", changedAt: "2026-01-01T11:00:00.000001Z" },
    });
    const entity = { ...inPipeline.entity, version: 1 };
    expect([alone, more]).toEqual([{ ...inPipeline, entity }, []]);
  });

  test("takes a sample of every preset", async () => {
    for (const source of presets) expect((await pipeline.deliver(source)).status, source.name).toBeLessThan(300);
    await pipeline.drain();
    const stored = await pipeline.db.execute(sql`select distinct source from hookwell.events where state = 'done'`);
    expect(stored.map(({ source }) => source)).toEqual(expect.arrayContaining(Object.keys(providers)));
  });

  test("still verifies", async () => {
    expect((await pipeline.deliver(mail, { secrets: "mail-secret" })).status).toBe(200);
    expect((await pipeline.deliver(mail, { secrets: "wrong" })).body.code).toBe("signature_mismatch");
    await expect(pipeline.deliver("nope")).rejects.toThrow('The config has no source "nope".');
  });

  test("retries at once, and answers fetchCurrent from the stub", async () => {
    await pipeline.deliver(mail, { type: "flaky" });
    await pipeline.drain();
    await pipeline.deliver(kyc, { type: "ask" });
    await pipeline.drain();
    expect(seen.splice(0)).toEqual([4, { status: "ask", raw: { status: "ask" } }]);
  });

  test.each([
    ["broken", "No such customer."],
    ["patient", "Not yet."],
    ["forwarded", "needs the variable HOOKWELL_TEST_UNSET"],
  ])("drain fails once with the error of the %s handler", async (type, message) => {
    await pipeline.deliver(mail, { type });
    await expect(pipeline.drain()).rejects.toThrow(new RegExp(`^Handler "${type}" is dead .*${message}`));
    await pipeline.drain();
  });

  test("drain gives up on a handler that never returns", async () => {
    await pipeline.deliver(mail, { type: "stuck" });
    await expect.poll(() => seen).toHaveLength(1);
    await expect(pipeline.drain({ timeoutMs: 1 })).rejects.toThrow("a handler that never returns");
    seen.pop()();
    await pipeline.drain();
  });

  test.each([
    ["Redis where it is installed", process.env.PATH],
    ["the Postgres queue where it is not", process.env.PATH.split(":").filter(holdsNoRedis).join(":")],
  ])("runs on %s, ignores DATABASE_URL and leaves nothing behind", async (_, PATH) => {
    const script = `
      import { mailland } from "hookwell/providers";
      import { startPipeline } from "hookwell/testing";
      const mail = mailland("mail", { secrets: "s" });
      const handlers = [mail.onEvery("*", { name: "print", run: ({ event }) => console.log(event.type) })];
      const pipeline = await startPipeline({ sources: [mail], handlers });
      await pipeline.deliver(mail);
      await pipeline.drain();
      await Promise.all([pipeline.stop(), pipeline.stop()]);
      // A handle that is being closed is listed until the next turn of the loop.
      for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
      console.log(process.getActiveResourcesInfo().filter((name) => /Timeout|Process|TCP/.test(name)));`;
    const TMPDIR = scratchFolder();
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
      cwd: import.meta.dirname,
      env: {
        ...process.env,
        PATH,
        TMPDIR,
        DATABASE_URL: "not a URL",
        REDIS_URL: "not a URL",
        PGHOSTADDR: "no address",
      },
    });
    expect(stdout).toBe("message.delivered\n[]\n");
    expect(readdirSync(TMPDIR)).toEqual([]);
    rmSync(TMPDIR, { recursive: true });
  });
});

describe("runHandler", () => {
  const latest = (run) => kyc.onLatest("verification", { name: "latest", run });

  test("gives what the handler returns, with the previous status and the stubbed API", async () => {
    const handler = latest(async ({ entity, fetchCurrent }) => [entity.previousStatus, (await fetchCurrent()).status]);
    const options = { ...approved, previousStatus: "in_review", fetchCurrent: () => ({ status: "declined" }) };
    expect(await runHandler(handler, options)).toEqual(["in_review", "declined"]);
  });

  test("writes through the tx that it is given", async () => {
    await pipeline.db.transaction((tx) => runHandler(latest(write), { ...inReview, tx }));
    expect(await lastStatus({ tx: pipeline.db })).toEqual({ status: "in_review" });
  });

  test("runs for each item of a batch", async () => {
    const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });
    const batches = defineProvider({ name: "batches", signature, split: ({ payload }) => payload });
    const handler = batches("b", { secrets: unset }).onEvery("*", {
      name: "b",
      run: (c) => seen.push(c.event.payload),
    });
    await runHandler(handler, { payload: [{ n: 1 }, { n: 2 }] });
    expect(seen.splice(0)).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test.each([
    [latest(write), approved, 'Handler "latest" uses tx, but the test gave it no database. Pass tx'],
    [latest(({ fetchCurrent }) => fetchCurrent()), approved, "calls fetchCurrent, but the test gave none"],
    [latest(write), statusUpdate("v1", "approved", "soon"), "a readable time"],
    [mail.onEvery("inbound.*", { name: "in", run() {} }), {}, 'would not run for this "message.delivered" event'],
    [watcher, statusUpdate("v1", 7, "2026-01-01"), "does not fit the handler's schema. payload.status"],
  ])("says what is wrong with a test (%#)", (handler, options, sentence) =>
    expect(runHandler(handler, options)).rejects.toThrow(sentence),
  );
});

describe("checkOrders", () => {
  const events = [inReview, approved];
  const every = (run) => kyc.onEvery("*", { name: "every", run });

  test("reports an order that an onEvery handler gets wrong, and passes the onLatest one", async () => {
    const count = () => pipeline.db.execute(sql`select count(*) from statuses`);
    const before = await count();
    const options = { events, db: pipeline.db, result: lastStatus };
    await expect(checkOrders([every(write)], options)).rejects.toThrow(
      "The result depends on how the events arrive.\n" +
        "After the order events[0], events[1]: { status: 'approved' }\n" +
        "After the order events[1], events[0]: { status: 'in_review' }",
    );
    const latest = kyc.onLatest("verification", { name: "latest", run: write });
    expect(await checkOrders([latest], options)).toEqual({ status: "approved" });
    expect(await count()).toEqual(before);
  });

  test("drops copies as the pipeline does, and so reports a key that a resend changes", async () => {
    let runs = 0;
    const options = { events: [{}, {}], reset: () => (runs = 0), result: () => runs };
    expect(await checkOrders([every(() => runs++)], options)).toBe(2);

    const byDelivery = defineProvider({
      name: "by-delivery",
      signature: kyc.scheme,
      key: ({ headers }) => headers["x-myaza-delivery"],
      sample: kyc.provider.sample,
    });
    const handler = byDelivery("d", { secrets: unset }).onEvery("*", { name: "count", run: () => runs++ });
    await expect(checkOrders([handler], options)).rejects.toThrow(/: 2\n.*: 4$/);
  });

  test("retries a run that waits for another event, but reports one that gives up", async () => {
    const statuses = new Set();
    const needsReview = (error) =>
      every(({ entity }) => {
        if (entity.status === "approved" && !statuses.has("in_review")) throw error;
        statuses.add(entity.status);
      });
    const options = { events, reset: () => statuses.clear(), result: () => statuses };
    expect(await checkOrders([needsReview(new Error("Wait."))], options)).toEqual(new Set(["in_review", "approved"]));
    await expect(checkOrders([needsReview(new PermanentError("No review."))], options)).rejects.toThrow(
      'Handler "every" fails in the order events[1], events[0]: PermanentError: No review.',
    );
  });

  test("a seed picks the same orders of many events each time", async () => {
    async function ordersOf(seed) {
      const keys = [];
      const handler = every(({ event }) => keys.push(event.key));
      await checkOrders([handler], { events: Array(7).fill({}), seed, result: () => 0 });
      return keys.join();
    }
    expect(await ordersOf(1)).toBe(await ordersOf(1));
    expect(await ordersOf(1)).not.toBe(await ordersOf(2));
  });
});

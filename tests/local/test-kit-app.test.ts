// A pipeline together with the user's app: a row that comes late, and `pipeline.hookwell`.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { env, sql } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { signDelivery, startPipeline } from "hookwell/testing";
import { afterAll, describe, expect, test } from "vitest";
import { API_KEY, startStripe, subscription } from "../current-state/stripe-api.ts";
import { statusUpdate } from "../harness/kyc.ts";

const unset = env("HOOKWELL_TEST_UNSET");
const api = await startStripe(afterAll);
// The kit does not take this address for loopback, although it is. So it stands for the real vendor.
const vendorUrl = api.url.replace("127.0.0.1", "127.1");

const kyc = toden("kyc", { secrets: "s" });
const billing = stripe("billing", { secrets: unset, api: api.options });
const live = stripe("live", { secrets: unset, api: { key: API_KEY, baseUrl: vendorUrl } });
const shops = stripe("shops", {
  api: api.options,
  tenants: { secrets: () => "whsec_s", api: () => ({ key: API_KEY, baseUrl: vendorUrl }) },
});

const attempts = [];
const saved = [];
const handlers = [
  kyc.onLatest("verification", {
    name: "save",
    retry: { attempts: 3 },
    async run({ entity, tx, attempt }) {
      attempts.push(attempt);
      const rows = await tx.execute(sql`update users set kyc = ${entity.status} where id = ${entity.id} returning id`);
      if (rows.length === 0) throw new Error("No user yet.");
    },
  }),
  billing.onLatest("subscription", { name: "mirror", run: ({ entity }) => saved.push(entity.status) }),
];
const pipeline = await startPipeline({ sources: [kyc, billing, live, shops], handlers });
afterAll(pipeline.stop);
const { db, deliver, drain, hookwell } = pipeline;
await db.execute(sql`create table users (id text primary key, kyc text)`);
const approval = (id) => statusUpdate(id, "approved", "2026-01-01T10:00:00Z");

describe("a webhook before its row", () => {
  test("keeps its attempts until drain, however long the test takes", async () => {
    await deliver(kyc, approval("late"));
    const errors = () => db.execute(sql`select error from hookwell.runs where error is not null`);
    await expect.poll(errors).toEqual([{ error: expect.stringContaining("No user yet.") }]);
    await expect.poll(() => attempts.length, { timeout: 20_000 }).toBeGreaterThan(4);
    await db.execute(sql`insert into users values ('late')`);
    await drain();
    expect(await db.execute(sql`select kyc from users`)).toEqual([{ kyc: "approved" }]);
    expect(Math.max(...attempts.splice(0))).toBe(2);
  });

  test("still dies in drain if the row never comes", async () => {
    await deliver(kyc, approval("never"));
    await expect.poll(() => attempts.length, { timeout: 20_000 }).toBeGreaterThan(4);
    await expect(drain()).rejects.toThrow(/^Handler "save" is dead on event \d+, at attempt 3: .*No user yet/);
  });
});

describe("pipeline.hookwell", () => {
  test("takes a delivery although other sources have no secret, and waits for its handler", async () => {
    await db.execute(sql`insert into users values ('mounted')`);
    await hookwell.migrate();
    await hookwell.startWorker();
    const { path, ...request } = signDelivery(kyc, approval("mounted"));
    expect((await hookwell.fetch(new Request(`http://app${path}`, request))).status).toBe(200);
    const found = await hookwell.waitFor("kyc", "verification", "mounted", { waitMs: 60_000 });
    expect(found).toMatchObject({ handled: true, entity: { status: "approved" } });
  });

  test("syncs from a mock on loopback", async () => {
    api.put(subscription("sub_1", "active"));
    expect((await hookwell.sync("billing", "subscription", "sub_1", { waitMs: 60_000 })).handled).toBe(true);
    expect(saved).toEqual(["active"]);
  });

  test("asks no other address, not even one from tenants.api", async () => {
    api.put(subscription("sub_2", "active"));
    await expect(hookwell.sync("live", "subscription", "sub_2")).rejects.toThrow(
      'a test never asks the real vendor. Point api.baseUrl of "live" at a mock',
    );
    await expect(hookwell.sync("shops", "subscription", "sub_2", { tenant: "acme" })).rejects.toThrow("tenants.api");
    expect(api.callsAbout("sub_2")).toEqual([]);
  });

  test("pipeline.drain also reports a run that has died in the app's own drain", async () => {
    const fatal = [];
    const run = ({ event }) => Promise.reject(new Error(`Broken ${fatal.push(event.id)}.`));
    // The pipeline's worker keeps its one place busy, so the app's drain gets the second event.
    let open;
    const gate = new Promise((resolve) => (open = resolve));
    let calls = 0;
    const handler = kyc.onEvery("*", {
      name: "fatal",
      concurrency: 1,
      retry: { attempts: 1 },
      run: (context) => (++calls === 1 ? gate : run(context)),
    });
    const own = await startPipeline({ sources: [kyc], handlers: [handler] });
    try {
      await own.deliver(kyc);
      await expect.poll(() => calls).toBe(1);
      await own.deliver(kyc);
      await expect.poll(async () => (await own.hookwell.drain({ maxMs: 5000 })) && fatal).toHaveLength(1);
      open();
      await expect(own.drain()).rejects.toThrow(/^Handler "fatal" is dead on event \d+, at attempt 1: .*Broken 1/);
      await own.drain();
    } finally {
      await own.stop();
    }
  });

  test("connects only when it is used, logs nothing, and ends with the pipeline", async () => {
    const script = `
      import { toden } from "hookwell/providers";
      import { signDelivery, startPipeline } from "hookwell/testing";
      const kyc = toden("kyc", { secrets: "s" });
      const { db, hookwell, stop } = await startPipeline({ sources: [kyc] });
      const named = () => db.execute("select from pg_stat_activity where application_name ~ 'sync'");
      const post = ({ path, ...request }) => hookwell.fetch(new Request("http://app" + path, request));
      console.log((await named()).length);
      console.log((await post(signDelivery(kyc, { secrets: "wrong" }))).status);
      await hookwell.waitFor("kyc", "verification", "v", { waitMs: 0 });
      console.log((await named()).length > 0);
      await stop();
      console.log((await post(signDelivery(kyc))).status, process.env.HOOKWELL_LOG_LEVEL);`;
    const { HOOKWELL_LOG_LEVEL, ...rest } = process.env;
    const printed = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
      cwd: import.meta.dirname,
      env: { ...rest, DATABASE_URL: "not a URL", REDIS_URL: "not a URL", HOOKWELL_QUEUE: "none" },
    });
    expect(printed).toEqual({ stdout: "0\n401\ntrue\n503 undefined\n", stderr: "" });
  });
});

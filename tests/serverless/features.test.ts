// What a worker does in the background, done by drains alone.
import { fromPg } from "hookwell/database";
import { stripe, toden } from "hookwell/providers";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { createPruner } from "../../packages/features/retention/src/pruner.ts";
import { API_KEY, startVendorApi } from "../catch-up/vendor-apis.ts";
import { KYC_SECRET, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { Relay } from "../harness/rig/relay.ts";
import { until } from "../harness/stack.ts";
import { openPool } from "../postgres/servers.ts";
import { startToden } from "../refresh/vendor.ts";
import { createSite, NOTHING, write } from "./site.ts";

const latest = (source) =>
  source.onLatest("verification", { name: "latest", run: ({ tx, entity }) => write(tx, entity.id, entity.status) });
const endRests = ({ sql }) => sql`update hookwell_private.turns set held_until = now()`;
const letPass = ({ sql }, time) => sql`
  update hookwell_private.processes set seen_at = seen_at - ${time}::text::interval, expires_at = expires_at - ${time}::text::interval`;

test("a call catches up, and handles what it has recovered", async () => {
  const site = await createSite();
  const api = await startVendorApi("stripe", onTestFinished);
  const billing = stripe("billing", {
    secrets: "s",
    api: { key: API_KEY, baseUrl: api.url },
    catchUp: { types: ["invoice.paid"] },
  });
  const handlers = [
    billing.onEvery("invoice.paid", { name: "paid", run: ({ tx, event }) => write(tx, "paid", event.key) }),
  ];
  const app = site.launch({ sources: [billing], handlers });
  await app.drain();
  api.add(billing, { id: "missed", type: "invoice.paid", atMs: Date.now() - 1_800_000 });
  await site.sql`update hookwell_private.catch_ups set switched_on_at = now() - interval '1 hour', covered_until = now() - interval '1 hour'`;
  expect(await app.drain()).toEqual(NOTHING);
  await endRests(site);
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 1, done: 1 });
  expect(await site.effects()).toEqual(["paid missed"]);
});

test("a call refreshes a stuck entity, and sync runs its entity's handlers by itself", async () => {
  const site = await createSite();
  const vendor = await startToden(onTestFinished);
  const refresh = { kind: "verification", statuses: ["in_review"], afterMs: 3_600_000 };
  const source = toden("kyc", { secrets: KYC_SECRET, api: { key: "k", baseUrl: vendor.url }, refresh });
  const app = site.launch({ sources: [source], handlers: [latest(source)] });
  vendor.answers.set("stuck", "approved").set("new", "declined");
  await app.deliver(statusUpdate("stuck", "in_review", "2026-01-01T00:00:00Z"));
  await app.drain();
  await site.sql`update hookwell_private.refresh_searches set search_at = now()`;
  await endRests(site);
  await app.drain();
  expect(await site.effects()).toContain("stuck approved");

  expect(await app.sync("kyc", "verification", "new", { waitMs: 30_000 })).toMatchObject({ handled: true });
  expect(await site.effects()).toContain("new declined");
});

test("one of several instances prunes, and then none does until the next turn", async () => {
  const site = await createSite();
  const [app, other] = [site.launch({}), site.launch({})];
  await app.ping("old");
  await app.drain();
  await site.sql`update hookwell_private.events set received_at = now() - interval '100 days'`;
  await other.drain();
  expect(await site.sql`select key from hookwell.events`).toHaveLength(1);
  await endRests(site);
  await other.drain();
  expect(await site.sql`select key from hookwell.events`).toEqual([]);
});

test("pruning that is cut short continues in another process, behind the events that it must keep", async () => {
  const site = await createSite();
  const archive = toden("archive", { secrets: "s", retention: { bodyDays: 3000, keyDays: 3000 } });
  const app = site.launch({ sources: [kyc, archive] });
  await Promise.all(Array.from({ length: 1100 }, (_, at) => app.deliver(plainEvent("ping", `kept ${at}`), archive)));
  await app.ping("old");
  await app.drain();
  await site.sql`update hookwell_private.events set received_at = received_at - interval '100 days'`;

  const pool = openPool(site.databaseUrl);
  const bookmark = { text: null };
  let turns = 0;
  do {
    // Each turn is cut short during its second page.
    const turn = new AbortController();
    let pages = 0;
    const counting = new Proxy(pool, {
      apply(_, __, [text, ...values]) {
        if (text.join().includes("::bigint)\n    order by") && ++pages === 2) turn.abort();
        return pool(text, ...values);
      },
    });
    await createPruner(counting, { info() {} }, turn.signal)(bookmark);
  } while (++turns < 10 && (await site.sql`select from hookwell.events where key = 'old'`).length > 0);
  expect(turns).toBeGreaterThan(1);
  expect(turns).toBeLessThan(10);
});

test("a new deploy's call reindexes, and an idle instance of the old deploy leaves the source to it", async () => {
  const site = await createSite();
  const old = site.launch({ handlers: [latest(kyc)] });
  await old.deliver(statusUpdate("V", "approved", 2));
  await old.drain();

  const entity = ({ payload: { verificationId, status, changedAt } }) => ({
    kind: "verification",
    id: verificationId.toLowerCase(),
    status,
    changedAt,
  });
  const source = toden("kyc", { secrets: KYC_SECRET, entity });
  const deployed = site.launch({ sources: [source], handlers: [latest(source)] });
  await deployed.drain();
  await old.deliver(statusUpdate("v", "in_review", 1));
  expect(await old.drain()).toEqual({ ...NOTHING, remaining: 1 });
  expect(await deployed.drain()).toEqual({ ...NOTHING, dispatched: 1 });
  expect(await site.sql`select id, status from hookwell.entities`).toEqual([{ id: "v", status: "approved" }]);
});

test("an instance that was idle during a later release's migration refuses to drain", async () => {
  const site = await createSite();
  const app = site.launch({});
  await app.drain();
  await site.sql`update hookwell_private.installation set oldest_formats = '{"worker": 99}'`;
  await expect(app.drain()).rejects.toThrow("A later release has migrated this database");
});

test("a handler's own client commits once, and works in the first call after an outage", async () => {
  const site = await createSite();
  const relay = await Relay.start(site.databaseUrl);
  onTestFinished(() => relay.close());
  const pool = new pg.Pool({ connectionString: relay.url }).on("error", () => {});
  onTestFinished(() => pool.end());
  const run = ({ tx, event }) => tx.query("insert into effects (handler, key) values ('own', $1)", [event.key]);
  const app = site.launch({
    handlers: [kyc.onEvery("ping", { name: "own", database: fromPg(pool, { receipts: true }), run })],
  });
  await app.ping("a");
  expect(await app.drain()).toEqual({ ...NOTHING, dispatched: 1, done: 1 });

  relay.close();
  await app.ping("b");
  expect(await app.drain()).toMatchObject({ done: 0, failed: 0 });
  await relay.reopen();
  await site.sql`update hookwell_private.runs set due_at = now()`;
  expect(await app.drain()).toEqual({ ...NOTHING, done: 1 });
  expect(await site.effects()).toEqual(["own a", "own b"]);
});

test.for(["a call", "a worker with no queue"])("%s retries the rejections that an operator has marked", async (who) => {
  const site = await createSite();
  const wrong = site.launch({ sources: [toden("kyc", { secrets: "the-former-secret" })] });
  expect(await wrong.post(statusUpdate("v", "approved", 1))).toBe(401);
  if (who !== "a call") vi.stubEnv("HOOKWELL_QUEUE", "none");
  const app = site.launch({ handlers: [latest(kyc)] });
  if (who !== "a call") await Promise.all([app.startWorker(), app.ping("opens ingest")]);
  const retrying = app.api.change("/rejections/retry", { source: "kyc" });
  await until(async () => (who !== "a call" || (await app.drain())) && (await site.effects()).length > 0);
  await retrying;
  expect(await site.effects()).toEqual(["v approved"]);
});

test("doctor and alerts judge by the last drain, and a delivery reports that the drains have stopped", async () => {
  const site = await createSite();
  const receiver = await startMockServer(() => ({ status: 200 }));
  const config = {
    handlers: [latest(kyc)],
    alerts: { webhook: { url: receiver.url, secret: "whsec_c2VjcmV0LWZvci10aGUtYWxlcnRzLTEyMzQ1Ng==" } },
  };
  const alerts = () =>
    receiver.requests.map(({ body }) => JSON.parse(body)).map(({ type, data }) => `${type} ${data.code}`);
  /** Makes the last round of alerts an hour old, as with a slow schedule. */
  const ageAlerts = async () => {
    const [{ state }] = await site.sql`select state from hookwell_private.turns where name = 'pipeline'`;
    const aged = state.replace(/("(?:checkedAt|changingSince)Ms":)(\d+)/g, (_, name, ms) => name + (ms - 3_600_000));
    await site.sql`update hookwell_private.turns set state = ${aged} where name = 'pipeline'`;
    await endRests(site);
  };
  const heldBack = (text) =>
    until(
      async () =>
        (
          await site.sql`
    select from hookwell_private.turns where name = 'pipeline' and held_until <= now() and state like ${`%${text}%`}`
        ).length > 0,
    );

  const app = site.launch(config);
  await app.drain();
  await app.deliver(statusUpdate("v", "approved", 1));
  await app.drain();
  await letPass(site, "10 minutes");
  await site.sql`update hookwell_private.turns set held_until = now() - interval '10 minutes'`;
  expect(await app.trouble()).toEqual([]);

  await letPass(site, "10 minutes");
  expect(await app.trouble()).toContainEqual(
    expect.objectContaining({
      code: "no_worker",
      detail: expect.stringContaining("The last drain was 20 m"),
      remedy: expect.stringContaining("Check the schedule that calls `drain`"),
    }),
  );
  expect(await site.launch({ ...config, alerts: { ...config.alerts, backlogMs: 3_600_000 } }).trouble()).toEqual([]);

  await site.launch(config).ping("a");
  await heldBack("no_worker");
  await ageAlerts();
  await site.launch(config).ping("b");
  await expect.poll(alerts).toEqual(["alert.started no_worker"]);
  await heldBack('"waiting":[]');

  await app.drain();
  await ageAlerts();
  await app.drain();
  expect(alerts()).toEqual(["alert.started no_worker", "alert.resolved no_worker"]);
});

test("doctor still reports the 503s of an instance that has been frozen since", async () => {
  const site = await createSite();
  const source = toden("kyc", { tenants: { secrets: () => Promise.reject(new Error("The vault is down.")) } });
  const app = site.launch({ sources: [source] });
  const signer = toden("kyc", { tenants: { secrets: () => "s" } });
  expect(await app.post({ ...plainEvent("ping", "a"), tenant: "acme", secrets: "s" }, signer)).toBe(503);
  const codes = async () => (await app.trouble()).map(({ code }) => code);
  await letPass(site, "5 minutes");
  expect(await codes()).toContain("source_failing");
  await letPass(site, "15 minutes");
  expect(await codes()).not.toContain("source_failing");
});

test.for(["3 minutes", "pruned"])(
  "an old instance does not undo a new deploy's subscription after a pause (%s)",
  async (pause) => {
    const site = await createSite();
    const subscribed = (types) => ({
      handlers: [kyc.onEvery(types, { name: "one", run: ({ tx, event }) => write(tx, "one", event.type) })],
    });
    const [old, deployed] = [site.launch(subscribed(["ping"])), site.launch(subscribed(["ping", "pong"]))];
    await old.drain();
    await deployed.drain();
    await letPass(site, "3 minutes");
    if (pause === "pruned") {
      await site.sql`delete from hookwell_private.processes where not subscriptions::text like '%pong%'`;
      // A deploy comes well after the start of the instance that it replaces.
      await site.sql`update hookwell_private.processes set started_at = started_at + interval '1 minute'`;
    }
    await deployed.deliver(plainEvent("pong", "a"));
    expect(await old.drain()).toMatchObject({ dispatched: 1, done: 0 });
    expect(await site.sql`select patterns from hookwell_private.handlers`).toEqual([{ patterns: ["ping", "pong"] }]);
    expect(await deployed.drain()).toEqual({ ...NOTHING, done: 1 });
  },
);

test("sync starts no other entity's run, obeys its signal, and does not count as a drain", async () => {
  const site = await createSite();
  const vendor = await startToden(onTestFinished);
  const source = toden("kyc", { secrets: KYC_SECRET, api: { key: "k", baseUrl: vendor.url } });
  const started = [];
  function run({ entity }) {
    started.push(entity.id);
    return entity.id === "mine" ? undefined : new Promise(() => {});
  }
  const config = { sources: [source], handlers: [source.onLatest("verification", { name: "latest", run })] };
  await site.launch(config).drain();
  await letPass(site, "20 minutes");
  const app = site.launch(config);
  vendor.answers.set("mine", "approved").set("slow", "approved");
  await app.deliver(statusUpdate("theirs", "approved", 1));
  expect(await app.sync("kyc", "verification", "mine", { waitMs: 30_000 })).toMatchObject({ handled: true });
  expect(started).toEqual(["mine"]);

  const left = new AbortController();
  const syncing = app.sync("kyc", "verification", "slow", { waitMs: 30_000, signal: left.signal });
  await until(() => started.includes("slow"));
  left.abort(new Error("The visitor has left."));
  await expect(syncing).rejects.toThrow("The visitor has left.");
  expect(await site.sql`select from hookwell.runs where state = 'pending' and attempts = 0`).toHaveLength(2);
  expect((await app.trouble()).map(({ code }) => code)).toContain("no_worker");
});

test("a call waits for the rest after an earlier call's refresh, or else reports the notice as remaining", async () => {
  const site = await createSite();
  const vendor = await startToden(onTestFinished);
  vendor.answers.set("v", "approved");
  const entity = ({ payload }) => ({ kind: "verification", id: payload.verificationId, fetch: true });
  const source = toden("kyc", { secrets: KYC_SECRET, api: { key: "k", baseUrl: vendor.url }, entity });
  const app = site.launch({ sources: [source], handlers: [latest(source)] });
  await app.drain();
  await site.sql`
    insert into hookwell_private.turns (name, source, held_until) values ('refresh', 'kyc', now() + interval '1 hour')`;
  await app.deliver(statusUpdate("v", "in_review", 1));
  expect(await app.drain({ maxMs: 2000 })).toEqual({ ...NOTHING, dispatched: 1, remaining: 1 });

  await site.sql`update hookwell_private.turns set held_until = now() + interval '200 ms' where name = 'refresh'`;
  expect(await app.drain()).toMatchObject({ done: 1, remaining: 0 });
  expect(await site.effects()).toEqual(["v approved"]);
});

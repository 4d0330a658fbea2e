// These tests wait for the worker to ask again, so they run side by side.
import fc from "fast-check";
import { defineProvider, hmac } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { afterAll, describe, expect, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { statusUpdate } from "../harness/kyc.ts";
import { sleep } from "../harness/rig/wait.ts";
import { until } from "../harness/stack.ts";
import { startToden } from "../refresh/vendor.ts";
import { startStripe, subscription, webhook } from "./stripe-api.ts";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const [vendor, api] = [await startToden(cleanUp), await startStripe(cleanUp)];
/** The ids about which the API gives no answer for now. */
const held = new Set();
api.intercept = async ({ url, headers }) => {
  await until(() => !held.has(url.split("/").at(-1)));
  if (headers["stripe-account"] === "acct_gone") return { status: 403, body: '{"error":{"code":"account_invalid"}}' };
};
const kycOf = (name) => toden(name, { secrets: "s", api: { key: "k", baseUrl: vendor.url } });
const billingOf = (name, more) => stripe(name, { secrets: "s", api: api.options, ...more });
const [kyc, model] = [kycOf("kyc"), kycOf("model")];
const [billing, connect] = [billingOf("billing"), billingOf("connect")];

// It has no asWebhook, and its handler was written for webhooks.
const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  entity: ({ payload }) => ({ kind: "order", ...payload.data }),
  fetchCurrent: {
    request: ({ event }) => ({ url: `${vendor.url}/api/v1/status/${event.payload.data.id}`, headers: {} }),
    status: (raw) => raw.status,
  },
})("shop", { secrets: "s", api: { key: "k" } });

const seen = [];
const statusesOf = (id) => seen.filter((run) => run.id === id).map(({ status }) => status);
const record = (source, kind, read) =>
  source.onLatest(kind, {
    name: `${source.name}-${kind}`,
    run: ({ entity, event }) => void seen.push({ ...entity, read: read(event.payload) }),
  });
const handlers = [
  record(shop, "order", (payload) => payload.data.status),
  record(kyc, "verification", (payload) => payload.externalUserId),
  record(billing, "subscription", (payload) => payload.data.object.status),
];
const app = await startInProcess({ sources: [kyc, model, billing, connect, shop], handlers }, cleanUp);
const { sync, waitFor } = app.hookwell;

const ago = (ms) => new Date(Date.now() - ms).toISOString();
const stateOf = async (id) => (await app.sql`select status, conflict from hookwell.entities where id = ${id}`)[0];
const ends = (source, kind, id, status) => waitFor(source, kind, id, { statuses: [status], waitMs: 60_000 });

describe.concurrent("an answer and a webhook that cannot be put in order", () => {
  test("a subscription that sync found active does not go back to incomplete", async () => {
    const created = webhook(subscription("sub_page", "incomplete"), { change: "created" });
    api.put(subscription("sub_page", "active"));
    expect(await sync("billing", "subscription", "sub_page")).toMatchObject({
      entity: { status: "active" },
      handled: true,
    });
    await app.deliver(billing, created);
    await until(() => api.callsAbout("sub_page").length > 2);
    expect(seen.filter(({ id }) => id === "sub_page")).toMatchObject([{ status: "active", read: "active" }]);
  });

  test("a late webhook from just before the request does not replace the answer", async () => {
    vendor.answers.set("late", "approved");
    await sync("kyc", "verification", "late");
    await app.deliver(kyc, statusUpdate("late", "in_review", ago(3000)));
    // The answer named nobody, so the handler gets it again once a webhook has.
    await until(() => seen.some(({ id, read }) => id === "late" && read === "user_late"));
    expect(statusesOf("late")).toEqual(["approved", "approved"]);
  });

  test("a webhook wins over the answer of an API that lags, however often that is repeated", async () => {
    vendor.answers.set("lag", "in_review");
    await sync("kyc", "verification", "lag");
    await app.deliver(kyc, statusUpdate("lag", "approved", ago(2000)));
    await until(() => vendor.callsAbout("lag").length >= 3);
    vendor.answers.set("lag", "approved");
    expect(await ends("kyc", "verification", "lag", "approved")).toMatchObject({ handled: true });
  });

  test("an API that lags does not take an entity back to the state that a webhook has just replaced", async () => {
    api.put(subscription("sub_lag", "incomplete"));
    await app.deliver(billing, webhook(subscription("sub_lag", "active"), { previous: { status: "incomplete" } }));
    await ends("billing", "subscription", "sub_lag", "active");
    expect(await sync("billing", "subscription", "sub_lag")).toMatchObject({ entity: { status: "active" } });
    expect(statusesOf("sub_lag")).toEqual(["active"]);
  });

  test("an answer that showed nothing new still counts against a late webhook", async () => {
    await app.deliver(kyc, statusUpdate("back", "approved", ago(90_000)));
    await ends("kyc", "verification", "back", "approved");
    vendor.answers.set("back", "approved");
    await sync("kyc", "verification", "back");
    await app.deliver(kyc, statusUpdate("back", "in_review", ago(60_000)));
    await until(async () => vendor.callsAbout("back").length > 1 && (await stateOf("back")).status === "approved");
  });

  test("an answer has the vendor's time, not this process's", async () => {
    const BEHIND_MS = 600_000;
    vendor.answers.set("clock", () => ({
      ...vendor.statusReply("clock", "approved"),
      headers: { date: new Date(Date.now() - BEHIND_MS).toUTCString() },
    }));
    await sync("kyc", "verification", "clock");
    await app.deliver(kyc, statusUpdate("clock", "declined", ago(BEHIND_MS - 1000)));
    await ends("kyc", "verification", "clock", "declined");
    expect(
      await app.sql`select e.origin from hookwell.entities n join hookwell.events e on e.id = n.event_id where n.id = 'clock'`,
    ).toEqual([{ origin: "delivery" }]);
  });

  test("a status that is changed and changed back within a second is a conflict, which the vendor settles", async () => {
    const created = Math.floor(Date.now() / 1000);
    const change = (status, before) =>
      webhook(subscription("sub_tie", status), { created, previous: { status: before } });
    api.put(subscription("sub_tie", "past_due"));
    held.add("sub_tie");
    await app.deliver(billing, webhook(subscription("sub_tie", "past_due"), { agoMs: 60_000 }));
    await app.deliver(billing, change("active", "past_due"));
    await app.deliver(billing, change("past_due", "active"));
    await until(() => api.callsAbout("sub_tie").length > 0 && stateOf("sub_tie").then(({ conflict }) => conflict));
    held.delete("sub_tie");
    await until(
      () =>
        seen.findLast(({ id }) => id === "sub_tie")?.read === "past_due" &&
        stateOf("sub_tie").then((state) => !state.conflict),
    );
    expect(await stateOf("sub_tie")).toEqual({ status: "past_due", conflict: false });
  });

  test.each(["paid", "refunded"])(
    "a custom provider's handler reads the webhook that the API confirms: %s",
    async (truth) => {
      const id = `order_${truth}`;
      vendor.answers.set(id, truth);
      for (const status of ["paid", "refunded"])
        await app.deliver(shop, { payload: { data: { id, status, changedAt: "2026-01-01" } } });
      await until(() =>
        seen.some((run) => run.id === id && run.read === truth && !run.conflict && run.changedAt > "2026-01-02"),
      );
      expect(await stateOf(id)).toEqual({ status: truth, conflict: false });
    },
  );

  test("a deletion in the second of an answer wins, although the API no longer has the object", async () => {
    const invoice = api.put({ object: "invoice", id: "in_gone", status: "draft" });
    const deleted = webhook(invoice, { change: "deleted" });
    await sync("billing", "invoice", "in_gone");
    api.remove(invoice);
    await app.deliver(billing, deleted);
    expect(await ends("billing", "invoice", "in_gone", "deleted")).toMatchObject({ entity: { object: invoice } });
  });

  test("a disconnected account backs off alone, and doctor does not blame the key", async () => {
    async function conflictIn(account, id) {
      api.put(subscription(id, "canceled"), { account });
      const created = Math.floor(Date.now() / 1000) - 3600;
      for (const status of ["canceled", "incomplete_expired"])
        await app.deliver(connect, webhook(subscription(id, status), { account, created }));
    }
    for (const number of [1, 2, 3]) await conflictIn("acct_gone", `sub_gone_${number}`);
    const finding = await until(async () => (await app.api.get("/doctor")).find(({ check }) => check === "refresh"));
    expect(finding).toMatchObject({
      code: "refresh_account_refused",
      detail: expect.stringContaining("account acct_gone"),
    });
    const paused = await app.sql`select key_owner from hookwell_private.refresh_pauses where source = 'connect'`;
    expect(paused).toEqual([{ key_owner: "acct_gone" }]);
    await conflictIn("acct_well", "sub_well");
    await until(async () => api.callsAbout("sub_well").length > 0 && !(await stateOf("sub_well")).conflict);
  });

  test("with a model vendor, every entity ends in its state, once a webhook or a read has shown it", async ({
    expect,
  }) => {
    const STATUSES = ["processing", "in_review", "approved", "declined"];
    const upTo = (max) => fc.nat({ max }).map((steps) => steps * 100);
    const history = fc.record({
      changes: fc.array(fc.record({ afterMs: upTo(8), lateMs: fc.option(upTo(20), { nil: undefined, freq: 3 }) }), {
        minLength: 2,
        maxLength: 4,
      }),
      readsAtMs: fc.array(upTo(30), { minLength: 1, maxLength: 2 }),
      lagMs: upTo(15),
      aheadMs: fc.constantFrom(-600_000, -2500, 0, 1700, 600_000),
    });

    async function play({ changes, readsAtMs, lagMs, aheadMs }, number) {
      const id = `model_${number}_`;
      const truth = [];
      let hasShownLast = changes.at(-1).lateMs !== undefined;
      vendor.answers.set(id, () => {
        const { status } = truth.findLast(({ atMs }) => atMs <= Date.now() - lagMs) ?? truth[0];
        hasShownLast ||= status === STATUSES[changes.length - 1];
        return { ...vendor.statusReply(id, status), headers: { date: new Date(Date.now() + aheadMs).toUTCString() } };
      });
      const pending = readsAtMs.map((ms) =>
        sleep(ms).then(() => sync("model", "verification", id, { waitMs: 30_000 })),
      );
      for (const [index, { afterMs, lateMs }] of changes.entries()) {
        if (index > 0) await sleep(afterMs);
        truth.push({ status: STATUSES[index], atMs: Date.now() });
        const draft = statusUpdate(id, STATUSES[index], Math.floor((Date.now() + aheadMs) / 1000));
        if (lateMs !== undefined) pending.push(sleep(lateMs).then(() => app.deliver(model, draft)));
      }
      await Promise.all(pending);
      return { id, status: truth.at(-1).status, hasShownLast: () => hasShownLast };
    }

    const played = await Promise.all(fc.sample(history, { seed: 11, numRuns: 14 }).map(play));
    await until(async () => (await app.sql`select from hookwell_private.inbox where source = 'model'`).length === 0);
    const shown = played.filter(({ hasShownLast }) => hasShownLast());
    expect(shown.length).toBeGreaterThan(7);
    await expect
      .poll(() => Promise.all(shown.map(({ id }) => stateOf(id))))
      .toEqual(shown.map(({ status }) => ({ status, conflict: false })));
  });
});

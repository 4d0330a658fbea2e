import { stripe } from "hookwell/providers";
import Stripe from "stripe";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { startInProcess } from "../harness/in-process.ts";
import { dumpTables } from "../harness/operator.ts";
import { ADMIN_TOKEN, until } from "../harness/stack.ts";
import { API_KEY, startStripe, subscription, webhook } from "./stripe-api.ts";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const api = await startStripe(cleanUp);
afterEach(() => Object.assign(api, { intercept: undefined }));

// Each test has a connected account of its own.
const options = { secrets: "s", api: api.options, tenants: { from: ({ payload }) => payload.account } };
const billing = stripe("billing", {
  ...options,
  objects: ["subscription"],
  refresh: { kind: "subscription", statuses: ["past_due"], afterMs: 200 },
});
const seen = [];
const record = (name, rest) => ({
  name,
  ...rest,
  run: ({ event, entity }) => void seen.push({ handler: name, ...event, entity }),
});
const handlers = [
  billing.onLatest("subscription", record("mirror")),
  billing.onLatest("subscription", record("welcome")),
  billing.onEvery(["*", "hookwell.refreshed"], record("every")),
  billing.onStuck("subscription", record("remind", { statuses: ["active"], afterMs: 3_600_000 })),
];
const config = { sources: [billing], handlers };
const app = await startInProcess(config, cleanUp);

const idsSeen = (handler, tenant) =>
  seen.flatMap((run) => (run.handler === handler && run.tenant === tenant ? run.entity.id : []));
const backfill = (tenant, more) =>
  app.api.change("/backfill", { source: "billing", kind: "subscription", tenant, ...more });
const statusesIn = async (tenant) =>
  Object.fromEntries(
    (await app.sql`select id, status from hookwell.entities where tenant = ${tenant}`).map(({ id, status }) => [
      id,
      status,
    ]),
  );
const fill = (account, count) =>
  Array.from({ length: count }, (_, number) =>
    api.put(subscription(`sub_${account}_${number}`, number % 5 ? "active" : "canceled"), { account }),
  );

test("it stores every object, ended ones too, as Stripe's SDK lists them, and runs only the named handler", async () => {
  const account = "acct_all";
  const ids = fill(account, 130).map(({ id }) => id);
  for (const active of [true, false])
    api.put({ object: "price", id: `price ${active}`, active, livemode: true }, { account });
  await app.deliver(billing, webhook({ object: "invoice", id: "in_1" }, { api_version: "2024-06-20" }));
  const flags = [
    "backfill",
    "--source",
    "billing",
    "--tenant",
    account,
    "--kind",
    "price",
    "--kind",
    "subscription",
    "--handler",
    "mirror",
  ];
  const preview = await app.command(...flags);
  expect(preview.stdout).toMatch(/at least 101 objects.*do not run: welcome.*Nothing was changed/s);
  expect(await statusesIn(account)).toEqual({});

  expect(await app.command(...flags, "--yes")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Listed 132 objects"),
  });
  expect(api.requests.map(({ headers }) => headers["stripe-version"])).toEqual(api.requests.map(() => "2024-06-20"));
  await app.drained();
  const sdk = new Stripe(API_KEY, {
    host: "127.0.0.1",
    port: new URL(api.url).port,
    protocol: "http",
    stripeAccount: account,
  });
  const listed = await sdk.subscriptions.list({ status: "all", limit: 100 }).autoPagingToArray({ limit: 1000 });
  expect(await statusesIn(account)).toEqual({
    ...Object.fromEntries(listed.map(({ id, status }) => [id, status])),
    "price true": null,
    "price false": null,
  });
  expect(idsSeen("mirror", account).sort()).toEqual(ids.sort());
  expect(
    seen
      .filter(({ tenant }) => tenant === account)
      .every(({ handler, origin }) => handler === "mirror" && origin === "backfill"),
  ).toBe(true);
  expect(
    await app.sql`select distinct handler, background from hookwell_private.runs where tenant = ${account}`,
  ).toEqual([{ handler: "mirror", background: true }]);
  expect(await app.sql`select from hookwell.objects where tenant = ${account} and object ->> 'id' = id`).toHaveLength(
    130,
  );

  // A second backfill stores nothing again, but gives the states to a handler that has not had them.
  expect(await backfill(account, { handler: ["mirror", "welcome"] })).toMatchObject({
    counts: { listed: 130, stored: 0 },
  });
  await app.drained();
  expect([idsSeen("mirror", account).length, idsSeen("welcome", account).length]).toEqual([130, 130]);
});

test("it never overwrites a newer webhook, and loses no run of a handler that is not named", async () => {
  const account = "acct_live";
  const send = (id, status, more) => app.deliver(billing, webhook(subscription(id, status), { account, ...more }));
  for (const id of ["sub_recent", "sub_during", "sub_waiting", "sub_checkout"])
    api.put(subscription(id, "active"), { account });
  await app.api.change("/handlers/pause", { handler: "welcome" });
  await send("sub_recent", "canceled", { agoMs: 60_000 });
  await send("sub_waiting", "trialing", { agoMs: 3_600_000 });
  await until(() => idsSeen("mirror", account).length === 2);
  const { id: preview } = await app.api.preview("/backfill", {
    source: "billing",
    kind: "subscription",
    tenant: account,
  });
  api.intercept = async () => {
    api.intercept = undefined;
    for (const id of ["sub_recent", "sub_during"]) api.put(subscription(id, "canceled"), { account });
    await send("sub_during", "canceled", { agoMs: 3_600_000 });
    await until(() => idsSeen("mirror", account).includes("sub_during"));
  };
  expect(await app.api.change("/backfill", { preview })).toMatchObject({ counts: { stored: 2, known: 2 } });
  expect(await statusesIn(account)).toEqual({
    sub_recent: "canceled",
    sub_during: "canceled",
    sub_waiting: "active",
    sub_checkout: "active",
  });

  // This customer checked out just before the page was read, and her webhook is older than the backfill's answer.
  await send("sub_checkout", "active", { agoMs: 2000 });
  await app.api.change("/handlers/resume", { handler: "welcome" });
  await until(() => idsSeen("welcome", account).length === 4);
  const welcomed = seen.filter((run) => run.handler === "welcome" && run.tenant === account);
  expect(welcomed.find(({ entity }) => entity.id === "sub_waiting").entity.status).toBe("active");
});

test("a webhook that still awaits dispatch when its object is backfilled runs every handler", async () => {
  const account = "acct_queued";
  const object = api.put(subscription("sub_queued", "active"), { account });
  const { id: preview } = await app.api.preview("/backfill", {
    source: "billing",
    kind: "subscription",
    tenant: account,
  });
  await app.sql`alter table hookwell_private.inbox alter retry_at set default 'infinity'`;
  await app.deliver(billing, webhook(object, { account, change: "created", agoMs: 2000 }));
  expect(await app.api.change("/backfill", { preview })).toMatchObject({ counts: { stored: 1 } });
  await app.sql`alter table hookwell_private.inbox alter retry_at drop default`;
  await app.sql`update hookwell_private.inbox set retry_at = null`;
  await until(() => idsSeen("welcome", account).length > 0);
  expect(seen.find((run) => run.handler === "welcome" && run.tenant === account).origin).toBe("backfill");
});

test("a refresh that finds the same status in a changed object runs only the handlers that had it", async () => {
  const account = "acct_stuck";
  const object = api.put(subscription("sub_stuck", "past_due"), { account });
  await backfill(account, { handler: "mirror" });
  api.put({ ...object, metadata: { note: "changed" } }, { account });
  await until(() => seen.some(({ entity }) => entity.id === "sub_stuck" && entity.object.metadata));
  await app.drained();
  expect(idsSeen("welcome", account)).toEqual([]);
  api.put({ ...object, status: "active" }, { account });
  await until(() => idsSeen("welcome", account).length > 0);
});

test("a connected account is the same entity as in its webhooks, in test mode too", async () => {
  const object = api.put({ object: "account", id: "acct_listed", charges_enabled: false });
  await app.api.change("/backfill", { source: "billing", kind: "account" });
  await app.deliver(billing, webhook(object, { account: object.id, livemode: false, agoMs: 3_600_000 }));
  await app.drained();
  const entities = await app.sql`select tenant, scope from hookwell.entities where kind = 'account'`;
  expect(entities).toEqual([{ tenant: "acct_listed", scope: "test" }]);
});

test("it does not restore an erased person, and erasure finds what it stored", async () => {
  const account = "acct_erase";
  for (const name of ["ann", "bob"]) {
    api.put(
      { object: "customer", id: `cus_${name}`, email: `${name}@example.com`, created: 1_700_000_000 },
      { account },
    );
    api.put(subscription(`sub_${name}`, "active", { customer: `cus_${name}` }), { account });
  }
  const kind = ["customer", "subscription"];
  await app.api.change("/erase", { subject: "ann@example.com", tenant: account });
  expect(await backfill(account, { kind })).toMatchObject({ counts: { stored: 2, erased: 2 } });
  expect(await app.api.change("/erase", { subject: "cus_bob", tenant: account })).toMatchObject({
    counts: { events: 2 },
  });
  expect(await backfill(account, { kind })).toMatchObject({ counts: { stored: 0, erased: 4 } });
  expect(await dumpTables(app.sql)).not.toMatch(/(ann|bob)@example|cus_(ann|bob)/);
});

test("it waits out a rate limit, and another admin continues it from the same page", async () => {
  const account = "acct_resume";
  fill(account, 250);
  const laterPages = () => api.callsAbout(`starting_after=sub_${account}`);
  api.intercept = ({ url }) => {
    if (!url.includes("starting_after")) return undefined;
    return laterPages().length <= 3 ? { status: 429 } : new Promise(() => {});
  };
  const first = await app.launch(config);
  const request = { source: "billing", kind: "subscription", tenant: account, handler: "mirror" };
  const { body: started } = await first.api.call("/backfill", request);
  await until(() => laterPages().length === 4);
  await first.hookwell.stop();
  expect(await app.api.get(`/changes/${started.id}`)).toMatchObject({ state: "interrupted", done: 100 });

  api.intercept = undefined;
  expect(await app.api.change("/backfill", request)).toMatchObject({
    id: started.id,
    state: "done",
    counts: { listed: 250, stored: 250 },
  });
  await app.drained();
  expect(idsSeen("mirror", account)).toHaveLength(250);
});

test("a request that cannot work is refused with its cause", async () => {
  const refusal = async (more) =>
    (await app.api.call("/backfill/preview", { source: "billing", kind: "subscription", ...more })).body.detail;
  expect(await refusal({ kind: "subscriptions" })).toContain("It lists: account,");
  expect(await refusal({ handler: "every" })).toContain("These are: mirror, welcome");
  const pageBefore = (id) => ({
    status: 200,
    body: JSON.stringify({ has_more: true, data: [subscription(id, "canceled")] }),
  });
  api.intercept = ({ url }) => pageBefore(url.includes("after=one") ? "two" : "one");
  expect((await backfill("acct_circle")).notes).toEqual([expect.stringContaining("named the same page again")]);
  api.intercept = () => ({ status: 403 });
  expect(await refusal()).toContain("answered 403. Check that the API key may read that kind");
});

test.runIf(hasChromium)("the console previews it, and shows its progress", async () => {
  const account = "acct_console";
  fill(account, 250);
  let isReleased = false;
  api.intercept = ({ url }) =>
    url.endsWith("_50&status=all") ? until(() => isReleased).then(() => undefined) : undefined;
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { tab, troubles } = await openTab(browser, `${app.adminUrl}/`);
  await tab.goto("events");
  await tab.locator("[name=token]").fill(ADMIN_TOKEN);
  await tab.keyboard.press("Enter");
  await tab.getByRole("link", { name: "Backfill…" }).click();
  await tab.getByLabel("Kinds").fill("subscription");
  await tab.getByLabel("Tenant").fill(account);
  await tab.getByRole("button", { name: "Preview" }).click();
  await tab.getByText("No handler runs.").waitFor();
  await tab.getByRole("button", { name: "Start the backfill" }).click();
  await tab.getByText("200 so far").waitFor();
  isReleased = true;
  await tab.getByText("Listed 250 objects").waitFor();
  expect(troubles).toEqual([]);
});

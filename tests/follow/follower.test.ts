import { closeDatabase, Keyring, openDatabase } from "@hookwell/db";
import { Follower, readFollowTarget } from "@hookwell/transfer";
import { defineConfig } from "hookwell";
import { mailland, mollie, stripe, toden } from "hookwell/providers";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { refusingOrigin, startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";

const [VIEWER_TOKEN, TOKEN] = ["the-token-of-a-viewer", "the-token-of-an-operator"];
const KEY = Buffer.alloc(32, 9);
const undos = [];
const cleanUp = (undo) => undos.push(undo);
const kyc = toden("kyc", { secrets: "s", filter: ({ type }) => type !== "noise" });
const saas = toden("saas", { tenants: { secrets: () => "s" } });
const mail = mailland("mail", { secrets: "s" });
const billing = stripe("billing", { secrets: "whsec_s", mode: "live" });
const unfiltered = toden("kyc", { secrets: "s" });
const handled = [];
let staging, laptop, parts, vendor;

afterAll(() => Promise.all(undos.map((undo) => undo())));
beforeAll(async () => {
  vendor = await startMockServer(() => ({ status: 500 }), cleanUp);
  const pay = mollie("pay", { api: { key: "test_key", baseUrl: vendor.url } });
  const tokens = { support: { token: VIEWER_TOKEN, role: "viewer" }, ana: { token: TOKEN, role: "operator" } };
  const fail = () => Promise.reject(new Error("It fails."));
  const stagingConfig = {
    sources: [unfiltered, saas, mail, billing, pay],
    handlers: [unfiltered.onEvery("doomed", { name: "doomed", retry: { attempts: 1 }, run: fail })],
    admin: { tokens },
    encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] },
    shutdownMs: 2000,
  };
  const record = (name) => ({ name, run: ({ event }) => void handled.push(event.key) });
  const sources = [kyc, saas, stripe("billing", { secrets: "whsec_s", mode: "both" }), pay];
  const handlers = [
    ...sources.map((source) => source.onEvery("*", record(source.name))),
    kyc.onEvery("hookwell.refreshed", record("answers")),
  ];
  const config = defineConfig({ sources, handlers, encryption: { keys: [KEY.toString("base64")] }, shutdownMs: 2000 });
  [staging, laptop] = await Promise.all([startInProcess(stagingConfig, cleanUp), startInProcess(config, cleanUp)]);
  const sql = openDatabase(laptop.stack.databaseUrl, { name: "follow", connections: 1, timeoutSeconds: 30 });
  cleanUp(() => closeDatabase(sql));
  parts = { sql, config, keyring: new Keyring(() => [KEY]), stopping: new AbortController().signal };
});
beforeEach(async () => {
  await laptop.drained();
  await laptop.sql`delete from hookwell_private.turns where name like 'follow %'`;
  handled.length = 0;
});

function follow(filters = {}, { url = staging.adminUrl, token = TOKEN, startedAtMs = Date.now(), ...own } = {}) {
  const follower = new Follower({ ...parts, ...own }, { ...readFollowTarget(url, filters), startedAtMs }, token);
  const [copies, news] = [[], []];
  const observer = { onCopied: (page) => copies.push(...page.copies), onNews: (_, text) => news.push(text) };
  /** Copies all that there is now, and gives the keys that this brought. */
  async function copy() {
    const before = copies.length;
    while (await follower.copyNext(observer));
    return copies.slice(before).map(({ key }) => key);
  }
  return { copy, copies, news, check: () => follower.check() };
}

async function started(filters) {
  const following = follow(filters);
  expect(await following.copy()).toEqual([]);
  return following;
}

async function deliver(...keys) {
  for (const key of keys) await staging.deliver(kyc, plainEvent("plain", key));
  await staging.drained();
}

const entityOf = (id) => ({ kind: "verification", id, status: "approved", changedAt: new Date().toISOString() });

const line = (key, rest = {}) => ({
  source: "kyc",
  key,
  type: "plain",
  receivedAt: new Date().toISOString(),
  body: JSON.stringify({ id: key, event: "plain" }),
  ...rest,
});

test("several followers each get the new events once, and the audit has one record however often they ask", async () => {
  await deliver("before");
  const [one, other] = [await started({ type: "plain" }), await started({ type: "plain" })];
  await deliver("first", "second");
  await staging.deliver(kyc, plainEvent("another", "of-another-type"));
  expect([await one.copy(), await other.copy(), await one.copy()]).toEqual([
    ["first", "second"],
    ["first", "second"],
    [],
  ]);
  expect(other.copies.map(({ outcome }) => outcome)).toEqual(["duplicate", "duplicate"]);
  await laptop.drained();
  expect(handled.sort()).toEqual(["first", "second"]);
  expect((await staging.api.get("/changes")).items).toMatchObject([
    { actor: "ana", request: { type: "plain" }, summary: "Copied 4 events to a follower, with ids from 2 to 3." },
  ]);

  await deliver("meanwhile");
  expect(await follow({ source: "kyc" }).copy()).toEqual([]);
  expect(await follow({ type: "plain" }).copy()).toEqual(["meanwhile"]);
});

test("--id, --key and --since bring past events, and filters that match nothing get a hint", async () => {
  await deliver("past");
  const { id, receivedAt } = await staging.api.event("past");
  await deliver("later");
  for (const one of [{ id }, { id }, { key: "past" }, { key: "past" }]) {
    expect(await follow(one).copy()).toEqual(["past"]);
  }
  expect(await follow({ since: receivedAt }).copy()).toEqual(["past", "later"]);
  expect((await started({ id: "99999" })).news).toEqual([expect.stringContaining("No stored event matches")]);
  expect((await started({ type: "plian" })).news).toEqual([expect.stringContaining('has the type "plian"')]);
});

test("events that arrive before the other admin first answers are new", async () => {
  await staging.deliver(kyc, plainEvent("outage", "while-down"));
  await staging.drained();
  const following = follow({ type: "outage" }, { startedAtMs: Date.now() - 10 * 60_000 });
  expect(await following.copy()).toEqual(["while-down"]);
});

test("an event that commits after one with a higher id is not passed over", async () => {
  const following = await started();
  await staging.sql.begin(async (tx) => {
    await tx`insert into hookwell_private.events (source, key, type, received_at, headers, body)
      values ('kyc', 'slow', 'plain', now(), '{}', '{}')`;
    await deliver("quick");
    expect(await following.copy()).toEqual([]);
  });
  expect(await following.copy()).toEqual(["slow", "quick"]);
});

test("an event that is not dispatched yet waits, also over a restart, and holds up no other", async () => {
  const following = await started({ entity: "ver_1" });
  await staging.sql.begin(async (tx) => {
    // Dispatch waits for this lock, as it does during a reindex.
    await tx`select pg_advisory_xact_lock(hashtextextended('hookwell source kyc', 0))`;
    await staging.deliver(kyc, statusUpdate("ver_1", "approved", new Date().toISOString(), { id: "held" }));
    await staging.importLines([line("passing", { source: "pay", body: null, entity: entityOf("ver_1") })]);
    expect(await following.copy()).toEqual(["passing"]);
  });
  await staging.drained();
  expect(await follow({ entity: "ver_1" }).copy()).toEqual(["held"]);
});

test("--state dead waits for each event's outcome", async () => {
  const following = await started({ state: "dead" });
  await staging.api.change("/handlers/pause", { handler: "doomed" });
  await staging.deliver(kyc, plainEvent("doomed", "dies"));
  await staging.deliver(kyc, plainEvent("plain", "lives"));
  await until(async () => (await staging.api.event("lives")).state === "done");
  expect(await following.copy()).toEqual([]);
  await staging.api.change("/handlers/resume", { handler: "doomed" });
  await staging.drained();
  expect(await following.copy()).toEqual(["dies"]);
});

test("a backlog comes in order, over several pages, also when more events are undecided than a cursor holds", async () => {
  const following = await started({ source: "kyc" });
  const keys = Array.from({ length: 450 }, (_, index) => `backlog-${index}`);
  await staging.importLines(keys.map((key) => line(key, { body: null })));
  const waiting = await staging.sql`
    insert into hookwell_private.inbox (event_id, source, bytes, retry_at)
    select id, source, 0, now() + interval '1 day' from hookwell.events where key in ${staging.sql(keys.slice(10, 400))}
    returning event_id`;
  expect([await following.copy(), await following.copy()]).toEqual([keys.slice(0, 10), []]);
  expect(following.news).toContainEqual(expect.stringContaining("later ones wait behind them"));
  await staging.sql`delete from hookwell_private.inbox where event_id in ${staging.sql(waiting.map((row) => row.event_id))}`;
  expect(await following.copy()).toEqual(keys.slice(10));
});

test("a large body does not join a page that it would overfill, because a serverless host limits a reply", async () => {
  const receivedAt = new Date().toISOString();
  const sized = (key, length) => line(key, { type: "large", receivedAt, body: "x".repeat(length) });
  await staging.importLines([sized("small", 10), sized("large", 2.1 * 2 ** 20), sized("last", 20)]);
  const { items, more } = await staging.api.get("/events/follow", { type: "large", since: receivedAt });
  expect([items.length, more]).toEqual([1, true]);
  expect(await follow({ type: "large", since: receivedAt }).copy()).toEqual(["small", "large", "last"]);
});

test("each kind of event runs the handlers that it should, and no vendor is asked", async () => {
  const following = await started();
  const answer = (origin) => line(origin, { origin, type: "hookwell.refreshed", entity: entityOf(origin) });
  await staging.deliver(saas, { ...plainEvent("plain", "of-a-tenant"), tenant: "acme", secrets: "s" });
  await staging.deliver(kyc, plainEvent("noise", "filtered"));
  await staging.deliver(billing, { payload: { id: "test-mode", type: "invoice.paid", livemode: false } });
  for (const id of ["unknown-1", "unknown-2"]) await staging.deliver(mail, { id });
  await staging.importLines([
    answer("refresh"),
    answer("backfill"),
    line("pruned", { body: null }),
    line("notice", { source: "pay", type: "payment", body: "id=tr_WDqYK6vllg" }),
  ]);
  await staging.drained();
  await following.copy();
  expect(await laptop.sql`select from hookwell_private.notices`).toHaveLength(0);
  await laptop.drained();
  expect(handled.sort()).toEqual(["notice", "of-a-tenant", "refresh"]);
  expect(await laptop.api.event("of-a-tenant")).toMatchObject({ tenant: "acme" });
  expect(await laptop.api.keys({ entity: "tr_WDqYK6vllg" })).toEqual(["notice"]);
  expect(await laptop.api.keys({ mode: "other" })).toEqual(["test-mode"]);
  expect(Object.fromEntries(following.copies.flatMap(({ key, note }) => (note ? [[key, note]] : [])))).toEqual({
    filtered: "by the source's filter",
    backfill: expect.stringContaining("runs no handler"),
    pruned: expect.stringContaining("runs no handler"),
  });
  expect(following.news).toEqual([expect.stringContaining('belongs to the source "mail"')]);
  expect(vendor.requests).toEqual([]);
});

test("after a restore that hands out the same ids again, following goes on by time", async () => {
  const following = await started({ type: "plain" });
  await deliver("lost-1", "lost-2");
  expect(await following.copy()).toEqual(["lost-1", "lost-2"]);
  const { id } = await staging.api.event("lost-1");
  await staging.sql`delete from hookwell_private.events where id >= ${id}`;
  await staging.sql`delete from hookwell_private.dispatches where event_id >= ${id}`;
  await staging.sql`select setval(pg_get_serial_sequence('hookwell_private.events', 'id'), ${id}, false)`;
  await deliver("new-1", "new-2", "new-3");
  expect(await following.copy()).toEqual(["new-1", "new-2", "new-3"]);
  expect(following.news).toEqual([expect.stringContaining("reset, restored or pruned")]);
});

test("what cannot work is refused with its remedy, and an outage is not", async () => {
  const refusal = (filters, options) => expect(follow(filters, options).check()).rejects;
  await refusal({}, { token: "wrong" }).toThrow("refused the token. Check HOOKWELL_FOLLOW_TOKEN.");
  await refusal({}, { token: VIEWER_TOKEN }).toThrow("Use an operator's token.");
  await refusal({ source: "mail" }).toThrow("a source that the config lacks");
  const sql = openDatabase(staging.stack.databaseUrl, { name: "follow", connections: 1, timeoutSeconds: 30 });
  await refusal({}, { sql }).toThrow("uses the same database");
  await closeDatabase(sql);

  const elsewhere = await startMockServer(() => ({ status: 200, body: "<html>" }));
  const proxy = await startMockServer(() => ({ status: 307, headers: { location: elsewhere.url } }));
  await refusal({}, proxy).toThrow("redirect");
  expect(elsewhere.requests).toEqual([]);
  await refusal({}, elsewhere).toThrow("does not look like Hookwell's admin");
  await refusal({}, { url: elsewhere.url.replace("http", "https") }).toThrow("does not speak HTTPS");
  await refusal({}, { url: `${staging.adminUrl}/events/1` }).toThrow("the console's first page");
  const body = JSON.stringify({ code: "invalid_request", detail: `\x1b[2J${TOKEN}` });
  await refusal({}, await startMockServer(() => ({ status: 400, body }))).toThrow(/filters\. +\[2J…$/);

  await follow({}, { url: await refusingOrigin() }).check();
  await follow({}, await startMockServer(() => ({ status: 503 }))).check();
});

test("a URL with credentials and a filter that cannot be read are refused, and the URL is not quoted", () => {
  for (const url of ["https://ana:hunter2@staging.test", "https://staging.test/?token=hunter2", "hunter2"]) {
    expect(readFollowTarget(url, {}).problem).toMatch(/^--follow takes the console's address(?!.*hunter2)/);
  }
  expect(readFollowTarget("https://staging.test", { since: "6" }).problem).toContain("a number with no unit");
  expect(readFollowTarget("https://staging.test/admin/api/v1/", {}).url).toBe("https://staging.test/admin");
});

import { hash } from "node:crypto";
import { RetryLaterError, sql } from "hookwell";
import { resend, shopify } from "hookwell/providers";
import { describe, expect, test } from "vitest";
import { until } from "../harness/stack.ts";
import { WHSEC } from "../presets/sources.ts";
import { ENCRYPTED, order, remaining, shop, start } from "./shop.ts";
import { crawlConsole } from "./traces.ts";

const ZOE = "zoe.marker@example.com";
const mail = resend("mail", { secrets: WHSEC });
const email = (id, type, minute, to) => ({
  id: `${id}-${type}`,
  payload: { type: `email.${type}`, created_at: `2026-01-01T10:0${minute}:00Z`, data: { email_id: id, to } },
});

describe.each([
  ["in plain text", {}],
  ["encrypted", ENCRYPTED],
])("%s", (_, options) => {
  test("an address that was a scope is gone, a late event is stale, and a newer one is handled under its name", async () => {
    const seen = [];
    const latest = mail.onLatest("email", {
      name: "latest",
      run: ({ entity }) => seen.push([entity.scope, entity.status]),
    });
    const app = await start({ sources: [mail], handlers: [latest], ...options });
    await app.send(mail, email("m1", "sent", 1, [ZOE]));
    await app.send(mail, email("m1", "bounced", 3, [ZOE]));
    expect(remaining(await app.api.change("/erase", { subject: ZOE }))).toEqual([]);
    expect(await app.traces(ZOE, hash("sha256", ZOE))).toEqual([]);
    expect((await crawlConsole(app.request, [ZOE])).showing).toEqual([]);

    expect(await app.send(mail, email("m1", "sent", 1, [ZOE]), email("m1", "delivery_delayed", 2, [ZOE]))).toEqual([
      "duplicate",
      "accepted",
    ]);
    expect((await app.api.event("m1-delivery_delayed")).ordering).toBe("stale");
    await app.api.change("/erase", { subject: ZOE });
    expect(await app.traces(ZOE)).toEqual([]);
    await app.send(mail, email("m1", "complained", 4, [ZOE]));
    expect(seen).toEqual(["sent", "bounced", "complained"].map((status) => [ZOE, status]));
    expect(await app.sql`select id, scope from hookwell.entities`).toEqual([{ id: "m1", scope: ZOE }]);
  });

  test("a personal key stays a duplicate, for a delivery, a seed and an import, until its event expires", async () => {
    const source = shop("shop", { secrets: "s" });
    const app = await start({ sources: [source], ...options });
    const personal = [
      order(`${ZOE}:1`, "u1", { order: "+15557001122" }),
      order("user_zoemarker/2", "user_zoemarker", { order: "cart-USER_ZOEMARKER" }),
    ];
    await app.send(source, ...personal, order("plain", "u1"));
    await app.api.change("/events/seed", { source: "shop", keys: ["old/user_zoemarker", "old/user_yan"] });
    await app.api.preview("/events/seed", { source: "shop", keys: ["new/user_zoemarker"] });
    const file = await app.exported();
    await app.exported({ key: "user_zoemarker/2" });
    await app.exported({ entity: "+15557001122" });

    await app.api.change("/erase", { subject: ["u1", "user_zoemarker"] });
    expect(await app.send(source, ...personal, order("old/user_zoemarker"), order("plain"))).toEqual(
      Array(4).fill("duplicate"),
    );
    expect((await app.import(file)).counts).toMatchObject({ imported: 0, duplicate: 5 });
    expect(await app.traces(ZOE, "zoemarker", "5557001122")).toEqual([]);
    expect((await app.api.change("/events/seed", { source: "shop", keys: [`${ZOE}:1`] })).counts).toMatchObject({
      seeded: 0,
    });
    expect((await app.api.keys()).filter((key) => !key.startsWith("erased:")).sort()).toEqual([
      "old/user_yan",
      "plain",
    ]);

    await app.sql`update hookwell_private.events set received_at = now() - interval '100 days'`;
    await app.hookwell.stop();
    await (await app.launch({ sources: [source], ...options })).hookwell.startWorker();
    // The two winners stay for as long as their entities.
    await expect.poll(() => app.sql`select from hookwell_private.erased_keys`).toHaveLength(2);
  });

  test("a failed batch's message goes from other people's runs, and their own messages stay", async () => {
    const source = shop("shop", { secrets: "s" });
    const insert = source.onEvery("*", {
      name: "insert",
      retry: { attempts: 1 },
      runBatch: ({ runs, tx }) =>
        tx.execute(
          sql`insert into missing values ${sql.join(
            runs.map(({ event }) => sql`(${event.payload.who})`),
            sql`,`,
          )}`,
        ),
    });
    const app = await start({ sources: [source], handlers: [insert], ...options });
    const addresses = Array.from({ length: 100 }, (_, n) => (n === 60 ? ZOE : `person${n}@example.com`));
    await app.api.change("/handlers/pause", { handler: "insert" });
    await app.deliver(source, { payload: { batch: addresses.map((who, n) => ({ id: `e${n}`, who })) } });
    await until(async () => (await app.sql`select from hookwell.runs`).length === 100);
    await app.api.change("/handlers/resume", { handler: "insert" });
    await app.drained();
    const errors = () =>
      Promise.all(addresses.map(async (_, n) => JSON.stringify((await app.api.event(`e${n}`)).runs)));
    const before = await errors();
    expect(before.filter((text) => text.includes(ZOE)).length).toBeGreaterThan(1);

    await app.api.change("/erase", { subject: ZOE });
    const after = await errors();
    expect(after.filter((text) => text.includes(ZOE))).toEqual([]);
    expect(after.filter((_, n) => !before[n].includes(ZOE))).toEqual(before.filter((text) => !text.includes(ZOE)));
    expect(await app.sql`select from hookwell.runs where state = 'dead'`).toHaveLength(99);
    expect(await app.traces(ZOE)).toEqual([]);
  });
});

test("a batch that fails after one of its events was erased stores no message", async () => {
  const source = shop("shop", { secrets: "s" });
  let release;
  const handler = source.onEvery("*", {
    name: "late",
    retry: { attempts: 1 },
    async runBatch({ runs }) {
      await new Promise((resolve) => (release = resolve));
      throw new RetryLaterError({ message: runs.map(({ event }) => event.payload.who).join(), delayMs: 60_000 });
    },
  });
  const app = await start({ sources: [source], handlers: [handler] });
  await app.deliver(source, {
    payload: {
      batch: [
        { id: "e1", who: ZOE },
        { id: "e2", who: "yan" },
      ],
    },
  });
  await until(() => release);
  // As an erasure does it, but without the notice that interrupts the worker, which may come too late.
  await app.sql`update hookwell_private.events set body = null, headers = null where key = 'e1'`;
  release();
  await expect
    .poll(() => app.sql`select error from hookwell.runs where error is not null`)
    .toEqual(Array(2).fill({ error: expect.stringContaining("was removed") }));
});

test("every spelling of an address goes, and so does an event in which she is the second recipient", async () => {
  const app = await start({ sources: [mail] });
  await app.send(
    mail,
    email("m1", "sent", 1, ["Yan <Yan.Li@Example.com>"]),
    email("m2", "sent", 1, ["yan.li@example.com"]),
    email("m3", "sent", 1, ["bo@example.com", "YAN.LI@example.com"]),
    email("m4", "sent", 1, ["bo@example.com"]),
  );
  expect(await app.api.keys({ subject: "Yan.Li@example.com" })).toEqual(["m3-sent", "m2-sent", "m1-sent"]);
  await app.api.change("/erase", { subject: "yan.li@example.com" });
  expect(await app.withBodies()).toEqual(["m4-sent"]);
  expect(await app.traces("yan.li")).toEqual([]);
  expect(await app.api.keys({ subject: "yan.li@example.com" })).toEqual([]);
});

test("the preview offers her address as a further subject, and no receipt is clean until that is erased too", async () => {
  const store = shopify("store", { secrets: "s" });
  const app = await start({ sources: [store], ...ENCRYPTED });
  const object = (type, kind, id, rest) => ({
    id: `${kind}-${id}`,
    type,
    payload: {
      id,
      admin_graphql_api_id: `gid://shopify/${kind}/${id}`,
      updated_at: "2026-01-01T10:00:00Z",
      email: ZOE,
      ...rest,
    },
  });
  await app.send(
    store,
    object("orders/paid", "Order", 1001, { customer: { id: 7 } }),
    object("fulfillments/create", "Fulfillment", 2001, { order_id: 1001 }),
  );
  // Only the first subject is readable beside an encrypted body.
  expect(await app.traces(ZOE)).toEqual([]);

  const offer = expect.arrayContaining([{ subject: ZOE, count: 1 }]);
  const preview = await app.api.preview("/erase", { subject: "7" });
  expect(preview).toMatchObject({ count: 1, furtherSubjects: offer });
  expect((await app.command("erase", "--subject", "7")).stdout).toContain(`${ZOE} (1)`);
  for (const request of [{ preview: preview.id }, { subject: "7" }]) {
    expect(remaining(await app.api.change("/erase", request))).toEqual([
      expect.stringMatching(/further subject.* such as event 2\./),
    ]);
  }
  expect(await app.api.preview("/erase", { subject: "7" })).toMatchObject({
    count: 0,
    furtherSubjects: offer,
    notes: expect.arrayContaining([expect.stringMatching(/erased before/)]),
  });

  const { stdout } = await app.command("erase", "--subject", "7", "--subject", ZOE, "--yes", "--json");
  expect(remaining(JSON.parse(stdout))).toEqual([]);
  expect(await app.withBodies()).toEqual([]);
  expect(await app.traces(ZOE)).toEqual([]);
});

test("a further subject whose bodies are pruned is offered as its hash", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("e1", ["c7", ZOE]), order("e2", [null, ZOE], { order: "o2" }));
  await app.sql`update hookwell_private.events set body = null, headers = null`;
  const [{ subject }] = (await app.api.preview("/erase", { subject: "c7" })).furtherSubjects;
  expect(subject).toMatch(/^keyed:/);
  expect((await app.api.change("/erase", { subject: ["c7", subject] })).counts).toMatchObject({
    events: 2,
    entities: 1,
  });
});

test("another person's waiting preview loses its offer of her, and can still be confirmed", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order(`both/${ZOE}`, ["yan", ZOE]), order("hers", [ZOE]), order("his", ["yan"]));
  const waiting = await app.api.preview("/erase", { subject: "yan" });
  expect(waiting.furtherSubjects).toEqual([{ subject: ZOE, count: 1 }]);
  await app.api.change("/erase", { subject: ZOE });
  expect(await app.traces(ZOE)).toEqual([]);
  expect((await app.api.change("/erase", { preview: waiting.id })).counts).toMatchObject({ events: 1 });
});

test("nor does that preview keep her address if she has no events but the shared ones", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("both", ["yan", ZOE]), order("his", ["yan"]));
  const { id: preview } = await app.api.preview("/erase", { subject: "yan" });
  await app.api.change("/erase", { subject: ZOE });
  expect(await app.traces(ZOE)).toEqual([]);
  expect((await app.api.change("/erase", { preview })).counts).toMatchObject({ events: 1 });
});

test.each([
  ["an ordered event", "o1", 6],
  ["an ordered event, on an entity whose name was hidden", ZOE, 6],
  ["an unordered event, on an entity whose name was hidden", ZOE, null],
])("a second erasure finds a later event that names nobody: %s", async (_, id, minute) => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("named", "u1", { order: id }));
  await app.api.change("/erase", { subject: "u1" });
  await app.send(source, order("later", undefined, { order: id, minute, note: "zoemarker" }));
  await app.refuse(source, order("refused", undefined, { order: id, note: "zoemarker" }));
  expect((await app.api.change("/erase", { subject: "u1" })).counts).toMatchObject({ events: 1, rejections: 1 });
  expect(await app.traces(ZOE, "zoemarker")).toEqual([]);
});

test("the receipt says so if her subject stays as the id of an entity that has someone else's events", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("hers", ZOE, { order: ZOE }), order("his", "yan", { order: ZOE }));
  expect(remaining(await app.api.change("/erase", { subject: ZOE }))).toEqual([
    expect.stringMatching(/id or scope of 1 entity \(shop order\)/),
  ]);
  await app.api.change("/erase", { subject: "yan" });
  expect(await app.traces(ZOE)).toEqual([]);
});

test("retries that race with the erasure of their keys are all duplicates", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  const batch = { payload: { batch: Array.from({ length: 300 }, (_, n) => ({ id: `${ZOE}/${n}`, who: "u1" })) } };
  await app.send(source, batch);
  // An insert that has its snapshot, and then waits for another transaction until the erasure has gone as far as it can.
  const blocker = { payload: { batch: [{ id: "a-first" }, ...batch.payload.batch] } };
  let retried, erased;
  await app.sql.begin(async (tx) => {
    await tx`insert into hookwell_private.events (source, key, type, received_at) values ('shop', 'a-first', 'seeded', now())`;
    retried = app.deliver(source, blocker);
    await until(
      async () =>
        (
          await app.sql`select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'`
        ).length,
    );
    erased = app.api.change("/erase", { subject: "u1" });
    await until(async () => (await app.sql`select from hookwell_private.erased_keys`).length === 300);
    expect(await app.withBodies()).toHaveLength(300);
  });
  expect([await retried, (await erased).counts.events]).toEqual(["duplicate", 300]);
  expect(await app.traces(ZOE)).toEqual([]);
});

test("the hash in a receipt finds a further subject that another source stores as its only one", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("listed", ["c7", ZOE]), order(`erased:${ZOE}`, ZOE));
  const [subject] = /keyed:[\da-f-]+/.exec(remaining(await app.api.change("/erase", { subject: "c7" })));
  expect((await app.api.change("/erase", { subject })).counts).toMatchObject({ events: 1 });
  expect(await app.traces(ZOE)).toEqual([]);
});

import { finlight, mailland, toden } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { afterAll, describe, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects, KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("intake/identity-and-order");

const other = toden("other", { secrets: KYC_SECRET });
const mail = mailland("mail", { secrets: "s" });
const news = finlight("news", { secrets: "s" });

const stack = await createStack({ config, cleanUp: afterAll });
const { sql } = stack;
await createEffects(sql);
const [ingest, secondIngest] = await Promise.all([stack.ingest(), stack.ingest(), stack.worker(), stack.worker()]);
const eitherIngest = (index) => (index % 2 === 0 ? ingest : secondIngest);

/** Delivers one after another, each handled before the next. Gives the replies' words. */
async function inTurn(source, ...drafts) {
  const words = [];
  for (const draft of drafts) {
    words.push((await ingest.deliver(source, draft)).body.status);
    await stack.drained();
  }
  return words;
}

async function atOnce(source, drafts) {
  const replies = await Promise.all(drafts.map((draft, index) => eitherIngest(index).deliver(source, draft)));
  await stack.drained();
  return replies.map(({ body }) => body.status);
}

const column = async (query) => (await query.values()).flat();
const entity = async (id) => (await sql`select status, conflict from hookwell.entities where id = ${id}`)[0];
const orderings = (id) =>
  column(sql`select ordering from hookwell.events where position(${Buffer.from(`"${id}"`)} in body) > 0 order by id`);

describe("identity", () => {
  test("20 copies at once over two ingests are one event with one effect", async () => {
    const copy = statusUpdate("copies", "approved", "2026-01-01T10:00:00Z", { id: "copy" });
    expect((await atOnce(kyc, Array(20).fill(copy))).sort()).toEqual(["accepted", ...Array(19).fill("duplicate")]);
    expect(await sql`select from hookwell.events where key = 'copy'`).toHaveLength(1);
    expect(await column(sql`select handler from effects where key = 'copy' order by 1`)).toEqual(["kyc", "latest"]);
  });

  test("neither a new delivery id nor a new event id makes a captured Toden request new", async () => {
    const captured = signDelivery(kyc, statusUpdate("captured", "approved", "2026-01-01T10:00:00Z"));
    const resend = async (headers) =>
      (await ingest.post({ ...captured, headers: { ...captured.headers, ...headers } })).body;
    expect(await resend({})).toEqual({ status: "accepted" });
    expect(await resend({ "x-myaza-delivery": "dlv_new" })).toEqual({ status: "duplicate" });
    expect(await resend({ "x-myaza-event-id": "evt_new" })).toEqual({ status: "duplicate" });
  });

  test("a signed id and type count for more than unsigned ones", async () => {
    const headers = { "x-myaza-event-id": "unsigned", "x-myaza-event": "unsigned", "x-mlnd-event-id": "unsigned" };
    await inTurn(kyc, { id: "signed", type: "api_key.created", headers });
    await inTurn(mail, { id: "signed", headers }, { payload: { event: "inbound.received" }, headers });
    expect(await sql`select key, type, state from hookwell.events where key like '%signed' order by id`).toEqual([
      { key: "signed", type: "api_key.created", state: "done" },
      { key: "signed", type: "message.delivered", state: "done" },
      { key: "unsigned", type: "inbound.received", state: "done" },
    ]);
  });

  test("one id and body on two sources are two events", async () => {
    const event = statusUpdate("shared", "approved", "2026-01-01T10:00:00Z", { id: "shared" });
    expect([...(await inTurn(kyc, event)), ...(await inTurn(other, event))]).toEqual(["accepted", "accepted"]);
    expect(await column(sql`select handler from effects where key = 'shared' order by 1`)).toEqual([
      "kyc",
      "latest",
      "other",
    ]);
  });

  test("a finlight v2 article and its revision are two events, beside v3 events on the same source", async () => {
    const article = { link: "https://news.example/a", title: "First", createdAt: "2026-01-01T10:00:00Z" };
    const revision = { ...article, title: "Second", isUpdate: true, revisedDate: "2026-01-01T11:00:00Z" };
    const v3 = { eventId: "evt_v3", event: "article.updated", occurredAt: article.createdAt, payloadVersion: 3 };
    const payloads = [
      article,
      revision,
      article,
      { ...v3, data: { id: "art_1" } },
      { ...v3, data: { id: "art_1", x: 1 } },
    ];
    const words = await inTurn(news, ...payloads.map((payload) => ({ payload })));
    expect(words).toEqual(["accepted", "accepted", "duplicate", "accepted", "duplicate"]);
    const digest = expect.stringMatching(/^[0-9a-f]{64}$/);
    expect(await sql`select key, type, ordering from hookwell.events where source = 'news' order by id`).toEqual([
      { key: digest, type: "article.created", ordering: "applied" },
      { key: digest, type: "article.updated", ordering: "applied" },
      { key: "evt_v3", type: "article.updated", ordering: "applied" },
    ]);
    expect([await entity(article.link), await entity("art_1")]).toMatchObject([
      { status: "updated" },
      { status: "updated" },
    ]);
  });

  test("awkward ids are all distinct and all handled, with their digits exact", async () => {
    const long = "x".repeat(10_000);
    const texts = ["123", "a:b", "meta", `${long}1`, `${long}2`, "n\0", "n\ud800", "n\ud801", "n\ufffd"];
    const literals = [...texts.map((id) => JSON.stringify(id)), "9007199254740992", "9007199254740993"];
    const drafts = literals.map((id) => ({
      body: `{"event":"ids","event_id":${id}}`,
      headers: { "x-mlnd-event-id": "-" },
    }));
    expect(await atOnce(mail, drafts)).toEqual(drafts.map(() => "accepted"));
    expect(await atOnce(mail, drafts)).toEqual(drafts.map(() => "duplicate"));

    const effects = await sql`select key, note from effects where note like '{"event":"ids"%'`;
    const ids = effects.map(({ note }) => JSON.parse(note).event_id);
    expect(ids.sort()).toEqual([...texts, "9007199254740992", "9007199254740993"].sort());
    expect(effects.map(({ key }) => key)).toEqual(expect.arrayContaining(["123", "a:b", "meta", "9007199254740993"]));
  });

  test.each([
    ["NUL", "\0"],
    ["half a surrogate pair", "\ud800"],
  ])("%s in any field or in a thrown error harms neither its event nor the others", async (name, odd) => {
    const drafts = ["none", "note", "id", "event", "verificationId", "status", "externalUserId", "fail"].map(
      (field) => {
        const mark = (key, text) => (key === field ? text + odd : text);
        const data = {
          verificationId: `${name} ${field}`,
          status: "approved",
          externalUserId: "u",
          note: name,
          fail: "",
        };
        const marked = Object.fromEntries(Object.entries(data).map(([key, text]) => [key, mark(key, text)]));
        const envelope = { id: mark("id", `${name} ${field}`), event: mark("event", "verification.status_updated") };
        return { payload: { ...envelope, data: { ...marked, changedAt: "2026-01-01T10:00:00Z" }, fail: marked.fail } };
      },
    );
    const [{ before }] = await sql`select coalesce(max(id), 0) as before from hookwell.events`;
    expect(await atOnce(kyc, drafts)).toEqual(drafts.map(() => "accepted"));

    const runs = await sql`
      select handler, state, error, count(*)::int from hookwell.runs where event_id > ${before}
      group by 1, 2, 3 order by 1, 2`;
    // The event with the odd type is no status update, and so has no onLatest run.
    expect(runs).toEqual([
      { handler: "kyc", state: "dead", error: "PermanentError: \ufffd", count: 1 },
      { handler: "kyc", state: "done", error: null, count: 7 },
      { handler: "latest", state: "dead", error: "PermanentError: \ufffd", count: 1 },
      { handler: "latest", state: "done", error: null, count: 6 },
    ]);
    const [{ note }] = await sql`select note from effects where handler = 'kyc' and key = ${`${name} note`}`;
    expect(JSON.parse(note).data.note).toBe(name + odd);
    expect(await entity(`${name} status`)).toEqual({ status: "approved\ufffd", conflict: false });
  });
});

describe("order", () => {
  test.each([
    ["hours", "2026-01-01T11:00:00Z", "2026-01-01T10:00:00Z", "first"],
    ["microseconds", "2026-01-01T10:00:00.123900Z", "2026-01-01T10:00:00.123100Z", "first"],
    ["offsets", "2026-01-01T12:00+02:00", "2026-01-01T10:30Z", "second"],
  ])("the newer time wins, by %s", async (id, first, second, winner) => {
    await inTurn(kyc, statusUpdate(id, "first", first), statusUpdate(id, "second", second));
    expect(await entity(id)).toEqual({ status: winner, conflict: false });
    expect(await orderings(id)).toEqual(["applied", winner === "first" ? "stale" : "applied"]);
    const statuses = await column(
      sql`select status from effects where handler = 'latest' and entity = ${id} order by n`,
    );
    expect(statuses).toEqual([...new Set(["first", winner])]);
  });

  test("the first two events of an entity, at once on two workers, leave one entity with the newer status", async () => {
    const ids = Array.from({ length: 30 }, (_, index) => `race_${index}`);
    const pair = (id) => [
      statusUpdate(id, "approved", "2026-01-01T11:00:00Z"),
      statusUpdate(id, "in_review", "2026-01-01T10:00:00Z"),
    ];
    await atOnce(
      kyc,
      ids.flatMap((id, index) => (index % 2 === 0 ? pair(id) : pair(id).reverse())),
    );
    const approved = ids.map(() => "approved");
    expect(await column(sql`select status from hookwell.entities where id like 'race%'`)).toEqual(approved);
    const lastHeard = sql`
      select distinct on (entity) status from effects
      where handler = 'latest' and entity like 'race%' order by entity, n desc`;
    expect(await column(lastHeard)).toEqual(approved);
  });

  test.each([undefined, "soon", "2099-01-01T00:00:00Z"])("a changedAt of %s cannot freeze the entity", async (time) => {
    const id = `unordered ${time}`;
    await inTurn(kyc, statusUpdate(id, "declined", time), statusUpdate(id, "approved", "2026-01-01T10:00:00Z"));
    expect(await orderings(id)).toEqual(["unordered", "applied"]);
    expect(await entity(id)).toEqual({ status: "approved", conflict: false });
    const heard = await column(sql`select handler from effects where note like ${`%"${id}"%`} order by 1`);
    expect(heard).toEqual(["kyc", "kyc", "latest"]);
  });
});

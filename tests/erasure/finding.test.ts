import { defineProvider, hmac } from "hookwell";
import { expect, test } from "vitest";
import { useSite } from "../repairs/site.ts";

const site = useSite();

const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  key: ({ payload }) => payload.id,
  type: () => "order.updated",
  entity: ({ payload }) =>
    payload.order && { kind: "order", id: payload.order, status: "paid", changedAt: "2026-01-01T10:00:00Z" },
});
const subject = ({ payload }) => payload.email;
const configOf = (name, options) => ({ sources: [shop(name, { secrets: "old", subject, ...options })] });
const event = (id, email, rest) => ({ payload: { id, email, ...rest } });

const keysWithBodies = async (source) =>
  (
    await site.sql`select key from hookwell_private.events where source = ${source} and body is not null order by key`
  ).map(({ key }) => key);

/** Gives ingest the right secret, and retries. Stop the one with the old secret first, or it may take the retry. */
async function recover(source) {
  const { api, deliver } = site.open(configOf(source, { secrets: "new" }));
  // A mounted ingest starts with its first delivery.
  await deliver({ ...event("start", "nobody"), secrets: "new" });
  return (await api.change("/rejections/retry", { source })).counts;
}

test("erasing ann@example.com spares the rejections of mary.ann@example.com, and lists what goes", async () => {
  const { api, refuse, stop } = site.open(configOf("alike"));
  await refuse(
    event("ann", "ann@example.com"),
    event("mary", "mary.ann@example.com"),
    event("longer", "ann@example.com.au"),
    event("mentions", "bob@example.com", { note: "A gift for ann@example.com" }),
    event("unnamed", undefined, { note: "Ask ann@example.com" }),
  );
  const ids = (await api.get("/rejections", { source: "alike" })).items.map(({ id }) => id).reverse();
  const preview = await api.preview("/erase", { subject: "ann@example.com" });
  expect(preview).toMatchObject({ counts: { rejections: 1 }, examples: [{ rejectionId: ids[0] }] });
  expect(preview.notes.join()).toContain(`Not erased: 1 rejection (${ids[4]}) with this text`);
  await api.change("/erase", { preview: preview.id });
  await stop();
  expect(await recover("alike")).toMatchObject({ accepted: 4 });
  expect(await keysWithBodies("alike")).toEqual(["longer", "mary", "mentions", "start", "unnamed"]);
});

test("a rejection of the person's entity goes too, so a retry brings nothing back", async () => {
  const { api, deliver, refuse, dispatched, startWorker, stop } = site.open(configOf("entity"));
  await startWorker();
  await deliver(event("named", "cleo", { order: "o1" }));
  await dispatched();
  await refuse(event("theirs", undefined, { order: "o1" }), event("other", undefined, { order: "o2" }));
  expect((await api.change("/erase", { subject: "cleo" })).counts).toMatchObject({ events: 1, rejections: 1 });
  await stop();
  expect(await recover("entity")).toMatchObject({ accepted: 1 });
  expect(await keysWithBodies("entity")).toEqual(["other", "start"]);
});

test("events from before a source had a subject are found, and until it has one the preview says so", async () => {
  const before = site.open(configOf("added", { subject: undefined }));
  await before.startWorker();
  await before.deliver(
    event("named", "dana", { order: "o1" }),
    event("unnamed", undefined, { order: "o1" }),
    event("someone-else", "erik", { order: "o1" }),
  );
  await before.dispatched();
  const blind = await before.api.preview("/erase", { subject: "dana" });
  expect([blind.count, blind.notes.join()]).toEqual([0, expect.stringMatching(/no subject option.*: added/)]);

  const { api } = site.open(configOf("added"));
  expect((await api.change("/erase", { subject: "dana" })).counts).toMatchObject({ events: 2 });
  expect(await keysWithBodies("added")).toEqual(["someone-else"]);
});

test("where there are too many such events to read again, the preview and the receipt say to reindex", async () => {
  await site.sql`
    with stored as (
      insert into hookwell_private.events (source, key, type, received_at, headers, body)
      select 'large', n, 'order.updated', now(), '{}', convert_to('{"email":"u' || n || '"}', 'UTF8')
      from generate_series(1, 6000) n returning id
    )
    insert into hookwell_private.dispatches (event_id) select id from stored`;
  const { api } = site.open(configOf("large"));
  const { id, notes } = await api.preview("/erase", { subject: "u3000" });
  expect(notes.join()).toContain("hookwell reindex --source large");
  expect((await api.change("/erase", { preview: id })).notes.join()).toContain("hookwell reindex --source large");
});

test("a pasted subject is found without its spaces and invisible marks", async () => {
  const { api, deliver } = site.open(configOf("pasted"));
  await deliver(event("e1", "user_42"));
  for (const typed of ["user_42 ", "\tuser_42\r\n", "\u00a0user_42\u200b", "\u202auser_42\u202c"]) {
    expect(await api.preview("/erase", { subject: typed })).toMatchObject({ count: 1, subject: "user_42" });
  }
  expect((await api.preview("/erase", { subject: "User_42" })).notes[0]).toContain("Letter case counts");
});

test("an event that arrives after the preview is left, and the receipt says so", async () => {
  const { api, deliver } = site.open(configOf("later"));
  await deliver(event("counted", "finn"));
  const { id } = await api.preview("/erase", { subject: "finn" });
  await deliver(event("later", "finn"));
  const receipt = await api.change("/erase", { preview: id });
  expect([receipt.counts.events, receipt.notes[0]]).toEqual([1, expect.stringMatching(/^Not erased: 1 event/)]);
  expect(await keysWithBodies("later")).toEqual(["later"]);
});

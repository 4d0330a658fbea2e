import { github, gitlab, paddle, persona, square, stripe } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { API_KEY, HOOKS, startVendorApi } from "../catch-up/vendor-apis.ts";
import { people } from "./people.ts";
import { order, remaining, shop, start } from "./shop.ts";

const ZOE = {
  id: "zq7zoexx",
  number: 770011223,
  email: "zq7zoexx@example.com",
  phone: "+15557001122",
  name: "Zq7zoexx M",
};
const YAN = {
  id: "xk4yanxx",
  number: 880022334,
  email: "xk4yanxx@example.com",
  phone: "+15558002233",
  name: "Xk4yanxx M",
};

test.each(Object.entries({ stripe, github, gitlab, paddle, square, persona }))(
  "%s: a catch-up fetches none of her refused or missed events, but his, and hers from after the erasure",
  async (name, preset) => {
    const vendor = await startVendorApi(name, onTestFinished);
    const api = { key: API_KEY, baseUrl: vendor.url };
    const catchUp = { everyMs: 3_600_000, types: ["*"], hook: HOOKS[name] };
    const source = preset(name, { secrets: "old", publicUrl: "https://shop.example/hook", api, catchUp });
    const app = await start({ sources: [source] });
    /** Puts a draft in the vendor's list, as an event of that time. */
    function list(draft, atMs) {
      const body = JSON.stringify(draft.payload)
        .replace(/2026-09-01T10:\d\d:00Z/g, new Date(atMs).toISOString())
        .replace(/\b178825\d{4}\b/g, Math.floor(atMs / 1000));
      const event = vendor.add(source, {
        id: name === "stripe" ? draft.payload.id : draft.id,
        type: draft.type ?? draft.payload.type,
        atMs,
        edit: () => body,
      });
      Object.assign(event.headers, draft.headers);
      return { ...draft, payload: undefined, body };
    }
    const { subject, drafts } = people[name](ZOE);
    const [refused] = drafts.slice(0, 2).map((draft) => list(draft, Date.now() - 60_000));
    for (const draft of people[name](YAN).drafts) list(draft, Date.now() - 60_000);
    await app.refuse(source, refused);
    // Paddle's is her address, and her other event has only her customer id. Nothing is stored under that.
    const { furtherSubjects } = await app.api.preview("/erase", { subject });
    if (name === "paddle") expect(furtherSubjects).toEqual([{ subject: "ctm_zq7zoexx", count: 0 }]);
    const receipt = await app.api.change("/erase", {
      subject: [subject, ...furtherSubjects.map((one) => one.subject)],
    });
    expect([receipt.counts.rejections, remaining(receipt)]).toEqual([1, []]);

    const request = { source: name, since: "1h" };
    expect((await app.api.change("/catch-up", request)).counts).toMatchObject({
      recovered: people[name](YAN).drafts.length,
    });
    expect(await app.traces(ZOE.id, String(ZOE.number))).toEqual([]);

    await app.sql`update hookwell_private.erasures set erased_at = erased_at - interval '2 minutes'`;
    expect((await app.api.change("/catch-up", request)).counts).toMatchObject({ recovered: 2 });
  },
);

test("a rejected batch is reported and kept, and its retry recovers only the others' events", async () => {
  const [before, after] = ["old", "new"].map((secrets) => shop("shop", { secrets }));
  const app = await start({ sources: [before] });
  await app.send(before, order("named", "zoemarker", { order: "o1" }));
  const batch = [
    { id: "hers", who: "zoemarker" },
    { id: "of-her-order", order: "o1", note: "zoemarker" },
    { id: "his", who: "yan" },
  ];
  await app.refuse(before, { payload: { batch }, headers: { "x-first": "1" } });
  expect(remaining(await app.api.change("/erase", { subject: "zoemarker" }))).toEqual([
    expect.stringMatching(/1 rejected batch \(1\).*rejections retry/),
  ]);

  await app.hookwell.stop();
  const fixed = await app.launch({ sources: [after] });
  await fixed.deliver(after, order("start"));
  expect((await fixed.api.change("/rejections/retry", { source: "shop" })).counts).toMatchObject({ accepted: 1 });
  expect(await app.withBodies()).toEqual(["his", "start"]);
  expect(await app.traces("zoemarker")).toEqual([]);
});

test("a rejection that no retry could recover goes if its text holds her, even in a header or a form", async () => {
  const source = shop("shop", { secrets: "old" });
  const app = await start({ sources: [source] });
  await app.send(source, order("start"));
  const unsigned = [
    [{}, "to=zoe%40example.com"],
    [{ "x-user": "Zoe@example.com" }, "{}"],
    [{}, "not JSON, zoe@example.com"],
    [{}, "{}"],
  ];
  for (const [headers, body] of unsigned) {
    await app.hookwell.fetch(new Request("http://localhost/webhooks/shop", { method: "POST", headers, body }));
  }
  await expect.poll(async () => (await app.api.get("/rejections")).kept).toBe(4);
  const receipt = await app.api.change("/erase", { subject: "zoe@example.com" });
  expect([receipt.counts.rejections, remaining(receipt)]).toEqual([3, []]);
});

test("an import leaves out what arrived before the erasure, although its keys are gone, and says so", async () => {
  const source = shop("shop", { secrets: "s" });
  const elsewhere = await start({ sources: [source] });
  await elsewhere.send(
    source,
    order("hers", "zoemarker", { order: "o1" }),
    order("unnamed", undefined, { order: "o1", note: "zoemarker" }),
    order("his", "yan"),
  );
  const app = await start({ sources: [source] });
  await app.api.change("/erase", { subject: "zoemarker" });
  const { counts, notes } = await app.import(await elsewhere.exported());
  expect([counts, notes.join()]).toMatchObject([{ imported: 1, erased: 2 }, expect.stringContaining("was erased")]);
  expect(await app.traces("zoemarker")).toEqual([]);

  await elsewhere.send(source, order("new", "zoemarker"));
  await app.import(await elsewhere.exported());
  expect(await app.withBodies()).toEqual(["his", "new"]);
});

import { defineConfig } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { startMockServer } from "../harness/mock-server.ts";
import { dumpTables } from "../harness/operator.ts";
import { openSite, order, readOrder, shop } from "./site.ts";

const SEVEN_YEARS = { bodyDays: 2557, keyDays: 2557 };
const kyc = toden("kyc", { secrets: "s" });
const age = (site, days) =>
  site.sql`update hookwell_private.events set received_at = now() - ${days} * interval '1 day'`;
const keptOf = async (site, source) =>
  (await site.sql`select key from hookwell.events where source = ${source} and body is not null`).map(({ key }) => key);

/** Starts a worker, and waits until it has pruned an old delivery count, which is the last step of its round. */
async function deployAndPrune(site, sources) {
  await site.sql`
    insert into hookwell_private.delivery_counts values (now() - interval '40 days', 'kyc', 1, 0, 0) on conflict do nothing`;
  const app = await site.deploy({ sources });
  await expect
    .poll(() => site.sql`select from hookwell_private.delivery_counts where minute < now() - interval '39 days'`)
    .toEqual([]);
  return app;
}

async function withArchive(site) {
  const archive = shop("archive", { retention: SEVEN_YEARS, entity: readOrder });
  const app = await site.deploy({
    sources: [kyc, archive],
    handlers: [archive.onLatest("order", site.recording("file"))],
  });
  await app.send(archive, order("a", "open", 1), order("a", "paid", 2, { note: "MARKER" }));
  await site.drained();
  return app;
}

test("a worker that lacks a source prunes it by its recorded retention", async () => {
  const site = await openSite();
  await (await withArchive(site)).stop();
  await age(site, 100);
  const app = await deployAndPrune(site, [kyc]);
  expect(await keptOf(site, "archive")).toHaveLength(2);
  expect(await app.findings("source_removed")).toMatchObject([
    { about: "archive", remedy: expect.stringContaining("sources retire archive") },
  ]);
  await app.stop();

  await site.sql`update hookwell_private.retentions set seen_at = now() - interval '1 year'`;
  await age(site, 2600);
  await deployAndPrune(site, [kyc]);
  expect(await keptOf(site, "archive")).toEqual(["a paid"]);
});

test("a shorter retention begins three days after the longer one was last seen, even after a long stop", async () => {
  const site = await openSite();
  await (await withArchive(site)).stop();
  await age(site, 100);
  const seenAgo = (hours) => site.sql`
    update hookwell_private.retentions set seen_at = now() - ${hours} * interval '1 hour' where settings ->> 'keyDays' = '2557'`;
  const keptAfterPruning = async () => {
    await (await deployAndPrune(site, [kyc, shop("archive", { entity: readOrder })])).stop();
    return (await keptOf(site, "archive")).length;
  };
  await seenAgo(500);
  expect(await keptAfterPruning()).toBe(2);
  await seenAgo(71);
  expect(await keptAfterPruning()).toBe(2);
  await seenAgo(73);
  expect(await keptAfterPruning()).toBe(1);
});

test("after keyDays is raised, catch-up fetches nothing from the period whose keys are gone", async () => {
  const site = await openSite();
  const invoice = (id, days) => ({
    id,
    type: "invoice.paid",
    created: Math.floor(Date.now() / 1000 - days * 86_400),
    data: { object: {} },
  });
  const [handled, missed] = [invoice("evt_handled", 10), invoice("evt_missed", 5)];
  const vendor = await startMockServer(() => ({ status: 200, body: JSON.stringify({ data: [missed, handled] }) }));
  const deployWith = (keyDays) => {
    const catchUp = { types: ["invoice.paid"] };
    const billing = stripe("billing", { secrets: "s", api: { key: "k", baseUrl: vendor.url }, catchUp });
    return site.deploy({
      sources: [billing],
      handlers: [billing.onEvery("*", site.recording("pay"))],
      retention: { bodyDays: 7, keyDays },
    });
  };
  const first = await deployWith(7);
  await first.send(stripe("billing", { secrets: "s" }), handled);
  await site.drained();
  await first.stop();
  await age(site, 10);
  await deployWith(7);
  await expect.poll(() => site.sql`select from hookwell.events`).toEqual([]);

  const app = await deployWith(90);
  const request = { source: "billing", since: "14d" };
  expect((await app.api.preview("/catch-up", request)).notes).toContainEqual(
    expect.stringContaining("has pruned keys"),
  );
  await app.api.change("/catch-up", request);
  await site.drained();
  expect(site.seen("pay")).toEqual(["evt_handled", "evt_missed"]);
});

test("a renamed source stops start-up, and path gives the old name a new URL", async () => {
  const site = await openSite();
  await (await withArchive(site)).stop();
  const renamed = { sources: [kyc, shop("files")] };
  await expect(site.deploy(renamed)).rejects.toThrow(
    /keep the name "archive" and set path: "files".*sources retire archive/s,
  );
  const ingest = await site.deploy(renamed, { withWorker: false });
  expect(await ingest.send(shop("files"), order("a", "paid", 2))).toEqual([503]);

  const moved = shop("archive", { path: "files", entity: readOrder });
  const app = await site.deploy({ sources: [kyc, moved] });
  expect(await app.send(moved, order("a", "paid", 2), order("a", "draft", 0))).toEqual(["duplicate", "accepted"]);
  expect(await app.send(shop("archive"), order("b", "paid", 2))).toEqual([404]);
  await site.drained();
  expect(await site.entities()).toEqual(["a paid"]);
});

test("two sources cannot share a path", () => {
  expect(() => defineConfig({ sources: [kyc, shop("other", { path: "kyc" })] })).toThrow('both have the path "kyc"');
  expect(() => shop("other", { path: "a/b" })).toThrow("path must be");
});

test("retiring a source waits until no process has it, deletes all of it and nothing else, and frees its place", async () => {
  const site = await openSite();
  const old = await withArchive(site);
  await old.send(kyc, { id: "other", event: "note.added" });
  await old.fetch("/webhooks/archive", { method: "POST", body: "MARKER" });
  const { api } = await site.deploy({ sources: [kyc] }, { withWorker: false });
  const request = { source: "archive" };
  expect(await old.api.call("/sources/retire", request)).toMatchObject({ status: 409 });
  expect(await api.call("/sources/retire", request)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("A live process") },
  });
  expect(await api.call("/sources/retire", { source: "archiv" })).toMatchObject({ status: 404 });
  await old.stop();

  const preview = await api.preview("/sources/retire", request);
  expect(preview).toMatchObject({
    counts: { events: 2, entities: 1 },
    notes: expect.arrayContaining([expect.stringContaining("file")]),
  });
  expect(await api.change("/sources/retire", { preview: preview.id })).toMatchObject({
    state: "done",
    counts: preview.counts,
  });
  await site.sql`truncate hookwell_private.audit, hookwell_private.previews, hookwell_private.processes cascade`;
  expect(await dumpTables(site.sql)).not.toMatch(/archive|MARKER|paid/);
  expect([await site.sql`select from hookwell.runs`, await keptOf(site, "kyc")]).toEqual([[], [expect.any(String)]]);
  await site.deploy({ sources: [kyc, shop("files")] });
});

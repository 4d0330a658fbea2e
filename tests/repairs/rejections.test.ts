import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { plainEvent } from "../harness/kyc.ts";
import { useSite } from "./site.ts";

const site = useSite();

const events = (count, bytes = 0) =>
  Array.from({ length: count }, (_, n) => plainEvent("paid", `${bytes}-${n}`, { padding: "x".repeat(bytes) }));

/** Has a source with a wrong secret refuse the drafts in bursts. Returns the Hookwell that has the right secret. */
async function refuseAndFix(name, drafts, options = {}, tenant = undefined) {
  const sourceWith = (secret) =>
    toden(name, { ...options, ...(tenant ? { tenants: { secrets: () => secret } } : { secrets: secret }) });
  const wrong = site.open({ sources: [sourceWith("old")] });
  // More at once could exceed ingest's budget for bodies, and get 503.
  for (let sent = 0; sent < drafts.length; sent += 40)
    await Promise.all(
      drafts.slice(sent, sent + 40).map((draft) => wrong.deliver({ ...draft, tenant, secrets: "new" })),
    );
  // Stopping has a time limit, which a busy machine may not meet.
  await expect.poll(async () => (await findings(wrong, name))[0]?.count).toBe(drafts.length);
  await wrong.stop();
  const fixed = site.open({ sources: [sourceWith("new")] });
  await fixed.deliver({ ...plainEvent("paid", "starts-ingest"), tenant, secrets: "new" });
  return fixed;
}

const findings = async ({ api }, source) =>
  (await api.get("/doctor")).filter(({ check, about }) => check === "rejections" && about === source);

test("a burst that fits the caps is kept whole, and its retry ends the warning", async () => {
  const app = await refuseAndFix("burst", events(40, 300_000));
  const change = await app.api.change("/rejections/retry", { source: "burst" });
  expect(change).toMatchObject({ counts: { accepted: 40 }, notes: [] });
  expect(await findings(app, "burst")).toEqual([]);
});

test("the preview, the result and doctor count a tenant's deliveries that no retry can recover", async () => {
  const drafts = [...events(70, 1_000_000), ...events(2, 1_100_000)];
  const app = await refuseAndFix("flood", drafts, { filter: ({ payload }) => !payload.padding }, "acme");
  const request = { source: "flood", tenant: "acme" };
  const notes = [
    expect.stringMatching(/recover 5 deliveries .* 2 kept without a body/),
    expect.stringMatching(/^Resend.*catch-up/),
  ];
  const preview = await app.api.preview("/rejections/retry", request);
  expect(preview).toMatchObject({ count: 67, counts: { lost: 5 }, notes: expect.arrayContaining(notes) });
  expect((await app.api.preview("/rejections/retry", { ...request, tenant: "other" })).notes).toEqual([
    expect.stringContaining('No kept event or rejection has the tenant "other"'),
  ]);

  const change = await app.api.change("/rejections/retry", { preview: preview.id });
  expect(change).toMatchObject({
    summary: expect.stringContaining("must resend 5 others"),
    counts: { lost: 5 },
    notes,
  });
  expect(await findings(app, "flood")).toMatchObject([
    { count: 72, detail: expect.stringContaining("recovered 67") },
    { code: "rejections_lost", count: 5, detail: expect.stringContaining("Tenants: acme.") },
  ]);
  const lossesOf = async (id) =>
    (await app.api.get("/tenant", { id })).findings.filter(({ code }) => code === "rejections_lost");
  expect([await lossesOf("acme"), await lossesOf("other")]).toMatchObject([[{ count: 5 }], []]);
});

test("a retry counts what the filter skips apart from duplicates", async () => {
  const drafts = [plainEvent("noise", "n"), plainEvent("paid", "starts-ingest"), ...events(1)];
  const app = await refuseAndFix("filtered", drafts, { filter: ({ type }) => type === "paid" });
  expect(await app.api.change("/rejections/retry", { source: "filtered" })).toMatchObject({
    summary: expect.stringMatching(/1 accepted, 1 duplicate, 1 skipped by a filter or an erasure, 0 refused again.$/),
    counts: { accepted: 1, duplicate: 1, filtered: 1 },
  });
  const { items } = await app.api.get("/rejections", { source: "filtered" });
  expect(items.map(({ retryState }) => retryState).sort()).toEqual(["accepted", "duplicate", "skipped"]);
  expect(await findings(app, "filtered")).toEqual([]);
});

test("a rejection that expires is counted, until its tenant is erased", async () => {
  const app = await refuseAndFix("expiring", events(2), {}, "leaving");
  await site.sql`update hookwell_private.rejections set received_at = now() - interval '8 days' where source = 'expiring'`;
  await app.startWorker();
  await expect
    .poll(() => findings(app, "expiring"))
    .toMatchObject([{ code: "rejections_lost", detail: expect.stringContaining(": 2 expired.") }]);
  expect(await app.api.preview("/rejections/retry", { source: "expiring" })).toMatchObject({
    count: 0,
    counts: { lost: 2 },
  });
  await app.api.change("/erase", { tenant: "leaving" });
  expect(await site.sql`select from hookwell_private.rejection_losses where tenant = 'leaving'`).toEqual([]);
});

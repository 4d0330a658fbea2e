// With `tenants.from`, a vendor may give the same id to events of different accounts.
import { stripe } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { API_KEY, startVendorApi } from "../catch-up/vendor-apis.ts";
import { ENCRYPTED, order, shop, start } from "../erasure/shop.ts";

const withFrom = (from) => shop("shop", { secrets: "s", tenants: from && { from } });
const byAccount = withFrom(({ payload }) => payload.account);

/** `attempt` makes a retry's bytes differ, as a vendor's count of attempts does. */
const event = (account, attempt = 0) => order("evt_1", "u1", { account, attempt, order: "o1" });

async function startRecording(source, options) {
  const handled = [];
  const configOf = (one) => ({
    sources: [one],
    handlers: [
      one.onEvery("*", {
        name: "record",
        run: ({ event, idempotencyKey }) => handled.push([event.tenant, idempotencyKey]),
      }),
    ],
    ...options,
  });
  const app = await start(configOf(source));
  async function deploy(next) {
    await app.hookwell.stop();
    return app.launch(configOf(next));
  }
  return { ...app, handled, deploy, tenants: () => handled.map(([tenant]) => tenant).sort() };
}

test.each([{}, ENCRYPTED])("each tenant gets its event once, however the copies race", async (options) => {
  const app = await startRecording(byAccount, options);
  const accounts = ["a", "b", "c"];
  const replies = await Promise.all(
    [0, 1, 2].flatMap((attempt) => accounts.map((one) => app.deliver(byAccount, event(one, attempt)))),
  );
  await app.drained();
  expect(replies.filter((reply) => reply === "accepted")).toHaveLength(3);
  expect(app.tenants()).toEqual(accounts);
  expect(new Set(app.handled.map(([, key]) => key)).size).toBe(3);
  await expect.poll(() => app.sql`select duplicates from hookwell.events`).toEqual(Array(3).fill({ duplicates: 2 }));
});

test("the same signed bytes count once, whatever an unsigned header calls their tenant", async () => {
  const source = withFrom(({ headers }) => headers["x-shop"]);
  const app = await startRecording(source);
  const drafts = [
    ["a", 0],
    ["b", 0],
    ["A", 1],
  ].map(([name, attempt]) => ({ ...event(undefined, attempt), headers: { "x-shop": name } }));
  expect(await app.send(source, ...drafts)).toEqual(["accepted", "duplicate", "duplicate"]);
});

test("a retry is a duplicate after the first tenant's event is pruned or erased, and a third tenant's event is new", async () => {
  const app = await startRecording(byAccount);
  await app.send(byAccount, event("a"), event("b"));
  await app.api.change("/erase", { tenant: "a" });
  expect(await app.send(byAccount, event("a", 1), event("b", 1), event("c"))).toEqual([
    "duplicate",
    "duplicate",
    "accepted",
  ]);
  await app.api.change("/erase", { tenant: "c" });
  await app.sql`delete from hookwell_private.erased_keys where event_id = 1`;
  expect(await app.send(byAccount, event("b", 2), event("c", 1))).toEqual(["duplicate", "duplicate"]);
});

test("retries stay duplicates when tenants.from is added, and when it reads other ids", async () => {
  const app = await startRecording(withFrom());
  await app.send(withFrom(), event("a"));
  const added = await app.deploy(byAccount);
  expect([await added.deliver(byAccount, event("a", 1)), await added.deliver(byAccount, event("b"))]).toEqual([
    "duplicate",
    "accepted",
  ]);
  await added.hookwell.startWorker();
  await app.drained();
  await added.hookwell.stop();

  const renamed = withFrom(({ payload }) => `customer-${payload.account}`);
  const changed = await app.deploy(renamed);
  const retry = (attempt) => Promise.all(["a", "b"].map((one) => changed.deliver(renamed, event(one, attempt))));
  // Ingest cannot recognise the second yet. The reindex does, before it is dispatched.
  await retry(2);
  await changed.hookwell.startWorker();
  await expect
    .poll(() => app.sql`select tenant from hookwell.entities order by 1`)
    .toEqual([{ tenant: "customer-a" }, { tenant: "customer-b" }]);
  await app.sql`update hookwell_private.events set body = null, headers = null`;
  expect(await retry(3)).toEqual(["duplicate", "duplicate"]);
  await app.drained();
  expect(app.handled).toHaveLength(2);
});

test("an import keeps both tenants' events, and counts them beforehand", async () => {
  const [app, copy] = await Promise.all([startRecording(byAccount), startRecording(byAccount)]);
  await app.send(byAccount, event("a"), event("b"), event("c"));
  await copy.send(byAccount, event("b"));
  const body = await app.exported();
  const headers = { "content-type": "application/x-ndjson" };
  const preview = await (await copy.request("/api/v1/events/import/preview", { method: "POST", headers, body })).json();
  expect([preview.counts, (await copy.import(body)).counts]).toMatchObject(
    Array(2).fill({ imported: 2, duplicate: 1 }),
  );
  expect((await copy.import(body)).counts).toMatchObject({ imported: 0 });
});

test("a catch-up recovers a tenant's event whose id another tenant has", async () => {
  const vendor = await startVendorApi("stripe", onTestFinished);
  const source = stripe("connect", {
    secrets: "s",
    tenants: { from: ({ payload }) => payload.account },
    api: { key: API_KEY, baseUrl: vendor.url },
    catchUp: { everyMs: 3_600_000, types: ["*"] },
  });
  const app = await startRecording(source);
  const [delivered] = ["acct_a", "acct_b"].map((account) =>
    vendor.add(source, {
      id: "evt_1",
      type: "invoice.paid",
      atMs: Date.now() - 60_000,
      account,
      edit: (body) => body.replace("{", `{"account":"${account}",`),
    }),
  );
  await app.send(source, delivered.draft);
  for (const recovered of [1, 0]) {
    expect((await app.api.change("/catch-up", { source: "connect", tenant: "acct_b", since: "1h" })).done).toBe(
      recovered,
    );
  }
});

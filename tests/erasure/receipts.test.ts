// A receipt is clean only if nothing may remain.
import { postmark, shopify } from "hookwell/providers";
import { expect, test } from "vitest";
import { until } from "../harness/stack.ts";
import { order, remaining, shop, start } from "./shop.ts";

const ZOE = "zoe.marker@example.com";

test.each([false, true])(
  "her address in another source is offered again and again (her order is pruned: %s)",
  async (isPruned) => {
    const [store, mail] = [shopify("store", { secrets: "s" }), postmark("mail", { secrets: "user:password" })];
    const app = await start({ sources: [store, mail] });
    await app.send(store, { type: "orders/paid", payload: { id: 1, email: ZOE, customer: { id: 7 } } });
    await app.send(mail, { payload: { RecordType: "Delivery", MessageID: "m1", Recipient: ZOE } });
    if (isPruned) await app.sql`update hookwell_private.events set body = null, headers = null where source = 'store'`;
    for (const _ of [1, 2]) {
      expect((await app.api.preview("/erase", { subject: "7" })).furtherSubjects).toEqual([{ subject: ZOE, count: 1 }]);
      expect(remaining(await app.api.change("/erase", { subject: "7" }))).toHaveLength(1);
    }
  },
);

test("an event on which subject throws is reported if it holds her, and erased once the function is fixed", async () => {
  const [broken, fixed] = [
    ({ payload }) => [payload.customer.id, payload.email],
    ({ payload }) => [payload.customer?.id, payload.email],
  ].map((subject) => shop("shop", { secrets: "s", subject }));
  const app = await start({ sources: [broken] });
  await app.send(
    broken,
    order("guest", undefined, { email: ZOE }),
    order("other", undefined, { email: "yan@example.com" }),
  );
  await app.hookwell.stop();
  const { api, deliver, hookwell } = await app.launch({ sources: [broken] });
  await deliver(broken, order("waiting", undefined, { email: ZOE }));
  expect(remaining(await api.change("/erase", { subject: ZOE }))).toEqual([
    expect.stringMatching(/2 events \(3, 1\) on which the source's subject function failed/),
  ]);
  await hookwell.stop();

  const deployed = await app.launch({ sources: [fixed] });
  await deployed.hookwell.startWorker();
  await app.drained();
  const receipt = await deployed.api.change("/erase", { subject: ZOE });
  expect([receipt.counts.events, remaining(receipt), await app.traces(ZOE)]).toEqual([2, [], []]);
});

test("the subjects that were not typed leave keys, ids, rejections and previews too", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(
    source,
    order("cus_marker/1", ["cus_marker", ZOE, "zoe_login"], { order: "cus_marker" }),
    order("zoe_login/2", ["cus_marker", ZOE, "zoe_login"]),
  );
  await app.hookwell.fetch(new Request("http://localhost/webhooks/shop", { method: "POST", body: "cus_marker" }));
  await until(async () => (await app.api.get("/rejections")).kept === 1);
  for (const subject of ["cus_marker", "zoe_login"]) await app.api.preview("/erase", { subject, allTenants: true });
  await app.api.change("/erase", { subject: ZOE });
  expect(await app.traces(ZOE, "cus_marker")).toEqual([]);
  await app.api.change("/erase", { subject: "zoe_login" });
  expect(await app.traces("zoe_login")).toEqual([]);
});

test("under a tenant, her events that have none are reported, and a preview for all tenants goes", async () => {
  const source = shop("shop", { secrets: "s", tenants: { from: ({ payload }) => payload.shop } });
  const app = await start({ sources: [source] });
  await app.send(source, order("e1", ZOE, { shop: "acme" }), order("e2", ZOE));
  await app.api.preview("/erase", { subject: ZOE, allTenants: true });
  expect(remaining(await app.api.change("/erase", { subject: ZOE, tenant: "acme" }))).toEqual([
    expect.stringMatching(/1 event \(2\) with this subject and no tenant/),
  ]);
  expect(await app.sql`select from hookwell_private.previews where strpos(content, ${ZOE}) > 0`).toEqual([]);
  await app.api.change("/erase", { subject: ZOE });
  expect(await app.traces(ZOE)).toEqual([]);
});

test("an unnamed event that only a rejection links to her is reported, and not erased", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("unnamed", undefined, { order: "o1" }));
  await app.refuse(source, order("refused", ZOE, { order: "o1" }));
  expect(remaining(await app.api.change("/erase", { subject: ZOE }))).toEqual([
    expect.stringMatching(/1 event \(1\) with no subject, whose entity only a refused/),
  ]);
  expect(await app.withBodies()).toEqual(["unnamed"]);
});

test("an interrupted erasure that is asked for again has one receipt, and leaves no preview behind", async () => {
  const source = shop("shop", { secrets: "s" });
  const app = await start({ sources: [source] });
  await app.send(source, order("e1", ZOE));
  await app.sql`alter table hookwell_private.dispatches add constraint blocked check (not erased)`;
  const { id, state } = await app.api.change("/erase", { subject: ZOE });
  await app.sql`alter table hookwell_private.dispatches drop constraint blocked`;
  expect([state, await app.api.change("/erase", { subject: ZOE })]).toMatchObject([
    "interrupted",
    { id, state: "done", counts: { events: 1 } },
  ]);
  expect(await app.traces(ZOE)).toEqual([]);
});

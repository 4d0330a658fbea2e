import { closeDatabase, hideEntityNames, openDatabase, readHasher } from "@hookwell/db";
import { toden } from "hookwell/providers";
import { describe, expect, onTestFinished, test } from "vitest";
import { statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";
import { ENCRYPTED, order, remaining, shop, start } from "./shop.ts";
import { crawlConsole } from "./traces.ts";

const [GONE, STAYS] = ["leaving.example", "staying.example"];
const withFrom = (from = ({ payload }) => payload.shop) => shop("shop", { secrets: "s", tenants: { from } });
const keysIn = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line).key);

describe.each([
  [
    "tenants.from",
    withFrom(),
    (tenant, draft) => ({ payload: { ...draft.payload, id: `${tenant}/${draft.payload.id}`, shop: tenant } }),
  ],
  [
    "tenants.secrets",
    shop("shop", { tenants: { secrets: () => "s" } }),
    (tenant, draft) => ({ ...draft, tenant, secrets: "s" }),
  ],
])("with %s", (_, source, of) => {
  test("a whole tenant is erased, nothing of it comes back, and the other is unchanged", async () => {
    const seen = [];
    const failing = source.onEvery("*", {
      name: "failing",
      retry: { attempts: 1 },
      run({ event }) {
        throw new Error(`${event.tenant} ${event.body}`);
      },
    });
    const latest = source.onLatest("order", {
      name: "latest",
      run: ({ event, entity }) => seen.push([event.tenant, entity.id, entity.status]),
    });
    const config = { sources: [source], handlers: [failing, latest], ...ENCRYPTED };
    const app = await start(config);
    const drafts = [order("e1", "u1", { order: "o1" }), order("e2"), order("e3", "u2", { order: "o2", minute: null })];
    for (const tenant of [GONE, STAYS]) {
      // The duplicate is noted under the tenant's name.
      await app.send(source, ...[...drafts, drafts[0]].map((draft) => of(tenant, draft)));
      await app.refuse(source, of(tenant, order("refused", "u1")));
      await app.api.change("/events/seed", {
        source: "shop",
        tenant: source.options.tenants.secrets && tenant,
        keys: [`seeded-${tenant.length}`],
      });
      await app.exported({ tenant, entity: "o1" });
      await app.api.preview("/replay", { handler: "failing", tenant });
    }
    await app.api.preview("/replay", { handler: "failing" });
    await app.api.preview("/erase", { subject: "u1", tenant: GONE });
    const [file, others] = [await app.exported({ tenant: GONE }), await app.exported({ tenant: STAYS })];
    await app.hookwell.stop();
    const admin = await app.launch(config);
    await admin.deliver(source, of(GONE, order("waiting", "u3", { order: "o3" })));

    expect((await admin.command("erase", "--tenant", GONE)).stdout).toMatch(
      /^Erase the whole tenant leaving.example: [45] events/,
    );
    const receipt = JSON.parse((await admin.command("erase", "--tenant", GONE, "--yes", "--json")).stdout);
    expect([receipt.counts, remaining(receipt)]).toMatchObject([{ entities: 2, rejections: 1, runs: 3 }, []]);
    expect(await app.traces(GONE)).toEqual([]);
    expect((await crawlConsole(admin.request, [GONE])).showing).toEqual([]);
    expect(await (await admin.request(`/api/v1/events/export?tenant=${STAYS}`)).text()).toBe(others);
    expect((await admin.api.get("/rejections")).kept).toBe(1);

    await admin.hookwell.startWorker();
    const headers = { "content-type": "application/x-ndjson" };
    const imported = await admin.request("/api/v1/events/import", { method: "POST", headers, body: file });
    expect((await imported.json()).counts).toMatchObject({ imported: 0 });
    seen.length = 0;
    for (const draft of drafts) expect(await admin.deliver(source, of(GONE, draft))).toBe("duplicate");
    const duplicates = async () => (await admin.api.get("/overview")).sources[0].totals.duplicate;
    await expect.poll(duplicates).toBe(2 + drafts.length);
    expect(await app.traces(GONE)).toEqual([]);
    expect((await admin.api.preview("/erase", { tenant: GONE })).notes.join()).toContain(
      `erased before. See change ${receipt.id}`,
    );
    for (const id of ["o1", "o3"])
      await admin.deliver(source, of(GONE, order(`late-${id}`, "u1", { order: id, status: "placed", minute: 1 })));
    await app.drained();
    await admin.deliver(source, of(GONE, order("newer", "u1", { order: "o1", status: "refunded", minute: 9 })));
    await app.drained();
    expect(seen).toEqual([[GONE, "o1", "refunded"]]);
  });

  test("erasing a subject under one tenant leaves another's preview, and its catch-up and import, alone", async () => {
    const app = await start({ sources: [source] });
    await app.send(source, of(GONE, order("e1", "user_42")), of(STAYS, order("e1", "user_42")));
    const waiting = await app.api.preview("/erase", { subject: "user_42", tenant: STAYS });
    const file = (await app.exported({ subject: "user_42", allTenants: true })).replaceAll(/"key":"/g, '"key":"copy-');
    await app.api.change("/erase", { subject: "user_42", tenant: GONE });
    expect((await app.import(file)).counts).toMatchObject({ imported: 1, erased: 1 });
    expect((await app.api.change("/erase", { preview: waiting.id })).counts).toMatchObject({ events: 2 });
  });

  test("export, replay and cancel ask which tenant is meant, and an export has the entity's unnamed events", async () => {
    const app = await start({ sources: [source], handlers: [source.onEvery("*", { name: "all", run() {} })] });
    for (const tenant of [GONE, STAYS]) {
      const drafts = [
        order("named", "user_42", { order: "o1" }),
        order("unnamed", undefined, { order: "o1" }),
        order("other", "user_43", { order: "o1" }),
      ];
      await app.send(source, ...drafts.map((draft) => of(tenant, draft)));
    }
    const refusal = /occurs under 2 tenants: leaving.example, staying.example. Choose one with --tenant/;
    expect(await app.command("events", "export", "--subject", "user_42")).toMatchObject({
      code: 2,
      stdout: "",
      output: expect.stringMatching(refusal),
    });
    for (const path of ["/replay", "/cancel"]) {
      for (const filter of [{ subject: "user_42" }, { entity: "o1" }]) {
        expect((await app.api.call(path, { handler: "all", ...filter })).body.detail).toMatch(refusal);
      }
    }
    expect(
      (await app.api.preview("/replay", { handler: "all", subject: "user_42", allTenants: true, includeDone: true }))
        .count,
    ).toBe(2);
    expect(keysIn(await app.exported({ subject: "user_42", tenant: STAYS }))).toEqual([
      expect.stringMatching(/\bnamed$/),
      expect.stringMatching(/unnamed$/),
    ]);
    expect(
      keysIn((await app.command("events", "export", "--subject", "user_42", "--all-tenants")).stdout),
    ).toHaveLength(4);
  });
});

test("a missing or empty subject never erases a tenant by accident", async () => {
  const app = await start({ sources: [withFrom()] });
  for (const request of [
    {},
    { allTenants: true },
    { tenant: GONE, subject: "" },
    { tenant: GONE, subject: [] },
    { tenant: GONE, subject: [" "] },
    { tenant: GONE, subject: null },
  ]) {
    expect([request, (await app.api.call("/erase", request)).status]).toEqual([request, 400]);
  }
  expect((await app.command("erase", "--tenant", GONE, "--subject", "", "--yes")).code).toBe(2);
});

test("an erased tenant's body is a duplicate under another unsigned key", async () => {
  const kyc = toden("kyc", { tenants: { secrets: () => "s" } });
  const app = await start({ sources: [kyc] });
  const draft = (id) => ({ ...statusUpdate("v1", "approved", "2026-01-01T10:00:00Z"), id, tenant: GONE, secrets: "s" });
  await app.send(kyc, draft("first"));
  await app.api.change("/erase", { tenant: GONE });
  expect(await app.send(kyc, draft("second"))).toEqual(["duplicate"]);
});

test("the receipt says so if the tenant's id is the subject", async () => {
  const source = withFrom();
  const app = await start({ sources: [source] });
  await app.send(source, order("e1", "zoe@example.com", { shop: "zoe@example.com" }));
  const receipt = await app.api.change("/erase", { subject: "zoe@example.com", tenant: "zoe@example.com" });
  expect(remaining(receipt)).toEqual([expect.stringContaining("Erase the whole tenant")]);
  await app.api.change("/erase", { tenant: "zoe@example.com" });
  expect(await app.traces("zoe@example.com")).toEqual([]);
});

describe("where tenants.from throws", () => {
  const broken = withFrom(({ payload }) => payload.account.id);
  const drafts = [
    order("a", "user_42", { order: "o1", shop: GONE, status: "paid" }),
    order("b", "user_42", { order: "o1", shop: STAYS, status: "refunded", minute: 6 }),
  ];

  test("the events change no entity, and reach their own once the function is fixed", async () => {
    const app = await start({ sources: [broken] });
    await app.send(broken, ...drafts);
    expect(await app.api.event("a")).toMatchObject({
      ordering: "unordered",
      why: expect.stringContaining("tenants.from"),
    });
    expect(await app.sql`select from hookwell.entities`).toEqual([]);
    await app.hookwell.stop();
    await (await app.launch({ sources: [withFrom()] })).hookwell.startWorker();
    await expect
      .poll(() => app.sql`select tenant, status from hookwell.entities order by 1`)
      .toEqual([
        { tenant: GONE, status: "paid" },
        { tenant: STAYS, status: "refunded" },
      ]);
  });

  test("a function that failed only in ingest is asked again", async () => {
    let calls = 0;
    const flaky = withFrom(({ payload }) => (calls++ === 0 ? payload.account.id : payload.shop));
    const app = await start({ sources: [flaky] });
    await app.send(flaky, drafts[0]);
    expect(await app.sql`select tenant from hookwell.entities`).toEqual([{ tenant: GONE }]);
  });

  test.each([
    [{ tenant: GONE }, true],
    [{ tenant: GONE }, false],
    [{ tenant: GONE, subject: "user_42" }, true],
    [{ tenant: GONE, subject: "user_42" }, false],
  ])(
    "erasing %j takes the event that names the tenant, and reports the other (dispatched: %s)",
    async (request, isDispatched) => {
      const app = await start({ sources: [broken] });
      await app.hookwell.stop();
      const { api, deliver, hookwell } = await app.launch({ sources: [broken] });
      for (const draft of drafts) await deliver(broken, draft);
      if (isDispatched) {
        await hookwell.startWorker();
        await until(async () => (await app.sql`select from hookwell_private.inbox`).length === 0);
      }
      expect(remaining(await api.change("/erase", request))).toEqual([
        expect.stringMatching(/1 event \(2\) on which tenants.from failed/),
      ]);
      expect(await app.withBodies()).toEqual(["b"]);
    },
  );
});

test("a tenant's rejections under another spelling go too, and that spelling is refused in the command", async () => {
  const source = shop("shop", { tenants: { secrets: (id) => ([7, 8].includes(Number(id)) ? "s" : undefined) } });
  const app = await start({ sources: [source] });
  await app.send(source, { ...order("e1", "u1"), tenant: "7", secrets: "s" });
  await app.refuse(source, ...["07", "08"].map((tenant) => ({ ...order("e2", "u1"), tenant })));
  expect((await app.api.call("/erase", { tenant: "007" })).body.detail).toContain("stored under the id 7");
  expect((await app.api.preview("/erase", { tenant: "7", subject: "u1" })).counts).toMatchObject({ rejections: 1 });
  await app.api.change("/erase", { tenant: "7" });
  expect((await app.api.get("/rejections")).items).toMatchObject([{ tenant: "08" }]);
});

test("an erased tenant's delivery is a duplicate under another spelling too", async () => {
  const source = shop("shop", { tenants: { secrets: (id) => (Number(id) === 7 ? "s" : undefined) } });
  const app = await start({ sources: [source] });
  const to = (tenant) => ({ ...order("e1", "u1"), tenant, secrets: "s" });
  await app.send(source, to("7"));
  await app.api.change("/erase", { tenant: "7" });
  expect(await app.send(source, to("007"), to("7"))).toEqual(["duplicate", "duplicate"]);
});

test("a refreshed tenant leaves no id in the audit, and two tenants in one command are refused", async () => {
  const vendor = await startMockServer(() => ({ status: 200, body: '{"status":"approved"}' }));
  const kyc = toden("kyc", {
    tenants: { secrets: () => "s", api: () => ({ key: "k", baseUrl: vendor.url }) },
    refresh: { kind: "verification", statuses: ["never"], afterMs: 60_000 },
  });
  const app = await start({ sources: [kyc] });
  await app.send(kyc, { ...statusUpdate("v1", "in_review", "2026-01-01T10:00:00Z"), tenant: GONE, secrets: "s" });
  await app.api.change("/entity/refresh", { source: "kyc", kind: "verification", id: "v1" });
  expect((await app.command("erase", "--tenant", GONE, "--tenant", STAYS, "--yes")).code).toBe(2);
  await app.api.change("/erase", { tenant: GONE });
  expect(await app.traces(GONE)).toEqual([]);
});

test("an entity that another admin has just hidden is not hidden twice", async () => {
  const app = await start({ sources: [withFrom()] });
  await app.send(withFrom(), order("e1", "u1", { shop: GONE, order: "o1" }));
  await app.api.change("/erase", { tenant: GONE });
  const names = () => app.sql`select source, tenant, kind, scope, id from hookwell_private.entities`;
  const [before, sql] = [
    await names(),
    openDatabase(app.stack.databaseUrl, { name: "test", connections: 1, timeoutSeconds: 20 }),
  ];
  onTestFinished(() => closeDatabase(sql));
  await hideEntityNames(sql, await readHasher(sql), before, { hideTenant: true });
  expect(await names()).toEqual(before);
});

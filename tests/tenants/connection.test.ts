import { toden } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";

const own = (name, secrets, rest) => toden(name, { tenants: { secrets: (tenant) => secrets[tenant], ...rest } });

const troubleOf = async ({ api }, id) =>
  (await api.get("/tenant", { id })).findings
    .filter(({ level }) => level !== "ok")
    .map(({ level, code, about }) => `${level} ${code} ${about}`);

async function refuse(app, source, draft) {
  const kept = async () => (await app.api.get("/rejections")).kept;
  const before = await kept();
  const { path, ...init } = signDelivery(source, { ...draft, secrets: "wrong" });
  expect((await fetch(new URL(path, app.adminUrl), init)).status).toBe(401);
  await until(async () => (await kept()) > before);
}

test("only a delivery shows that a tenant's secret works, even if it is a duplicate", async () => {
  const kyc = own("kyc", { acme: "s" });
  const app = await startInProcess({ sources: [kyc, own("unused", {})] }, onTestFinished);
  const draft = (key) => ({ ...plainEvent("paid", key), tenant: "acme", secrets: "s" });
  await app.deliver(kyc, draft("1"));
  expect(await troubleOf(app, "acme")).toEqual([]);
  await refuse(app, kyc, draft("2"));

  const exported = JSON.parse(await (await app.request("/api/v1/events/export")).text());
  const body = JSON.stringify({ ...JSON.parse(exported.body), id: "imported" });
  await app.importLines([
    { ...exported, key: "imported", body, sha256: undefined, receivedAt: new Date().toISOString() },
  ]);
  await app.sql`
    insert into hookwell_private.events (received_at, source, key, type, tenant, key_tenant, origin)
    values (now(), 'kyc', 'caught-up', 'paid', 'acme', 'acme', 'catch_up')`;
  expect(await app.api.keys({ tenant: "acme" })).toHaveLength(3);
  expect(await troubleOf(app, "acme")).toEqual(["problem rejections kyc"]);

  expect(await app.deliver(kyc, draft("1"))).toBe("duplicate");
  await expect.poll(() => troubleOf(app, "acme")).toEqual(["warning rejections kyc"]);
  await app.sql`update hookwell_private.rejections set received_at = received_at - interval '1 hour'`;
  expect(await troubleOf(app, "acme")).toEqual([]);
  expect(await troubleOf(app, "nobody")).toEqual(["warning tenant_unknown kyc", "warning tenant_unknown unused"]);
});

test("a wrong shared secret is the trouble of every tenant that uses the source", async () => {
  const shared = toden("shared", { secrets: "s", tenants: { from: ({ payload }) => payload.data.account } });
  const kyc = own("kyc", { globex: "s" });
  const app = await startInProcess({ sources: [shared, kyc] }, onTestFinished);
  await app.deliver(shared, plainEvent("paid", "1", { account: "acme" }));
  await app.deliver(kyc, { ...plainEvent("paid", "1"), tenant: "globex", secrets: "s" });
  expect(await troubleOf(app, "acme")).toEqual([]);
  await refuse(app, shared, plainEvent("paid", "2", { account: "acme" }));
  expect([await troubleOf(app, "acme"), await troubleOf(app, "globex")]).toEqual([["problem rejections shared"], []]);
  expect(await (await app.request("/tenants?id=acme")).text()).toContain("All its tenants share one secret.");

  await app.deliver(shared, plainEvent("paid", "3", { account: "initech" }));
  await expect.poll(() => troubleOf(app, "acme")).toEqual([]);

  await fetch(new URL("/webhooks/shared", app.adminUrl), { method: "POST", body: "{}" });
  await expect.poll(() => troubleOf(app, "acme")).toEqual(["warning rejections shared"]);
});

test("a tenant that has fallen silent is warned of, by its own habits", async () => {
  const app = await startInProcess({ sources: [own("kyc", { stopped: "s", daily: "s" })] }, onTestFinished);
  const deliveredEvery = (tenant, gap) => app.sql`
    insert into hookwell_private.events (received_at, source, key, type, tenant, key_tenant)
    select at, 'kyc', at::text, 'paid', ${tenant}, ${tenant}
    from generate_series(now() - interval '6 days 6 hours', now() - interval '6 hours', ${gap}::interval) at`;
  await deliveredEvery("stopped", "10 minutes");
  await deliveredEvery("daily", "1 day");
  expect([await troubleOf(app, "stopped"), await troubleOf(app, "daily")]).toEqual([["warning tenant_quiet kyc"], []]);
});

test("a tenant's stranded runs are named as in doctor", async () => {
  const kyc = own("kyc", { acme: "s" });
  const handlers = [kyc.onEvery("*", { name: "crm", run() {} })];
  const app = await startInProcess({ sources: [kyc], handlers }, onTestFinished);
  await app.deliver(kyc, { ...plainEvent("paid", "1"), tenant: "acme", secrets: "s" });
  await app.sql`
    insert into hookwell_private.runs (event_id, handler, subscription, tenant, due_at)
    values (1, 'crm', 'former', 'acme', now() - interval '1 hour')`;
  expect(await troubleOf(app, "acme")).toEqual(["warning runs_stranded crm"]);
});

test("a tenant's failing refreshes, and a paused handler, are on its page", async () => {
  const vendor = await startMockServer(({ headers }) => ({
    status: JSON.stringify(headers).includes("revoked") ? 401 : 404,
  }));
  const kyc = toden("kyc", {
    tenants: {
      secrets: () => "s",
      api: (tenant) => ({ key: tenant === "acme" ? "revoked" : "good", baseUrl: vendor.url }),
    },
    refresh: { kind: "verification", statuses: ["processing"], afterMs: 1000 },
  });
  const handlers = [kyc.onEvery("*", { name: "crm", run() {} })];
  const app = await startInProcess({ sources: [kyc], handlers }, onTestFinished);
  const deliver = (tenant, status) =>
    app.deliver(kyc, { ...statusUpdate("v1", status, "2026-01-01T00:00:00Z"), tenant, secrets: "s" });
  await deliver("acme", "processing");
  await deliver("globex", "approved");
  await expect.poll(() => troubleOf(app, "acme")).toEqual(["warning refresh_failing kyc"]);
  expect(JSON.stringify((await app.api.get("/tenant", { id: "acme" })).findings)).toContain("401");
  expect(await troubleOf(app, "globex")).toEqual([]);

  await app.api.change("/handlers/pause", { handler: "crm" });
  expect(await troubleOf(app, "globex")).toEqual(["warning handler_paused crm"]);
});

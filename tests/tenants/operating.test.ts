import { databaseOn, keepRejections, REJECTION_CAPS } from "@hookwell/db";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";
import { secretOf, shared, startTenantStack } from "./tenant-stack.ts";

const AT = "2026-01-01T10:00:00Z";

let world, api, stop;
beforeAll(async () => {
  world = await startTenantStack({
    config: "operating",
    roles: ["ingest", "worker", "admin"],
    cleanUp: (end) => (stop = end),
  });
  api = world.api;
  for (const tenant of ["acme", "globex"]) {
    world.signUp(tenant);
    await world.send(tenant, statusUpdate("v1", `${tenant} approved`, AT, { id: "evt_1" }));
  }
  await world.send("acme", plainEvent("document.added", "doc_1"));
  await world.stack.drained();
  await world.send("acme", { ...plainEvent("note.added", "spaced"), secrets: `${secretOf("acme")} ` });
  await until(async () => (await rejectionsOf("acme")).length === 1);
});
afterAll(() => stop?.());

const rejectionsOf = async (tenant) => (await api.get("/rejections", { tenant, limit: 500 })).items;
const command = (...args) => world.stack.run(args, world.admin.env);

test("events and entities show their tenant and are filtered by it", async () => {
  expect(await api.keys({ tenant: "acme" })).toEqual(["doc_1", "evt_1"]);
  expect((await api.get("/entities", { tenant: "globex" })).items).toMatchObject([{ tenant: "globex", scope: null }]);
  const name = { source: "kyc", kind: "verification", id: "v1" };
  expect(await api.get("/entity", { ...name, tenant: "globex" })).toMatchObject({
    status: "globex approved",
    events: 1,
    handlers: [{ committedStatus: "globex approved" }],
  });
  const ambiguous = await api.call(`/entity?${new URLSearchParams(name)}`);
  expect(ambiguous).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining("tenant acme or tenant globex") },
  });
  expect((await api.call("/events?tenant=a%00")).status).toBe(400);
});

test("a tenant's summary says whether its connection works, and why not", async () => {
  const [acme, globex, nobody] = await Promise.all(
    ["acme", "globex", "nobody"].map((id) => api.get("/tenant", { id })),
  );
  expect(acme.sources[0]).toMatchObject({
    path: "/webhooks/kyc/acme",
    secrets: 1,
    lastEvent: { key: "doc_1" },
    rejections: [{ code: "signature_mismatch", count: 1, cause: "secret_white_space" }],
  });
  const problems = ({ findings }) => findings.filter(({ level }) => level === "problem").map(({ check }) => check);
  expect([problems(acme), problems(globex)]).toEqual([["connection", "handlers"], []]);
  expect([acme, globex].map(({ handlers }) => handlers[0].dead)).toEqual([1, 0]);
  expect(nobody.findings[0].detail).toContain("does not know this tenant");

  const [shown, listed] = await Promise.all([
    command("tenants", "show", "acme"),
    command("events", "list", "--tenant", "globex"),
  ]);
  expect(shown.stdout).toMatch(/problem +connection +kyc refused the last delivery.*with a space after it/);
  expect(listed.stdout).toMatch(/^ID.* TENANT .*\n\d+ .* globex .*evt_1.*\n$/);
});

test.runIf(hasChromium)("the console leads from a search to a tenant's page, and on to its dead runs", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const extraHTTPHeaders = { authorization: `Bearer ${world.admin.token}` };
  const { tab, troubles } = await openTab(browser, world.admin.url, { extraHTTPHeaders });
  await tab.goto("/search?q=acme");
  expect(await tab.locator("h1").textContent()).toBe("acme");
  expect(await tab.locator("#rejections").textContent()).toContain("with a space after it");
  await tab.getByRole("link", { name: "1 dead in documents" }).click();
  await tab.waitForLoadState();
  expect(await tab.getByLabel("Tenant", { exact: true }).inputValue()).toBe("acme");
  expect(await tab.locator("tbody tr").allTextContents()).toEqual([expect.stringContaining("doc_1")]);
  expect(troubles).toEqual([]);
});

test("a retry verifies with the tenant's corrected secret, and touches no other tenant", async () => {
  const draft = { ...plainEvent("note.added", "early"), secrets: "the vendor's new secret" };
  for (const tenant of ["early", "late"]) {
    world.signUp(tenant);
    expect((await world.send(tenant, draft)).status).toBe(401);
  }
  await expect.poll(() => rejectionsOf("late")).toHaveLength(1);
  world.signUp("early", { secrets: draft.secrets });
  const [refused] = await rejectionsOf("late");
  expect(await api.get(`/rejections/${refused.id}`)).toMatchObject({ tenant: "late", cause: "unknown" });
  expect((await api.change("/rejections/retry", { source: "kyc", tenant: "early" })).counts.accepted).toBe(1);
  expect((await api.get("/events", { key: "early" })).items).toMatchObject([{ tenant: "early" }]);
  expect(await rejectionsOf("late")).toMatchObject([{ retryState: null }]);
});

test("the remedy for a late delivery retries only its tenant", async () => {
  world.signUp("slow");
  await world.send("slow", { ...plainEvent("note.added", "slow"), at: new Date(Date.now() - 3_600_000) });
  const refused = await until(async () => (await rejectionsOf("slow"))[0]);
  expect(await api.get(`/rejections/${refused.id}`)).toMatchObject({
    cause: "clock_skew",
    remedy: expect.stringContaining("rejections retry --source kyc --tenant 'slow'"),
  });
});

test("seeding needs a tenant exactly where keys belong to one", async () => {
  const statusOf = async (request) => (await api.call("/events/seed/preview", { keys: ["k"], ...request })).status;
  expect(await statusOf({ source: "kyc" })).toBe(400);
  expect(await statusOf({ source: "plain", tenant: "acme" })).toBe(400);
  expect(await statusOf({ source: "shared" })).toBe(200);
});

test("erasing a subject that occurs under tenants needs a tenant, or all of them", async () => {
  const draft = statusUpdate("v9", "approved", AT);
  for (const tenant of ["first", "second"]) {
    world.signUp(tenant);
    await world.send(tenant, { ...draft, secrets: "wrong" });
    await world.send(tenant, draft);
  }
  await world.ingest.deliver(shared, { payload: { ...draft.payload, account: "first" }, secrets: "wrong" });
  await expect.poll(async () => (await api.get("/rejections", { source: "shared" })).items).toHaveLength(1);
  await expect.poll(() => rejectionsOf("second")).toHaveLength(1);
  await world.stack.drained();

  const subject = "user_v9";
  const refused = await api.call("/erase", { subject });
  expect(refused).toMatchObject({ status: 400, body: { detail: expect.stringContaining("2 tenants: first, second") } });
  const first = await api.change("/erase", { subject, tenant: "first" });
  expect(first.counts).toMatchObject({ events: 1, entities: 1, rejections: 2 });
  const rest = await command("erase", "--subject", subject, "--all-tenants", "--yes", "--json");
  expect(JSON.parse(rest.stdout).counts).toMatchObject({ events: 1, entities: 1, rejections: 1 });
});

test("one tenant's flood, or a flood of made-up tenants, pushes out nobody else's rejections", async () => {
  const request = { source: "kyc", detail: "", method: "POST", query: "", headers: "{}", body: null, bytes: 100 };
  const rows = (count, code, tenantOf) =>
    Array.from({ length: count }, (_, n) => ({
      ...request,
      code,
      tenant: tenantOf(n),
      retryable: false,
      receivedAtMs: Date.now(),
    }));
  const { count } = REJECTION_CAPS.other;
  await keepRejections(
    databaseOn(world.sql),
    NO_KEYS,
    rows(20, "signature_missing", () => "quiet"),
  );
  await keepRejections(
    databaseOn(world.sql),
    NO_KEYS,
    rows(count, "signature_missing", () => "noisy"),
  );
  await keepRejections(
    databaseOn(world.sql),
    NO_KEYS,
    rows(count, "unknown_tenant", (n) => `made-up-${n}`),
  );
  expect(await rejectionsOf("quiet")).toHaveLength(20);
  expect(await world.sql`select from hookwell_private.rejections where source = 'kyc' and not retryable`).toHaveLength(
    count,
  );
});

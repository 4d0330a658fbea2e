import { readdirSync, readFileSync } from "node:fs";
import { formsOf } from "@hookwell/core";
import { closeDatabase, forgetTenantSpellings, openDatabase } from "@hookwell/db";
import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";

const SHARED = "one secret for many";
const UUID = "7a0eebc9-9c0b-4ef8-bb6d-6bb9bd380a11";
const UUIDS = [UUID, "7b0eebc9-9c0b-4ef8-bb6d-6bb9bd380a11"];

let app, other, stop;
const credits = [];
const calls = [];
/** The ids whose lookups fail. */
let isDown = (_id) => false;

/** Postgres throws for an id that does not fit the column's type. */
async function inColumn(column, type, id) {
  const [row] = await app.sql.unsafe(`select secrets from customers where ${column} = $1::text::${type}`, [id]);
  return row?.secrets;
}
const among = (known, read) => (id) => (known.includes(read(id)) ? SHARED : undefined);

const LOOKUPS = {
  integer: (id) => inColumn("number", "int", id),
  uuid: (id) => inColumn("uuid", "uuid", id),
  number: among([1, 7, 8, 10], Number),
  parsed: among([7, 8], (id) => Number.parseInt(id, 10)),
  caseless: among(["acme", "t1", "7a", "07a", "7b"], (id) => id.toLowerCase()),
  domain: among(["acme.example"], (id) => id.replace(/\.$/, "")),
  exact: among(["7", "07", "007", "7.0", "7abc", "Acme", "acme", "ACME"], String),
  constant: () => SHARED,
};
const sources = Object.fromEntries(
  Object.entries(LOOKUPS).map(([name, lookUp]) => {
    function secrets(id) {
      calls.push(id);
      if (isDown(id)) throw new Error("The database is down.");
      return lookUp(id);
    }
    return [name, toden(name, { tenants: { secrets } })];
  }),
);
const config = defineConfig({
  sources: Object.values(sources),
  handlers: [sources.integer.onEvery("*", { name: "credit", run: ({ event }) => void credits.push(event.tenant) })],
});

beforeAll(async () => {
  app = await startInProcess(config, (end) => (stop = end));
  other = await app.launch(config);
  await app.sql`create table customers (number int, uuid uuid, secrets text[] default array['one secret for many'])`;
  await app.sql`insert into customers (number) select generate_series(1, 200)`;
  await app.sql`insert into customers (uuid) select unnest(${UUIDS}::uuid[])`;
});
afterAll(() => stop?.());

const draft = (tenant, key, secrets = SHARED) => ({ ...plainEvent("credit.added", key), tenant, secrets });
const send = (name, tenant, key, to = app) => to.deliver(sources[name], draft(tenant, key));
async function statusOf(tenant, key, secrets) {
  const { path, ...init } = signDelivery(sources.integer, draft(tenant, key, secrets));
  return (await fetch(new URL(path, app.adminUrl), init)).status;
}
const tenantsOf = async (key) =>
  (await app.sql`select tenant from hookwell.events where key = ${key} order by id`.values()).flat();

test("a delivery that is sent again under other spellings has one effect, and an older one is stale", async () => {
  const update = (tenant, status, second) =>
    app.deliver(sources.integer, {
      ...statusUpdate("v1", status, `2026-01-01T10:00:0${second}Z`, { id: status }),
      tenant,
      secrets: SHARED,
    });
  expect(await update("7", "approved", 2)).toBe("accepted");
  expect([await update("07", "approved", 2), await update("007", "approved", 2)]).toEqual(["duplicate", "duplicate"]);
  await update("0007", "in_review", 1);
  await app.drained();
  expect(credits).toEqual(["7", "7"]);
  expect(await app.sql`select tenant, status from hookwell.entities`).toEqual([{ tenant: "7", status: "approved" }]);
});

test.each([
  ["uuid", [UUID.toUpperCase(), UUID, UUID.replaceAll("-", ""), "7a0e-ebc9-9c0b-4ef8-bb6d-6bb9-bd38-0a11"]],
  ["number", ["7", "7.0", "7e0", "0x7", "0b111", "70e-1", "7.", "000007"]],
  ["number", ["0x8", "8", "8.0"]],
  ["parsed", ["7", "7abc", "7.5", "7_0", "7e3", UUID]],
  ["parsed", ["8abc", "8def", "8"]],
  ["caseless", ["Acme", "acme", "ACME", "aCmE"]],
  ["caseless", ["t1", "T1"]],
  ["domain", ["acme.example", "acme.example."]],
])("the %s lookup has one tenant for %j, under the first spelling", async (name, spellings) => {
  const key = `same ${name} ${spellings[0]}`;
  for (const spelling of spellings) await send(name, spelling, key);
  expect(await tenantsOf(key)).toEqual([spellings[0]]);
});

test.each([
  ["integer", ["8", "9", "80"]],
  ["uuid", [UUID.toUpperCase(), UUIDS[1]]],
  ["exact", ["7", "07", "007", "7.0", "7abc", "Acme", "acme"]],
  ["caseless", ["7a", "07a", "7b"]],
  ["number", ["1e1", "1"]],
  ["constant", ["7a", "7b", ...UUIDS, "aB", "Ab"]],
])("the %s lookup has a tenant for each of %j, although they share a secret", async (name, tenants) => {
  const key = `distinct ${name}`;
  for (const tenant of tenants) await send(name, tenant, key);
  for (const tenant of tenants) expect(await send(name, tenant, key, other)).toBe("duplicate");
  expect(await tenantsOf(key)).toEqual(tenants);
});

test("two ingests that get a new tenant's spellings at once agree on one", async () => {
  const numbers = Array.from({ length: 15 }, (_, index) => 100 + index);
  const race = (n) => [send("integer", `${n}`, `race ${n}`), send("integer", `0${n}`, `race ${n}`, other)];
  await Promise.all(numbers.flatMap(race));
  for (const n of numbers) expect(await tenantsOf(`race ${n}`)).toHaveLength(1);
});

test("a spelling is settled once, and costs a tenant with no similar id no further lookup", async () => {
  calls.length = 0;
  await send("integer", "20", "first");
  expect(calls).toEqual(["20"]);
  await send("integer", "020", "first");
  calls.length = 0;
  await app.sql.begin(async (tx) => {
    await tx`lock table hookwell_private.tenant_spellings`;
    expect([await send("integer", "20", "next"), await send("integer", "020", "next")]).toEqual([
      "accepted",
      "duplicate",
    ]);
  });
  expect(calls).toEqual([]);
});

test("a spelling whose cached secret has been replaced is still the same tenant", async () => {
  await send("integer", "30", "rotated");
  expect(await statusOf("030", "rotated", "wrong")).toBe(401);
  await app.sql`update customers set secrets = '{new}' where number = 30`;
  expect([await statusOf("030", "rotated"), await statusOf("0030", "rotated", "new")]).toEqual([200, 200]);
  expect(await tenantsOf("rotated")).toEqual(["30"]);
});

test("a lookup that fails while spellings are compared gives 503, and makes no second tenant", async () => {
  await send("integer", "40", "outage");
  expect(await statusOf("040", "outage", "wrong")).toBe(401);
  isDown = () => true;
  expect(await statusOf("040", "outage")).toBe(503);
  isDown = () => false;
  expect(await send("integer", "040", "outage")).toBe("duplicate");
});

test("a rejection under another spelling is retried as the tenant's", async () => {
  await send("integer", "50", "before");
  expect(await statusOf("050", "refused", "early")).toBe(401);
  await expect.poll(() => app.sql`select from hookwell_private.rejections where tenant = '050'`).toHaveLength(1);
  await app.sql`update customers set secrets = '{early}' where number = 50`;
  await app.api.change("/rejections/retry", { source: "integer", tenant: "050" });
  await expect.poll(() => tenantsOf("refused")).toEqual(["50"]);
});

test("keys that are seeded under another spelling are the tenant's, before or after its first delivery", async () => {
  const seed = (tenant, key) => app.api.change("/events/seed", { source: "integer", tenant, keys: [key] });
  await send("integer", "60", "delivered");
  await seed("060", "seeded late");
  await seed("061", "seeded early");
  expect(await send("integer", "60", "seeded late")).toBe("duplicate");
  expect(await send("integer", "61", "seeded early")).toBe("duplicate");
});

const storeAsBefore = (source, tenant, key) => app.sql`
  insert into hookwell_private.events (source, tenant, key_tenant, key, type, received_at)
  values (${source}, ${tenant}, ${tenant}, ${key}, 'credit.added', now())`;

test("a spelling that has keys but was never recorded keeps them", async () => {
  await send("integer", "70", "recorded");
  await storeAsBefore("integer", "070", "unrecorded");
  expect(await send("integer", "070", "unrecorded")).toBe("duplicate");
});

test("the migration records every stored spelling, under the forms that ingest looks for", async () => {
  const odd = ["1.0", "2e1", "0x3F", "0_4", "5abc", "-06", "9.5", "Shop.Example.", `urn:uuid:${UUID}`, UUIDS[1], "a-b"];
  for (const tenant of odd) await storeAsBefore("earlier", tenant, "old");
  await storeAsBefore("integer", "090", "old 090");
  await storeAsBefore("integer", "90", "old 90");
  const folder = new URL("../../packages/db/migrations/", import.meta.url);
  const file = readdirSync(folder).find((name) => name.endsWith("_tenant_spellings.sql"));
  await app.sql.unsafe(`drop table hookwell_private.tenant_spellings; ${readFileSync(new URL(file, folder), "utf8")}`);

  const rows = await app.sql`select tenant, form from hookwell_private.tenant_spellings where source = 'earlier'`;
  const expected = odd.flatMap((tenant) => formsOf(tenant).map((form) => `${tenant} ${form}`));
  expect(rows.map(({ tenant, form }) => `${tenant} ${form}`).sort()).toEqual(expected.sort());
  expect(await send("integer", "090", "old 090")).toBe("duplicate");
  expect(await send("integer", "90", "old 90")).toBe("duplicate");
  expect(await send("integer", "0090", "old 090")).toBe("duplicate");
});

test("a forgotten tenant leaves no trace among the spellings", async () => {
  await send("integer", "0150", "forgotten");
  await send("integer", "151", "kept");
  const sql = openDatabase(app.stack.databaseUrl, { name: "test", connections: 1, timeoutSeconds: 20 });
  onTestFinished(() => closeDatabase(sql));
  await sql.transaction((tx) => tx.batch([forgetTenantSpellings(tx, "0150")]));
  const rows = await app.sql`select tenant from hookwell_private.tenant_spellings s where s::text ~ '15[01]'`;
  expect(rows).toEqual([{ tenant: "151" }]);
});

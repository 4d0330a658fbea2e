import { defineProvider, hmac } from "@hookwell/core";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TENANT_CACHE, TenantSecretCache } from "./secret-cache.ts";

const vendor = defineProvider({
  name: "vendor",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(stored = {}, { withEvents = [] } = {}) {
  const world = { stored, calls: [], lookUp: async (id) => world.stored[id] };
  const secrets = (id) => world.calls.push(id) && world.lookUp(id);
  const cache = new TenantSecretCache(vendor("orders", { tenants: { secrets, cacheMs: 60_000 } }), {
    hasEvents: async (id) => withEvents.includes(id),
    onStale() {},
  });
  const settle = (ask) => async (id) => {
    try {
      return (await ask(id)).map((secret) => secret.value);
    } catch {
      return "unavailable";
    }
  };
  const find = settle((id) => cache.find(id));
  /** As for a delivery that verifies. */
  const deliver = (id) => find(id).finally(() => cache.prove(id));
  return Object.assign(world, { cache, find, deliver, recheck: settle((id) => cache.recheck(id)) });
}

const ids = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const failing = () => Promise.reject(new Error("The database is down."));

test("requests share a lookup, and a removed secret stops working after cacheMs", async () => {
  const world = setUp({ acme: ["new", null, "", "old\r\n"] });
  expect(await Promise.all([world.deliver("acme"), world.deliver("acme")])).toEqual(Array(2).fill(["new", "old"]));
  world.stored.acme = "new";
  vi.advanceTimersByTime(59_999);
  expect(world.cache.find("acme")).toHaveLength(2);
  expect(world.calls).toEqual(["acme"]);
  vi.advanceTimersByTime(1);
  expect(await world.find("acme")).toEqual(["new"]);
});

test("a sign-up and a new secret take effect within a second", async () => {
  const world = setUp();
  expect(await world.find("acme")).toEqual([]);
  world.stored.acme = "first";
  vi.advanceTimersByTime(1000);
  expect(await world.deliver("acme")).toEqual(["first"]);
  world.stored.acme = "second";
  vi.advanceTimersByTime(1000);
  expect(await world.recheck("acme")).toEqual(["second"]);
});

test("while the lookup fails, a known tenant is served for a limited time and nobody is called unknown", async () => {
  const world = setUp({ acme: "secret" });
  await world.deliver("acme");
  await world.find("nobody");
  world.lookUp = failing;
  vi.advanceTimersByTime(60_000 + TENANT_CACHE.staleMs - 1);
  expect(await world.find("acme")).toEqual(["secret"]);
  expect(await world.recheck("acme")).toBe("unavailable");
  expect(await world.find("nobody")).toBe("unavailable");
  expect(await world.find("newcomer")).toBe("unavailable");
  vi.advanceTimersByTime(1);
  expect(await world.find("acme")).toBe("unavailable");
});

test("a tenant that was removed does not come back when the lookup fails", async () => {
  const world = setUp({ acme: "secret" });
  await world.deliver("acme");
  delete world.stored.acme;
  vi.advanceTimersByTime(60_000);
  expect(await world.find("acme")).toEqual([]);
  world.lookUp = failing;
  vi.advanceTimersByTime(1000);
  expect(await world.find("acme")).toBe("unavailable");
});

test("a result that is not text is a failure, not an unknown tenant", async () => {
  expect(await setUp({ acme: { secret: "in a row" } }).find("acme")).toBe("unavailable");
});

test("lookups that hang are capped, end at the deadline, and leave proven tenants their own slots", async () => {
  const world = setUp({ acme: "secret", later: "secret" });
  await world.deliver("acme");
  vi.advanceTimersByTime(60_000);
  world.stored.acme = "rotated";
  world.calls.length = 0;
  world.lookUp = (id) => (id in world.stored ? world.stored[id] : new Promise(() => {}));
  const hanging = Promise.all(ids("slow", 50).map(world.find));
  expect(await world.find("acme")).toEqual(["rotated"]);
  expect(world.calls).toHaveLength(TENANT_CACHE.concurrentLookups + 1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(await hanging).toEqual(Array(50).fill("unavailable"));
  expect(await world.find("later")).toEqual(["secret"]);
});

test.each([
  ["returns nothing", () => undefined],
  ["derives a secret from any id", (id) => `secret of ${id}`],
])("made-up ids cause few lookups and evict nobody, where the lookup %s", async (_, forStrangers) => {
  const world = setUp({ acme: "secret", returning: "secret" }, { withEvents: ["returning"] });
  world.lookUp = (id) => world.stored[id] ?? forStrangers(id);
  await world.deliver("acme");
  await Promise.all(ids("made-up", 2 * TENANT_CACHE.unproven).map(world.find));
  expect(world.calls).toHaveLength(1 + TENANT_CACHE.wastedLookups.burst);
  expect(world.cache.find("acme")).toHaveLength(1);
  expect(await world.find("returning")).toEqual(["secret"]);
});

test("thousands of real tenants are not mistaken for a flood, and their bad signatures cause few lookups", async () => {
  const tenants = ids("tenant", 3000);
  const world = setUp(Object.fromEntries(tenants.map((id) => [id, id])));
  expect(await Promise.all(tenants.map(world.deliver))).toEqual(tenants.map((id) => [id]));
  vi.advanceTimersByTime(1000);
  world.calls.length = 0;
  for (let round = 0; round < 3; round++) await Promise.all(tenants.map(world.recheck));
  expect(world.calls).toHaveLength(TENANT_CACHE.wastedLookups.burst);
});

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { KeyCache } from "./key-cache.ts";

const MINUTE = 60_000;
let nowMs, published, requests, cache;

beforeEach(() => {
  [nowMs, published, requests] = [0, ["k1"], 0];
  vi.spyOn(performance, "now").mockImplementation(() => nowMs);
  // It reads the clock when it is made.
  cache = new KeyCache();
  vi.spyOn(globalThis, "fetch").mockImplementation(async () => {
    requests++;
    return published ? Response.json(published) : new Response("Down", { status: 500 });
  });
});
afterEach(() => vi.restoreAllMocks());

/** "found", "unknown" or "unavailable". A found key is taken to have verified its delivery, unless it is `forged`. */
async function find(keyId, { path = "keys", forged = false } = {}) {
  const request = { url: `https://vendor.test/${path}` };
  const read = ({ body }) => JSON.parse(body).map((id) => ({ id }));
  const found = await cache.find({ request, keyId, read }).catch(() => undefined);
  if (!found?.named.length) return found ? "unknown" : "unavailable";
  if (!forged) found.trust();
  return "found";
}

test("a withdrawn key stops working after ten minutes", async () => {
  await find("k1");
  published = ["k2"];
  nowMs += 9 * MINUTE;
  expect([await find("k1"), requests]).toEqual(["found", 1]);
  nowMs += 2 * MINUTE;
  expect([await find("k1"), await find("k2"), requests]).toEqual(["unknown", "found", 2]);
});

test("a new key in a set is found within five seconds, and is not refused meanwhile", async () => {
  await find("k1");
  published = ["k1", "k2"];
  nowMs += 1000;
  expect([await find("k2"), await find("invented"), requests]).toEqual(["unavailable", "unavailable", 1]);
  nowMs += 4000;
  expect([await find("invented"), await find("k2"), requests]).toEqual(["unknown", "found", 2]);
});

test("a known key works for a day while the vendor is down, and a failure is forgotten after five seconds", async () => {
  await find("k1");
  published = undefined;
  nowMs += 23 * 60 * MINUTE;
  expect([await find("k1"), await find("k1"), requests]).toEqual(["found", "found", 2]);
  nowMs += 2 * 60 * MINUTE;
  expect(await find("k1")).toBe("unavailable");
  published = ["k1"];
  nowMs += 5000;
  expect(await find("k1")).toBe("found");
});

test("an hour's flood, even of names that the vendor answers, evicts no real key and blocks no refresh", async () => {
  await find("k1");
  for (let sent = 0; sent < 7200; sent++) {
    nowMs += 500;
    await find("k1", { path: `invented-${sent}`, forged: true });
  }
  expect(requests).toBeLessThanOrEqual(1 + 20 + 3600);
  const before = requests;
  published = undefined;
  expect([await find("k1"), requests]).toEqual(["found", before + 1]);
});

test("real keys are learned at any rate", async () => {
  for (let tenant = 0; tenant < 100; tenant++) expect(await find("k1", { path: `tenant-${tenant}` })).toBe("found");
});

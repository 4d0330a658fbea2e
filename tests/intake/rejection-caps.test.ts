import { countNotKept, databaseOn, keepRejections, readLostDeliveries, totalLost } from "@hookwell/db";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

const MIB = 1024 * 1024;
const config = fixture("harness/kyc");

test.each([
  { retryable: true, bytes: 100, cap: 10_000 },
  { retryable: true, bytes: MIB, cap: 64 },
  { retryable: false, bytes: 100, cap: 1000 },
  { retryable: false, bytes: MIB, cap: 8 },
])("a source keeps the newest $cap rejections of $bytes bytes (retryable: $retryable)", async ({ cap, ...flood }) => {
  const { sql } = await createStack({ config });
  const rejection = (detail, like) => ({
    ...{ source: "kyc", code: "signature_mismatch", detail, receivedAtMs: Date.now() },
    ...{ method: "POST", query: "", headers: "{}", body: null, ...flood, ...like },
  });
  await keepRejections(databaseOn(sql), NO_KEYS, [
    rejection("bystander", { source: "other" }),
    rejection("bystander", { retryable: !flood.retryable }),
    rejection("oldest"),
  ]);
  const batch = Array(Math.min(cap, 1000)).fill(rejection("flood"));
  for (let sent = 0; sent < cap; sent += batch.length) await keepRejections(databaseOn(sql), NO_KEYS, batch);

  const kept = await sql`select detail, count(*)::int from hookwell_private.rejections group by 1 order by 1`;
  expect([...kept]).toEqual([
    { detail: "bystander", count: 2 },
    { detail: "flood", count: cap },
  ]);
  const evicted = (await readLostDeliveries(databaseOn(sql), {})).filter(({ reason }) => reason === "evicted");
  expect(evicted).toMatchObject([{ source: "kyc", count: 1 }]);
});

test("losses add up, and ever new tenants cannot make their table grow without end", async () => {
  const { sql } = await createStack({ config });
  const times = { firstAtMs: Date.now(), lastAtMs: Date.now() };
  const groups = (prefix, length) =>
    Array.from({ length }, (_, n) => ({
      source: "kyc",
      tenant: prefix + n,
      code: "signature_mismatch",
      deliveries: 2,
      ...times,
    }));
  for (const some of [groups("a", 1), groups("a", 10_000), groups("b", 50)]) await countNotKept(databaseOn(sql), some);
  const lost = await readLostDeliveries(databaseOn(sql), { source: "kyc" });
  expect(lost.slice(0, 2)).toMatchObject([
    { tenant: null, count: 100 },
    { tenant: "a0", count: 4 },
  ]);
  expect([lost.length, totalLost(lost)]).toEqual([10_001, 20_102]);
});

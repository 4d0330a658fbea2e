import { databaseOn, keepRejections } from "@hookwell/db";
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
});

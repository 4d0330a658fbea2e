import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects } from "../harness/kyc.ts";
import { apiOf, dumpTables } from "../harness/operator.ts";
import { createStack } from "../harness/stack.ts";
import { batches } from "./batch-headers.config.ts";

// The status shows what dispatch saw of the long header, and the note shows what the handler saw.
const config = fixture("intake/batch-headers");

/** A batch with 15 KB of headers that do not compress. */
function batch(name, length, fieldsOf) {
  const long = randomBytes(11_250).toString("base64url");
  const payload = Array.from({ length }, (_, n) => ({ id: `${name}-${n}`, ...fieldsOf(n) }));
  return { long, draft: { payload, headers: { "x-long": long, "x-short": "short" } } };
}

test("a batch's long headers are stored once, reach every reader, and go with its last event", async () => {
  const stack = await createStack({ config });
  const { sql } = stack;
  await createEffects(sql);
  const [ingest, worker, admin] = await Promise.all([stack.ingest(), stack.worker(), stack.admin()]);
  const api = apiOf(admin);
  const countShared = async () => (await sql`select from hookwell_private.batch_headers`).length;
  const size = async () => Number((await sql`select pg_database_size(current_database()) as bytes`)[0].bytes);

  const before = await size();
  const large = batch("large", 10_000, (n) => n === 9999 && { type: "handled", thing: "t" });
  expect(await ingest.deliver(batches, large.draft)).toEqual({ status: 200, body: { status: "accepted" } });
  expect((await size()) - before).toBeLessThan(20_000_000);
  await stack.drained();
  expect(await sql`select key, note from effects`).toEqual([{ key: "large-9999", note: large.long }]);
  expect(await sql`select status from hookwell.entities`).toEqual([{ status: "15000" }]);
  expect(JSON.stringify(await api.event("large-5"))).toContain(large.long);

  const personal = batch("personal", 100, (n) => ({ user: n < 50 ? "ann" : "bob" }));
  await ingest.deliver(batches, personal.draft);
  expect((await ingest.deliver(batches, personal.draft)).body).toEqual({ status: "duplicate" });
  expect(await countShared()).toBe(2);
  await stack.drained();
  await api.change("/erase", { subject: "ann" });
  expect(JSON.stringify(await api.event("personal-0"))).not.toContain(personal.long);
  expect(JSON.stringify(await api.event("personal-50"))).toContain(personal.long);
  await api.change("/erase", { subject: "bob" });
  expect(await dumpTables(sql)).not.toContain(personal.long);

  // The large batch is older too, but it holds an entity's newest event, which is never pruned.
  await ingest.deliver(batches, batch("old", 100, () => {}).draft);
  await stack.drained();
  await worker.kill();
  await sql`update hookwell_private.events set received_at = now() - interval '31 days' where key ~ '^old|^large-99'`;
  expect(await countShared()).toBe(2);
  await (await stack.worker()).logged("pruned");
  expect(await countShared()).toBe(1);
  expect(JSON.stringify(await api.event("large-9999"))).toContain(large.long);
});

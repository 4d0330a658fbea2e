import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects, kyc, statusUpdate } from "../harness/kyc.ts";
import { BACKENDS, createStack } from "../harness/stack.ts";

const config = fixture("handlers/request-to-effect");

test.each(BACKENDS)("approved before in_review leaves approved, on the %s queue", async (backend) => {
  const stack = await createStack({ config, backend });
  await createEffects(stack.sql);
  const [ingest, worker] = await Promise.all([stack.ingest([], { fresh: true }), stack.worker([], { fresh: true })]);

  const approved = statusUpdate("v1", "approved", "2026-01-01T11:00:00Z", { id: "a" });
  expect(await ingest.deliver(kyc, approved)).toEqual({ status: 200, body: { status: "accepted" } });
  await stack.drained();
  await ingest.deliver(kyc, statusUpdate("v1", "in_review", "2026-01-01T10:00:00Z", { id: "b" }));
  expect(await ingest.deliver(kyc, approved)).toEqual({ status: 200, body: { status: "duplicate" } });
  await stack.drained();

  expect(await stack.sql`select id, status, changed_at, conflict from hookwell.entities`).toEqual([
    { id: "v1", status: "approved", changed_at: new Date("2026-01-01T11:00:00Z"), conflict: false },
  ]);
  expect(await stack.sql`select handler, key, status, note from effects order by handler, key`).toEqual([
    { handler: "every", key: "a", status: null, note: "applied" },
    { handler: "every", key: "b", status: null, note: "stale" },
    { handler: "latest", key: null, status: "approved", note: null },
  ]);
  await expect
    .poll(() => stack.sql`select duplicates from hookwell.events where key = 'a'`)
    .toEqual([{ duplicates: 1 }]);
  expect(await Promise.all([ingest.kill(), worker.kill()])).toEqual([0, 0]);
  expect([...ingest.logs, ...worker.logs].filter(({ level }) => level !== "info")).toEqual([]);
});

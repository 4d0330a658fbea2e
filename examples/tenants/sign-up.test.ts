import { readFileSync } from "node:fs";
import { sql } from "hookwell";
import { type Pipeline, startPipeline } from "hookwell/testing";
import { afterAll, expect, test } from "vitest";
import { createConfig, signUp } from "./app.ts";
import { verifications } from "./schema.ts";

const pipeline: Pipeline = await startPipeline(createConfig(() => pipeline.db));
const { db, deliver, drain, stop } = pipeline;
afterAll(stop);
await db.execute(sql.raw(readFileSync(new URL("schema.sql", import.meta.url), "utf8")));

async function send(tenant: string, secrets: string, status: string) {
  const payload = { verificationId: "ver_1", status, changedAt: "2026-01-01T10:00:00Z" };
  return (await deliver("kyc", { tenant, secrets, id: "evt_1", payload })).status;
}

test("customers sign up while Hookwell runs, and each has only its own events", async () => {
  expect(await send("acme", "acme-secret", "approved")).toBe(404);

  await signUp(db, { id: "acme", todenSecret: "acme-secret" });
  await signUp(db, { id: "globex", todenSecret: "globex-secret" });
  // Ingest remembers an unknown tenant for one second.
  await expect.poll(() => send("acme", "acme-secret", "approved"), { timeout: 30_000 }).toBe(200);
  expect(await send("globex", "acme-secret", "approved")).toBe(401);
  expect(await send("globex", "globex-secret", "declined")).toBe(200);

  await drain();
  expect(await db.select().from(verifications).orderBy(verifications.customerId)).toEqual([
    { customerId: "acme", id: "ver_1", status: "approved" },
    { customerId: "globex", id: "ver_1", status: "declined" },
  ]);
});

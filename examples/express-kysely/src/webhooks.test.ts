import { readFileSync } from "node:fs";
import { type Pipeline, startPipeline } from "hookwell/testing";
import { sql } from "kysely";
import { db } from "./database";
import config, { kyc } from "./webhooks";

let pipeline: Pipeline;

beforeAll(async () => {
  pipeline = await startPipeline(({ databaseUrl }) => {
    process.env.DATABASE_URL = databaseUrl;
    return config;
  });
  await sql.raw(readFileSync("schema.sql", "utf8")).execute(db);
});

afterAll(async () => {
  await db.destroy();
  await pipeline.stop();
});

test("a resent event changes the status once", async () => {
  const payload = { verificationId: "ver_1", status: "approved", changedAt: "2026-01-01T10:00:00Z" };
  await pipeline.deliver(kyc, { id: "evt_1", payload });
  await pipeline.deliver(kyc, { id: "evt_1", payload });
  await pipeline.drain();
  expect(await db.selectFrom("status_changes").select("status").execute()).toEqual([{ status: "approved" }]);
});

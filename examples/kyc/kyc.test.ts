import { readFileSync } from "node:fs";
import { sql } from "hookwell";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import { afterAll, beforeEach, expect, test } from "vitest";
import handlers, { releasePayouts } from "./handlers.ts";
import config from "./hookwell.config.ts";
import { customers, notices, payouts } from "./schema.ts";

const apiSays = (status: string) => () => ({ status });

const { db, deliver, drain, stop } = await startPipeline(config, { fetchCurrent: apiSays("approved") });
afterAll(stop);
await db.execute(sql.raw(readFileSync(new URL("schema.sql", import.meta.url), "utf8")));

beforeEach(async () => {
  await db.execute(sql`truncate customers cascade`);
  await db.insert(customers).values({ id: "ada", verificationId: "ver_1" });
  await db.insert(payouts).values({ customerId: "ada", cents: 5000 });
});

const update = (status: string, time: string) => ({
  payload: { verificationId: "ver_1", status, changedAt: `2026-01-01T${time}Z` },
});

test("an approval is acted on once, however often and late its events come", async () => {
  const approved = update("approved", "11:00");
  for (const event of [approved, approved, update("in_review", "10:00"), update("approved", "12:00")]) {
    await deliver("kyc", event);
    await drain();
  }
  expect(await db.select().from(customers)).toMatchObject([{ kycStatus: "approved" }]);
  expect(await db.select().from(notices)).toMatchObject([{ customerId: "ada", decision: "approved" }]);
  expect(await db.select().from(payouts)).toMatchObject([{ released: true }]);
});

test("no payout is released where the API disagrees", async () => {
  const run = runHandler(releasePayouts, { ...update("approved", "11:00"), tx: db, fetchCurrent: apiSays("declined") });
  await expect(run).rejects.toThrow("Toden now says declined.");
  expect(await db.select().from(payouts)).toMatchObject([{ released: false }]);
});

test("an approval that was overturned ends declined and unpaid, in any order", async () => {
  const end = await checkOrders(handlers, {
    events: [update("in_review", "10:00"), update("approved", "11:00"), update("declined", "12:00")],
    db,
    fetchCurrent: apiSays("declined"),
    result: ({ tx }) => tx.execute(sql`select kyc_status, released from customers, payouts`),
  });
  expect(end).toEqual([{ kyc_status: "declined", released: false }]);
});

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { sql } from "hookwell";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import { afterAll, beforeEach, expect, test } from "vitest";
import { allowPayouts, updateCustomer } from "./handlers.ts";
import config from "./hookwell.config.ts";
import { checks } from "./schema.ts";

const apiSays = (status: string) => () => ({ status });

const HOUR_MS = 3_600_000;

const mails: unknown[] = [];
const mailService = createServer(async (request, response) => {
  mails.push(await json(request));
  response.end();
});
await once(mailService.listen(0, "127.0.0.1"), "listening");
process.env.MAIL_URL = `http://127.0.0.1:${Object(mailService.address()).port}`;
afterAll(() => void mailService.close());

const { db, deliver, drain, advance, stop } = await startPipeline(config, { fetchCurrent: apiSays("approved") });
afterAll(stop);
await db.execute(sql.raw(readFileSync(new URL("schema.sql", import.meta.url), "utf8")));

beforeEach(async () => {
  mails.length = 0;
  await db.execute(sql`truncate customers, checks`);
  await db.execute(sql`insert into customers values ('ada'), ('bob'), ('cy')`);
  await db.insert(checks).values({ id: "ver_1", customerId: "ada" });
});

const statuses = sql`select status, payouts_allowed from customer_statuses`;

const report = (verificationId: string, status: string) =>
  deliver("kyc", { payload: { verificationId, status, changedAt: new Date().toISOString() } });

const update = (status: string, time: string) => ({
  payload: { verificationId: "ver_1", status, changedAt: `2026-01-01T${time}Z` },
});

test("an approval is acted on once, however often and late its events come", async () => {
  const approved = update("approved", "11:00");
  for (const event of [approved, approved, update("in_review", "10:00"), update("approved", "12:00")]) {
    await deliver("kyc", event);
    await drain();
  }
  expect(await db.execute(statuses)).toEqual([{ status: "approved", payouts_allowed: true }]);
  expect(mails).toEqual([{ customerId: "ada", template: "approved" }]);
});

test("a review that lasts a day gets one reminder, and one that ends gets none", async () => {
  await db.insert(checks).values(["bob", "cy"].map((id) => ({ id, customerId: id })));

  await Promise.all([report("bob", "in_review"), report("cy", "in_review")]);
  await advance(23 * HOUR_MS);
  await Promise.all([report("bob", "in_review"), report("cy", "declined")]);
  await advance(HOUR_MS);
  await drain();
  expect(mails).toEqual([
    { customerId: "cy", template: "declined" },
    { customerId: "bob", template: "still-in-review" },
  ]);
});

test("a second check replaces the first, and a deleted customer gets no mail", async () => {
  await db.insert(checks).values({ id: "first", customerId: "bob" });
  await db.insert(checks).values({ id: "second", customerId: "bob" });
  await db.insert(checks).values({ id: "orphan", customerId: "cy" });
  await db.execute(sql`delete from customers where id = 'cy'`);

  await Promise.all([report("first", "in_review"), report("second", "approved"), report("orphan", "in_review")]);
  await advance(25 * HOUR_MS);
  await Promise.all([report("first", "expired"), report("orphan", "declined")]);
  await drain();
  expect(await db.execute(statuses)).toEqual([{ status: "approved", payouts_allowed: true }]);
  expect(mails).toEqual([{ customerId: "bob", template: "approved" }]);
});

test("no payout is allowed where the API disagrees", async () => {
  const run = runHandler(allowPayouts, { ...update("approved", "11:00"), tx: db, fetchCurrent: apiSays("declined") });
  await expect(run).rejects.toThrow("Toden now says declined.");
  expect(await db.select().from(checks)).toMatchObject([{ confirmed: false }]);
});

test("an approval that was overturned ends declined and without payouts, in any order", async () => {
  const end = await checkOrders([updateCustomer, allowPayouts], {
    events: [update("in_review", "10:00"), update("approved", "11:00"), update("declined", "12:00")],
    db,
    fetchCurrent: apiSays("approved"),
    result: ({ tx }) => tx.execute(statuses),
  });
  expect(end).toEqual([{ status: "declined", payouts_allowed: false }]);
});

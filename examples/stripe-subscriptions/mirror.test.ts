import { readFileSync } from "node:fs";
import { sql } from "hookwell";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import { afterAll, beforeEach, expect, test } from "vitest";
import config, { mirror } from "./hookwell.config.ts";

const { db, deliver, drain, stop } = await startPipeline(config);
afterAll(stop);
await db.execute(sql.raw(readFileSync(new URL("schema.sql", import.meta.url), "utf8")));
beforeEach(() => db.execute(sql`truncate subscriptions`));

const object = (status: string) => ({ object: "subscription", id: "sub_1", customer: "cus_1", status });

const event = (change: string, status: string, second: number) => ({
  payload: {
    id: `evt_${status}_${second}`,
    type: `customer.subscription.${change}`,
    created: 1_767_225_600 + second,
    data: { object: object(status) },
  },
});

const statuses = sql`select status from subscriptions`;

test("a late update does not revive a cancelled subscription", async () => {
  await deliver("billing", event("deleted", "canceled", 60));
  await drain();
  await deliver("billing", event("updated", "active", 0));
  await drain();
  expect(await db.execute(statuses)).toEqual([{ status: "canceled" }]);
});

test("a subscription that is created and paid within one second ends active, in any order", async () => {
  const events = [event("created", "incomplete", 0), event("updated", "active", 0)];
  const end = await checkOrders([mirror], { events, db, result: ({ tx }) => tx.execute(statuses) });
  expect(end).toEqual([{ status: "active" }]);
});

test("the handler reads an answer of Stripe's API as it reads a webhook", async () => {
  await runHandler(mirror, { ...event("created", "incomplete", 0), refreshed: object("active"), tx: db });
  expect(await db.execute(statuses)).toEqual([{ status: "active" }]);
});

import { expect, test } from "vitest";
import { subscription, webhook } from "../current-state/stripe-api.ts";
import { blocksOf } from "../harness/doc-examples.ts";
import { ADD_ADA, PAGE, startRecipes } from "./recipes.ts";

test("a backfill loads existing customers, and its older list does not replace a webhook", async () => {
  const { billing, stripe, command, deliver, drained, sql } = await startRecipes(["subscriptions.ts"], (code) => [
    code.saveCustomer,
    code.saveSubscription,
  ]);
  await sql.unsafe(`${ADD_ADA}; insert into users values ('bob', 'bob@example.com')`);
  await sql.unsafe("insert into customers values ('cus_of_sub_2', 'bob')");
  stripe.put({ object: "customer", id: "cus_of_sub_1", email: "ada@example.com" });
  for (const id of ["sub_1", "sub_2"])
    stripe.put(subscription(id, "active", { items: { data: [{ price: { id: "pro" } }] } }));
  // The preview reads the list first. The page that the backfill itself reads is already outdated when it arrives.
  stripe.intercept = async ({ url }) => {
    if (!url.startsWith("/v1/subscriptions?") || (await sql`select from hookwell.entities`).length === 0) return;
    await deliver(billing, webhook(stripe.put(subscription("sub_2", "canceled")), { change: "deleted" }));
    await drained();
  };

  const [, ...args] = blocksOf(PAGE, "sh")[0].trim().split(" ");
  expect(await command(...args)).toMatchObject({ code: 0 });
  await drained();
  expect(
    await sql`select status, email from subscriptions s join customers c on c.id = customer_id order by 1`,
  ).toEqual([
    { status: "active", email: "ada@example.com" },
    { status: "canceled", email: null },
  ]);
  const report = blocksOf(PAGE, "sql").find((text) => text.includes("hookwell.objects"));
  expect(await sql.unsafe(report)).toEqual([{ email: "ada@example.com", price: "pro" }]);
});

/** One event, as the old endpoint and the new one send it. */
function copiesOf(id, current_period_end) {
  const copy = (secrets, api_version, fields) => ({
    ...webhook(subscription(id, "active", fields), { id: `evt_of_${id}`, api_version }),
    secrets,
  });
  return [
    copy("old", "2024-06-20", { current_period_end, items: { data: [{}] } }),
    copy("new", "2025-03-31.basil", { items: { data: [{ current_period_end }] } }),
  ];
}

test("during an API upgrade, each event is handled once, whichever version arrives first", async () => {
  const { billing, deliver, drained, sql } = await startRecipes(["renewals.ts"], (code) => [code.saveRenewal]);
  const replies = [];
  for (const copy of [...copiesOf("sub_1", 1_800_000_000), ...copiesOf("sub_2", 1_900_000_000).reverse()]) {
    replies.push(await deliver(billing, copy));
  }
  expect(replies).toEqual(["accepted", "duplicate", "accepted", "duplicate"]);
  await drained();
  expect(await sql`select renews_at from renewals order by subscription_id`).toEqual([
    { renews_at: new Date(1_800_000_000_000) },
    { renews_at: new Date(1_900_000_000_000) },
  ]);
});

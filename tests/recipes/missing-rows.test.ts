import { expect, test } from "vitest";
import { subscription, webhook } from "../current-state/stripe-api.ts";
import { ADD_ADA, check, startRecipes } from "./recipes.ts";

test("an approval that arrives before the check's row is applied once the row exists", async () => {
  const { kyc, deliver, drained, failed, sql } = await startRecipes(["checks.ts"], (code) => [code.saveCheck]);
  await deliver(kyc, check("approved"));
  await failed("save-check", "This check has not been saved yet.");
  await sql.unsafe(ADD_ADA);
  await drained();
  expect(await sql`select status from checks`).toEqual([{ status: "approved" }]);
});

test("a run whose row never comes is dead, and a replay applies it later", async () => {
  const retry = { attempts: 2, delayMs: 1, maxDelayMs: 1 };
  const { kyc, deliver, drained, command, sql } = await startRecipes(["checks.ts"], (code) => [code.saveCheck], {
    retry,
  });
  await deliver(kyc, check("approved"));
  await drained();
  expect(await sql`select state from hookwell.runs`).toEqual([{ state: "dead" }]);
  await sql.unsafe(ADD_ADA);
  expect(await command("replay", "--handler", "save-check", "--state", "dead", "--yes")).toMatchObject({ code: 0 });
  await expect.poll(() => sql`select status from checks`).toEqual([{ status: "approved" }]);
});

test("a subscription is saved before its customer, and a later one keeps the customer's email", async () => {
  const { billing, deliver, drained, sql } = await startRecipes(["subscriptions.ts"], (code) => [
    code.saveCustomer,
    code.saveSubscription,
  ]);
  async function after(object) {
    await deliver(billing, webhook(object, { change: "created" }));
    await drained();
    return sql`select s.id, email from subscriptions s join customers c on c.id = customer_id order by 1`;
  }
  const [customer, email] = ["cus_1", "ada@example.com"];
  expect(await after(subscription("sub_1", "active", { customer }))).toEqual([{ id: "sub_1", email: null }]);
  expect(await after({ object: "customer", id: customer, email })).toEqual([{ id: "sub_1", email }]);
  expect(await after(subscription("sub_2", "active", { customer }))).toMatchObject([{ email }, { email }]);
});

test("a deleted customer loses the email, and keeps the user", async () => {
  const { billing, play, sql } = await startRecipes(["subscriptions.ts"], (code) => [code.saveCustomer]);
  await sql.unsafe(ADD_ADA);
  const customer = { object: "customer", id: "cus_of_sub_1", email: "ada@example.com" };
  await play(billing, webhook(customer, { agoMs: 60_000 }));
  expect(await sql`select user_id, email from customers`).toEqual([{ user_id: "ada", email: customer.email }]);
  await play(billing, webhook(customer, { change: "deleted" }));
  expect(await sql`select user_id, email from customers`).toEqual([{ user_id: "ada", email: null }]);
});

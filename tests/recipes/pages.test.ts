import { expect, test } from "vitest";
import { subscription, webhook } from "../current-state/stripe-api.ts";
import { ADD_ADA, check, startRecipes } from "./recipes.ts";

test("the success page is ahead of the webhook, which then changes nothing, and shows no other customer's", async () => {
  const { billing, hookwell, successPage, stripe, deliver, drained, sql } = await startRecipes(
    ["pages.ts", "subscriptions.ts"],
    (code) => [code.saveSubscription],
  );
  const late = webhook(subscription("sub_1", "incomplete"), { change: "created" });
  const { customer } = stripe.put(subscription("sub_1", "active"));
  stripe.put({ object: "checkout.session", id: "cs_1", status: "complete", customer, subscription: "sub_1" });
  stripe.put({ object: "checkout.session", id: "cs_2", status: "open", customer, subscription: null });

  expect(await successPage(hookwell, "cus_other", "cs_1")).toBe("not_found");
  expect(await successPage(hookwell, customer, "cs_2")).toBe("pending");
  await expect.poll(() => successPage(hookwell, customer, "cs_1")).toBe("active");
  expect(await sql`select status from subscriptions`).toEqual([{ status: "active" }]);
  await deliver(billing, late);
  await drained();
  expect(await sql`select status from subscriptions`).toEqual([{ status: "active" }]);
});

test("the waiting page answers only when the handler has committed, and also finds an earlier result", async () => {
  const { kyc, hookwell, waitingPage, deliver, failed, sql } = await startRecipes(["pages.ts", "users.ts"], (code) => [
    code.saveCheck,
  ]);
  const page = () => waitingPage(hookwell, "ver_1", new AbortController().signal);
  const shown = page().then(async (status) => [status, ...(await sql`select kyc from users`)]);
  await deliver(kyc, check("approved"));
  await failed("save-check", "No user");
  const impatient = { waitFor: (...args) => hookwell.waitFor(...args.slice(0, 3), { ...args[3], waitMs: 1 }) };
  expect(await waitingPage(impatient, "ver_1")).toBe("pending");
  await sql.unsafe(ADD_ADA);
  expect(await shown).toEqual(["approved", { kyc: "approved" }]);
  expect(await page()).toBe("approved");
});

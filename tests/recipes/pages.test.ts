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
  const { kyc, hookwell, waitingPage, deliver, failed, sql } = await startRecipes(["pages.ts", "checks.ts"], (code) => [
    code.saveCheck,
  ]);
  const page = () => waitingPage(hookwell, "ver_1", new AbortController().signal);
  const shown = page().then(async (status) => [status, ...(await sql`select status from checks`)]);
  await deliver(kyc, check("approved"));
  await failed("save-check", "has not been saved yet");
  const impatient = { waitFor: (...args) => hookwell.waitFor(...args.slice(0, 3), { ...args[3], waitMs: 1 }) };
  expect(await waitingPage(impatient, "ver_1")).toBe("pending");
  await sql.unsafe(ADD_ADA);
  expect(await shown).toEqual(["approved", { status: "approved" }]);
  expect(await page()).toBe("approved");
});

test("the success page answers for a one-time checkout, an expired session and an unknown id", async () => {
  const { hookwell, successPage, stripe } = await startRecipes(["pages.ts"], () => []);
  const session = { object: "checkout.session", customer: "cus_1", subscription: null };
  stripe.put({ ...session, id: "cs_paid", status: "complete", payment_status: "paid" });
  stripe.put({ ...session, id: "cs_unpaid", status: "complete", payment_status: "unpaid" });
  stripe.put({ ...session, id: "cs_expired", status: "expired", payment_status: "unpaid" });
  const page = (id) => successPage(hookwell, "cus_1", id);

  for (const status of ["paid", "unpaid", "expired"]) expect(await page(`cs_${status}`)).toBe(status);
  for (const id of ["cs_unknown", "", ".."]) expect(await page(id)).toBe("not_found");
  stripe.intercept = () => ({ status: 500 });
  await expect(page("cs_paid")).rejects.toMatchObject({ vendorStatus: 500 });
});

test("the waiting page answers for a check that ends without a decision", async () => {
  const { kyc, hookwell, waitingPage, play } = await startRecipes(["pages.ts"], () => []);
  for (const status of ["awaiting_resubmission", "abandoned", "expired", "cancelled", "error"]) {
    await play(kyc, check(status, 0, status));
    expect(await waitingPage(hookwell, status)).toBe(status);
  }
});

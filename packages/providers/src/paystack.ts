import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { listOf, prefixed } from "./subjects.ts";

const OUTCOMES = ["pending", ["success", "failed"], ["reversed", "resolved"]];

function subjectsOf(data: Payload) {
  const customer = data.customer ?? data;
  return [
    customer.customer_code,
    // A refund has only the address, and a payment request only the customer's number.
    customer.email,
    prefixed("paystack", data.customer instanceof Object ? customer.id : (data.customer ?? data.customer_id)),
    customer.international_format_phone ?? customer.phone,
    data.recipient?.recipient_code,
    data.recipient?.email,
  ];
}

/**
 * Paystack. Its events have no id, so the key is the body's digest. The secret is the API secret key.
 *
 * For test payments on a live source, list the test key too and set `mode: "both"`. Their entities have the scope
 * `test`. The subject is `customer_code`, and also the customer's address, phone number and `paystack:<id>`, and a
 * transfer's recipient.
 *
 * A repeated reminder of an unchanged dispute may count as a duplicate.
 *
 * Checked against the 24 examples in Paystack's `doc-code-snippets`. The tests compute the signature from the published
 * description.
 *
 * @example
 * paystack("payments", { secrets: env("PAYSTACK_SECRET_KEY") });
 */
export const paystack = defineProvider({
  name: "paystack",
  version: 3,
  signature: hmac({ algorithm: "sha512", encoding: "hex", header: "x-paystack-signature" }),
  type: ({ payload }) => payload.event,
  mode: ({ payload }) => payload.data.domain,
  entityKinds: ["charge", "transfer", "dispute"],
  // Its other events hold no time at which the state changed.
  entity({ type, payload }) {
    const [kind] = splitType(type);
    if (kind !== "charge" && kind !== "transfer" && kind !== "charge.dispute") return undefined;
    const { id, reference, domain, status, updated_at, updatedAt, paid_at, paidAt } = payload.data;
    const changedAt = updated_at ?? updatedAt ?? paid_at ?? paidAt;
    if (kind === "charge.dispute") return { kind: "dispute", id, status, changedAt };
    // The merchant chooses the reference, and may use the same one in test and live mode.
    return { kind, id: reference ?? id, scope: domain === "test" ? domain : undefined, status, changedAt };
  },
  rank: ({ payload }) => stage(OUTCOMES, payload.data.status),
  subject: ({ payload: { data } }) =>
    // The month's expiring cards come as one list, in which no customer is the main one.
    Array.isArray(data) ? [undefined, ...listOf(data).flatMap(subjectsOf)] : subjectsOf(data),
  sample: {
    payload: ({ id, type = "charge.success", now }) => ({
      event: type,
      data: {
        reference: id,
        status: splitType(type)[1],
        amount: 190_000,
        currency: "NGN",
        [type.startsWith("charge.") ? "paid_at" : "updated_at"]: now.toISOString(),
        customer: { customer_code: "CUS_sample" },
      },
    }),
  },
});

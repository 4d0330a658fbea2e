import { defineProvider, hmac } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";

const OUTCOMES = ["pending", ["success", "failed"], "reversed"];

/** Paystack. Its events have no id, so the key is the body's digest. The secret is the API secret key. */
export const paystack = defineProvider({
  name: "paystack",
  signature: hmac({ algorithm: "sha512", encoding: "hex", header: "x-paystack-signature" }),
  type: ({ payload }) => payload.event,
  entityKinds: ["charge", "transfer"],
  // Its other events hold no time at which the state changed.
  entity({ type, payload }) {
    const [kind] = splitType(type);
    if (kind !== "charge" && kind !== "transfer") return undefined;
    const { id, reference, status, updated_at, updatedAt, paid_at, paidAt } = payload.data;
    return { kind, id: reference ?? id, status, changedAt: updated_at ?? updatedAt ?? paid_at ?? paidAt };
  },
  rank: ({ payload }) => stage(OUTCOMES, payload.data.status),
  subject: ({ payload: { data } }) => data.customer?.customer_code ?? data.customer_code,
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

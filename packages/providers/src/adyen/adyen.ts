import { defineProvider } from "@hookwell/core";
import { stage } from "../lifecycle.ts";
import { digestOf } from "../spelling.ts";
import { itemsOf, signature } from "./signature.ts";

/** The status that each type leaves a payment in, in their usual order. A modification that failed changes none. */
const STATUSES = new Map([
  ["PENDING", "pending"],
  ["AUTHORISATION.failed", "refused"],
  ["AUTHORISATION", "authorised"],
  ["EXPIRE", "expired"],
  ["CANCELLATION", "cancelled"],
  ["TECHNICAL_CANCEL", "cancelled"],
  ["CAPTURE", "captured"],
  ["CAPTURE_FAILED", "capture_failed"],
  ["CANCEL_OR_REFUND", "cancelled_or_refunded"],
  ["REFUND", "refunded"],
  ["REFUND_FAILED", "refund_failed"],
  ["REFUNDED_REVERSED", "refund_reversed"],
  ["CHARGEBACK", "charged_back"],
  ["CHARGEBACK_REVERSED", "chargeback_reversed"],
  ["SECOND_CHARGEBACK", "charged_back"],
]);
const ORDER = [...STATUSES.keys()];

/** Adyen. Give the source `basicAuth` too, since most of a standard webhook is unsigned. */
export const adyen = defineProvider({
  name: "adyen",
  signature,
  split: ({ payload }) => itemsOf(payload),
  // Signed fields only. With `success`, since Adyen may follow a failure with a success under the same reference.
  key: ({ payload: { eventCode, pspReference, success } }) =>
    eventCode ? [eventCode, pspReference, success].join(":") : undefined,
  // A failure has a type of its own, so that a handler of AUTHORISATION never takes a refusal for a payment.
  type({ payload: { eventCode, success, type } }) {
    if (!eventCode) return type;
    return String(success) === "true" ? eventCode : `${eventCode}.failed`;
  },
  entityKinds: ["payment"],
  entity({ type, payload }) {
    const status = STATUSES.get(type);
    if (!status) return undefined;
    return {
      kind: "payment",
      id: payload.originalReference || payload.pspReference,
      status,
      changedAt: payload.eventDate,
    };
  },
  rank: ({ type }) => stage(ORDER, type),
  subject: ({ payload }) => payload.additionalData.shopperReference,
  reply: () => ({ status: 200, headers: { "content-type": "text/plain" }, body: "[accepted]" }),
  sample: {
    payload({ id, type = "AUTHORISATION", now }) {
      const item = {
        eventCode: type.replace(/\.failed$/, ""),
        success: String(!type.endsWith(".failed")),
        pspReference: /[:{]/.test(id) ? digestOf(id) : id,
        merchantAccountCode: "SampleMerchant",
        merchantReference: "order_sample",
        amount: { value: 1900, currency: "EUR" },
        eventDate: now.toISOString(),
      };
      return { live: "false", notificationItems: [{ NotificationRequestItem: item }] };
    },
  },
});

import { defineProvider, type Payload } from "@hookwell/core";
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
  ["PREARBITRATION_ISSUER_WITHDRAWN", "chargeback_reversed"],
  ["PREARBITRATION_WON", "chargeback_reversed"],
  ["PREARBITRATION_ACCEPTED", "charged_back"],
  ["PREARBITRATION_LOST", "charged_back"],
  ["SCHEME_ARBITRATION_WON", "chargeback_reversed"],
  ["SCHEME_ARBITRATION_LOST", "charged_back"],
  ["OFFER_CLOSED", "expired"],
]);
const ORDER = [...STATUSES.keys()];

/**
 * Events whose `pspReference` is not their own, with the signed field that tells them apart. A report's reference is
 * its file name, and a recurring contract's is that of the stored card, which each new payment may store again.
 */
const KEY_SUFFIX_FIELDS = new Map([
  ["REPORT_AVAILABLE", "merchantAccountCode"],
  ["RECURRING_CONTRACT", "originalReference"],
]);

// Signed fields only. With `success`, since Adyen may follow a failure with a success under the same reference.
const referenceKey = ({ eventCode, pspReference, success }: Payload) =>
  eventCode ? [eventCode, pspReference, success].join(":") : undefined;

/**
 * Adyen. Give the source `basicAuth` too, since most of a standard webhook is unsigned.
 *
 * Each item of a batch is an event, and every item must verify. Its key is `<eventCode>:<pspReference>:<success>`, so
 * the first copy is kept, and a report that is generated again under the same name is a duplicate. Banking and
 * management webhooks are signed as a whole, have a digest as their key and have no entity.
 *
 * The subject is `shopperReference`, and also the shopper's address and phone number and the payment's `pspReference`.
 * Adyen sends the shopper's fields only if you add them to the webhook's additional data.
 *
 * Only the references, merchant account, amount, `eventCode` and `success` are signed. Whoever delivers a captured item
 * before Adyen does can alter the rest.
 *
 * `REPORT_AVAILABLE` adds the merchant account to the key, and `RECURRING_CONTRACT` adds `originalReference`. A
 * payment's id is `originalReference`, or else `pspReference`.
 *
 * Checked against 46 payloads: 39 examples from Adyen's `adyen-openapi` and 7 captures from Hookdeck's
 * `webhook-samples`. The event list in `adyen-openapi`, and Adyen's signature example. The tests compute the signature
 * from the published description. Unconfirmed: the header name `HmacSignature`, and whether a live webhook's tests have
 * `Is-Test-Event`.
 *
 * @example
 * adyen("payments", {
 *   secrets: env("ADYEN_HMAC_KEY"),
 *   basicAuth: { username: "adyen", password: env("ADYEN_PASSWORD") },
 * });
 */
export const adyen = defineProvider({
  name: "adyen",
  version: 3,
  signature,
  // Only the envelope says whether its items are live.
  split: ({ payload }) => itemsOf(payload)?.map((item) => ({ ...item, live: payload.live })),
  key({ payload }) {
    const field = KEY_SUFFIX_FIELDS.get(payload.eventCode);
    return field && payload[field] ? `${referenceKey(payload)}:${payload[field]}` : referenceKey(payload);
  },
  formerKey: ({ payload }) => referenceKey(payload),
  // A failure has a type of its own, so that a handler of AUTHORISATION never takes a refusal for a payment.
  type({ payload: { eventCode, success, type } }) {
    if (!eventCode) return type;
    return String(success) === "true" ? eventCode : `${eventCode}.failed`;
  },
  mode({ payload: { live, environment }, headers }) {
    // The header marks a test of the webhook's configuration.
    if (headers["is-test-event"] === "true" || String(live) === "false" || environment === "test") return "test";
    return String(live) === "true" || environment === "live" ? "live" : undefined;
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
  // After a capture, an expiry or a cancellation applies only to the amount that was not captured.
  provisionalStatuses: ["pending", "refused", "authorised", "expired", "cancelled"],
  rank: ({ type }) => stage(ORDER, type),
  subject({ type, payload: { additionalData: extra, originalReference, pspReference } }) {
    const shopper = [
      extra?.shopperReference ?? extra?.["recurring.shopperReference"] ?? extra?.["tokenization.shopperReference"],
      extra?.shopperEmail,
      extra?.shopperTelephone,
    ];
    // With no subject, a capture or a refund is erased with its payment. A dispute's notice has no entity to go with.
    const followsEntity = originalReference && STATUSES.has(type) && !shopper.some(Boolean);
    if (followsEntity || type === "REPORT_AVAILABLE") return undefined;
    return [...shopper, originalReference || pspReference];
  },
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
      return { notificationItems: [{ NotificationRequestItem: item }] };
    },
  },
});

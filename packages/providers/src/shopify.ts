import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { isoSeconds, snakeCase } from "./spelling.ts";

const ORDER = [
  "pending",
  "authorized",
  "partially_paid",
  "paid",
  "partially_refunded",
  ["refunded", "voided", "expired"],
  "cancelled",
];

/** `gid://shopify/DraftOrder/1` gives `draft_order`. The topic would say the same, but it is unsigned. */
const kindOf = (payload: Payload) =>
  snakeCase(/^gid:\/\/shopify\/(\w+)\//.exec(payload?.admin_graphql_api_id)?.[1] ?? "");

const statusOf = (payload: Payload) =>
  payload.cancelled_at ? "cancelled" : (payload.financial_status ?? payload.status ?? payload.state);

/** Shopify. Its newer deliveries name the same headers without `X-`. */
export const shopify = defineProvider({
  name: "shopify",
  signature: hmac({
    algorithm: "sha256",
    encoding: "base64",
    header: ["x-shopify-hmac-sha256", "shopify-hmac-sha256"],
  }),
  // Not X-Shopify-Event-Id, which every topic that one action of a merchant sets off shares.
  key: ({ headers }) => headers["x-shopify-webhook-id"] ?? headers["shopify-webhook-id"],
  type: ({ headers }) => headers["x-shopify-topic"] ?? headers["shopify-topic"],
  entity({ payload }) {
    const kind = kindOf(payload);
    // Never X-Shopify-Triggered-At: it is unsigned, so an old body could be resent as the newest.
    if (!kind || !payload.id || !payload.updated_at) return undefined;
    return { kind, id: payload.id, status: statusOf(payload), changedAt: payload.updated_at };
  },
  rank: ({ payload }) => (kindOf(payload) === "order" ? stage(ORDER, statusOf(payload)) : 0),
  subject: ({ payload }) => (kindOf(payload) === "customer" ? payload.id : payload.customer?.id),
  sample: {
    payload: ({ id, now }) => ({
      id: 1001,
      admin_graphql_api_id: "gid://shopify/Order/1001",
      note: `Sample ${id}`,
      financial_status: "paid",
      total_price: "19.00",
      currency: "EUR",
      updated_at: isoSeconds(now),
      customer: { id: 2001 },
    }),
    headers: ({ id, type = "orders/paid", now }) => ({
      "x-shopify-webhook-id": id,
      "x-shopify-topic": type,
      "x-shopify-shop-domain": "sample.myshopify.com",
      "x-shopify-api-version": "2026-01",
      "x-shopify-triggered-at": now.toISOString(),
    }),
  },
});

import { type Content, defineProvider, hmac, type Payload } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { digestOf, isoSeconds, joinType, snakeCase } from "./spelling.ts";
import { listOf, prefixed } from "./subjects.ts";

const ORDER = [
  "pending",
  "authorized",
  "partially_paid",
  "paid",
  "partially_refunded",
  ["refunded", "voided", "expired"],
  "cancelled",
];

/** Returns `draft_order` for `gid://shopify/DraftOrder/1`. The topic would say the same, but it is unsigned. */
const kindOf = (payload: Payload) =>
  snakeCase(/^gid:\/\/shopify\/(\w+)\//.exec(payload?.admin_graphql_api_id)?.[1] ?? "");

const statusOf = (payload: Payload) =>
  payload.cancelled_at ? "cancelled" : (payload.financial_status ?? payload.status ?? payload.state);

/** By topic, the kinds whose deletion is sent with no time and often with nothing but the id. */
const DELETED_KINDS = new Map([
  ...["collection", "customer", "draft_order", "inventory_item", "location", "order", "product", "theme"].map(
    (kind) => [`${kind}s/delete`, kind] as const,
  ),
  ["payment_terms/delete", "payments_payment_flexibility_payment_terms_payment_terms"],
]);

/** The topics whose `id` is the customer's, but whose body may not say so. */
const CUSTOMER_TOPICS = ["customers/delete", "customers_marketing_consent/update"];

/** The topic is unsigned, so the body must look like a deletion too. A captured update then cannot be made into one. */
function deletedKind(type: string, payload: Payload): string | undefined {
  const [kind, bodyKind] = [DELETED_KINDS.get(type), kindOf(payload)];
  // This one deletion is sent whole, and so it looks like the fulfillment event's creation.
  if (type === "fulfillment_events/delete" && bodyKind === "fulfillment_event") return bodyKind;
  if (payload.updated_at) return undefined;
  return bodyKind === kind || Object.keys(payload).length === 1 ? kind : undefined;
}

/** Returns `7` for `gid://shopify/Customer/7`. */
const numberIn = (gid: Payload) => /^gid:\/\/shopify\/\w+\/(\d+)/.exec(gid)?.[1];

function customerOf(type: string, payload: Payload) {
  if (kindOf(payload) === "customer" || CUSTOMER_TOPICS.includes(type)) return payload.id;
  const gid =
    payload.customerId ??
    payload.admin_graphql_api_customer_kept_id ??
    (payload.company_contact ?? payload).customer_admin_graphql_api_id;
  return payload.customer?.id ?? payload.customer_id ?? numberIn(gid);
}

const contactsIn = (payload: Payload) => [
  payload.email,
  payload.email_address,
  payload.contact_email,
  payload.customer?.email,
  payload.sms_marketing_phone,
  ...[payload, payload.customer, payload.shipping_address, payload.destination].map((holder) => holder?.phone),
];

/** A refund, a transaction, a return or a cart names no customer, so it is found through what it belongs to. */
function parentsOf(payload: Payload) {
  // A deletion has no time. With no subject, it is erased with its entity.
  const ownId = (kind: string) => (kindOf(payload) === kind && payload.updated_at ? payload.id : undefined);
  const orders = [
    ownId("order") ?? (payload.order_edit ?? payload).order_id ?? payload.order?.id,
    ...listOf(payload.orders_to_redact ?? payload.orders_requested),
  ];
  const cart = payload.cart_token ?? (payload.token === payload.id ? payload.token : undefined);
  const contract = kindOf(payload) === "subscription_contract" ? payload.id : payload.subscription_contract_id;
  return [...orders.map((id) => prefixed("order", id)), prefixed("cart", cart), prefixed("contract", contract)];
}

const webhookId = ({ headers }: Content) => headers["x-shopify-webhook-id"] ?? headers["shopify-webhook-id"];

/**
 * Each subscription to a topic gets its own webhook id for one event. But the event id names a merchant's whole action,
 * which can cover several topics and resources, so only the deliveries that say the same are one event.
 */
function keyOf(content: Content) {
  const { "x-shopify-event-id": id, "x-shopify-topic": topic, "x-shopify-shop-domain": shop } = content.headers;
  // A newer delivery names its subscription in the body, so it keeps its webhook id.
  if (!id) return webhookId(content);
  return `${id}:${digestOf(`${shop} ${topic} ${digestOf(content.body)}`).slice(0, 32)}`;
}

/**
 * Shopify. Its newer deliveries name the same headers without `X-`.
 *
 * The key is `X-Shopify-Event-Id` with a digest of the shop, topic and body, or else the webhook id. A deletion that
 * holds the whole object, as `orders/delete` did in API version 2023-01, looks like an update. Times are whole seconds,
 * so two different payloads with one time can be a conflict.
 *
 * The subject is the customer's id, and also their addresses and phone numbers, `order:<id>`, `cart:<token>` and
 * `contract:<id>`. Erasure does not find an event that names none of these, such as a fulfillment order's.
 *
 * Checked against 287 captures from Hookdeck's `webhook-samples`, none of which has an event id, and Shopify's pages on
 * duplicates, retries and the structure of Events. The tests compute the signature from the published description.
 *
 * @example
 * shopify("shop", { secrets: env("SHOPIFY_SECRET") });
 */
export const shopify = defineProvider({
  name: "shopify",
  version: 3,
  signature: hmac({
    algorithm: "sha256",
    encoding: "base64",
    header: ["x-shopify-hmac-sha256", "shopify-hmac-sha256"],
  }),
  key: keyOf,
  formerKey: webhookId,
  // A newer delivery's topic is only the resource, such as `Product`. Its signed body has the topic and the action.
  type: ({ payload, headers }) =>
    payload?.handle && payload.topic && payload.action
      ? joinType(payload.topic, payload.action)
      : joinType(headers["x-shopify-topic"] ?? headers["shopify-topic"], headers["shopify-action"]),
  mode({ payload, headers }) {
    // A refund has the mark only in its transactions.
    const isTest = payload?.test ?? payload?.transactions?.[0]?.test;
    if (isTest === true || headers["x-shopify-test"] === "true") return "test";
    // A development store's products and customers have no mark. If they were live, its test orders would be ignored.
    return isTest === false ? "live" : undefined;
  },
  entity({ type, payload, receivedAt }) {
    const deleted = payload?.id && deletedKind(type, payload);
    // A deletion is final and ids are not used again, so its arrival is a safe time: every update was earlier.
    if (deleted) return { kind: deleted, id: payload.id, status: "deleted", changedAt: receivedAt };
    const kind = kindOf(payload);
    // Never X-Shopify-Triggered-At: it is unsigned, so an old body could be resent as the newest.
    if (!kind || !payload.id || !payload.updated_at) return undefined;
    return { kind, id: payload.id, status: statusOf(payload), changedAt: payload.updated_at };
  },
  rank: ({ payload }) => (kindOf(payload) === "order" ? stage(ORDER, statusOf(payload)) : 0),
  revision: ({ payload }) => ({ object: payload }),
  subject({ type, payload }) {
    const customer = customerOf(type, payload);
    // A shop, a location and a company have an `email` or a `phone` too, but belong to no customer or order.
    const isOfBuyer = customer || payload.line_items || payload.order_id || kindOf(payload) === "fulfillment";
    const contacts = isOfBuyer ? contactsIn(payload) : [];
    return [customer, numberIn(payload.admin_graphql_api_customer_deleted_id), ...contacts, ...parentsOf(payload)];
  },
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

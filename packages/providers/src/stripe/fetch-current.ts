import type { Payload, Provider } from "@hookwell/core";

/** Where the API keeps each kind of object, under /v1. */
const COLLECTIONS = new Map(
  Object.entries({
    account: "accounts",
    application_fee: "application_fees",
    charge: "charges",
    "checkout.session": "checkout/sessions",
    coupon: "coupons",
    credit_note: "credit_notes",
    customer: "customers",
    dispute: "disputes",
    "identity.verification_session": "identity/verification_sessions",
    invoice: "invoices",
    invoice_payment: "invoice_payments",
    invoiceitem: "invoiceitems",
    "issuing.authorization": "issuing/authorizations",
    "issuing.card": "issuing/cards",
    mandate: "mandates",
    payment_intent: "payment_intents",
    payment_link: "payment_links",
    payment_method: "payment_methods",
    payout: "payouts",
    plan: "plans",
    price: "prices",
    product: "products",
    promotion_code: "promotion_codes",
    quote: "quotes",
    "radar.early_fraud_warning": "radar/early_fraud_warnings",
    refund: "refunds",
    review: "reviews",
    setup_intent: "setup_intents",
    subscription: "subscriptions",
    subscription_schedule: "subscription_schedules",
    topup: "topups",
    transfer: "transfers",
  }),
);

// A path and nothing else: after the host, `@elsewhere` or `.elsewhere` would send the key to another server.
const API_PATH = /^\/v[12](?:\/[\w%-][\w%.-]*)+(?:\?[\w%.&=[\]-]*)?$/;

// A /v2 request must name a version, and a thin event has none of its own. This is that of stripe 23.4 on npm.
const V2_VERSION = "2026-12-16.endive";

function pathOf({ data, related_object: related }: Payload): unknown {
  if (related) return related.url;
  const collection = COLLECTIONS.get(data?.object?.object);
  return collection && data.object.id && `/v1/${collection}/${encodeURIComponent(data.object.id)}`;
}

export const fetchCurrent: Provider["fetchCurrent"] = {
  request({ event, key, baseUrl = "https://api.stripe.com" }) {
    const payload = event.payload ?? {};
    const path = pathOf(payload);
    if (typeof path !== "string" || !API_PATH.test(path)) return undefined;
    const headers: Record<string, string> = { authorization: `Bearer ${key}` };
    // The event's own version, so that `raw` has the shape of the payload's object.
    const version = payload.api_version ?? (path.startsWith("/v2/") ? V2_VERSION : undefined);
    if (version) headers["stripe-version"] = version;
    if (payload.account) headers["stripe-account"] = payload.account;
    else if (payload.context) headers["stripe-context"] = payload.context;
    return { url: baseUrl + path, headers };
  },
  status: (raw) => (raw.deleted ? "deleted" : raw.status),
};

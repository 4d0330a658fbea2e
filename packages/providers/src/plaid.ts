import { createHash } from "node:crypto";
import { defineProvider, type HeaderMap, jwt, type Payload, type Scheme } from "@hookwell/core";
import { type Lifecycle, stage } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { listOf } from "./subjects.ts";

const HEADER = "plaid-verification";

function signature({ sandbox, clientId }: { sandbox?: boolean; clientId?: unknown }): Scheme {
  const scheme = jwt({
    header: HEADER,
    algorithms: ["ES256"],
    bodyHash: { claim: "request_body_sha256", encoding: "hex" },
    audienceClaim: false,
    keys: {
      request: ({ keyId, secret, options }) => ({
        url: `https://${sandbox ? "sandbox" : "production"}.plaid.com/webhook_verification_key/get`,
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ client_id: options.clientId, secret, key_id: keyId }),
      }),
      read({ status, payload }) {
        if (payload.error_code === "INVALID_WEBHOOK_VERIFICATION_KEY_ID") return undefined;
        if (status !== 200) throw new Error("Plaid refused the request.");
        const { expired_at: expiredAt } = payload.key;
        return { jwk: payload.key, validUntilMs: typeof expiredAt === "number" ? expiredAt * 1000 : undefined };
      },
    },
  });
  return {
    ...scheme,
    importKey(secret) {
      const key = scheme.importKey(secret);
      // A source that has only a test key never calls Plaid.
      if (key.type === "secret" && clientId === undefined) throw new Error("the source must have clientId too");
      return key;
    },
  };
}

const typeOf = ({ webhook_type: family, webhook_code: code }: Payload) =>
  family && code ? `${family}.${code}` : undefined;

/** Types without a time whose body still names something that happens only once. */
const HAPPENS_ONCE = new Set([
  "ASSETS.PRODUCT_READY",
  "BEACON.DUPLICATE_DETECTED",
  "BEACON.REPORT_CREATED",
  "BEACON.REPORT_SYNDICATION_CREATED",
  "LINK.EVENTS",
  "LINK.ITEM_ADD_RESULT",
  "LINK.SESSION_FINISHED",
  "TRANSFER.RECURRING_CANCELLED",
  "TRANSFER.RECURRING_NEW_TRANSFER",
  "TRANSFER.RECURRING_TRANSFER_SKIPPED",
]);

/**
 * Plaid sends no event id, and most bodies only say "there is something new for this item", with the same bytes each
 * time. Keyed by its body, every later event would be dropped as a duplicate. So the token is part of their key.
 */
function key({ payload, body, headers }: { payload: Payload; body: Buffer; headers: HeaderMap }): string | undefined {
  const token = headers[HEADER];
  if (!token || payload?.timestamp || HAPPENS_ONCE.has(typeOf(Object(payload)) ?? "")) return undefined;
  // Only the first half of the signature: anyone can turn the second half of an ECDSA signature into another valid one.
  const firstHalf = Buffer.from(token.slice(token.lastIndexOf(".") + 1), "base64url").subarray(0, 32);
  return createHash("sha256").update(firstHalf).update(body).digest("hex");
}

const paymentSteps = (...steps: Lifecycle): Lifecycle =>
  steps.map((step) => [step].flat().map((name) => `PAYMENT_STATUS_${name}`));

/** The only types that carry both a status and its time. */
const STATES = new Map([
  [
    "PAYMENT_INITIATION.PAYMENT_STATUS_UPDATE",
    {
      kind: "payment",
      idField: "payment_id",
      lifecycle: paymentSteps("INPUT_NEEDED", "AUTHORISING", "PROCESSING", "INITIATED", "EXECUTED", [
        "SETTLED",
        "COMPLETED",
        "ESTABLISHED",
        "INSUFFICIENT_FUNDS",
        "FAILED",
        "BLOCKED",
        "REJECTED",
        "CANCELLED",
      ]),
    },
  ],
  [
    "PAYMENT_INITIATION.CONSENT_STATUS_UPDATE",
    {
      kind: "consent",
      idField: "consent_id",
      lifecycle: ["UNAUTHORISED", "AUTHORISED", ["REVOKED", "REJECTED", "EXPIRED"]],
    },
  ],
  [
    "WALLET.WALLET_TRANSACTION_STATUS_UPDATE",
    {
      kind: "wallet_transaction",
      idField: "transaction_id",
      lifecycle: ["AUTHORISING", "INITIATED", "EXECUTED", ["SETTLED", "BLOCKED", "FAILED"]],
    },
  ],
]);

const statusOf = (payload: Payload) => payload.new_payment_status ?? payload.new_status;

/** Each belongs to one person. Most bodies have only one of them, which your app must know the person by. */
const OTHER_IDS = [
  "user_id",
  "client_user_id",
  "item_ids",
  "account_id",
  "asset_report_id",
  "beacon_user_id",
  "consent_id",
  "link_session_id",
  "payment_id",
  "recurring_transfer_id",
  "screening_id",
];

/**
 * Plaid. The source's secret is your API secret, with which Plaid's public key is looked up.
 *
 * An event that has a `timestamp`, or that happens only once, has its body's digest as its key. Any other key also
 * covers the token. The subject is `item_id`, or whichever id the event has. Nothing links most of these ids, so erase
 * each one that your app has for the person.
 *
 * With wrong credentials, deliveries get 503, and ingest logs why.
 *
 * Checked against the 89 example webhooks and the key's schema in Plaid's OpenAPI description, version 1.697.4. Plaid
 * has no verifier of its own, so the tests sign and verify tokens with `jose`. Unconfirmed: that a retry gets a new
 * token, and whether customers share a key. No token that Plaid signed was tested.
 *
 * @example
 * plaid("bank", { clientId: env("PLAID_CLIENT_ID"), secrets: env("PLAID_SECRET") });
 */
export const plaid = defineProvider({
  name: "plaid",
  version: 3,
  options: { clientId: "secret", sandbox: "flag" },
  signature,
  key,
  type: ({ payload }) => typeOf(payload),
  mode({ payload: { environment } }) {
    if (environment === "sandbox") return "test";
    return environment === "production" ? "live" : undefined;
  },
  entityKinds: [...STATES.values()].map(({ kind }) => kind),
  entity({ type, payload }) {
    const state = STATES.get(type);
    if (!state) return undefined;
    return { kind: state.kind, id: payload[state.idField], status: statusOf(payload), changedAt: payload.timestamp };
  },
  rank: ({ type, payload }) => stage(STATES.get(type)?.lifecycle, statusOf(payload)),
  subject: ({ payload }) => [
    payload.item_id ?? payload.user_id ?? payload.identity_verification_id ?? payload.account_id,
    ...OTHER_IDS.flatMap((field) => listOf(payload[field])),
  ],
  sample: {
    payload({ id, type = "PAYMENT_INITIATION.PAYMENT_STATUS_UPDATE", now }) {
      const [family, code] = splitType(type);
      return {
        webhook_type: family,
        webhook_code: code,
        payment_id: id,
        new_payment_status: "PAYMENT_STATUS_EXECUTED",
        old_payment_status: "PAYMENT_STATUS_INITIATED",
        timestamp: now.toISOString(),
      };
    },
  },
});

import { crc32 } from "node:zlib";
import { certificate, defineProvider } from "@hookwell/core";
import { isoSeconds } from "../spelling.ts";
import { entity, KINDS, rank } from "./entities.ts";
import { subject } from "./subject.ts";

const TRANSMISSION_ID = "paypal-transmission-id";
const CERTIFICATE_URL = "paypal-cert-url";

/**
 * PayPal's REST webhooks. The source's secret is the webhook's id, which PayPal signs but does not send.
 *
 * The key is `id`. An event is a test if the sandbox's certificate signed it, so the simulator's events count as live.
 * The subject is the `payer_id`, and also the payer's address and the ids of the order, subscription or payment. A
 * dispute that names no buyer is found by its capture's id, so it can take a second erasure.
 *
 * Checked against one delivery that PayPal signed, with its certificate, from the tests of PayPal's Java SDK. The
 * verification steps in its Python SDK. 29 simulator deliveries published in `hookdeck/webhook-samples`, for their
 * headers, keys, types and entities. Unconfirmed: whether a retry gets a new time, whether a reversed sale's
 * `resource.id` is the sale's, and the payloads of invoices, payouts and payment tokens.
 *
 * @example
 * paypal("payments", { secrets: env("PAYPAL_WEBHOOK_ID") });
 */
export const paypal = defineProvider({
  name: "paypal",
  version: 3,
  // PAYPAL-AUTH-ALGO is ignored: it is unsigned, so it would let a sender choose a weaker hash.
  signature: certificate({
    algorithm: "sha256",
    encoding: "base64",
    header: "paypal-transmission-sig",
    timestamp: { header: "paypal-transmission-time", format: "iso" },
    urlHeader: CERTIFICATE_URL,
    hosts: [/api(-m)?(\.sandbox)?\.paypal\.com/],
    path: /\/v1\/notifications\/certs\/CERT-[\w-]+/,
    signedContent: ({ headers, timestamp, secret, body }) => [
      [headers[TRANSMISSION_ID], timestamp, secret, crc32(body)].join("|"),
    ],
  }),
  // PayPal retries for three days, and does not say whether a retry gets a new time.
  toleranceSeconds: 4 * 86_400,
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.event_type,
  mode({ headers }) {
    const { hostname, pathname } = new URL(headers[CERTIFICATE_URL] ?? "");
    if (hostname.endsWith(".sandbox.paypal.com")) return "test";
    return pathname.includes("/CERT-") ? "live" : undefined;
  },
  entityKinds: KINDS,
  entity,
  rank,
  subject,
  sample: {
    payload: ({ id, type = "PAYMENT.CAPTURE.COMPLETED", now }) => ({
      id,
      event_version: "1.0",
      create_time: now.toISOString(),
      event_type: type,
      resource: {
        id: "obj_sample",
        status: type.split(".").at(-1),
        amount: { currency_code: "USD", value: "19.00" },
        update_time: isoSeconds(now),
      },
    }),
    headers: ({ id }) => ({ [TRANSMISSION_ID]: id, "paypal-auth-algo": "SHA256withRSA" }),
  },
});

import { defineProvider, hmac, type Mode, type Payload } from "@hookwell/core";
import { listEvents } from "../list-events/stripe.ts";
import { entity } from "./entity.ts";
import { fetchCurrent } from "./fetch-current.ts";
import { listEntities } from "./list-entities.ts";
import { rank } from "./rank.ts";
import { sample } from "./sample.ts";
import { subject } from "./subject.ts";
import { deletedObjectOf, isThin } from "./thin.ts";

/** Stripe signs these links anew whenever it writes an object out. */
const withoutLinks = ({ hosted_invoice_url, invoice_pdf, pdf, receipt_url, ...fields }: Payload) => fields;

/**
 * Stripe: snapshot events, and thin events, which name an object and hold none of its state.
 *
 * The key is `id`. The subject is the customer's id, and also addresses, phone numbers and the ids of persons,
 * cardholders, charges, payment intents and verification sessions.
 *
 * A read from the API is for the event's `account` or `context`, and a restricted key must be allowed to read each
 * kind. A deleted customer and a thin deletion have only `id`, `object` and `deleted`. With both formats, `onLatest`
 * may get a deletion twice.
 *
 * Checked against 24 payloads: 11 from the tests of `dj-stripe` and 13 captures from Hookdeck's `webhook-samples`. The
 * 280 snapshot event types, the thin event types and the test signer in `stripe` 23.4. No captured thin event. The
 * tests compute the signature from the published description.
 *
 * @example
 * stripe("billing", { secrets: env("STRIPE_SECRET") });
 */
export const stripe = defineProvider({
  name: "stripe",
  version: 4,
  // The key is the whole secret, `whsec_` included.
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "stripe-signature",
    separator: ",",
    prefix: "v1=",
    timestamp: { prefix: "t=", format: "seconds" },
    signedContent: "{timestamp}.{body}",
  }),
  // Never a thin event's `snapshot_event`. The twins have different types, so the first would hide the other's handlers.
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.type,
  mode({ payload: { livemode, sample } }) {
    if (livemode === true) return "live";
    return livemode === false && !sample ? "test" : undefined;
  },
  apiMode: ({ key }) => /^[sr]k_(?:org_)?(live|test)_/.exec(key)?.[1] as Mode | undefined,
  apiVersion: ({ payload }) => payload.api_version,
  entity,
  rank,
  object: ({ payload }) => (isThin(payload) ? deletedObjectOf(payload) : payload.data.object),
  revision: ({ payload: { data } }) => ({
    object: withoutLinks(data.object),
    previous: withoutLinks(data.previous_attributes ?? {}),
  }),
  subject,
  fetchCurrent,
  listEvents,
  listEntities,
  sample,
});

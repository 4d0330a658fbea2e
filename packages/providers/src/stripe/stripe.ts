import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { listEvents } from "../list-events/stripe.ts";
import { entity } from "./entity.ts";
import { fetchCurrent } from "./fetch-current.ts";
import { listEntities } from "./list-entities.ts";
import { rank } from "./rank.ts";
import { sample } from "./sample.ts";
import { subject } from "./subject.ts";

/** Stripe signs these links anew whenever it writes an object out. */
const withoutLinks = ({ hosted_invoice_url, invoice_pdf, pdf, receipt_url, ...fields }: Payload) => fields;

/**
 * Stripe: snapshot events, and thin events, which name an object and hold none of its state.
 *
 * @example
 * stripe("billing", { secrets: env("STRIPE_SECRET") });
 */
export const stripe = defineProvider({
  name: "stripe",
  version: 3,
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
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.type,
  entity,
  rank,
  object: ({ payload }) => payload.data.object,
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

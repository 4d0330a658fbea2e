import { defineProvider, hmac } from "@hookwell/core";
import { fetchCurrent } from "./fetch-current.ts";
import { rank } from "./rank.ts";
import { sample } from "./sample.ts";

/** Stripe: snapshot events, and thin events, which name an object and hold none of its state. */
export const stripe = defineProvider({
  name: "stripe",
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
  entity({ type, payload }) {
    const object = payload.object === "v2.core.event" ? undefined : payload.data?.object;
    // A balance has no id, and an upcoming invoice is a preview of one that does not exist yet.
    if (!object?.id || type === "invoice.upcoming") return undefined;
    return { kind: object.object, id: object.id, status: object.status, changedAt: payload.created };
  },
  rank,
  subject({ payload: { data, related_object: related } }) {
    if (related) return related.type === "customer" ? related.id : undefined;
    return data.object.object === "customer" ? data.object.id : data.object.customer;
  },
  fetchCurrent,
  sample,
});

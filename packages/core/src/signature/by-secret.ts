import type { KeyObject } from "node:crypto";
import { isRefusal, type Refusal, type RefusalCode } from "../delivery.ts";
import type { Offer, Scheme } from "./scheme.ts";

// The scheme that read furthest is the one that the sender meant.
const PROGRESS: readonly RefusalCode[] = ["signature_missing", "signature_malformed", "timestamp_invalid"];
const furthest = (one: Refusal, other: Refusal) =>
  PROGRESS.indexOf(other.code) > PROGRESS.indexOf(one.code) ? other : one;

/**
 * Several schemes in one. A secret's spelling ties it to one of them, and a sender has no say in that, so a public
 * key can never be made to serve as an HMAC key. The first secret's scheme signs.
 */
export function bySecret(usual: Scheme, others: readonly { secret: RegExp; scheme: Scheme }[]): Scheme {
  const schemes = [usual, ...others.map(({ scheme }) => scheme)];
  const schemeOf = (secret: string) => others.find((other) => secret.trim().search(other.secret) >= 0)?.scheme ?? usual;
  const owners = new WeakMap<KeyObject, Scheme>();

  return {
    headers: [...new Set(schemes.flatMap((scheme) => scheme.headers))],
    signsUrl: schemes.some((scheme) => scheme.signsUrl),

    importKey(secret) {
      const key = schemeOf(secret).importKey(secret);
      owners.set(key, schemeOf(secret));
      return key;
    },

    read(delivery, publicUrl) {
      const readings = schemes.map((scheme) => scheme.read(delivery, publicUrl));
      const offers = readings.filter((reading): reading is Offer => !isRefusal(reading));
      const lead = offers.find((offer) => offer.signedAtMs !== undefined) ?? offers[0];
      if (!lead) return readings.filter(isRefusal).reduce(furthest);
      return {
        ...lead,
        matches(key) {
          const offer = readings[schemes.indexOf(owners.get(key) as Scheme)];
          if (!offer || isRefusal(offer)) return false;
          // Only the lead's time is held against the window, so no other time may pass on its strength.
          return (offer.signedAtMs ?? lead.signedAtMs) === lead.signedAtMs && offer.matches(key);
        },
      };
    },

    sign(delivery, signing) {
      const scheme = schemeOf(signing.secrets[0] ?? "");
      return scheme.sign(delivery, { ...signing, secrets: signing.secrets.filter((one) => schemeOf(one) === scheme) });
    },
  };
}

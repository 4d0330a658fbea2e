import { isRefusal } from "../delivery.ts";
import { parseJson } from "../events/json.ts";
import type { Scheme } from "./scheme.ts";

function isJsonContainer(body: Buffer): boolean {
  const value = parseJson(body);
  return typeof value === "object" && value !== null;
}

/** Accepts a vendor's older, body-only signature from deliveries that lack the header `whenMissing`. */
export function orBodyOnly(timestamped: Scheme, fallback: { scheme: Scheme; whenMissing: string }): Scheme {
  const whenMissing = fallback.whenMissing.toLowerCase();
  return {
    ...timestamped,
    headers: [...new Set([...timestamped.headers, ...fallback.scheme.headers])],
    read(delivery, publicUrl) {
      if (delivery.headers[whenMissing] !== undefined) return timestamped.read(delivery, publicUrl);
      const offer = fallback.scheme.read(delivery, publicUrl);
      if (isRefusal(offer)) return offer;
      // A captured timestamped signature would otherwise verify the body `<t>.<json>` for ever.
      return { matches: (key) => offer.matches(key) && isJsonContainer(delivery.body) };
    },
  };
}

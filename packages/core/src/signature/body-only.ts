import { isRefusal } from "../delivery.ts";
import { parseJson } from "../events/json.ts";
import type { Scheme } from "./scheme.ts";

function isJsonContainer(body: Buffer): boolean {
  const value = parseJson(body);
  return typeof value === "object" && value !== null;
}

/**
 * Also accepts a vendor's older signature, which covers only the body, if the header `whenMissing` is absent. The body
 * must be a JSON object or array. No replay window applies, so let users turn it on with a flag in the provider's
 * `options`.
 *
 * @example
 * const signature = orBodyOnly(timestamped, { scheme: bodyOnly, whenMissing: "x-acme-timestamp" });
 */
export function orBodyOnly(timestamped: Scheme, fallback: { scheme: Scheme; whenMissing: string }): Scheme {
  const whenMissing = fallback.whenMissing.toLowerCase();
  return {
    ...timestamped,
    headers: [...new Set([...timestamped.headers, ...fallback.scheme.headers])],
    read(delivery, publicUrl) {
      if (delivery.headers[whenMissing] !== undefined) return timestamped.read(delivery, publicUrl);
      const offer = fallback.scheme.read(delivery, publicUrl);
      if (isRefusal(offer)) return offer;
      // Without the JSON check, a captured timestamped signature would verify the body `<t>.<json>` with no time limit.
      return { matches: (key) => offer.matches(key) && isJsonContainer(delivery.body) };
    },
  };
}

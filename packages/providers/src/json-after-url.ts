import { type Delivery, isRefusal, parseJson, type Scheme } from "@hookwell/core";

/** No JSON object or array is still one after it loses its start, or gains the end of a query. */
function hasOneDivision({ query, body }: Delivery): boolean {
  const mayHaveQuery = query !== "" || body.toString("latin1", 0, 1) === "?";
  return !mayHaveQuery || parseJson(body) instanceof Object;
}

/**
 * For a vendor that signs the URL and a JSON body with nothing between them. Without this, a captured request would
 * also verify with text moved between its query and its body, and would then be a new event.
 */
export const jsonAfterUrl = (scheme: Scheme): Scheme => ({
  ...scheme,
  read(delivery, publicUrl) {
    const offer = scheme.read(delivery, publicUrl);
    if (isRefusal(offer)) return offer;
    return { ...offer, matches: (key) => offer.matches(key) && hasOneDivision(delivery) };
  },
});

import { type Delivery, hmac, isRefusal, type Payload, parseJson, type Scheme } from "@hookwell/core";

const HEADER = "hmacsignature";

const overBody = hmac({ algorithm: "sha256", encoding: "base64", header: HEADER, key: { encoding: "hex" } });

/** The items of a standard webhook. The signature and the split share this, so none is stored unverified. */
export function itemsOf(payload: Payload): Payload[] | undefined {
  const items = payload?.notificationItems;
  return Array.isArray(items) && items.length > 0 ? items.map((item) => item?.NotificationRequestItem) : undefined;
}

/**
 * Returns the text that Adyen signs, or undefined if the fields are ambiguous. Adyen joins them with colons and no
 * escaping. A colon or brace outside the merchant's reference could reuse a captured signature for different fields.
 */
function signedFields(item: Payload): Buffer | undefined {
  const { pspReference, originalReference, merchantAccountCode, merchantReference, amount, eventCode, success } = item;
  const before = [pspReference, originalReference, merchantAccountCode];
  const after = [amount?.value, amount?.currency, eventCode, success];
  const fields = [...before, merchantReference, ...after];
  if (fields.some((field) => typeof field === "object" && field !== null)) return undefined;
  return /[:{]/.test([...before, ...after].join("")) ? undefined : Buffer.from(fields.join(":"));
}

function readItems(delivery: Delivery): ReturnType<Scheme["read"]> {
  const items = itemsOf(parseJson(delivery.body));
  if (!items?.every((item) => item?.additionalData?.hmacSignature)) {
    const detail = "Every item needs additionalData.hmacSignature, or the request an HmacSignature header.";
    return { code: "signature_missing", detail };
  }
  const offers: Exclude<ReturnType<Scheme["read"]>, { code: string }>[] = [];
  for (const item of items) {
    const [body, given] = [signedFields(item), item.additionalData.hmacSignature];
    const offer =
      body && typeof given === "string" && overBody.read({ ...delivery, headers: { [HEADER]: given }, body }, "");
    if (!offer || isRefusal(offer)) {
      return {
        code: "signature_malformed",
        detail: "Each item needs a base64 hmacSignature, and plain signed fields.",
      };
    }
    offers.push(offer);
  }
  return { matches: (key) => offers.every((offer) => offer.matches(key)) };
}

/** Standard webhooks sign some fields of each item. The banking and management ones sign the body, in a header. */
export const signature: Scheme = {
  ...overBody,
  read(delivery) {
    if (delivery.headers[HEADER] === undefined) return readItems(delivery);
    const offer = overBody.read(delivery, "");
    if (isRefusal(offer)) return offer;
    // An item's captured signature would otherwise verify a body that is its signed text.
    return { matches: (key) => offer.matches(key) && parseJson(delivery.body) instanceof Object };
  },
  sign(delivery, signing) {
    const payload = parseJson(delivery.body);
    const items = itemsOf(payload);
    if (!items?.every((item) => item instanceof Object)) return overBody.sign(delivery, signing);
    for (const item of items) {
      const { headers } = overBody.sign({ ...delivery, body: signedFields(item) ?? Buffer.alloc(0) }, signing);
      item.additionalData = { ...item.additionalData, hmacSignature: headers[HEADER] };
    }
    return { ...delivery, body: Buffer.from(JSON.stringify(payload)) };
  },
};

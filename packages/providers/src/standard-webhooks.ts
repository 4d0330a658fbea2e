import { bySecret, defineProvider, type HeaderMap, hmac, type Provider, publicKey } from "@hookwell/core";

type Family = "webhook" | "svix";

/** Reads both families of headers, and writes the one given. */
export function standardFormat(family: Family = "webhook") {
  const names = (part: string) => [`${family}-${part}`, `${family === "svix" ? "webhook" : "svix"}-${part}`] as const;
  const [idHeader, otherIdHeader] = names("id");
  // The key and the signed content share this, so the id that counts is always the one that was signed.
  const idOf = (headers: HeaderMap) => headers[idHeader] ?? headers[otherIdHeader];
  const common = {
    header: names("signature"),
    encoding: "base64",
    separator: " ",
    timestamp: { header: names("timestamp"), format: "seconds" },
    signedContent: ({ headers, timestamp, body }: { headers: HeaderMap; timestamp: string; body: Buffer }) => [
      Buffer.from(`${idOf(headers) ?? ""}.${timestamp}.`, "latin1"),
      body,
    ],
  } as const;
  const v1 = hmac({ ...common, algorithm: "sha256", prefix: "v1,", key: { encoding: "base64", prefix: "whsec_" } });
  const key = { encoding: "base64", prefix: "whpk_", privatePrefix: "whsk_" } as const;
  const v1a = publicKey({ ...common, algorithm: "ed25519", prefix: "v1a,", key });
  return { v1, signature: bySecret(v1, [{ secret: /^wh[ps]k_|-----BEGIN/, scheme: v1a }]), idHeader, idOf };
}

/** What every sender of this format shares. A payload's own shape is the sender's. */
export function standardProvider(name: string, family: Family, payload: NonNullable<Provider["sample"]>["payload"]) {
  const { signature, idHeader, idOf } = standardFormat(family);
  return {
    name,
    signature,
    key: ({ headers }) => idOf(headers),
    type: ({ payload }) => payload.type ?? payload.event_type ?? payload.eventType,
    sample: { payload, headers: ({ id }) => ({ [idHeader]: id }) },
  } satisfies Provider;
}

const sample: NonNullable<Provider["sample"]>["payload"] = ({ id, type = "contact.created", now }) => ({
  type,
  timestamp: now.toISOString(),
  data: { id: "contact_sample", note: `Sample ${id}` },
});

/** Any sender that follows Standard Webhooks, with a `whsec_` secret or a `whpk_` public key. */
export const standardWebhooks = defineProvider(standardProvider("standardWebhooks", "webhook", sample));

/** Any sender that delivers through Svix. */
export const svix = defineProvider(standardProvider("svix", "svix", sample));

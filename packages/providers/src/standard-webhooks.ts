import { createHash, createHmac } from "node:crypto";
import {
  bySecret,
  type Delivery,
  defineProvider,
  type HeaderMap,
  hmac,
  type Provider,
  publicKey,
} from "@hookwell/core";

/** Both families of headers are read. A preset writes, and prefers, its own. */
type Family = "webhook" | "svix";
type SamplePayload = NonNullable<Provider["sample"]>["payload"];
type Signed = Delivery & { timestamp: string };

const names = (family: Family, part: string) =>
  [`${family}-${part}`, `${family === "svix" ? "webhook" : "svix"}-${part}`] as const;

/** The key and the signed content share this, so the id that counts is always the one that was signed. */
export const messageId = (family: Family, headers: HeaderMap) =>
  family === "svix" ? (headers["svix-id"] ?? headers["webhook-id"]) : (headers["webhook-id"] ?? headers["svix-id"]);

const format = (family: Family) =>
  ({
    header: names(family, "signature"),
    encoding: "base64",
    separator: " ",
    timestamp: { header: names(family, "timestamp"), format: "seconds" },
    signedContent: ({ headers, timestamp, body }: Signed): [Buffer, Buffer] => [
      Buffer.from(`${messageId(family, headers) ?? ""}.${timestamp}.`, "latin1"),
      body,
    ],
  }) as const;

export const standardHmac = (family: Family) =>
  hmac({ ...format(family), algorithm: "sha256", prefix: "v1,", key: { encoding: "base64", prefix: "whsec_" } });

/** With an endpoint id only v2a counts: v1a would let in what the same key signed for another endpoint. */
function standardPublicKey(family: Family, endpointId: string | undefined) {
  const key = { encoding: "base64", prefix: "whpk_", privatePrefix: "whsk_" } as const;
  const v1a = { ...format(family), algorithm: "ed25519", prefix: "v1a,", key } as const;
  if (endpointId === undefined) return publicKey(v1a);
  return publicKey({
    ...v1a,
    prefix: "v2a,",
    signedContent(signed) {
      const [head, body] = v1a.signedContent(signed);
      return [createHash("sha256").update(`${endpointId}.`).update(head).update(body).digest()];
    },
  });
}

const standardSignature = (family: Family, endpointId?: string) =>
  bySecret(standardHmac(family), [{ secret: /^wh[ps]k_|-----BEGIN/, scheme: standardPublicKey(family, endpointId) }]);

/** Answers the specification's endpoint verification, under a key that is derived for that alone. */
function challengeResponse(challenge: string, secret: string, endpointId: unknown): string {
  const key = standardSignature("webhook").importKey(secret);
  const isShared = key.type === "secret";
  const endpointKey = isShared
    ? key.export()
    : Buffer.concat([
        Buffer.from(key.export({ format: "jwk" }).x ?? "", "base64url"),
        Buffer.from(`.${endpointId ?? ""}`),
      ]);
  const derived = createHmac("sha256", endpointKey).update("wev-v1").digest();
  return `${isShared ? "v1" : "v2a"},${createHmac("sha256", derived).update(challenge).digest("base64")}`;
}

/** What every sender of this format shares. A payload's own shape is the sender's. */
export function standardProvider(name: string, family: Family, payload: SamplePayload) {
  return {
    name,
    signature: standardSignature(family),
    key: ({ headers }) => messageId(family, headers),
    type: ({ payload }) => payload.type ?? payload.event_type ?? payload.eventType,
    handshake: {
      post({ headers: { "webhook-challenge": challenge }, secret, options }) {
        if (!challenge) return undefined;
        const response = challengeResponse(challenge, secret, options.endpointId);
        return { status: 204, headers: { "webhook-challenge-response": response } };
      },
    },
    sample: { payload, headers: ({ id }) => ({ [`${family}-id`]: id }) },
  } satisfies Provider<Record<never, never>>;
}

const sample: SamplePayload = ({ id, type = "contact.created", now }) => ({
  type,
  timestamp: now.toISOString(),
  data: { id: "contact_sample", note: `Sample ${id}` },
});

/**
 * Any sender that follows Standard Webhooks, with a `whsec_` secret or a `whpk_` public key.
 *
 * The key is `webhook-id` or `svix-id`. `webhook-challenge` is unsigned, so within the replay window a captured
 * challenge can be resent without it as an event.
 *
 * Checked against Svix's `v1a` example. The tests check `v1`, `v2a` and the challenge with `standardwebhooks`, and
 * compute `v1a` from the specification.
 *
 * @example
 * standardWebhooks("orders", { secrets: env("WEBHOOK_SECRET") });
 */
export const standardWebhooks = defineProvider({
  ...standardProvider("standardWebhooks", "webhook", sample),
  version: 1,
  options: { endpointId: "text" },
  signature: ({ endpointId }) => standardSignature("webhook", endpointId),
});

/**
 * Any sender that delivers through Svix.
 *
 * @example
 * svix("orders", { secrets: env("SVIX_SECRET") });
 */
export const svix = defineProvider({
  ...standardProvider("svix", "svix", sample),
  version: 1,
  options: { endpointId: "text" },
  signature: ({ endpointId }) => standardSignature("svix", endpointId),
});

import { defineProvider, hmac, orBodyOnly, type Payload, parseInstant } from "@hookwell/core";

const signature = { algorithm: "sha256", encoding: "hex", header: "x-webhook-signature", prefix: "sha256=" } as const;

const timestamped = hmac({
  ...signature,
  timestamp: { header: "x-webhook-timestamp", format: "iso" },
  signedContent: "{timestamp}.{body}",
});

// Both versions can reach one endpoint: version 2 retries go on for hours after a switch.
const isV3 = (payload: Payload) => payload.payloadVersion === 3;

const SAMPLE_SUBSCRIPTION = "sub_sample";

const later = (one: string, other?: string) => ((parseInstant(other) ?? 0n) > (parseInstant(one) ?? 0n) ? other : one);

// typed/finlight.ts exports this with its types and documentation.
export const finlight = defineProvider({
  name: "finlight",
  version: 3,
  options: { headerKey: "secret", allowMissingTimestamp: "flag" },
  credentials: { "x-finlight-key": "headerKey" },
  credentialHeaders: ["x-make-apikey"],
  signature: ({ allowMissingTimestamp }) =>
    allowMissingTimestamp
      ? orBodyOnly(timestamped, { scheme: hmac(signature), whenMissing: "x-webhook-timestamp" })
      : timestamped,
  // Version 2 has no id, and its link recurs on each revision, so its key is the body's digest.
  key: ({ payload }) => (isV3(payload) ? payload.eventId : undefined),
  type: ({ payload }) => (isV3(payload) ? payload.event : payload.isUpdate ? "article.updated" : "article.created"),
  mode({ payload }) {
    if (!isV3(payload)) return undefined;
    if (payload.eventId.startsWith("evt_test")) return "test";
    return payload.subscriptionId === SAMPLE_SUBSCRIPTION ? undefined : "live";
  },
  entityKinds: ["article"],
  entity({ type, payload }) {
    if (!type.startsWith("article.")) return undefined;
    const status = type.slice("article.".length);
    // Never revisedAt, which is on the publisher's clock and can be hours ahead.
    if (isV3(payload)) return { kind: "article", id: payload.data.id, status, changedAt: payload.occurredAt };
    // Version 2 dates an update only by that clock. Whatever it says, an update must not lose to the original.
    const createdAt = payload.createdAt ?? payload.publishDate;
    const changedAt = payload.isUpdate ? later(createdAt, payload.revisedDate) : createdAt;
    return { kind: "article", id: payload.link, status, changedAt };
  },
  rank: ({ type }) => (type === "article.created" ? 0 : 1),
  revision: ({ payload }) => ({ object: isV3(payload) ? payload.data : payload }),
  // A published article is about no customer or user. Without this, every erasure would warn that it skipped the source.
  subject: () => undefined,
  sample: {
    payload: ({ id, type = "article.created", now }) => ({
      eventId: id,
      event: type,
      occurredAt: now.toISOString(),
      payloadVersion: 3,
      subscriptionId: SAMPLE_SUBSCRIPTION,
      data: {
        id: "art_sample",
        link: "https://news.example/rates-hold",
        source: { domain: "news.example" },
        title: "Central bank holds rates",
        language: "en",
        publishedAt: now.toISOString(),
      },
    }),
  },
});

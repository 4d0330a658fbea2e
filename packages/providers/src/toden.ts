import { defineProvider, hmac, orBodyOnly, type Payload } from "@hookwell/core";

const STATUS_UPDATED = "verification.status_updated";

const v2 = hmac({
  algorithm: "sha256",
  encoding: "hex",
  header: "x-myaza-signature-v2",
  separator: ",",
  prefix: "v1=",
  timestamp: { prefix: "t=", format: "seconds" },
  windowHeader: "x-myaza-replay-window",
  signedContent: "{timestamp}.{body}",
});

const legacy = hmac({ algorithm: "sha256", encoding: "hex", header: "x-myaza-signature", prefix: "sha256=" });

// A flat status update may have an `id` too, but nothing says that it names the event and not the verification.
const isEnvelope = (payload: Payload) => typeof payload?.event === "string" && !("verificationId" in payload);
const fields = (payload: Payload) => (payload?.verificationId === undefined ? (payload?.data ?? payload) : payload);

/** A flat body may not name its type. Its shape then does, in case a proxy has dropped the header. */
const flatType = (payload: Payload) =>
  payload.event ?? payload.type ?? (payload.verificationId && payload.changedAt ? STATUS_UPDATED : undefined);

// typed/toden.ts exports this with its types and documentation.
export const toden = defineProvider({
  name: "toden",
  version: 2,
  options: { allowLegacySignature: "flag" },
  signature: ({ allowLegacySignature }) =>
    allowLegacySignature ? orBodyOnly(v2, { scheme: legacy, whenMissing: "x-myaza-signature-v2" }) : v2,
  // Never X-Myaza-Delivery: a resend from the dashboard gets a new one.
  key: ({ payload, headers }) => (isEnvelope(payload) ? payload.id : undefined) ?? headers["x-myaza-event-id"],
  distinctBodies: true,
  type: ({ payload, headers }) =>
    isEnvelope(payload) ? payload.event : (headers["x-myaza-event"] ?? flatType(payload)),
  entityKinds: ["verification"],
  entity({ type, payload }) {
    if (type !== STATUS_UPDATED) return undefined;
    // Never the envelope's createdAt, which is when the message was made.
    const { verificationId, status, changedAt } = fields(payload);
    return { kind: "verification", id: verificationId, status, changedAt };
  },
  subject({ type, payload }) {
    const { externalUserId, verificationId } = fields(payload);
    // The verification's id links the events that lack externalUserId. A status update has it as its entity's id.
    return type === STATUS_UPDATED && externalUserId ? externalUserId : [externalUserId, verificationId];
  },
  fetchCurrent: {
    request({ event, entity, key, baseUrl }) {
      const id = entity?.id ?? fields(event.payload)?.verificationId;
      if (!id) return undefined;
      const host = baseUrl ?? (/^[ps]k_test_/.test(key) ? "https://sandbox-api.toden.co" : "https://api.toden.co");
      return { url: `${host}/api/v1/status/${encodeURIComponent(id)}`, headers: { authorization: `Bearer ${key}` } };
    },
    status: (raw) => raw.status,
    // The published answer has none. Never completedAt: a person can override the result later.
    changedAt: (raw) => raw.changedAt,
    createdAt: (raw) => raw.createdAt,
    // The answer holds no personal data, so only a webhook tells whose verification it is.
    asWebhook: ({ raw: { verificationId, status, reason }, basis, changedAt }) => ({
      verificationId,
      externalUserId: fields(basis)?.externalUserId,
      status,
      changedAt,
      summary: { reason: reason ?? undefined },
    }),
  },
  sample: {
    payload({ id, type = STATUS_UPDATED, now }) {
      const verification = { verificationId: "ver_sample", externalUserId: "user_sample", status: "approved" };
      if (type === STATUS_UPDATED) return { ...verification, changedAt: now.toISOString(), summary: { reason: id } };
      return { id, event: type, createdAt: now.toISOString(), data: verification };
    },
    headers: ({ id, type, now, payload }) => ({
      "x-myaza-event-id": (isEnvelope(payload) ? payload.id : undefined) ?? id,
      "x-myaza-event": isEnvelope(payload) ? payload.event : (type ?? STATUS_UPDATED),
      "x-myaza-delivery": `dlv_${now.getTime()}`,
    }),
  },
});

import { defineProvider, equalInConstantTime, hmac, type Payload } from "@hookwell/core";
import { stage } from "../lifecycle.ts";
import { digestOf, joinType, unixSeconds } from "../spelling.ts";
import { split } from "./split.ts";

const STATUSES = ["sent", "delivered", "read", "played", "failed"];

/** The one thing that an event holds, once its batch is split. */
function contentOf(payload: Payload) {
  const entry = payload?.entry?.[0];
  const change = entry?.changes?.[0];
  return {
    field: change?.field ?? (entry?.standby && "standby") ?? (entry?.messaging && "messaging"),
    message: change?.value?.messages?.[0],
    status: change?.value?.statuses?.[0],
    messaging: (entry?.messaging ?? entry?.standby)?.[0],
  };
}

/** Meta: WhatsApp, Messenger, Instagram and Pages. */
export const meta = defineProvider({
  name: "meta",
  options: { verifyToken: "secret" },
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-hub-signature-256", prefix: "sha256=" }),
  split,
  key({ payload }) {
    const { message, status, messaging } = contentOf(payload);
    // One message id recurs for sent, delivered and read, and in a group for each member.
    if (status?.id) return [status.id, status.status, status.recipient_participant_id].filter(Boolean).join(":");
    // Without the entry's `time`, which belongs to the delivery. The item has a timestamp of its own.
    return messaging ? digestOf(JSON.stringify(messaging)) : message?.id;
  },
  type({ payload }) {
    const { field, status, messaging = {} } = contentOf(payload);
    const what = Object.keys(messaging).find((name) => !["sender", "recipient", "timestamp"].includes(name));
    return joinType(field, status?.status ?? what) ?? payload.object;
  },
  entityKinds: ["message"],
  entity({ payload }) {
    const { field, status } = contentOf(payload);
    if (field !== "messages" || !status) return undefined;
    return { kind: "message", id: status.id, status: status.status, changedAt: status.timestamp };
  },
  rank: ({ payload }) => stage(STATUSES, contentOf(payload).status.status),
  subject({ payload }) {
    const { message, status, messaging } = contentOf(payload);
    return (
      message?.from ?? status?.recipient_id ?? (messaging.message?.is_echo ? messaging.recipient : messaging.sender).id
    );
  },
  handshake: {
    get({ query, secrets: { verifyToken } }) {
      const challenge = query.get("hub.challenge");
      if (!verifyToken || challenge === null || query.get("hub.mode") !== "subscribe") return undefined;
      if (!equalInConstantTime(query.get("hub.verify_token") ?? "", verifyToken)) return undefined;
      const headers = { "content-type": "text/plain", "x-content-type-options": "nosniff" };
      return { status: 200, headers, body: challenge };
    },
  },
  sample: {
    payload({ id, type = "messages.delivered", now }) {
      const [timestamp, person] = [String(unixSeconds(now)), "15005550001"];
      const status = /^messages\.(.+)/.exec(type)?.[1];
      const value = status
        ? { statuses: [{ id, status, timestamp, recipient_id: person }] }
        : { messages: [{ id, from: person, timestamp, type: "text", text: { body: "Hello" } }] };
      const change = { field: status ? "messages" : type, value: { messaging_product: "whatsapp", ...value } };
      return { object: "whatsapp_business_account", entry: [{ id: "100000000000001", changes: [change] }] };
    },
  },
});

import { defineProvider, equalInConstantTime, hmac, type Payload } from "@hookwell/core";
import { stage } from "../lifecycle.ts";
import { digestOf, joinType, unixSeconds } from "../spelling.ts";
import { listOf, valuesNamed, withPlus } from "../subjects.ts";
import { memberOf, split } from "./split.ts";

const STATUSES = ["sent", "delivered", "read", "played", "failed"];
const SAMPLE_ACCOUNT = "100000000000001";

/** The one thing that an event holds, once its batch is split. */
function contentOf(payload: Payload) {
  const entry = payload?.entry?.[0];
  const change = entry?.changes?.[0];
  return {
    field: change?.field ?? (entry?.standby && "standby") ?? (entry?.messaging && "messaging"),
    value: change?.value,
    message: change?.value?.messages?.[0],
    status: change?.value?.statuses?.[0],
    messaging: (entry?.messaging ?? entry?.standby)?.[0],
  };
}

const joinKey = (parts: unknown[]) => parts.filter(Boolean).join(":");

function whatsAppUserOf(payload: Payload) {
  const { value, message, status } = contentOf(payload);
  if (message) return message.from ?? message.from_user_id;
  if (status?.recipient_type === "group") return memberOf(status);
  if (status) return memberOf(status) ?? status.recipient_id ?? status.recipient_user_id;
  // Calls, echoes and preferences name their person among the contacts.
  const contacts = listOf(value.contacts);
  return contacts.length === 1 ? (contacts[0].wa_id ?? contacts[0].user_id) : undefined;
}

/** One person has a number and user ids, and an event may have any of them. Some events are about several people. */
const othersIn = (value: Payload) => [
  ...valuesNamed(/(?:^|_)(?:wa|user)_id$/, value),
  ...listOf(value.message_echoes).map((echo) => echo.to),
  ...listOf(value.calls).map((call) => (call.direction === "USER_INITIATED" ? call.from : undefined)),
  ...listOf(value.state_sync).map((item) => item.contact?.phone_number),
  ...listOf(value.history).flatMap((part) => listOf(part.threads).map((thread) => thread.id)),
];

/**
 * Meta: WhatsApp, Messenger, Instagram and Pages.
 *
 * The key is a WhatsApp message's id, `<id>:<status>` for a status, or else a digest. Several calls, echoes or
 * preferences in one change stay one event. The subject is the person that you are messaging with, and in WhatsApp also
 * their number with `+` and their user ids.
 *
 * Payment statuses, such as `messages.captured`, change no message's status.
 *
 * Checked against 74 WhatsApp payloads from the tests of `pywa`. The tests compute the signature as integrators
 * describe it. Unconfirmed: the signature, the test's id, Messenger's fields and the payment statuses.
 *
 * @example
 * meta("whatsapp", { secrets: env("META_APP_SECRET"), verifyToken: env("META_VERIFY_TOKEN") });
 */
export const meta = defineProvider({
  name: "meta",
  version: 3,
  options: { verifyToken: "secret" },
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-hub-signature-256", prefix: "sha256=" }),
  split,
  key({ payload }) {
    const { message, status, messaging } = contentOf(payload);
    if (status?.id) {
      // One order stays `pending` through each failed attempt to pay for it.
      const attempt = status.payment?.transaction;
      return joinKey([status.id, status.status, memberOf(status), attempt?.id, attempt?.status]);
    }
    // Without the entry's `time`, which belongs to the delivery. The item has a timestamp of its own.
    return messaging ? digestOf(JSON.stringify(messaging)) : message?.id;
  },
  formerKey({ payload }) {
    const { status } = contentOf(payload);
    return status?.id && joinKey([status.id, status.status, status.recipient_participant_id]);
  },
  type({ payload }) {
    const { field, status, messaging = {} } = contentOf(payload);
    const what = Object.keys(messaging).find((name) => !["sender", "recipient", "timestamp"].includes(name));
    return joinType(field, status?.status ?? what) ?? payload.object;
  },
  mode({ payload }) {
    const account = String(payload.entry[0].id);
    if (account === SAMPLE_ACCOUNT) return undefined;
    // The dashboard's Test button sends its examples for an account that does not exist.
    return account === "0" ? "test" : "live";
  },
  entityKinds: ["message"],
  entity({ payload }) {
    const { field, status } = contentOf(payload);
    // A payment's status comes under the id of the message that held the order.
    if (field !== "messages" || !status || status.type === "payment") return undefined;
    return {
      kind: "message",
      id: status.id,
      scope: memberOf(status),
      status: status.status,
      changedAt: status.timestamp,
    };
  },
  rank: ({ payload }) => stage(STATUSES, contentOf(payload).status.status),
  // A message that reached one of a person's devices can still fail on another.
  provisionalStatuses: ["sent", "failed"],
  subject({ payload }) {
    const { value, messaging } = contentOf(payload);
    if (messaging) return (messaging.message?.is_echo ? messaging.recipient : messaging.sender).id;
    // A post or a comment, which the page itself may have written.
    if (value.from?.id) return value.from.id === payload.entry[0].id ? undefined : value.from.id;
    const person = whatsAppUserOf(payload);
    return [person, ...[person, ...othersIn(value)].map((id) => withPlus(id) ?? id)];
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
      return { object: "whatsapp_business_account", entry: [{ id: SAMPLE_ACCOUNT, changes: [change] }] };
    },
  },
});

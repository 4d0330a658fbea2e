import { defineProvider, publicKey } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { unixSeconds } from "./spelling.ts";

// A bounce can follow a delivery, if the receiving server accepts the message and later returns it.
const MESSAGE = ["processed", "deferred", "delivered", "open", "click", ["bounce", "dropped", "spamreport"]];

/** Every event of "Test Your Integration" is about this made-up message. */
const TEST_MESSAGE = "14c5d75ce93.dfd.64b469.";
const SAMPLE_MESSAGE = "msg_sample";

/**
 * SendGrid's Event Webhook. The source's secret is the verification key, which is public.
 *
 * The key is `sg_event_id`, and the subject is `email`. A message's id is `sg_message_id`, which differs for each
 * recipient.
 *
 * Checked against 10 payloads from the tests of `django-anymail`, test batches that users have published, and the
 * signature example in SendGrid's SDK. The tests check the signature with `@sendgrid/eventwebhook`. Unconfirmed:
 * whether a retry is signed again.
 *
 * @example
 * sendgrid("mail", { secrets: env("SENDGRID_PUBLIC_KEY") });
 */
export const sendgrid = defineProvider({
  name: "sendgrid",
  version: 2,
  signature: publicKey({
    algorithm: "ecdsa-p256",
    key: { encoding: "base64" },
    encoding: "base64",
    header: "x-twilio-email-event-webhook-signature",
    timestamp: { header: "x-twilio-email-event-webhook-timestamp", format: "seconds" },
    signedContent: "{timestamp}{body}",
  }),
  split: ({ payload }) => (Array.isArray(payload) ? payload : undefined),
  key: ({ payload }) => payload.sg_event_id,
  type: ({ payload }) => payload.event,
  mode({ payload: { sg_message_id: id } }) {
    if (id === SAMPLE_MESSAGE) return undefined;
    return id?.startsWith(TEST_MESSAGE) ? "test" : "live";
  },
  entityKinds: ["message"],
  // An unsubscribe is about the address, and says nothing about the message's delivery.
  entity: ({ type, payload }) =>
    payload?.sg_message_id && stage(MESSAGE, type) > 0
      ? { kind: "message", id: payload.sg_message_id, status: type, changedAt: payload.timestamp }
      : undefined,
  rank: ({ type }) => stage(MESSAGE, type),
  subject: ({ payload }) => payload.email,
  sample: {
    payload: ({ id, type = "delivered", now }) => [
      {
        event: type,
        email: "sample@example.com",
        sg_event_id: id,
        sg_message_id: SAMPLE_MESSAGE,
        timestamp: unixSeconds(now),
      },
    ],
  },
});

import { credentials, defineProvider, type Payload } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { addressesIn, listOf } from "./subjects.ts";

const TRACE_ID = "x-pm-webhook-trace-id";
const SAMPLE_MESSAGE = "msg_sample";

const STATUSES = new Map([
  ["Delivery", "delivered"],
  ["Open", "opened"],
  ["Click", "clicked"],
  ["SpamComplaint", "complained"],
]);

/** Postmark also reports some notices as a Bounce. The types without a status say nothing about the delivery. */
const BOUNCE_STATUSES = new Map<string, string | undefined>([
  ["Transient", "deferred"],
  ["DnsError", "deferred"],
  ["SpamNotification", "complained"],
  ["SpamComplaint", "complained"],
  ...["AutoResponder", "AddressChange", "ChallengeVerification", "OpenRelayTest", "Subscribe", "Unsubscribe"].map(
    (type) => [type, undefined] as const,
  ),
]);

// A bounce can follow a delivery, when the receiving server takes the message and then returns it.
const MESSAGE = ["deferred", "delivered", "opened", "clicked", ["bounced", "complained"]];

function messageStatus(type: string, { Type: bounceType }: Payload): string | undefined {
  if (type !== "Bounce") return STATUSES.get(type);
  return BOUNCE_STATUSES.has(bounceType) ? BOUNCE_STATUSES.get(bounceType) : "bounced";
}

// An inbound message has no RecordType.
const typeOf = (payload: Payload) => payload.RecordType ?? (payload.FromFull ? "Inbound" : undefined);

// Events about one recipient do not all spell the address in the same letter case.
const recipientOf = (payload: Payload): string | undefined => (payload.Recipient ?? payload.Email)?.toLowerCase();

/**
 * The dashboard's tests have no mark, only fixed values. An outbound test may have any MessageID, so its recipient and
 * metadata identify it.
 */
function isDashboardTest(payload: Payload): boolean {
  if (typeOf(payload) === "Inbound") return payload.MessageID === "00000000-0000-0000-0000-000000000000";
  return recipientOf(payload) === "john@example.com" && payload.Metadata?.example_2 === "value";
}

/**
 * Postmark, which signs nothing. The source's secret is the webhook's Basic `username:password`.
 *
 * The key is the id of a bounce, a complaint or an inbound message, or else `X-PM-Webhook-Trace-Id`. A message's scope
 * is its recipient, and a suppression's is `<ServerID>/<MessageStream>`. The subject is the recipient's address, or an
 * inbound message's sender. Serve the endpoint only over HTTPS.
 *
 * A secret that is only a password accepts any username.
 *
 * Checked against 17 example payloads: 7 from Postmark's `postmark-skills` repository, and 10 from the tests of
 * `django-anymail`. The dashboard's examples are as its users have published them. Unconfirmed: whether a manual retry,
 * or a second webhook for the same event, has the same trace id.
 *
 * @example
 * postmark("mail", { secrets: env("POSTMARK_WEBHOOK_CREDENTIALS") });
 */
export const postmark = defineProvider({
  name: "postmark",
  version: 3,
  signature: credentials({ basic: true }),
  // An inbound message can have 35 MB of attachments, in base64.
  maxBodyBytes: 50 * 1024 * 1024,
  // Never an outbound MessageID, which all events of all its recipients share.
  key({ payload, headers }) {
    const type = typeOf(payload);
    const id = type === "Inbound" ? payload.MessageID : payload.ID;
    return id ? `${type}:${id}` : headers[TRACE_ID];
  },
  type: ({ payload }) => typeOf(payload),
  mode({ payload }) {
    if (payload.MessageID === SAMPLE_MESSAGE) return undefined;
    return isDashboardTest(payload) ? "test" : "live";
  },
  entityKinds: ["message", "suppression"],
  entity({ type, payload }) {
    if (type === "SubscriptionChange") {
      return {
        kind: "suppression",
        id: recipientOf(payload),
        // Each message stream of each server has its own suppression list.
        scope: `${payload.ServerID}/${payload.MessageStream}`,
        status: payload.SuppressSending ? "suppressed" : "reactivated",
        changedAt: payload.ChangedAt,
      };
    }
    const status = messageStatus(type, Object(payload));
    if (!status) return undefined;
    const changedAt = payload.DeliveredAt ?? payload.BouncedAt ?? payload.ReceivedAt;
    return { kind: "message", id: payload.MessageID, scope: recipientOf(payload), status, changedAt };
  },
  rank: ({ type, payload }) => stage(MESSAGE, messageStatus(type, payload)),
  subject({ type, payload }) {
    if (type !== "Inbound") return recipientOf(payload);
    // The message was sent to your own address, which all senders share.
    const others = addressesIn([payload.ReplyTo, ...listOf(payload.CcFull).map((mailbox) => mailbox.Email)]);
    return [payload.FromFull?.Email?.toLowerCase(), ...others.filter((other) => other !== payload.OriginalRecipient)];
  },
  sample: {
    payload: ({ type = "Delivery", now }) => ({
      RecordType: type,
      ServerID: 1001,
      MessageStream: "outbound",
      MessageID: SAMPLE_MESSAGE,
      Recipient: "sample@example.com",
      [type === "SubscriptionChange" ? "ChangedAt" : "DeliveredAt"]: now.toISOString(),
    }),
    headers: ({ id }) => ({ [TRACE_ID]: id }),
  },
});

import { defineProvider, hmac } from "@hookwell/core";
import { addressesIn, listOf, prefixed } from "./subjects.ts";

// MailLand documents no field but `message_id`, so these are the names that mail services commonly use.
const RECIPIENTS = ["to", "cc", "bcc", "recipient", "recipients", "email"];
const SENDERS = ["from", "from_email", "sender", "reply_to"];

// typed/mailland.ts exports this with its types and documentation.
export const mailland = defineProvider({
  name: "mailland",
  version: 3,
  // The key is the whole secret, `whsec_` included.
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "x-mlnd-signature",
    separator: ",",
    prefix: "v1=",
    timestamp: { prefix: "t=", format: "seconds" },
    signedContent: "{timestamp}.{body}",
  }),
  key: ({ payload, headers }) => payload?.event_id ?? headers["x-mlnd-event-id"],
  type: ({ payload }) => payload.event,
  subject({ type, payload }) {
    const data = payload.data ?? {};
    const mailboxes = (type.startsWith("inbound.") ? SENDERS : RECIPIENTS).flatMap((field) => listOf(data[field]));
    const addresses = addressesIn(mailboxes.map((mailbox) => mailbox.email ?? mailbox.address ?? mailbox));
    // The message's id links the events that have no address. None comes first, where it would be stored readable.
    return [undefined, ...addresses, prefixed("message", data.message_id)];
  },
  sample: {
    payload: ({ id, type = "message.delivered" }) => ({
      event: type,
      event_id: id,
      data: { message_id: "msg_sample" },
    }),
    headers: ({ id, payload }) => ({ "x-mlnd-event-id": payload.event_id ?? id }),
  },
});

import { defineProvider, hmac } from "@hookwell/core";

/** MailLand: email delivery. It documents no time to order by, so its events have no entity. */
export const mailland = defineProvider({
  name: "mailland",
  version: 1,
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
  sample: {
    payload: ({ id, type = "message.delivered" }) => ({
      event: type,
      event_id: id,
      data: { message_id: "msg_sample" },
    }),
    headers: ({ id, payload }) => ({ "x-mlnd-event-id": payload.event_id ?? id }),
  },
});

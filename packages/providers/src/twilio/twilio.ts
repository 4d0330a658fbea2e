import { defineProvider } from "@hookwell/core";
import { digestOf, splitType } from "../spelling.ts";
import { isJson, signature, signedFields } from "./signature.ts";

/** Twilio: messaging and voice callbacks. */
export const twilio = defineProvider({
  name: "twilio",
  signature,
  // Over the signed fields and not the body, which a captured request could spell in many ways.
  key: ({ body }) => (isJson(body) ? undefined : digestOf(signedFields(body))),
  type({ payload }) {
    const message = payload.MessageStatus ?? payload.SmsStatus;
    if (message) return `message.${message}`;
    if (payload.RecordingStatus) return `recording.${payload.RecordingStatus}`;
    return payload.CallStatus ? `call.${payload.CallStatus}` : payload.EventType;
  },
  entityKinds: ["call"],
  // Only a call's status callbacks hold a time. A message's have none to order by.
  entity: ({ payload }) =>
    payload?.CallStatus && payload.Timestamp
      ? { kind: "call", id: payload.CallSid, status: payload.CallStatus, changedAt: payload.Timestamp }
      : undefined,
  rank: ({ payload }) => Number(payload.SequenceNumber),
  subject: ({ type, payload }) =>
    type === "message.received" || payload.Direction === "inbound" ? payload.From : payload.To,
  // An inbound message or call expects TwiML, and the empty kind does nothing.
  reply: () => ({ status: 200, headers: { "content-type": "text/xml" }, body: "<Response/>" }),
  sample: {
    format: "form",
    payload({ id, type = "message.delivered", now }) {
      const [thing, status] = splitType(type);
      const common = { AccountSid: "AC_sample", From: "+15005550006", To: "+15005550001" };
      if (thing === "message" && status) return { ...common, MessageSid: id, MessageStatus: status };
      if (thing !== "call" || !status) return { ...common, Sid: id, EventType: type };
      return { ...common, CallSid: id, CallStatus: status, SequenceNumber: "0", Timestamp: now.toUTCString() };
    },
  },
});

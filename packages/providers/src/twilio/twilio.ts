import { defineProvider, type Payload } from "@hookwell/core";
import { digestOf, splitType } from "../spelling.ts";
import { partyIn, withPlus } from "../subjects.ts";
import { entityOf, PROVISIONAL_STATUSES } from "./entity.ts";
import { isJson, signature, signedFields } from "./signature.ts";

/** Event Streams sends CloudEvents, in a JSON array. */
const isCloudEvent = (payload: Payload) => payload?.specversion !== undefined;

// Every item of a batch asks for this, and hashing the batch each time would take quadratic time.
const batchDigests = new WeakMap<Buffer, string>();
function digestOfBatch(body: Buffer): string {
  const digest = batchDigests.get(body) ?? digestOf(body);
  batchDigests.set(body, digest);
  return digest;
}

/** Every test of a sink has the account's SID as its id. */
const isSinkTest = (payload: Payload) => payload.type === "com.twilio.eventstreams.test-event";

/** For an Event Streams item, returns the fields of the callback that says the same, so that both update one entity. */
function callbackFields(payload: Payload): Payload {
  if (!isCloudEvent(payload)) return payload;
  const { type, data } = payload;
  const status = /^com\.twilio\.messaging\.(?:inbound-)?message\.(\w+)$/.exec(type)?.[1];
  return status ? { MessageSid: data.messageSid, MessageStatus: status } : data?.request?.parameters;
}

/** No callback names its type. Most repeat the call's status, so the more specific fields are read first. */
function callbackType(fields: Payload): string | undefined {
  const message = fields.MessageStatus ?? fields.SmsStatus;
  if (message) return `message.${message}`;
  if (fields.TranscriptionStatus) return `transcription.${fields.TranscriptionStatus}`;
  if (fields.RecordingStatus) return `recording.${fields.RecordingStatus}`;
  if (fields.StatusCallbackEvent && fields.ConferenceSid) return `conference.${fields.StatusCallbackEvent}`;
  if (fields.StatusCallbackEvent && fields.RoomSid) return `room.${fields.StatusCallbackEvent}`;
  return fields.CallStatus ? `call.${fields.CallStatus}` : (fields.EventType ?? fields.StatusCallbackEvent);
}

function subjectsOf(fields: Payload, isReceived: boolean) {
  // The other end is your own number.
  const party = isReceived || fields.Direction === "inbound" ? fields.From : fields.To;
  // In a conversation, `Author` may also be a name that many messages share, such as `system`.
  const addresses = [party, fields["MessagingBinding.Address"], fields.Author];
  return [
    party,
    ...addresses.map((address) => partyIn(address) ?? withPlus(address)),
    fields.ParticipantIdentity,
    // Recordings, conference events and delivery receipts have these ids and no number.
    fields.CallSid,
    fields.ParentCallSid,
    fields.ParticipantSid,
  ];
}

/**
 * Twilio: messaging and voice callbacks, and Event Streams.
 *
 * The key is a digest of a callback's signed fields, or an Event Streams item's `id`. Messages and recordings have no
 * time and are ordered by status, so two different results for one are a conflict. A request for TwiML has no time
 * either, so after a status callback it can only end the call.
 *
 * The subject is the other party's number, and also the SID of the call or participant. With `basicAuth`, Twilio first
 * sends each request without credentials, which shows as a rejection.
 *
 * By default, Twilio retries once, and only if it cannot connect. A form with over 1,000 fields is refused.
 *
 * Checked against Twilio's signature example, and `validateRequest` in `twilio` 6.3 on 6,084 pairs of a signed and a
 * sent URL, with no disagreement. The message statuses are that SDK's. Twilio's examples of Event Streams were read,
 * but no payload was tested. The tests compute the signature from the published description. Unconfirmed: the fields
 * that identify transcription and room callbacks.
 *
 * @example
 * twilio("sms", { secrets: env("TWILIO_AUTH_TOKEN"), publicUrl: "https://hooks.example.com/webhooks/sms" });
 */
export const twilio = defineProvider({
  name: "twilio",
  version: 3,
  signature,
  split: ({ payload }) => (Array.isArray(payload) && payload.every(isCloudEvent) ? payload : undefined),
  key({ payload, body }) {
    if (isCloudEvent(payload)) return isSinkTest(payload) ? undefined : payload.id;
    // Over the signed fields and not the body, which a captured request could spell in many ways.
    return isJson(body) ? undefined : digestOf(signedFields(body));
  },
  formerKey({ payload }, delivery) {
    if (!isCloudEvent(payload)) return undefined;
    const batch = digestOfBatch(delivery.body);
    return isSinkTest(payload) ? [payload.id, batch] : batch;
  },
  type: ({ payload }) => (isCloudEvent(payload) ? payload.type : callbackType(payload)),
  entityKinds: ["message", "call", "recording", "conference"],
  entity({ payload }) {
    const fields = callbackFields(payload);
    return fields ? entityOf(callbackType(fields) ?? "", fields) : undefined;
  },
  rank: ({ payload }) => Number(callbackFields(payload).SequenceNumber),
  provisionalStatuses: PROVISIONAL_STATUSES,
  subject({ type, payload }) {
    if (!isCloudEvent(payload)) return subjectsOf(payload, type === "message.received");
    const { from: From, to: To, request } = payload.data;
    // A call's event holds the fields of its callback.
    return subjectsOf(request?.parameters ?? { From, To }, type.includes(".inbound-message."));
  },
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

import { createHmac } from "node:crypto";
import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { digestOf } from "./spelling.ts";
import { listOf, withPlus } from "./subjects.ts";

/** In Zoom Phone, a party inside the account has an id or an extension, and its number may be the company's own. */
function phonePartiesOf(object: Payload) {
  const parties = listOf([object.caller, object.callee, object.sender, ...listOf(object.to_members)]);
  const isOutside = (party: Payload) => !party.id && !party.user_id && (party.extension_type ?? "pstn") === "pstn";
  const records = [object, ...listOf(object.call_logs), ...listOf(object.recordings)];
  const EXTERNAL = 2;
  return [
    ...parties.map((party) => (isOutside(party) ? withPlus(party.phone_number) : party.user_id)),
    ...records.flatMap((record) => [
      record.user_id ?? record.callee_user_id,
      record.caller_number_type === EXTERNAL ? withPlus(record.caller_number) : undefined,
      record.callee_number_type === EXTERNAL ? withPlus(record.callee_number) : undefined,
    ]),
  ];
}

function subjectsOf(type: string, payload: Payload) {
  const object = payload.object ?? {};
  const { participant, registrant, chat_message: chat } = object;
  // A participant's `user_id` counts only within the meeting. The host, whom all of them share, is left out.
  if (participant) {
    const { participant_user_id, id, email, phone_number, registrant_id } = participant;
    return [participant_user_id || id, email, withPlus(phone_number), registrant_id];
  }
  if (registrant) return [registrant.id, registrant.email, registrant.phone];
  if (chat) return [undefined, chat.sender_email, chat.recipient_email];
  return [
    type.startsWith("user.") ? object.id : (object.host_id ?? object.meeting_host_id ?? payload.user_id),
    object.email ?? object.host_email ?? object.meeting_host_email ?? object.contact_email,
    payload.old_object?.email,
    payload.operator_id,
    payload.operator,
    ...(type.startsWith("phone.") ? phonePartiesOf(object) : []),
  ];
}

/** Two copies of one event about a recording can each have their own token and download addresses. */
const withoutDownloads = (payload: Payload) =>
  JSON.stringify(payload, (field, value) =>
    field === "download_token" || field === "download_url" ? undefined : value,
  );

/**
 * Zoom. Its events have no id, but each body holds its own time in milliseconds, so the key is a digest of the body.
 *
 * The subject is the id of the participant, registrant or user, or else the host's, and also their address and phone
 * number. A guest who gives only a name has no subject. `Authorization` is never stored, but a custom header may be.
 *
 * Creating, changing or deleting a scheduled meeting changes no entity.
 *
 * Checked against the meeting and webinar event names in `@zoom/rivet` 0.4. No published payload was tested. The tests
 * compute the signature from the published description. Unconfirmed: whether a retry has the same body, and whether it
 * is signed again. Zoom retries for 85 minutes.
 *
 * @example
 * zoom("meetings", { secrets: env("ZOOM_SECRET_TOKEN") });
 */
export const zoom = defineProvider({
  name: "zoom",
  version: 3,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "x-zm-signature",
    prefix: "v0=",
    timestamp: { header: "x-zm-request-timestamp", format: "seconds" },
    signedContent: "v0:{timestamp}:{body}",
  }),
  key: ({ payload }) => (payload.download_token ? digestOf(withoutDownloads(payload)) : undefined),
  formerKey: ({ payload, body }) => (payload.download_token ? digestOf(body) : undefined),
  type: ({ payload }) => payload.event,
  entityKinds: ["meeting", "webinar"],
  entity({ type, payload }) {
    const [, kind, status] = /^(meeting|webinar)\.(started|ended)$/.exec(type) ?? [];
    // The uuid identifies one occurrence. The id is the same for every occurrence of a recurring meeting.
    return kind ? { kind, id: payload.payload.object.uuid, status, changedAt: payload.event_ts } : undefined;
  },
  rank: ({ type }) => (type.endsWith(".ended") ? 1 : 0),
  subject: ({ type, payload }) => subjectsOf(type, payload.payload),
  handshake: {
    post({ payload, secret }) {
      if (payload.event !== "endpoint.url_validation") return undefined;
      const { plainToken } = payload.payload;
      // The answer is an HMAC under the key that signs events, so it must never be that of an event's content.
      if (plainToken.startsWith("v0:")) return { status: 204 };
      const encryptedToken = createHmac("sha256", secret).update(plainToken).digest("hex");
      const body = JSON.stringify({ plainToken, encryptedToken });
      return { status: 200, headers: { "content-type": "application/json" }, body };
    },
  },
  sample: {
    payload: ({ id, type = "meeting.started", now }) => ({
      event: type,
      event_ts: now.getTime(),
      payload: { account_id: "account_sample", object: { id: "1001", uuid: "meeting_sample", topic: `Sample ${id}` } },
    }),
  },
});

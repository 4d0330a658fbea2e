import { createHmac } from "node:crypto";
import { defineProvider, hmac } from "@hookwell/core";

/**
 * Zoom. Its events have no id, but each body holds its own time in milliseconds, so the key is the body's digest.
 *
 * @example
 * zoom("meetings", { secrets: env("ZOOM_SECRET_TOKEN") });
 */
export const zoom = defineProvider({
  name: "zoom",
  version: 1,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "x-zm-signature",
    prefix: "v0=",
    timestamp: { header: "x-zm-request-timestamp", format: "seconds" },
    signedContent: "v0:{timestamp}:{body}",
  }),
  type: ({ payload }) => payload.event,
  entityKinds: ["meeting", "webinar"],
  entity({ type, payload }) {
    const [, kind, status] = /^(meeting|webinar)\.(started|ended)$/.exec(type) ?? [];
    // The uuid identifies one occurrence. The id is the same for every occurrence of a recurring meeting.
    return kind ? { kind, id: payload.payload.object.uuid, status, changedAt: payload.event_ts } : undefined;
  },
  rank: ({ type }) => (type.endsWith(".ended") ? 1 : 0),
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

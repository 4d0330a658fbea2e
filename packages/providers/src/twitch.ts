import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { valuesNamed } from "./subjects.ts";

const ID = "twitch-eventsub-message-id";
const TIME = "twitch-eventsub-message-timestamp";

/** Read from the body, since Twitch-Eventsub-Message-Type is unsigned. */
function messageType({ event, events, challenge }: Payload): string {
  if (event || events) return "notification";
  return typeof challenge === "string" ? "webhook_callback_verification" : "revocation";
}

/**
 * Twitch EventSub.
 *
 * The key is `Twitch-Eventsub-Message-Id`. Each drop in a batch is an event, with its own `id` as the key. The subjects
 * are the ids of the users that the event names, or else the broadcaster's.
 *
 * Checked against 110 payloads from the tests of `twitch-rs/twitch_api`, none of them a drop, and a community library's
 * signature example. The tests compute the signature from the published description. Unconfirmed: whether a resend
 * keeps its timestamp, and whether two subscriptions get one event under one id.
 *
 * @example
 * twitch("streams", { secrets: env("TWITCH_SECRET") });
 */
export const twitch = defineProvider({
  name: "twitch",
  version: 3,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "twitch-eventsub-message-signature",
    prefix: "sha256=",
    timestamp: { header: TIME, format: "iso" },
    signedContent: `{header:${ID}}{timestamp}{body}`,
  }),
  // The window that Twitch recommends.
  toleranceSeconds: 600,
  // Drops come in batches. Each event keeps the envelope, with one item in `events`.
  split: ({ payload }) => payload.events?.map((item: unknown) => ({ ...payload, events: [item] })),
  key: ({ payload, headers }) => (payload?.events ? payload.events[0]?.id : headers[ID]),
  formerKey: ({ headers }) => headers[ID],
  type: ({ payload }) =>
    payload.subscription && messageType(payload) === "revocation" ? "revocation" : payload.subscription.type,
  mode({ payload }) {
    // Only a purchase with Bits has a product. One that is in development costs nothing.
    const isInDevelopment = payload.event?.product?.in_development;
    if (typeof isInDevelopment !== "boolean") return undefined;
    return isInDevelopment ? "test" : "live";
  },
  entityKinds: ["stream"],
  entity({ type, payload, headers }) {
    if (type !== "stream.online" && type !== "stream.offline") return undefined;
    const { broadcaster_user_id: id, started_at } = payload.event;
    return { kind: "stream", id, status: type.slice("stream.".length), changedAt: started_at ?? headers[TIME] };
  },
  subject({ payload }) {
    const event = payload.events?.[0].data ?? payload.event;
    const users = valuesNamed(/(?<!broadcaster_)user_id$|^from_broadcaster_user_id$/, event);
    // All of a channel's events name its broadcaster, who counts only where the event is about nobody else.
    const people = users.length > 0 ? users : [event.broadcaster_user_id ?? event.broadcaster_id];
    return [event.user_id ?? event.chatter_user_id ?? event.from_user_id, ...people, event.email];
  },
  handshake: {
    post: ({ payload }) =>
      messageType(payload) === "webhook_callback_verification"
        ? { status: 200, headers: { "content-type": "text/plain" }, body: payload.challenge }
        : undefined,
  },
  sample: {
    payload: ({ type = "stream.online", now }) => ({
      subscription: { id: "sub_sample", type, version: "1", status: "enabled" },
      event: { broadcaster_user_id: "1001", started_at: type === "stream.online" ? now.toISOString() : undefined },
    }),
    headers: ({ id, payload }) => ({ [ID]: id, "twitch-eventsub-message-type": messageType(payload) }),
  },
});

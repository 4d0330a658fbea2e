import { defineProvider, hmac } from "@hookwell/core";
import { unixSeconds } from "./spelling.ts";
import { listOf } from "./subjects.ts";

const MAX_SSL_CHECK_BYTES = 1024;

/**
 * Slack: the Events API, interactions and slash commands.
 *
 * The key is `event_id`, or else the body's digest. Slack sends one event for all the installations that can see it. An
 * interaction's `event.payload` has the fields of its JSON. The subject is the user's id, and also a profile's address
 * and phone number. Someone who is only mentioned in a text is not a subject.
 *
 * `apps.event.authorizations.list` names the installations of an event. Users have reported one `event_id` for two
 * apps, so each app needs its own source.
 *
 * Checked against 96 event shapes from Slack's Java SDK, whose values are blank, and Slack's signature example. The
 * tests compute the signature from the published description. Unconfirmed: whether a retry is signed again.
 *
 * @example
 * slack("chat", { secrets: env("SLACK_SIGNING_SECRET") });
 */
export const slack = defineProvider({
  name: "slack",
  version: 2,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "x-slack-signature",
    prefix: "v0=",
    timestamp: { header: "x-slack-request-timestamp", format: "seconds" },
    signedContent: "v0:{timestamp}:{body}",
  }),
  key: ({ payload }) => payload.event_id,
  type: ({ payload }) => (payload.command ? "slash_command" : (payload.event?.type ?? payload.type)),
  subject({ payload }) {
    const event = payload.event ?? payload;
    const user = event.user ?? event.app_request?.user;
    // An edit or a deletion names the author only inside the message.
    const messages = listOf([event.message, event.previous_message, event.root, event.item?.message]);
    return [
      user?.id ?? user ?? event.user_id,
      // Everyone who presses a button in a bot's message would share that bot.
      ...messages.map((message) => (user && message.bot_id ? undefined : message.user)),
      user?.profile?.email ?? user?.email ?? event.invite_request?.email,
      user?.profile?.phone,
      event.actor_id ?? event.inviter ?? event.channel?.creator,
      ...[event.tokens?.oauth, event.added_users, event.removed_users].flatMap(listOf),
    ];
  },
  handshake: {
    post({ payload }) {
      if (payload.ssl_check) return { status: 200 };
      if (payload.type !== "url_verification") return undefined;
      return { status: 200, headers: { "content-type": "text/plain" }, body: String(payload.challenge) };
    },
    // Slack checks the certificate of a command's URL with a request that it does not sign.
    probe({ query, body }) {
      const fields = new URLSearchParams(body.length === 0 ? query : body.toString("latin1", 0, MAX_SSL_CHECK_BYTES));
      return fields.get("ssl_check") === "1" && !fields.has("command") ? { status: 200 } : undefined;
    },
  },
  // Slack would show a body to whoever typed the command, or take it as a change to their dialog.
  reply: ({ payload }) => (payload.command || payload.payload ? { status: 200 } : undefined),
  sample: {
    payload: ({ id, type = "app_mention", now }) => ({
      type: "event_callback",
      team_id: "T_SAMPLE",
      event_id: id,
      event_time: unixSeconds(now),
      event: { type, user: "U_SAMPLE", channel: "C_SAMPLE", text: "Hello" },
    }),
  },
});

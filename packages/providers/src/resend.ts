import { defineProvider } from "@hookwell/core";
import { stage, tier } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";
import { addressesIn } from "./subjects.ts";

const EMAIL = [
  "scheduled",
  "sent",
  "delivery_delayed",
  "delivered",
  "opened",
  "clicked",
  ["bounced", "failed", "complained", "suppressed"],
];

/** Returns `ann@example.com` for `Ann <ann@example.com>`. The events of one email use both forms. */
const addressOf = (mailbox: string) => (/<([^<>]*)>\s*$/.exec(mailbox)?.[1] ?? mailbox).trim();

/** Each recipient of an email has its own events, under the email's id. */
function recipientOf(type: string, to: unknown): string | undefined {
  const recipients = [to ?? []].flat();
  if (type === "email.received" || recipients.length !== 1) return undefined;
  return addressOf(String(recipients[0])).toLowerCase();
}

/**
 * Resend: email delivery, through Svix.
 *
 * The key is `svix-id`. An email's scope is its recipient, unless the event lists several. Suppressions, topics and
 * inboxes have no entity. The subjects are the addresses of a contact or of the recipients, or a received email's
 * sender.
 *
 * Mail to a test address, such as `bounced@resend.dev`, is handled like any other.
 *
 * Checked against 8 payloads from the tests of `django-anymail`, the event types in `resend` 6.45, and Resend's
 * changelog on events for each recipient. The tests check the signature with `standardwebhooks`.
 *
 * @example
 * resend("mail", { secrets: env("RESEND_SECRET") });
 */
export const resend = defineProvider({
  ...standardProvider("resend", "svix", ({ type = "email.delivered", now }) => ({
    type,
    created_at: now.toISOString(),
    data: type.startsWith("email.") ? { email_id: "email_sample", to: ["sample@example.com"] } : { id: "obj_sample" },
  })),
  version: 2,
  entityKinds: ["email", "contact", "domain"],
  entity({ type, payload }) {
    const [kind, action] = splitType(type);
    // Never data.created_at, which is when the email was made and is the same in all its events.
    const { data, created_at: changedAt } = payload ?? {};
    if (kind === "email")
      return { kind, id: data.email_id, scope: recipientOf(type, data.to), status: action, changedAt };
    if (kind !== "contact" && kind !== "domain") return undefined;
    const status = kind === "domain" ? data.status : data.unsubscribed ? "unsubscribed" : "subscribed";
    return { kind, id: data.id, status: action === "deleted" ? action : status, changedAt };
  },
  rank: ({ type }) => (type.startsWith("email.") ? stage(EMAIL, splitType(type)[1]) : tier({ type })),
  subject({ type, payload: { data } }) {
    if (type !== "email.received") return addressesIn([data.email, data.to, data.cc, data.bcc].flat());
    // A received email was sent to your own address, which all senders share.
    const own = addressesIn(data.received_for);
    return [addressesIn(data.from)[0], ...addressesIn(data.cc).filter((address) => !own.includes(address))];
  },
});

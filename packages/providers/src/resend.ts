import { defineProvider } from "@hookwell/core";
import { stage, tier } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";

const EMAIL = [
  "scheduled",
  "sent",
  "delivery_delayed",
  "delivered",
  "opened",
  "clicked",
  ["bounced", "failed", "complained"],
];

/** Resend: email delivery, through Svix. */
export const resend = defineProvider({
  ...standardProvider("resend", "svix", ({ type = "email.delivered", now }) => ({
    type,
    created_at: now.toISOString(),
    data: type.startsWith("email.") ? { email_id: "email_sample", to: ["sample@example.com"] } : { id: "obj_sample" },
  })),
  entityKinds: ["email", "contact", "domain"],
  entity({ type, payload }) {
    const [kind, action] = splitType(type);
    // Never data.created_at, which is when the email was made and is the same in all its events.
    const { data, created_at: changedAt } = payload ?? {};
    if (kind === "email") return { kind, id: data.email_id, status: action, changedAt };
    if (kind !== "contact" && kind !== "domain") return undefined;
    const status = kind === "domain" ? data.status : data.unsubscribed ? "unsubscribed" : "subscribed";
    return { kind, id: data.id, status: action === "deleted" ? action : status, changedAt };
  },
  rank: ({ type }) => (type.startsWith("email.") ? stage(EMAIL, splitType(type)[1]) : tier({ type })),
  subject: ({ type, payload: { data } }) => (type === "email.received" ? data.from : (data.email ?? data.to[0])),
});

import { defineProvider } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";
import { listOf } from "./subjects.ts";

/**
 * Clerk: users, sessions and organizations, delivered through Svix.
 *
 * The key is `svix-id`. The subject is the user's id, and also `external_id`, addresses and phone numbers.
 * `user.merged` and directory group memberships have no id, and so no entity.
 *
 * Checked against the webhook types in `@clerk/backend` 3.29. No published payload was tested. The tests check the
 * signature with `standardwebhooks`. Unconfirmed: that an email's outcome has the same id as its `email.created`.
 *
 * @example
 * clerk("users", { secrets: env("CLERK_SECRET") });
 */
export const clerk = defineProvider({
  ...standardProvider("clerk", "svix", ({ type = "user.updated", now }) => ({
    object: "event",
    type,
    timestamp: now.getTime(),
    data: { object: splitType(type)[0], id: "user_sample", deleted: type.endsWith(".deleted") || undefined },
  })),
  version: 2,
  entity({ type, payload }) {
    const { data, timestamp } = payload;
    const [thing, action] = splitType(type);
    if (!data?.id) return undefined;
    // The outcome of an email names no object and no status. Its type tells both.
    if (thing === "email" && !data.object) return { kind: thing, id: data.id, status: action, changedAt: timestamp };
    if (!data.object) return undefined;
    // A deleted membership, role or permission is sent whole, with no `deleted` field.
    const isDeleted = data.deleted || action === "deleted";
    const status = isDeleted ? "deleted" : data.banned ? "banned" : (data.status ?? "active");
    return { kind: data.object, id: data.id, status, changedAt: timestamp ?? data.updated_at };
  },
  rank: tier,
  revision: ({ payload }) => ({ object: payload.data }),
  subject: ({ payload: { data } }) => [
    data.object === "user" ? data.id : (data.user_id ?? data.public_user_data?.user_id ?? data.payer?.user_id),
    data.external_id,
    data.created_by,
    // An invitation, a waitlist entry and a sign-up code come before the user has an id.
    data.email_address ?? data.to_email_address ?? data.to_phone_number,
    ...listOf(data.email_addresses).map((item) => item.email_address),
    ...listOf(data.phone_numbers).map((item) => item.phone_number),
  ],
});

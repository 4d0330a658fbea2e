import { defineProvider } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { splitType } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";

/** Clerk: users, sessions and organizations, delivered through Svix. */
export const clerk = defineProvider({
  ...standardProvider("clerk", "svix", ({ type = "user.updated", now }) => ({
    object: "event",
    type,
    timestamp: now.getTime(),
    data: { object: splitType(type)[0], id: "user_sample", deleted: type.endsWith(".deleted") || undefined },
  })),
  entity({ payload }) {
    const { object, id, deleted, status = "active", updated_at } = payload.data ?? {};
    if (!object || !id) return undefined;
    return { kind: object, id, status: deleted ? "deleted" : status, changedAt: payload.timestamp ?? updated_at };
  },
  rank: tier,
  subject: ({ payload: { data } }) =>
    data.object === "user" ? data.id : (data.user_id ?? data.public_user_data?.user_id),
});

import { defineProvider, hmac } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { digestOf, joinType, snakeCase, splitType } from "./spelling.ts";

/**
 * Linear.
 *
 * The key is a digest of the body without `webhookTimestamp`. The subject is the id of the user who acted, and also the
 * ids and addresses of the creator, the assignee and an external user.
 *
 * The replay window is eight hours, and `updatedFrom` puts tied updates in order.
 *
 * Checked against the webhook types in `@linear/sdk` 104.2. No published payload was tested. The tests compute the
 * signature from the published description. Unconfirmed: whether a retry keeps its `createdAt`. One that did not would
 * be a new event.
 *
 * @example
 * linear("issues", { secrets: env("LINEAR_SECRET") });
 */
export const linear = defineProvider({
  name: "linear",
  version: 2,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "linear-signature",
    timestamp: { field: "webhookTimestamp", format: "milliseconds" },
  }),
  // Retries come after a minute, an hour and six hours, and can keep the first attempt's timestamp.
  toleranceSeconds: 8 * 60 * 60,
  // Linear-Delivery is unsigned, and webhookTimestamp may be the time of this attempt.
  key: ({ payload: { webhookTimestamp: _, ...stableFields } }) => digestOf(JSON.stringify(stableFields)),
  type: ({ payload }) => joinType(payload.type, payload.action),
  entity({ payload }) {
    const { action, data, updatedFrom, createdAt } = payload;
    if (!data?.id || !["create", "update", "remove", "restore"].includes(action)) return undefined;
    const isRemoved = action === "remove" || (data.trashed === true && action !== "restore");
    // Moving into or out of the trash may leave updatedAt as it was. The event's createdAt is when it happened.
    const isMove = action === "remove" || action === "restore" || updatedFrom?.trashed !== undefined;
    return {
      kind: snakeCase(payload.type),
      id: data.id,
      // An initiative's status is plain text.
      status: isRemoved ? "removed" : (data.state?.type ?? data.status?.type ?? data.status),
      changedAt: isMove ? (createdAt ?? data.updatedAt) : (data.updatedAt ?? createdAt),
    };
  },
  rank: tier,
  revision({ payload: { data, updatedFrom } }) {
    const { updatedAt: _, ...previous } = updatedFrom ?? {};
    return { object: data, previous };
  },
  subject({ payload }) {
    const item = payload.data ?? payload.agentSession ?? payload.notification ?? {};
    // An integration can be the actor too, and has no address.
    const people = [payload.type === "User" ? item : undefined, payload.actor].filter((person) => person?.email);
    return [
      people[0]?.id,
      ...people.flatMap((person) => [person.id, person.email]),
      ...[item.user, item.creator, item.assignee, item.externalUser, item.externalUserCreator].map((one) => one?.email),
      ...[item.userId, item.creatorId, item.assigneeId, item.actorId, item.externalUserId, item.externalUserCreatorId],
    ];
  },
  sample: {
    payload({ id, type = "Issue.update", now }) {
      const [thing, action] = splitType(type);
      const state = { name: "In Progress", type: "started" };
      return {
        action,
        type: thing,
        createdAt: now.toISOString(),
        data: { id: "issue_sample", title: `Sample ${id}`, state, updatedAt: now.toISOString() },
        webhookTimestamp: now.getTime(),
      };
    },
    headers: ({ id }) => ({ "linear-delivery": id }),
  },
});

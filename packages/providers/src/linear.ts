import { defineProvider, hmac } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { digestOf, joinType, snakeCase, splitType } from "./spelling.ts";

/** Linear. */
export const linear = defineProvider({
  name: "linear",
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "linear-signature",
    timestamp: { field: "webhookTimestamp", format: "milliseconds" },
  }),
  // Linear-Delivery is unsigned, and webhookTimestamp is the time of this attempt.
  key: ({ payload: { webhookTimestamp: _, ...lasting } }) => digestOf(JSON.stringify(lasting)),
  type: ({ payload }) => joinType(payload.type, payload.action),
  entity({ payload }) {
    if (!payload.data?.id || !["create", "update", "remove"].includes(payload.action)) return undefined;
    const { id, state, status, updatedAt } = payload.data;
    const kind = snakeCase(payload.type);
    // A removal may leave updatedAt as it was. The event's createdAt is when it happened.
    if (payload.action === "remove") return { kind, id, status: "removed", changedAt: payload.createdAt ?? updatedAt };
    return { kind, id, status: state?.type ?? status?.type, changedAt: updatedAt ?? payload.createdAt };
  },
  rank: tier,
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

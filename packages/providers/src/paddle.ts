import { defineProvider, hmac } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { listEvents } from "./list-events/paddle.ts";
import { splitType } from "./spelling.ts";
import { listOf } from "./subjects.ts";

const SAMPLE_NOTIFICATION = "ntf_sample";

/**
 * Paddle Billing.
 *
 * The key is `event_id`. The subject is the customer's id, and also their address and those of a business's contacts.
 *
 * Checked against 72 payloads: 56 objects from the tests of Paddle's Python SDK, each put in an envelope, and 16
 * captures from Hookdeck's `webhook-samples`. The simulator's ids, in Paddle's reference and an integrator's capture.
 * The tests compute the signature from the published description.
 *
 * @example
 * paddle("billing", { secrets: env("PADDLE_SECRET") });
 */
export const paddle = defineProvider({
  name: "paddle",
  version: 3,
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "paddle-signature",
    separator: ";",
    prefix: "h1=",
    timestamp: { prefix: "ts=", format: "seconds" },
    signedContent: "{timestamp}:{body}",
  }),
  // Never notification_id, which a replay from the dashboard changes.
  key: ({ payload }) => payload.event_id,
  type: ({ payload }) => payload.event_type,
  // Only the simulator's events are marked. Those of the sandbox look like live ones, but have secrets of their own.
  mode({ payload }) {
    if (payload.event_id.startsWith("ntfsimevt_")) return "test";
    return payload.notification_id === SAMPLE_NOTIFICATION ? undefined : "live";
  },
  apiMode({ key }) {
    if (key.startsWith("pdl_sdbx_")) return "test";
    return key.startsWith("pdl_live_") ? "live" : undefined;
  },
  entity({ type, payload }) {
    if (!payload?.data?.id) return undefined;
    const [kind, action] = splitType(type);
    const status = action === "deleted" ? action : payload.data.status;
    return { kind, id: payload.data.id, status, changedAt: payload.occurred_at };
  },
  rank: tier,
  revision: ({ payload }) => ({ object: payload.data }),
  subject: ({ type, payload: { data } }) =>
    type.startsWith("customer.")
      ? [data.id, data.email]
      : [data.customer_id, ...listOf(data.contacts).map((contact) => contact.email)],
  listEvents,
  sample: {
    payload: ({ id, type = "subscription.updated", now }) => ({
      event_id: id,
      event_type: type,
      occurred_at: now.toISOString(),
      notification_id: SAMPLE_NOTIFICATION,
      data: { id: "sub_sample", status: "active", customer_id: "ctm_sample" },
    }),
  },
});

import type { Payload } from "@hookwell/core";
import { type Lifecycle, stage, tier } from "../lifecycle.ts";
import { endingOf } from "./entity.ts";

const INTENT = [
  "requires_payment_method",
  "requires_confirmation",
  "requires_action",
  "processing",
  "requires_capture",
  ["succeeded", "canceled"],
];

const LIFECYCLES: Record<string, Lifecycle> = {
  subscription: [
    "incomplete",
    "trialing",
    "paused",
    "active",
    "past_due",
    "unpaid",
    ["canceled", "incomplete_expired"],
  ],
  subscription_schedule: ["not_started", "active", ["completed", "released", "canceled"]],
  invoice: ["draft", "open", "uncollectible", ["paid", "void"]],
  payment_intent: INTENT,
  setup_intent: INTENT,
  charge: ["pending", ["succeeded", "failed"]],
  "checkout.session": ["open", ["complete", "expired"]],
  // A refund or a payout can fail after it was reported as made.
  refund: ["requires_action", "pending", "succeeded", ["failed", "canceled"]],
  payout: ["pending", "in_transit", "paid", ["failed", "canceled"]],
  dispute: [
    "warning_needs_response",
    "warning_under_review",
    "warning_closed",
    "needs_response",
    "under_review",
    ["won", "lost", "prevented"],
  ],
  credit_note: ["issued", "void"],
  quote: ["draft", "open", ["accepted", "canceled"]],
  "identity.verification_session": ["requires_input", "processing", ["verified", "canceled"]],
};

/** Events that go back to an early status and say so by their type, with the last status that they can follow. */
const BACKWARD_STEPS: Record<string, string> = {
  "payment_intent.payment_failed": "processing",
  "setup_intent.setup_failed": "processing",
  "identity.verification_session.requires_input": "processing",
};

/** Events that leave the status as it is, but whose object is the later one. */
const FOLLOW_UP_TYPES = [
  ["charge.captured", "checkout.session.async_payment_succeeded", "checkout.session.async_payment_failed"],
  "charge.refunded",
];

/** Stripe's times are whole seconds, so ties are common: created, then other types, then deleted, each by lifecycle. */
export function rank({ type, payload }: { type: string; payload: Payload }): number {
  // Stripe asks for a decision before it creates the authorization.
  if (type === "issuing_authorization.request") return -1;
  const { object, previous_attributes: before } = payload.data;
  const lifecycle = LIFECYCLES[object.object];
  // A step back, such as past_due to active, comes just after the status that it left.
  const left = stage(lifecycle, BACKWARD_STEPS[type] ?? before?.status);
  const position = Math.max(10 * stage(lifecycle, object.status), left && 10 * left + 5);
  return 1000 * (endingOf(type) ? 2 : tier({ type })) + position + stage(FOLLOW_UP_TYPES, type);
}

import { advanceEntity, identifyDelivery, readObservation } from "@hookwell/core";
import { describe, expect, test } from "vitest";
import { github, gitlab, onfido, shopify, stripe, sumsub, twilio } from "./index.ts";

const TIME = "2026-01-01T10:00:00Z";

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** Each different end that payloads of one entity reach, over every order of arrival and of their keys. */
function endsOf(preset, payloads) {
  const source = preset("s", { secrets: "s", publicUrl: "https://hooks.example.com/in" });
  const updates = payloads.map((payload, index) => {
    const content = { body: Buffer.from(JSON.stringify(payload)), headers: {} };
    const [{ type }] = identifyDelivery(source, content, "s").events;
    const { update } = readObservation(source, { ...content, payload, type, receivedAt: new Date() });
    return { ...update, eventId: String(index) };
  });
  const ends = orders(updates)
    .flatMap((keyed) => orders(keyed.map((update, index) => ({ ...update, eventKey: `key_${index}` }))))
    .map((arrivals) => arrivals.reduce((state, update) => advanceEntity(state, update).state, undefined));
  return [...new Set(ends.map(({ status, conflict }) => (conflict ? "conflict" : status)))];
}

describe("Stripe events with the same `created`", () => {
  // Each step is a type's last part and the status, with the status before it where the event names that.
  test.each([
    ["subscription", "created incomplete, updated active incomplete", "active"],
    ["subscription", "created trialing, updated active, updated past_due", "past_due"],
    ["subscription", "updated past_due, updated active past_due", "active"],
    ["subscription", "updated active, updated trialing active", "trialing"],
    ["subscription", "paused paused trialing, updated trialing", "paused"],
    ["subscription", "updated active unpaid, updated canceled, deleted canceled", "canceled"],
    ["subscription", "created active, updated active, deleted canceled", "canceled"],
    ["subscription", "updated incomplete, updated incomplete_expired", "incomplete_expired"],
    ["invoice", "created draft, finalized open, paid paid, payment_succeeded paid", "paid"],
    ["invoice", "created paid, updated open", "open"],
    ["invoice", "updated open draft, payment_failed open, voided void", "void"],
    ["invoice", "marked_uncollectible uncollectible, paid paid", "paid"],
    ["invoice", "paid paid, voided void", "conflict"],
    ["payment_intent", "created requires_payment_method, processing processing, succeeded succeeded", "succeeded"],
    [
      "payment_intent",
      "requires_action requires_action, payment_failed requires_payment_method",
      "requires_payment_method",
    ],
    ["payment_intent", "processing processing, payment_failed requires_payment_method", "requires_payment_method"],
    ["payment_intent", "payment_failed requires_payment_method, succeeded succeeded", "succeeded"],
    ["payment_intent", "amount_capturable_updated requires_capture, canceled canceled", "canceled"],
    ["refund", "created pending, updated succeeded, failed failed", "failed"],
    ["novelty", "updated one, updated other", "conflict"],
  ])("%s: %s → %s", (object, steps, end) => {
    const payloads = steps.split(", ").map((step) => {
      const [action, status, before] = step.split(" ");
      const data = { object: { object, id: "x", status }, previous_attributes: before && { status: before } };
      return { type: `${object === "subscription" ? "customer." : ""}${object}.${action}`, created: 100, data };
    });
    expect(endsOf(stripe, payloads)).toEqual([end]);
  });
});

const issue = (action, state, rest) => ({ action, issue: { id: 1, state, updated_at: TIME }, ...rest });
const request = (action, state) => ({
  object_kind: "merge_request",
  object_attributes: { id: 1, action, state, updated_at: "2026-01-01 10:00:00 UTC" },
});
const order = (rest) => ({ id: 1, admin_graphql_api_id: "gid://shopify/Order/1", updated_at: TIME, ...rest });
const call = (CallStatus, SequenceNumber) => ({
  CallSid: "c",
  CallStatus,
  SequenceNumber,
  Timestamp: "Thu, 01 Jan 2026 10:00:00 +0000",
});
const applicant = (type, rest) => ({ type, applicantId: "a", createdAtMs: "2026-01-01 10:00:00.000", ...rest });
const check = (status, time) => ({ payload: { resource_type: "check", object: { id: "c", status, [time]: TIME } } });

test.each([
  [
    "GitHub: commented on and closed",
    github,
    [issue("created", "open", { comment: {} }), issue("closed", "closed")],
    "closed",
  ],
  [
    "GitHub: commented on and reopened",
    github,
    [issue("created", "closed", { comment: {} }), issue("reopened", "open")],
    "open",
  ],
  ["GitHub: a comment is deleted, not its issue", github, [issue("deleted", "open", { comment: {} })], "open"],
  ["GitLab", gitlab, [request("open", "opened"), request("approved", "opened"), request("merge", "merged")], "merged"],
  ["Shopify: paid", shopify, [order({ financial_status: "pending" }), order({ financial_status: "paid" })], "paid"],
  ["Shopify: cancelled", shopify, [order({ financial_status: "paid" }), order({ cancelled_at: TIME })], "cancelled"],
  ["Twilio", twilio, [call("ringing", "9"), call("completed", "10")], "completed"],
  [
    "Sumsub",
    sumsub,
    [
      applicant("applicantPending", { reviewStatus: "pending" }),
      applicant("applicantReviewed", { reviewStatus: "completed", reviewResult: { reviewAnswer: "RED" } }),
    ],
    "RED",
  ],
  [
    "Onfido",
    onfido,
    [check("in_progress", "started_at_iso8601"), check("complete", "completed_at_iso8601")],
    "complete",
  ],
])("equal times end right in any order. %s", (_, preset, payloads, end) => {
  expect(endsOf(preset, payloads)).toEqual([end]);
});

// Each case is a history of payloads, oldest first. It must end in the same entities for every order of arrival.
import { entityKey, identifyDelivery, planDispatch, readEvent } from "@hookwell/core";
import { describe, expect, test } from "vitest";
import * as presets from "./index.ts";

const PRESETS = new Map(Object.entries(presets));
const at = (second) => new Date(Date.UTC(2026, 0, 1, 10, 0, second)).toISOString();

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, index) => orders(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

function read(name, { headers = {}, ...payload }) {
  const source = PRESETS.get(name)("s", { secrets: "s", publicUrl: "https://hooks.example.com/in" });
  const { events } = identifyDelivery(source, { body: Buffer.from(JSON.stringify(payload)), headers }, "s");
  return readEvent(source, { ...events[0], id: "0", headers, receivedAt: new Date(at(59)) });
}

/** Dispatches the payloads in every order, and with their keys in every order. Returns each different outcome. */
function outcomes(name, payloads, describe) {
  const events = payloads.map((payload, index) => ({ ...read(name, payload), id: String(index) }));
  expect(events.filter(({ observation }) => observation.kind === "unordered")).toEqual([]);
  const updates = events.flatMap(({ observation }) => observation.update ?? []);
  const names = new Map(updates.map((update) => [entityKey(update), update]));
  const held = [...names].map(([ref, { tenant, kind, scope, id }]) => ({ ref, tenant, kind, scope, id }));
  const ends = orders(events)
    .flatMap((keyed) => orders(keyed.map((event, index) => ({ ...event, key: `key_${index}` }))))
    .map((arrivals) => planDispatch(arrivals, held, []).entities)
    .map((entities) => entities.map(({ ref, state }) => describe(names.get(ref), state)).join("; "));
  return [...new Set(ends)];
}

const statuses = (name, payloads) =>
  outcomes(name, payloads, ({ kind, id, scope }, { status, conflict }) =>
    [kind, id, scope && `in ${scope}`, conflict ? "conflict" : status].filter(Boolean).join(" "),
  );

/** The position in the history of the event that wins. */
const winners = (name, payloads) =>
  outcomes(name, payloads, (_, { eventId, conflict }) => (conflict ? "conflict" : eventId));

const stripe = (type, second, object, rest) => ({
  type,
  created: at(second),
  livemode: true,
  data: { object },
  ...rest,
});
const adyen = (...codes) =>
  codes.map((eventCode, index) => ({ eventCode, success: "true", originalReference: "p", eventDate: at(index) }));
const square = (type, second, data, rest) => ({ type, created_at: at(second), merchant_id: "m1", data, ...rest });
const squareObject = (type, object, id = object.id) => ({ type, id, object: { [type]: object } });
const resend = (action, second, ...to) => ({
  type: `email.${action}`,
  created_at: at(second),
  data: { email_id: "e1", to },
});
const whatsApp = (status, second, rest) => ({
  entry: [
    { changes: [{ field: "messages", value: { statuses: [{ id: "w1", status, timestamp: at(second), ...rest }] } }] },
  ],
});
const discord = (type, second, data) => ({
  type: 1,
  event: { type, timestamp: at(second).slice(0, -1), data: { id: "n1", ...data } },
});
const linear = (action, second, data, rest) => ({
  ...{ type: "Issue", action, createdAt: at(second), ...rest },
  data: { id: "i1", state: { type: "started" }, updatedAt: at(0), ...data },
});
const clerk = (type, second, data) => ({ type, timestamp: at(second), data: { id: "c1", ...data } });
const github = (action, second, issue, rest) => ({
  action,
  issue: { id: 1, updated_at: at(second), ...issue },
  ...rest,
});
const shopify = (topic, payload) => ({ headers: { "x-shopify-topic": topic }, id: 1, ...payload });
const product = { admin_graphql_api_id: "gid://shopify/Product/1", status: "active", updated_at: at(1) };
const persona = (name, second, attributes) => ({
  data: {
    attributes: {
      name,
      "created-at": at(second),
      payload: { data: { type: name.split(".")[0], id: "p1", attributes } },
    },
  },
});
const sumsub = (type, second, rest) => ({ type, applicantId: "a1", createdAtMs: at(second), ...rest });
const GREEN = { reviewStatus: "completed", reviewResult: { reviewAnswer: "GREEN" } };
const paystack = (event, second, data) => ({ event, data: { updated_at: at(second), ...data } });
const onfido = (status) => ({
  payload: { resource_type: "check", object: { id: "c1", status, completed_at_iso8601: at(1) } },
});

describe("an id that is unique only within an account, a mode or a recipient", () => {
  const plan = (second, rest) => stripe("plan.updated", second, { object: "plan", id: "gold" }, rest);
  const capability = (account, status) =>
    stripe("capability.updated", 1, { object: "capability", id: "transfers", account, status });
  const application = (action, account) =>
    stripe(`account.application.${action}`, 1, { object: "application", id: "ca_1" }, { account });
  const definition = (type, rest) => square(type, 1, { type: "custom_attribute_definition", id: "app:size" }, rest);

  test.each([
    [
      "stripe",
      [plan(1, { account: "acct_A" }), plan(2, { account: "acct_B" })],
      "plan gold in acct_A; plan gold in acct_B",
    ],
    ["stripe", [plan(1), plan(2, { livemode: false })], "plan gold; plan gold in test"],
    ["stripe", [plan(1, { context: "acct_A", livemode: false })], "plan gold in acct_A:test"],
    [
      "stripe",
      [capability("acct_A", "active"), capability("acct_B", "inactive")],
      "capability transfers in acct_A active; capability transfers in acct_B inactive",
    ],
    [
      "stripe",
      [application("authorized", "acct_A"), application("deauthorized", "acct_B")],
      "application ca_1 in acct_A; application ca_1 in acct_B deauthorized",
    ],
    [
      "stripe",
      [
        stripe(
          "invoice.paid",
          1,
          { object: "invoice", id: "in_1", status: "paid" },
          { account: "acct_A", livemode: false },
        ),
      ],
      "invoice in_1 paid",
    ],
    [
      "resend",
      [resend("sent", 0, "Ann <Ann@a.test>"), resend("bounced", 1, "ann@a.test"), resend("delivered", 2, "bo@a.test")],
      "email e1 in ann@a.test bounced; email e1 in bo@a.test delivered",
    ],
    ["resend", [resend("sent", 0, "ann@a.test", "bo@a.test")], "email e1 sent"],
    [
      "meta",
      [
        whatsApp("read", 1, { recipient_participant_id: "1" }),
        whatsApp("delivered", 2, { recipient_participant_user_id: "US.2" }),
      ],
      "message w1 in 1 read; message w1 in US.2 delivered",
    ],
    [
      "paystack",
      [
        paystack("transfer.success", 1, { reference: "r1", status: "success", domain: "live" }),
        paystack("transfer.failed", 2, { reference: "r1", status: "failed", domain: "test" }),
      ],
      "transfer r1 success; transfer r1 in test failed",
    ],
    [
      "square",
      [
        definition("order.custom_attribute_definition.owned.created"),
        definition("order.custom_attribute_definition.owned.deleted", { merchant_id: "m2" }),
      ],
      "custom_attribute_definition app:size in m1:order; custom_attribute_definition app:size in m2:order deleted",
    ],
  ])("%s %#", (name, history, end) => {
    expect(statuses(name, history)).toEqual([end]);
  });
});

describe("the envelope's id or kind is not the object's", () => {
  const booking = (version, status) =>
    square("booking.updated", version, squareObject("booking", { id: "bk1", version, status }, `bk1:${version}`));
  const vendor = (second, status) =>
    square("vendor.updated", second, squareObject("vendor", { id: "v1", status }, `random-${second}`));

  test.each([
    [[booking(0, "ACCEPTED"), booking(1, "CANCELLED_BY_SELLER")], "booking bk1 CANCELLED_BY_SELLER"],
    [[vendor(1, "ACTIVE"), vendor(2, "INACTIVE")], "vendor v1 INACTIVE"],
    [
      [
        square("labor.shift.created", 1, squareObject("shift", { id: "s1", status: "OPEN" })),
        square("labor.shift.deleted", 2, { type: "labor", id: "s1", deleted: true }),
      ],
      "shift s1 deleted",
    ],
  ])("square %#", (history, end) => {
    expect(statuses("square", history)).toEqual([end]);
  });
});

describe("a state that only the type or another field tells", () => {
  const draft = { object: "invoice", id: "in_1", status: "draft" };
  const method = { object: "payment_method", id: "pm_1" };
  const card = (type, enabled) => square(type, 1, squareObject("card", { id: "c1", enabled, version: 2 }));
  const membership = { object: "organization_membership" };

  test.each([
    ["stripe", [stripe("invoice.created", 1, draft), stripe("invoice.deleted", 1, draft)], "invoice in_1 deleted"],
    [
      "stripe",
      [stripe("payment_method.attached", 1, method), stripe("payment_method.detached", 1, method)],
      "payment_method pm_1 detached",
    ],
    [
      "stripe",
      [stripe("customer.subscription.deleted", 1, { object: "subscription", id: "sub_1", status: "canceled" })],
      "subscription sub_1 canceled",
    ],
    [
      "stripe",
      ["request pending", "created closed"].map((step) => {
        const [action, status] = step.split(" ");
        return stripe(`issuing_authorization.${action}`, 1, { object: "issuing.authorization", id: "ia_1", status });
      }),
      "issuing.authorization ia_1 closed",
    ],
    ["square", [card("card.disabled", false)], "card c1 disabled"],
    ["square", [card("card.disabled", false), card("card.forgotten", false)], "card c1 forgotten"],
    [
      "square",
      [square("loyalty.account.deleted", 1, squareObject("loyalty_account", { id: "l1" }))],
      "loyalty_account l1 deleted",
    ],
    [
      "square",
      [square("dispute.evidence.deleted", 1, squareObject("dispute", { id: "d1", state: "PROCESSING" }))],
      "dispute d1 PROCESSING",
    ],
    [
      "discord",
      [discord("ENTITLEMENT_CREATE", 1, { ends_at: null }), discord("ENTITLEMENT_UPDATE", 9, { ends_at: at(8) })],
      "entitlement n1 ended",
    ],
    ["discord", [discord("ENTITLEMENT_UPDATE", 1, { ends_at: at(8) })], "entitlement n1 granted"],
    ["linear", [linear("remove", 1), linear("restore", 2)], "issue i1 started"],
    ["linear", [linear("update", 1, { trashed: true }, { updatedFrom: { trashed: null } })], "issue i1 removed"],
    [
      "linear",
      [linear("remove", 1), linear("update", 2, { trashed: null }, { updatedFrom: { trashed: true } })],
      "issue i1 started",
    ],
    [
      "linear",
      [linear("update", 1, { state: undefined, status: "Active" }, { type: "Initiative" })],
      "initiative i1 Active",
    ],
    [
      "clerk",
      [clerk("organizationMembership.created", 1, membership), clerk("organizationMembership.deleted", 2, membership)],
      "organization_membership c1 deleted",
    ],
    ["clerk", [clerk("user.updated", 1, { object: "user", banned: true })], "user c1 banned"],
    [
      "clerk",
      [clerk("email.created", 1, { object: "email", status: "queued" }), clerk("email.bounced", 2)],
      "email c1 bounced",
    ],
    ["github", [github("closed", 1, { state: "closed" }), github("pinned", 2)], "issue 1 closed"],
    [
      "github",
      [github("labeled", 1, { state: "open" }), github("transferred", 1, { state: "open" })],
      "issue 1 transferred",
    ],
    ["shopify", [shopify("products/update", product), shopify("products/delete")], "product 1 deleted"],
    // The topic is unsigned, so it must not turn a captured update into a deletion.
    ["shopify", [shopify("products/delete", product)], "product 1 active"],
    [
      "shopify",
      [
        shopify("payment_terms/update", {
          admin_graphql_api_id: "gid://shopify/PaymentsPaymentFlexibilityPaymentTermsPaymentTerms/1",
          updated_at: at(1),
        }),
        shopify("payment_terms/delete"),
      ],
      "payments_payment_flexibility_payment_terms_payment_terms 1 deleted",
    ],
    ["persona", [persona("account.status-updated", 1, { "account-status": "Approved" })], "account p1 Approved"],
    ["persona", [persona("account.created", 1, {}), persona("account.archived", 2, {})], "account p1 archived"],
    [
      "sumsub",
      [sumsub("applicantReviewed", 1, GREEN), sumsub("applicantDeactivated", 2, GREEN)],
      "applicant a1 deactivated",
    ],
    [
      "sumsub",
      [sumsub("applicantDeactivated", 1, GREEN), sumsub("applicantActivated", 2, GREEN)],
      "applicant a1 GREEN",
    ],
    [
      "sumsub",
      [sumsub("applicantReviewed", 1, GREEN), sumsub("applicantLevelChanged", 2, { reviewStatus: "init" })],
      "applicant a1 init",
    ],
    [
      "sumsub",
      [sumsub("applicantReviewed", 1, GREEN), sumsub("applicantLevelChanged", 2, { reviewStatus: "completed" })],
      "applicant a1 GREEN",
    ],
    ["paystack", [paystack("charge.dispute.resolve", 1, { id: 7, status: "resolved" })], "dispute 7 resolved"],
    ["toden", [{ verificationId: "v1", status: "approved", changedAt: at(1) }], "verification v1 approved"],
  ])("%s %#", (name, history, end) => {
    expect(statuses(name, history)).toEqual([end]);
  });
});

describe("a step that is not the object's status", () => {
  test.each([
    ["AUTHORISATION CAPTURE EXPIRE", "captured"],
    ["AUTHORISATION CAPTURE CANCELLATION", "captured"],
    ["CAPTURE REFUND EXPIRE", "refunded"],
    ["AUTHORISATION EXPIRE", "expired"],
    ["AUTHORISATION CANCELLATION", "cancelled"],
    ["PENDING OFFER_CLOSED", "expired"],
    ["CHARGEBACK CHARGEBACK_REVERSED PREARBITRATION_LOST", "charged_back"],
    ["CHARGEBACK_REVERSED PREARBITRATION_OPEN PREARBITRATION_ACCEPTED", "charged_back"],
    ["CHARGEBACK SCHEME_ARBITRATION SCHEME_ARBITRATION_WON", "chargeback_reversed"],
  ])("adyen: %s", (codes, status) => {
    expect(statuses("adyen", adyen(...codes.split(" ")))).toEqual([`payment p ${status}`]);
  });

  test("a WhatsApp payment is no status of the message that held the order", () => {
    expect(statuses("meta", [whatsApp("read", 1), whatsApp("captured", 2, { type: "payment" })])).toEqual([
      "message w1 read",
    ]);
  });
});

describe("events with the same time", () => {
  const subscription = (fields, previous_attributes, action = "updated") => ({
    ...stripe(`customer.subscription.${action}`, 1),
    data: {
      object: { object: "subscription", id: "sub_1", status: "active", ends: false, ...fields },
      previous_attributes,
    },
  });
  const labelled = (action, label, ...ids) =>
    github(action, 1, { state: "open", labels: ids.map((id) => ({ id })) }, { label: { id: label } });
  const request = (title, changes) => ({
    ...{ object_kind: "merge_request", changes },
    object_attributes: { id: 1, action: "update", state: "opened", title, updated_at: at(1) },
  });
  const article = (title) => ({ link: "https://news.example/a", title, isUpdate: true, revisedDate: at(1) });

  test.each([
    [
      "stripe",
      "one changed what the other shows",
      [subscription(), subscription({ ends: true }, { ends: false })],
      "1",
    ],
    [
      "stripe",
      "a chain of three, through a nested field that is new",
      [
        subscription({ metadata: {} }, { status: "incomplete" }),
        subscription({ metadata: { seat: "1" } }, { metadata: { seat: null } }),
        subscription({ metadata: { seat: "1" }, ends: true }, { ends: false }),
      ],
      "2",
    ],
    [
      "stripe",
      "a change after a step back, which has the higher rank",
      [
        subscription({ status: "past_due" }),
        subscription({}, { status: "past_due" }),
        subscription({ ends: true }, { ends: false }),
      ],
      "2",
    ],
    [
      "stripe",
      "a cancellation that resets the changed field",
      [subscription({ ends: true }, { ends: false }), subscription({ status: "canceled" }, undefined, "deleted")],
      "1",
    ],
    [
      "stripe",
      "changed and changed back",
      [subscription({ ends: true }, { ends: false }), subscription({}, { ends: true })],
      "conflict",
    ],
    ["stripe", "different objects with no evidence", [subscription(), subscription({ ends: true })], "conflict"],
    ["github", "two labels", [labelled("labeled", 1, 1), labelled("labeled", 2, 1, 2)], "1"],
    ["gitlab", "a new title", [request("a"), request("b", { title: { previous: "a", current: "b" } })], "1"],
    [
      "linear",
      "a new title",
      [
        linear("update", 1, { title: "a" }),
        linear("update", 1, { title: "b" }, { updatedFrom: { title: "a", updatedAt: "earlier" } }),
      ],
      "1",
    ],
    [
      "square",
      "created and updated",
      ["APPROVED", "COMPLETED"].map((status, index) =>
        square(index ? "payment.updated" : "payment.created", 1, squareObject("payment", { id: "p1", status })),
      ),
      "1",
    ],
    [
      "persona",
      "submitted and passed",
      ["submitted", "passed"].map((status) => persona(`verification.${status}`, 1, { status })),
      "1",
    ],
    ...["skipped", "tentatively_passed", "tentatively_failed", "cancelled", "timed_out"].map((outcome) => [
      "persona",
      `submitted and ${outcome}`,
      ["submitted", outcome].map((status) => persona(`verification.${status}`, 1, { status })),
      "1",
    ]),
    ...["custom_attribute", "custom_attribute_definition"].map((type) => [
      "square",
      `two versions of a ${type}`,
      [1, 2].map((version) =>
        square(`customer.${type}.owned.updated`, 1, { type, id: "app:size", object: { version } }),
      ),
      "1",
    ]),
    ["onfido", "completed and reopened", [onfido("complete"), onfido("reopened")], "1"],
    [
      "shopify",
      "different products",
      [shopify("products/update", product), shopify("products/update", { ...product, title: "b" })],
      "conflict",
    ],
    ["finlight", "different revisions", [article("a"), article("b")], "conflict"],
  ])("%s: %s", (name, _, history, winner) => {
    expect(winners(name, history)).toEqual([winner]);
  });

  test("events that show the same object are no conflict", () => {
    expect(statuses("stripe", [subscription(), subscription({}, undefined, "trial_will_end")])).toEqual([
      "subscription sub_1 active",
    ]);
  });
});

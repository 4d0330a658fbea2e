import { paypal, plaid, postmark } from "hookwell/providers";
import { checkOrders, runHandler } from "hookwell/testing";
import { describe, expect, test } from "vitest";

/** Each entity's last status, which must be the same in every order of arrival. */
function endOf(source, payloads) {
  let statuses = {};
  const run = ({ entity: { kind, scope, id, status, conflict } }) => {
    statuses[[kind, id, scope].filter(Boolean).join(" ")] = conflict ? "conflict" : status;
  };
  const handlers = source.provider.entityKinds.map((kind) => source.onLatest(kind, { name: kind, run }));
  const events = payloads.map((payload) => ({ payload }));
  return checkOrders(handlers, { events, reset: () => (statuses = {}), result: () => statuses });
}

async function read(source, draft) {
  const seen = [];
  const run = ({ event: { key, type }, entity }) => void seen.push({ key, type, entity });
  await runHandler(source.onEvery("*", { name: "read", run }), draft);
  return seen[0];
}

const at = (second) => `2026-01-01T10:00:${String(second).padStart(2, "0")}Z`;

describe("paypal", () => {
  const source = paypal("paypal", { secrets: "WH1" });
  const event = (type, second, resource) => ({
    id: type + second,
    event_type: type,
    create_time: at(second),
    resource,
  });
  const captured = event("PAYMENT.CAPTURE.COMPLETED", 9, { id: "c1", status: "COMPLETED", update_time: at(1) });
  const links = [{ href: "https://api.paypal.com/v2/payments/refunds/r1" }, { href: "/v2/payments/captures/c1" }];
  const refund = { id: "r1", status: "COMPLETED", update_time: at(20), links };
  const subscription = (action, second, resource) =>
    event(`BILLING.SUBSCRIPTION.${action}`, second, { id: "s1", create_time: at(0), ...resource });
  const approved = event("CHECKOUT.ORDER.APPROVED", 5, { id: "o1", status: "APPROVED", update_time: at(4) });

  test.each([
    [{ "capture c1": "REFUND_ISSUED" }, captured, event("PAYMENT.CAPTURE.REFUNDED", 25, refund)],
    [{ "capture c1": "REVERSED" }, captured, event("PAYMENT.CAPTURE.REVERSED", 25, refund)],
    // The event about the older state was created later, and both have one update_time.
    [
      { "capture c1": "COMPLETED" },
      captured,
      event("PAYMENT.CAPTURE.PENDING", 30, { id: "c1", status: "PENDING", update_time: at(1) }),
    ],
    [
      { "sale s1": "REFUND_ISSUED" },
      event("PAYMENT.SALE.COMPLETED", 5, { id: "s1", state: "completed", update_time: at(1) }),
      event("PAYMENT.SALE.REFUNDED", 9, { id: "r1", sale_id: "s1", state: "completed" }),
    ],
    [
      { "order o1": "DECLINED" },
      approved,
      event("CHECKOUT.ORDER.DECLINED", 9, { id: "o1", status: "PAYER_ACTION_REQUIRED", create_time: at(0) }),
    ],
    [{ "order o1": "REVERSED" }, approved, event("CHECKOUT.PAYMENT-APPROVAL.REVERSED", 9, { order_id: "o1" })],
    [
      { "subscription s1": "ACTIVE" },
      subscription("CREATED", 30, { status: "APPROVAL_PENDING" }),
      subscription("SUSPENDED", 11, { status: "SUSPENDED", update_time: at(10) }),
      subscription("ACTIVATED", 12, { status: "ACTIVE", update_time: at(10) }),
    ],
    [
      { "subscription a1": "CANCELLED" },
      event("BILLING.SUBSCRIPTION.RE-ACTIVATED", 1, { id: "a1", state: "Active" }),
      event("BILLING.SUBSCRIPTION.CANCELLED", 2, { id: "a1", state: "Cancelled" }),
    ],
    [
      { "payment_token t1": "DELETED" },
      event("VAULT.PAYMENT-TOKEN.CREATED", 1, { id: "t1" }),
      event("VAULT.PAYMENT-TOKEN.DELETED", 2, { id: "t1" }),
    ],
    [
      { "dispute d1": "OPEN", "invoice i1": "PAID", "payout_item p1": "UNCLAIMED", "payout_batch b1": "SUCCESS" },
      event("CUSTOMER.DISPUTE.CREATED", 1, { dispute_id: "d1", status: "OPEN", update_time: at(0) }),
      event("INVOICING.INVOICE.PAID", 1, { invoice: { id: "i1", status: "PAID" } }),
      event("PAYMENT.PAYOUTS-ITEM.UNCLAIMED", 1, { payout_item_id: "p1", transaction_status: "UNCLAIMED" }),
      event("PAYMENT.PAYOUTSBATCH.SUCCESS", 1, { batch_header: { payout_batch_id: "b1", batch_status: "SUCCESS" } }),
    ],
  ])("ends at %j", async (end, ...payloads) => expect(await endOf(source, payloads)).toEqual(end));
});

describe("plaid", () => {
  const source = plaid("plaid", { secrets: "unused" });
  const payment = (status, second) => ({
    webhook_type: "PAYMENT_INITIATION",
    webhook_code: "PAYMENT_STATUS_UPDATE",
    payment_id: "p1",
    transaction_id: "t1",
    new_payment_status: `PAYMENT_STATUS_${status}`,
    timestamp: at(second),
  });

  test("a payment ends at its newest status, and its stages settle a tie", async () => {
    const payloads = [payment("INPUT_NEEDED", 1), payment("SETTLED", 2), payment("EXECUTED", 2)];
    expect(await endOf(source, payloads)).toEqual({ "payment p1": "PAYMENT_STATUS_SETTLED" });
  });

  test("an event without a time describes no entity", async () => {
    const payload = { webhook_type: "ITEM", webhook_code: "LOGIN_REPAIRED", item_id: "i1" };
    expect(await read(source, { payload })).toMatchObject({ type: "ITEM.LOGIN_REPAIRED", entity: undefined });
  });
});

describe("postmark", () => {
  const source = postmark("postmark", { secrets: "hook:password" });
  const delivery = (Recipient, second) => ({
    RecordType: "Delivery",
    MessageID: "m1",
    Recipient,
    DeliveredAt: at(second),
  });
  const bounce = (ID, Type, Email, second) => ({
    RecordType: "Bounce",
    ID,
    Type,
    MessageID: "m1",
    Email,
    BouncedAt: at(second),
  });
  const change = (MessageStream, SuppressSending, second) => ({
    RecordType: "SubscriptionChange",
    ServerID: 7,
    MessageStream,
    Recipient: "ann@example.com",
    SuppressSending,
    ChangedAt: at(second),
  });

  test("each recipient keeps a status, and an automatic reply is not a bounce", async () => {
    const payloads = [
      delivery("Bo@example.com", 1),
      bounce(1, "HardBounce", "bo@example.com", 2),
      delivery("ann@example.com", 3),
      bounce(2, "AutoResponder", "ann@example.com", 4),
    ];
    const end = { "message m1 ann@example.com": "delivered", "message m1 bo@example.com": "bounced" };
    expect(await endOf(source, payloads)).toEqual(end);
  });

  test("each stream has its own suppression list", async () => {
    expect(await endOf(source, [change("news", true, 1), change("news", false, 3), change("offers", true, 2)])).toEqual(
      {
        "suppression ann@example.com 7/news": "reactivated",
        "suppression ann@example.com 7/offers": "suppressed",
      },
    );
  });

  test("the key is the event's own id, exact at any size, or else the trace id", async () => {
    const body = JSON.stringify(bounce(0, "HardBounce", "bo@example.com", 1)).replace(":0,", ":9007199254740993,");
    expect(await read(source, { body })).toMatchObject({ key: "Bounce:9007199254740993" });
    expect(await read(source, { id: "trace-1", payload: delivery("bo@example.com", 1) })).toMatchObject({
      key: "trace-1",
    });
    const inbound = { MessageID: "m2", From: "bo@example.com", FromFull: {} };
    expect(await read(source, { payload: inbound })).toEqual({ key: "Inbound:m2", type: "Inbound", entity: undefined });
  });
});

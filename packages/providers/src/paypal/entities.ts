// Which object each PayPal event describes. The event's type decides, because `resource_type` is spelled differently in
// each API version and is sometimes missing. Statuses are in upper case, as in the newer APIs.
import { type EntityUpdate, type Payload, parseInstant } from "@hookwell/core";
import { type Lifecycle, stage } from "../lifecycle.ts";

interface Event {
  type: string;
  payload: Payload;
}

type State = Omit<EntityUpdate, "kind">;

interface Family {
  kind: string;
  types: RegExp;
  /** `action` is the last part of the type, and `at` is when PayPal created the event. */
  read(resource: Payload, action: string, at: string): State | undefined;
  lifecycle?: Lifecycle;
}

// An event is created up to a minute after its change, so the object's own time is better where it has one.
const asSent: Family["read"] = (resource, _, at) => ({
  id: resource.id,
  status: resource.status ?? resource.state,
  changedAt: resource.update_time ?? resource.create_time ?? at,
});

function paymentOf(refund: Payload): string | undefined {
  const links: Payload[] = refund.links ?? [];
  const linked = links.map(({ href }) => /\/payments\/(?:captures?|sale)\/([^/]+)$/.exec(href)?.[1]).find(Boolean);
  return refund.sale_id ?? refund.capture_id ?? linked;
}

// After a refund or a reversal, the resource is the refund: it has an id of its own, and its status is COMPLETED.
const payment: Family["read"] = (resource, action, at) => {
  if (action !== "REFUNDED" && action !== "REVERSED") return asSent(resource, action, at);
  // PayPal's example of a reversed sale links to no sale, and calls its own resource the sale.
  const id = paymentOf(resource) ?? (action === "REVERSED" ? resource.id : undefined);
  // The refund does not say whether it was for the whole amount, so PayPal's own REFUNDED could be untrue.
  return id ? { id, status: action === "REFUNDED" ? "REFUND_ISSUED" : action, changedAt: at } : undefined;
};

const PAYMENT = ["PENDING", ["COMPLETED", "DECLINED", "DENIED", "FAILED"], "REFUND_ISSUED", "REVERSED"];

const FAMILIES: Family[] = [
  { kind: "capture", types: /^PAYMENT\.CAPTURE\./, read: payment, lifecycle: PAYMENT },
  { kind: "sale", types: /^PAYMENT\.SALE\./, read: payment, lifecycle: PAYMENT },
  {
    kind: "authorization",
    types: /^PAYMENT\.AUTHORIZATION\./,
    read: asSent,
    lifecycle: ["PENDING", ["CREATED", "AUTHORIZED"], "PARTIALLY_CAPTURED", ["CAPTURED", "DENIED", "VOIDED"]],
  },
  {
    kind: "order",
    types: /^CHECKOUT\.(?:ORDER|PAYMENT-APPROVAL)\./,
    // A declined order still says PAYER_ACTION_REQUIRED, and most orders have no update_time.
    read: (resource, action, at) => ({
      id: resource.id ?? resource.order_id,
      status: action === "DECLINED" || action === "REVERSED" ? action : resource.status,
      changedAt: at,
    }),
    lifecycle: ["CREATED", "APPROVED", "SAVED", ["COMPLETED", "DECLINED", "REVERSED", "VOIDED"]],
  },
  {
    kind: "subscription",
    types: /^BILLING\.SUBSCRIPTION\./,
    read: asSent,
    lifecycle: [["APPROVAL_PENDING", "PENDING"], "APPROVED", ["ACTIVE", "SUSPENDED"], ["CANCELLED", "EXPIRED"]],
  },
  { kind: "plan", types: /^BILLING\.PLAN\./, read: asSent, lifecycle: ["CREATED", ["ACTIVE", "INACTIVE"]] },
  {
    kind: "dispute",
    types: /^(?:CUSTOMER|RISK)\.DISPUTE\./,
    read: (resource, action, at) => asSent({ ...resource, id: resource.dispute_id }, action, at),
    lifecycle: ["OPEN", ["WAITING_FOR_SELLER_RESPONSE", "WAITING_FOR_BUYER_RESPONSE", "UNDER_REVIEW"], "RESOLVED"],
  },
  {
    kind: "invoice",
    types: /^INVOICING\.INVOICE\./,
    read: (resource, _, at) => {
      const { id, status } = resource.invoice ?? resource;
      return { id, status, changedAt: at };
    },
  },
  {
    kind: "payout_item",
    types: /^PAYMENT\.PAYOUTS-ITEM\./,
    read: (resource, _, at) => ({ id: resource.payout_item_id, status: resource.transaction_status, changedAt: at }),
  },
  {
    kind: "payout_batch",
    types: /^PAYMENT\.PAYOUTSBATCH\./,
    read: ({ batch_header: batch }, _, at) => ({
      id: batch.payout_batch_id,
      status: batch.batch_status,
      changedAt: at,
    }),
    lifecycle: ["PENDING", "PROCESSING", ["SUCCESS", "DENIED", "CANCELED"]],
  },
  {
    kind: "payment_token",
    types: /^VAULT\.PAYMENT-TOKEN\./,
    read: (resource, action, at) => ({ id: resource.id, status: action, changedAt: at }),
    lifecycle: ["CREATED", "DELETION-INITIATED", "DELETED"],
  },
];

export const KINDS = FAMILIES.map(({ kind }) => kind);

const familyOf = (type: string) => FAMILIES.find(({ types }) => types.test(type));

export function entity({ type, payload }: Event): EntityUpdate | undefined {
  const family = familyOf(type);
  const state = family?.read(payload.resource, type.slice(type.lastIndexOf(".") + 1), payload.create_time);
  if (!family || !state) return undefined;
  const status = typeof state.status === "string" ? state.status.toUpperCase() : undefined;
  return { ...state, kind: family.kind, status };
}

/** Between equal times the later stage wins. Within a stage, the event that PayPal created later wins. */
export function rank(event: Event): number {
  const createdMs = Number((parseInstant(event.payload.create_time) ?? 0n) / 1_000_000n);
  // Milliseconds since 1970 have 13 digits, so the fraction stays below one stage.
  return stage(familyOf(event.type)?.lifecycle, entity(event)?.status) + createdMs / 1e13;
}

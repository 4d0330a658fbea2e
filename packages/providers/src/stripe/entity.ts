import type { Payload, Provider } from "@hookwell/core";

/** Kinds whose ids are chosen by the user, are fixed names, or are the same in test and live mode. */
const SCOPED_KINDS = new Set([
  "account",
  "application",
  "capability",
  "climate.product",
  "coupon",
  "plan",
  "price",
  "product",
  "reporting.report_type",
  "sku",
]);

/** `acct_1`, `acct_1:test` or `test`. The live objects of the endpoint's own account have no scope. */
function scopeOf({ account, context, livemode }: Payload, object: Payload): string | undefined {
  if (!SCOPED_KINDS.has(object.object)) return undefined;
  const owner = object.object === "account" ? undefined : (object.account ?? account ?? context);
  return [owner, livemode === false && "test"].filter(Boolean).join(":") || undefined;
}

/** The status of an object that has ended. Such an event shows the object as it was before, so only its type tells. */
export function endingOf(type: string): string | undefined {
  // A "deleted" subscription still exists, with the status `canceled`.
  if (type === "customer.subscription.deleted") return undefined;
  return /\.(deleted|detached|deauthorized)$/.exec(type)?.[1];
}

export const entity: Provider["entity"] = ({ type, payload }) => {
  const object = payload.object === "v2.core.event" ? undefined : payload.data?.object;
  // A balance has no id, and an upcoming invoice is a preview of one that does not exist yet.
  if (!object?.id || type === "invoice.upcoming") return undefined;
  return {
    kind: object.object,
    id: object.id,
    scope: scopeOf(payload, object),
    status: endingOf(type) ?? object.status,
    changedAt: payload.created,
  };
};

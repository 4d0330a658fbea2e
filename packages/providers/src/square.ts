import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { jsonAfterUrl } from "./json-after-url.ts";
import { listEvents } from "./list-events/square.ts";
import { listOf } from "./subjects.ts";

/** Most objects are wrapped in a field that is named after their type. Custom attributes and their definitions are not. */
function objectOf({ type, data }: Payload): Payload {
  if (data.type?.startsWith("custom_attribute")) return data.object ?? {};
  // An order's summary is named after the event, such as `order_updated`, even where `data.type` is `order`.
  const summary = data.type === "order" ? data.object?.[type.replaceAll(".", "_")] : undefined;
  return summary ?? data.object?.[data.type] ?? {};
}

function kindOf({ type, data }: Payload): string {
  if (data.type.startsWith("order_")) return "order";
  // `labor.shift.deleted` gives its kind as `labor`, where the shift's other events say `shift`.
  return data.type === "labor" ? type.split(".")[1] : data.type;
}

function statusOf(payload: Payload): string | undefined {
  const { type, data } = payload;
  // `dispute.evidence.deleted` holds the dispute, which lives on.
  if (data.deleted || (type.endsWith(".deleted") && data.type !== "dispute")) return "deleted";
  if (type === "card.forgotten") return "forgotten";
  const { status, state, enabled } = objectOf(payload);
  return status ?? state ?? (enabled === false ? "disabled" : undefined);
}

function customerOf(payload: Payload): string | undefined {
  const { type, id, object: wrapper } = payload.data;
  if (type === "customer") return id;
  // An attribute's id ends with the kind and id of its owner.
  if (type === "custom_attribute") return /:CUSTOMER:([^:]+)$/.exec(id)?.[1];
  if (type === "gift_card") return wrapper?.linked_customer_id ?? wrapper?.unlinked_customer_id;
  const object = objectOf(payload);
  return (object.primary_recipient ?? object.save_card_options ?? object).customer_id;
}

/** People, and objects of one person that other objects name in their place, as a refund names only its payment. */
const PARENTS = ["team_member", "payment", "loyalty_account", "booking"];

function otherSubjectsOf(payload: Payload) {
  const { type, id, object: wrapper } = payload.data;
  const object = objectOf(payload);
  const isPerson = type === "customer" || type === "team_member";
  const people = isPerson ? [object] : listOf([object.primary_recipient, object.mapping, ...listOf(object.contacts)]);
  // A payment names its cashier too, whom many customers share.
  const work = wrapper?.shift ?? wrapper?.timecard ?? wrapper?.wage_setting;
  return [
    ...people.flatMap((person) => [person.email_address, person.phone_number]),
    object.buyer_email_address,
    (work ?? wrapper?.scheduled_shift?.draft_shift_details)?.team_member_id,
    PARENTS.includes(type) ? object.id : undefined,
    (object.disputed_payment ?? object).payment_id,
    object.loyalty_account_id,
    /:BOOKING:([^:]+)$/.exec(id)?.[1],
    ...[object.payment_ids, object.customer_ids].flatMap(listOf),
  ];
}

const NEARBY_VERSIONS = 25;

/** The envelope's id once served as the entity's. For a booking that is `<id>:<version>`, so each version had a row. */
function formerIds(envelopeId: string, { id, version }: Payload): string[] {
  if (envelopeId !== `${id}:${version}` || !Number.isInteger(version)) return [envelopeId];
  const versions = Array.from({ length: 2 * NEARBY_VERSIONS + 1 }, (_, index) => version - NEARBY_VERSIONS + index);
  return [envelopeId, ...versions.filter((other) => other >= 0 && other !== version).map((other) => `${id}:${other}`)];
}

/**
 * Square. It signs the notification URL, so the source needs `publicUrl`.
 *
 * The key is `event_id`. A terminal's refund and a payment's refund both have the kind `refund`. The subject is the
 * customer's id, and also addresses, phone numbers and the ids of team members, payments, bookings and loyalty
 * accounts.
 *
 * Checked against the 146 examples in Square's `connect-api-specification`, the order events in its reference and
 * forum, and its signature example. The tests compute the signature from the published description.
 *
 * @example
 * square("pos", { secrets: env("SQUARE_SIGNATURE_KEY"), publicUrl: "https://hooks.example.com/webhooks/pos" });
 */
export const square = defineProvider({
  name: "square",
  version: 3,
  signature: jsonAfterUrl(
    hmac({
      algorithm: "sha256",
      encoding: "base64",
      header: "x-square-hmacsha256-signature",
      signedContent: "{url}{body}",
    }),
  ),
  key: ({ payload }) => payload.event_id,
  type: ({ payload }) => payload.type,
  mode({ headers }) {
    const environment = headers["square-environment"];
    if (environment === "Sandbox") return "test";
    return environment === "Production" ? "live" : undefined;
  },
  entity({ type, payload }) {
    if (!payload?.data?.id || !payload.data.type) return undefined;
    const [kind, object, envelopeId] = [kindOf(payload), objectOf(payload), payload.data.id];
    const id = object.id ?? envelopeId;
    return {
      kind,
      id,
      // A definition's id is the app's id and a key, which every seller and every kind of owner can use.
      scope: kind === "custom_attribute_definition" ? `${payload.merchant_id}:${type.split(".")[0]}` : undefined,
      formerly: id === envelopeId ? undefined : formerIds(envelopeId, object).map((former) => ({ kind, id: former })),
      status: statusOf(payload),
      changedAt: payload.created_at,
    };
  },
  // The version decides. Without one, or with the same, a creation comes first and a forgotten card last.
  rank({ type, payload }) {
    if (statusOf(payload) === "deleted") return 2 ** 24;
    const version = objectOf(payload).version ?? 0;
    if (type === `${payload.data.type}.created`) return version - 0.5;
    return type === "card.forgotten" ? version + 0.5 : version;
  },
  revision: ({ payload }) => (kindOf(payload) === "order" ? undefined : { object: objectOf(payload) }),
  subject: ({ payload }) => [customerOf(payload), ...otherSubjectsOf(payload)],
  listEvents,
  sample: {
    payload({ id, type = "payment.updated", now }) {
      const [kind = ""] = type.split(".");
      const object = { id: "obj_sample", status: "COMPLETED", version: 1, customer_id: "customer_sample" };
      return {
        merchant_id: "merchant_sample",
        type,
        event_id: id,
        created_at: now.toISOString(),
        data: { type: kind, id: object.id, object: { [kind]: object } },
      };
    },
  },
});

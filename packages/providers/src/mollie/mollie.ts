import { randomUUID } from "node:crypto";
import {
  defineProvider,
  type Mode,
  type Payload,
  type Preset,
  type Provider,
  type SourceOptions,
} from "@hookwell/core";
import { listOf } from "../subjects.ts";
import { ANSWER_TYPE, embeddedIn, entity, namedBy, RESOURCES, resourceOf } from "./entity.ts";
import { fetchCurrent } from "./fetch-current.ts";
import { classicIdIn, isClassicId, signature } from "./signature.ts";

/** Only the signed webhooks need `secrets`. */
export type MollieOptions = Omit<SourceOptions, "secrets"> & Partial<Pick<SourceOptions, "secrets">>;

const asMode = (text: unknown): Mode | undefined => (text === "live" || text === "test" ? text : undefined);

/** An object without its links, which are no state, and with its embedded lists in a fixed order. */
function stateOf({ _links, _embedded, ...fields }: Payload): Payload {
  const parts = Object.values(_embedded ?? {}).flatMap(listOf);
  return { ...fields, parts: Object.fromEntries(parts.map((part) => [part.id, stateOf(part)])) };
}

const subject: Provider["subject"] = ({ payload }) => {
  const object = embeddedIn(payload) ?? {};
  const objects = [object, ...listOf(object._embedded?.payments)];
  const id = namedBy(payload);
  return [
    objects.find(({ customerId }) => customerId)?.customerId,
    // It links the webhooks that hold only an id. A payment link can be many people's.
    resourceOf(id)?.kind === "payment-link" ? undefined : id,
    ...objects.flatMap(({ billingAddress, shippingAddress, recipient, billingEmail, details }) => [
      billingEmail,
      details?.billingEmail,
      details?.consumerEmail,
      ...[billingAddress, shippingAddress, recipient].flatMap((holder) => [holder?.email, holder?.phone]),
    ]),
  ];
};

/**
 * Mollie: classic webhooks, which are unsigned and hold only an id, and signed ones. State comes only from the API.
 *
 * A signed event's key is its `id`, and a classic one's is random. A refund, chargeback or capture belongs to its
 * payment. A payment link has no status, so read `paidAt`. The subject is the customer's id, and also addresses, phone
 * numbers and the id of the payment, order or invoice.
 *
 * An `access_` token needs read access to each kind, including the embedded ones, and reads a test object only for a
 * signed event that has a mode. For other tests, use a `test_` key. `hookwell send --id tr_…` names the payment.
 *
 * Signed events about other things, such as balances, have no entity. Mollie has no catch-up and no backfill.
 *
 * Checked against Mollie's OpenAPI description and its examples, and the signature verifier in `mollie-api-typescript`
 * 1.12. No captured delivery.
 *
 * @example
 * mollie("pay", { api: { key: env("MOLLIE_API_KEY") } });
 */
export const mollie = defineProvider({
  name: "mollie",
  version: 1,
  signature,
  decode({ body, payload }) {
    const id = classicIdIn(body);
    return id ? { id } : payload;
  },
  // A refund brings the same bytes as its payment did, so a retry cannot be told from a new event.
  key: ({ body, payload }) => (classicIdIn(body) ? `classic:${randomUUID()}` : payload.id),
  type({ body, payload }) {
    const resource = resourceOf(classicIdIn(body));
    // Anyone can send a classic webhook, so it must not match a pattern such as `payment.*`.
    return resource ? `classic.${resource.kind}` : payload.type;
  },
  mode: ({ payload }) => asMode((embeddedIn(payload) ?? payload).mode),
  apiMode: ({ key }) => asMode(key.split("_")[0]),
  entityKinds: RESOURCES.map(({ kind }) => kind),
  entity,
  object: ({ payload }) => (payload.type === ANSWER_TYPE ? embeddedIn(payload) : undefined),
  revision: ({ payload }) => (payload.type === ANSWER_TYPE ? { object: stateOf(embeddedIn(payload)) } : undefined),
  subject,
  handshake: {
    // Mollie's own shop plugins answer this check that a webhook URL can be reached.
    probe: ({ query }) => (/[?&]testByMollie\b/.test(query) ? { status: 200 } : undefined),
  },
  fetchCurrent,
  sample: {
    payload: ({ id, type = "payment.paid", now }) => ({
      resource: "event",
      id,
      type,
      entityId: isClassicId(id) ? id : `tr_${id.replace(/[^a-z\d]/gi, "").slice(-40) || "sample"}`,
      createdAt: now.toISOString(),
    }),
  },
}) as Preset<MollieOptions>;

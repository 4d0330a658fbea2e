import { type Delivery, defineProvider, hmac, type Payload, type Scheme } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { listEvents } from "./list-events/persona.ts";
import { splitType } from "./spelling.ts";
import { listOf } from "./subjects.ts";

const HEADER = "persona-signature";

const group = hmac({
  algorithm: "sha256",
  encoding: "hex",
  header: HEADER,
  separator: ",",
  prefix: "v1=",
  timestamp: { prefix: "t=", format: "seconds" },
  signedContent: "{timestamp}.{body}",
});

const withHeader = (delivery: Delivery, value?: string) => ({
  ...delivery,
  headers: { ...delivery.headers, [HEADER]: value },
});

/** During rotation the header holds a whole `t=…,v1=…` group for each secret, with a space between them. */
const signature: Scheme = {
  ...group,
  read: (delivery, publicUrl) =>
    group.read(withHeader(delivery, delivery.headers[HEADER]?.replaceAll(" ", ",")), publicUrl),
  sign(delivery, signing) {
    const groups = signing.secrets.map(
      (secret) => group.sign(delivery, { ...signing, secrets: [secret] }).headers[HEADER],
    );
    return withHeader(delivery, groups.join(" "));
  },
};

// Inquiries, verifications, documents, reports and graph queries. A status that is left out loses a tie to all of these.
const PROGRESS = [
  ["created", "initiated"],
  ["pending", "submitted"],
  ["expired", "tentatively_passed", "tentatively_failed"],
  [
    "completed",
    "failed",
    "passed",
    "requires_retry",
    "skipped",
    "processed",
    "ready",
    "errored",
    "canceled",
    "cancelled",
    "timed_out",
  ],
  "needs_review",
  ["approved", "declined"],
];

const objectOf = (payload: Payload) => payload?.data?.attributes?.payload?.data;

/** An account has no `status`, and only the event's type says that it is gone. */
function statusOf(type: string, { status, ...rest }: Payload = {}): string | undefined {
  const ending = /^account\.(archived|redacted|consolidated)$/.exec(type)?.[1];
  return ending ?? status ?? rest["account-status"] ?? rest.accountStatus ?? rest.account_status;
}

/** Reads an attribute, or else a template's field, in any of the three spellings of its name. */
function attribute({ attributes }: Payload, name: string) {
  const camelCase = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const read = (from: Payload) => from?.[name] ?? from?.[camelCase] ?? from?.[name.replaceAll("-", "_")];
  return read(attributes) ?? read(attributes?.fields)?.value;
}

/** The `reference-id` of a transaction or an import is that of your order or file, and could equal a person's. */
const referenceOf = (object: Payload) =>
  ["transaction", "importer-pipeline-run"].includes(object.type) ? undefined : attribute(object, "reference-id");

/** Verifications, documents, selfies, reports, sessions and cases have no `reference-id`, but point to one of these. */
const isOwner = ({ type }: Payload) => ["account", "inquiry", "transaction"].includes(type);

/**
 * Persona: identity checks. Each webhook spells its keys in kebab, camel or snake case, as it was set up.
 *
 * The key is `data.id`, so if webhooks of two API versions share a source, the first copy is kept. An account is
 * `archived`, `redacted` or `consolidated` only until its next event. The subject is the `reference-id`, and also the
 * address, the phone number and the ids of inquiries, accounts and transactions.
 *
 * A verification or report that belongs to none of those is found only by its address or phone number.
 *
 * Checked against the 131 examples in Persona's `persona-openapi`, version 2025-12-08. The tests compute the signature
 * from the published description. Unconfirmed: that both groups of a rotating signature header have the same `t`, which
 * Hookwell requires.
 *
 * @example
 * persona("kyc", { secrets: env("PERSONA_SECRET") });
 */
export const persona = defineProvider({
  name: "persona",
  version: 2,
  signature,
  key: ({ payload }) => payload.data.id,
  type: ({ payload }) => payload.data.attributes.name,
  entity({ type, payload }) {
    const object = objectOf(payload);
    if (!object?.id) return undefined;
    const event = payload.data.attributes;
    return {
      // The kind of `verification/selfie` is `verification`.
      kind: object.type.split("/")[0],
      id: object.id,
      status: statusOf(type, object.attributes),
      changedAt: event["created-at"] ?? event.createdAt ?? event.created_at,
    };
  },
  rank: ({ payload }) => stage(PROGRESS, objectOf(payload).attributes.status),
  revision: ({ payload }) => ({ object: objectOf(payload).attributes }),
  subject({ payload }) {
    const object = objectOf(payload);
    const related = Object.values<Payload>(object.relationships ?? {}).flatMap((relation) => listOf(relation?.data));
    const owners = [object, ...related, ...listOf(payload.data.attributes.payload.included)].filter(isOwner);
    return [
      referenceOf(object),
      attribute(object, "email-address"),
      attribute(object, "phone-number"),
      ...owners.flatMap((owner) => [owner.id, referenceOf(owner)]),
    ];
  },
  listEvents,
  sample: {
    payload({ id, type = "inquiry.approved", now }) {
      const [kind, status] = splitType(type);
      const data = { type: kind, id: "inq_sample", attributes: { status, "reference-id": "user_sample" } };
      return {
        data: { type: "event", id, attributes: { name: type, payload: { data }, "created-at": now.toISOString() } },
      };
    },
  },
});

import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { jsonAfterUrl } from "./json-after-url.ts";
import { tier } from "./lifecycle.ts";
import { digestOf, splitType } from "./spelling.ts";
import { listOf, prefixed } from "./subjects.ts";

// HubSpot signs the URL with these escapes decoded, and no others.
const DECODED = /%(?:3A|2F|3F|40|21|24|27|28|29|2A|2C|3B)/gi;

const isDeletion = (type: string) => /deletion$/i.test(type);

/** A workflow sends the enrolled record itself, or a call to a custom action. Neither names a type or has a time. */
function workflowType({ callbackId, objectType, vid }: Payload): string | undefined {
  if (callbackId) return "workflow.action";
  if (objectType) return `workflow.${objectType.toLowerCase()}`;
  return vid === undefined ? undefined : "workflow.contact";
}

const CONTACT_TYPE = "0-1";
const CONTACT_DETAILS = ["email", "phone", "mobilephone"];

function subjectsOf(type: string, payload: Payload) {
  const portal = payload["portal-id"] ?? (payload.origin ?? payload).portalId;
  const contact = (id: Payload) => prefixed(portal, id);
  const { associationType, fromObjectTypeId, toObjectTypeId } = payload;
  const associated = [
    /^CONTACT_TO_/.test(associationType) || fromObjectTypeId === CONTACT_TYPE ? payload.fromObjectId : undefined,
    /_TO_CONTACT$/.test(associationType) || toObjectTypeId === CONTACT_TYPE ? payload.toObjectId : undefined,
  ];
  // A call to a custom action holds its record in `object`.
  const { vid, objectId, objectType, objectTypeId, properties } = payload.object ?? payload;
  const isContact = vid || type.startsWith("contact.") || objectTypeId === CONTACT_TYPE || objectType === "CONTACT";
  if (!isContact) return [undefined, ...associated.map(contact)];
  const merged = [payload.primaryObjectId, payload.newObjectId, ...listOf(payload.mergedObjectIds)];
  return [
    ...[vid ?? objectId, ...merged, ...associated].map(contact),
    ...CONTACT_DETAILS.map((name) =>
      payload.propertyName === name ? payload.propertyValue : (properties?.[name]?.value ?? properties?.[name]),
    ),
  ];
}

/**
 * HubSpot, with its v3 signature. That covers the URL, so the source needs `publicUrl`.
 *
 * Each item of a batch is an event, and its key is a digest of the item without `attemptNumber`. The subject is a
 * contact's `<portalId>:<objectId>`, and also its address and phone numbers.
 *
 * An event changes only one entity, so a record that is merged into another stays `active`.
 *
 * Checked against 3 workflow captures from Hookdeck's `webhook-samples`, and HubSpot's signature example. The tests
 * compute the signature from the published description. The ids of a test come from payloads that integrators have
 * published, not from HubSpot. Unconfirmed: whether a retry is signed again.
 *
 * @example
 * hubspot("crm", { secrets: env("HUBSPOT_CLIENT_SECRET"), publicUrl: "https://hooks.example.com/webhooks/crm" });
 */
export const hubspot = defineProvider({
  name: "hubspot",
  version: 3,
  signature: jsonAfterUrl(
    hmac({
      algorithm: "sha256",
      encoding: "base64",
      header: "x-hubspot-signature-v3",
      timestamp: { header: "x-hubspot-request-timestamp", format: "milliseconds" },
      signsUrl: true,
      signedContent: ({ method, url, body, timestamp }) => [
        method,
        url.replace(DECODED, (code) => decodeURIComponent(code)),
        body,
        timestamp,
      ],
    }),
  ),
  split: ({ payload }) => (Array.isArray(payload) ? payload : undefined),
  // HubSpot does not promise that eventId is unique, and each retry raises attemptNumber.
  key: ({ payload: { attemptNumber: _, ...stableFields } }) => digestOf(JSON.stringify(stableFields)),
  type: ({ payload }) => payload.subscriptionType ?? payload.eventType ?? workflowType(payload),
  mode({ payload: { eventId, objectId } }) {
    // A workflow's request has no event id, and the sample's is text.
    if (typeof eventId !== "number") return undefined;
    // A subscription's Test button always sends these two ids, with the id of a real account.
    return eventId === 100 && objectId === 123 ? "test" : "live";
  },
  entity({ type, payload }) {
    if (!payload?.objectId || type.startsWith("workflow.")) return undefined;
    const [thing] = splitType(type);
    return {
      kind: thing === "object" ? payload.objectTypeId : thing,
      id: `${payload.portalId}:${payload.objectId}`,
      status: isDeletion(type) ? "deleted" : "active",
      changedAt: payload.occurredAt,
    };
  },
  rank: ({ type }) => (isDeletion(type) ? 2 : tier({ type })),
  subject: ({ type, payload }) => subjectsOf(type, payload),
  sample: {
    payload: ({ id, type = "contact.creation", now }) => [
      {
        eventId: id,
        subscriptionType: type,
        portalId: 1001,
        objectId: 2001,
        occurredAt: now.getTime(),
        attemptNumber: 0,
      },
    ],
  },
});

import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { tier } from "./lifecycle.ts";
import { digestOf, splitType } from "./spelling.ts";

// HubSpot signs the URL with these escapes decoded, and no others.
const DECODED = /%(?:3A|2F|3F|40|21|24|27|28|29|2A|2C|3B)/gi;

const isDeletion = (type: string) => /deletion$/i.test(type);

/** A workflow sends the enrolled record itself, or a call to a custom action. Neither names a type or has a time. */
function workflowType({ callbackId, objectType, vid }: Payload): string | undefined {
  if (callbackId) return "workflow.action";
  if (objectType) return `workflow.${objectType.toLowerCase()}`;
  return vid === undefined ? undefined : "workflow.contact";
}

function contactOf(type: string, payload: Payload): string | undefined {
  if (payload.vid !== undefined) return `${payload["portal-id"]}:${payload.vid}`;
  const isContact = type.startsWith("contact.") || payload.objectTypeId === "0-1";
  return isContact && payload.objectId ? `${payload.portalId}:${payload.objectId}` : undefined;
}

/**
 * HubSpot, with its v3 signature. That covers the URL, so the source needs `publicUrl`.
 *
 * @example
 * hubspot("crm", { secrets: env("HUBSPOT_CLIENT_SECRET"), publicUrl: "https://hooks.example.com/webhooks/crm" });
 */
export const hubspot = defineProvider({
  name: "hubspot",
  version: 1,
  signature: hmac({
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
  split: ({ payload }) => (Array.isArray(payload) ? payload : undefined),
  // HubSpot does not promise that eventId is unique, and each retry raises attemptNumber.
  key: ({ payload: { attemptNumber: _, ...stableFields } }) => digestOf(JSON.stringify(stableFields)),
  type: ({ payload }) => payload.subscriptionType ?? payload.eventType ?? workflowType(payload),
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
  subject: ({ type, payload }) => contactOf(type, payload),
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

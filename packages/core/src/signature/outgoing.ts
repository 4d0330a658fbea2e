import { hmac } from "./hmac.ts";

/** How Hookwell signs its own requests, which are forwarded events and alerts: as Standard Webhooks describes. */
export const outgoingScheme = hmac({
  algorithm: "sha256",
  encoding: "base64",
  key: { encoding: "base64", prefix: "whsec_" },
  header: "webhook-signature",
  separator: " ",
  prefix: "v1,",
  timestamp: { header: "webhook-timestamp", format: "seconds" },
  signedContent: "{header:webhook-id}.{timestamp}.{body}",
});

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

/** Returns the headers, which must have a `webhook-id`, with the time and a signature for each secret added. */
export function signOutgoing(headers: Record<string, string>, body: Buffer, secrets: readonly string[]) {
  const signed = outgoingScheme.sign({ method: "POST", query: "", headers, body }, { secrets, nowMs: Date.now() });
  return signed.headers as Record<string, string>;
}

// The user's own endpoint. The body and its signature follow Standard Webhooks, so any of its libraries can verify them.
import { signOutgoing } from "@hookwell/core";
import type { Destination } from "./destination.ts";
import { word } from "./wording.ts";

export function webhook(url: URL, secrets: string[], consoleUrl: string | undefined): Destination {
  return {
    name: "webhook",
    url,
    format(alert) {
      const { id, type, incidentKey, code, about, severity, startedAtMs, atMs } = alert;
      const startedAt = new Date(startedAtMs).toISOString();
      const data = { incidentKey, code, about, severity, startedAt, ...word(alert, consoleUrl) };
      const body = JSON.stringify({ type: `alert.${type}`, timestamp: new Date(atMs).toISOString(), data });
      return { body, headers: signOutgoing({ "webhook-id": id }, Buffer.from(body), secrets) };
    },
  };
}

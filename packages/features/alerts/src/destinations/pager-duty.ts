// PagerDuty's Events API v2. A trigger and its resolve share a `dedup_key`, which also makes a repeated request harmless.
import type { Destination } from "./destination.ts";
import { word } from "./wording.ts";

export const PAGER_DUTY_URL = "https://events.pagerduty.com/v2/enqueue";

export function pagerDuty(url: URL, routingKey: string, consoleUrl: string | undefined): Destination {
  return {
    name: "pagerDuty",
    url,
    finalStatus: 400,
    format(alert) {
      const incident = { routing_key: routingKey, dedup_key: alert.incidentKey };
      if (alert.type === "resolved") return { body: JSON.stringify({ ...incident, event_action: "resolve" }) };
      const { title, detail, remedy, url: link } = word(alert, consoleUrl);
      const payload = {
        summary: `Hookwell: ${title}. ${detail}`,
        source: consoleUrl ? new URL(consoleUrl).host : "hookwell",
        severity: alert.severity,
        timestamp: new Date(alert.startedAtMs).toISOString(),
        component: alert.about ?? undefined,
        class: alert.code,
        custom_details: { what_to_do: remedy },
      };
      const links = link ? { client_url: link, links: [{ href: link, text: "Open the console" }] } : {};
      return { body: JSON.stringify({ ...incident, event_action: "trigger", payload, client: "Hookwell", ...links }) };
    },
  };
}

import { randomUUID } from "node:crypto";
import { SetupError } from "@hookwell/core";
import type { Project } from "@hookwell/service";
import type { Alert } from "./alert.ts";
import { resolveDestinations } from "./destinations/resolve.ts";
import { send } from "./send.ts";

/** Sends one request to each destination, with no retry. `failure` is null where it was accepted. */
export async function sendTestAlert({ config, directory }: Project) {
  if (!config.alerts) throw new SetupError("The config has no alerts. Add slack, pagerDuty or webhook under alerts.");
  const destinations = resolveDestinations(config.alerts, directory);
  if (destinations.length === 0) throw new SetupError("Every destination in alerts is optional and unset. Set one.");

  const id = `alert_${randomUUID()}`;
  const alert: Alert = {
    id,
    type: "test",
    incidentKey: `hookwell/test/${id}`,
    code: "test",
    about: null,
    severity: "info",
    title: "Test alert",
    detail: "Someone ran `hookwell alerts test`. Alerts can reach you here.",
    remedy: "Nothing is wrong. If this opened an incident, resolve it.",
    link: "./",
    confirmMs: 0,
    startedAtMs: Date.now(),
    atMs: Date.now(),
  };
  return Promise.all(
    destinations.map(async (destination) => ({
      destination: destination.name,
      failure: (await send(destination, alert))?.reason ?? null,
    })),
  );
}

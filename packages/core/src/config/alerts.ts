import { invalidConfig } from "../setup-error.ts";
import { durationShape } from "./check.ts";
import { isOneOrMoreSecrets, isSecret, type Secret, secretShape } from "./secret.ts";
import { is } from "./shape.ts";

export interface AlertOptions {
  /** The URL of a Slack incoming webhook. */
  slack?: Secret;
  /** The routing key of an Events API v2 integration. Give `url` too for an account in the EU, or for a proxy. */
  pagerDuty?: Secret | { routingKey: Secret; url?: Secret };
  /** Your own endpoint. Requests are signed as Standard Webhooks describes, with each of the secrets. */
  webhook?: { url: Secret; secret: Secret | readonly Secret[] };
  /** How long an event or a due run may wait. 300,000 by default. */
  backlogMs?: number;
  /** How long a handler's attempts may mostly fail. 300,000 by default. */
  failingMs?: number;
  /** By source, how long it may go without an authentic delivery. Other sources are not watched for silence. */
  silentMs?: Readonly<Record<string, number>>;
  /** The console's address as your team opens it. Without it, alerts have no link. */
  consoleUrl?: string;
}

/** How long ago the last drain may be. The default allows for a schedule of every 5 or 10 minutes that is late. */
export const drainGapMs = (alerts?: AlertOptions): number => alerts?.backlogMs ?? 900_000;

const isConsoleUrl = (text: string) => /^https?:\/\/[^\s@?#]+$/i.test(text) && URL.canParse(text);

const pagerDutyShape = is.object({ routingKey: secretShape, url: secretShape.optional() });

export const alertsShape = is
  .object({
    slack: secretShape.optional(),
    pagerDuty: is
      .custom<AlertOptions["pagerDuty"]>(
        (value) => isSecret(value) || pagerDutyShape.accepts(value),
        'must be the routing key, as in env("NAME"), or { routingKey, url }',
      )
      .optional(),
    webhook: is
      .object({
        url: secretShape,
        secret: is.custom<Secret | readonly Secret[]>(
          isOneOrMoreSecrets,
          'must be env("NAME"), secretFile("path"), a string, or a list of those',
        ),
      })
      .optional(),
    backlogMs: durationShape.optional(),
    failingMs: durationShape.optional(),
    // Not a timer, so it may be longer than other durations.
    silentMs: is.record(is.int.min(1)).optional(),
    consoleUrl: is.string
      .transform((url) => url.trim())
      .refine(isConsoleUrl, "must be an address such as https://ops.example.com/hookwell, with no password or query")
      .optional(),
  })
  .refine(
    ({ slack, pagerDuty, webhook }) => [slack, pagerDuty, webhook].some((destination) => destination !== undefined),
    "must have at least one of slack, pagerDuty and webhook",
  );

/** A misspelt name would otherwise leave its source unwatched, and nobody would notice. */
export function checkSilentSources(alerts: AlertOptions | undefined, sources: readonly { name: string }[]): void {
  const names = sources.map((source) => source.name);
  const unknown = Object.keys(alerts?.silentMs ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw invalidConfig(`Config: alerts.silentMs names "${unknown}", but the sources are ${names.join(", ")}.`);
}

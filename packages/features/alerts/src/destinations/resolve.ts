import { type AlertOptions, isSecret, type Secret, SetupError } from "@hookwell/core";
import { findSecret, parseHttpUrl, resolveOutgoingSecrets } from "@hookwell/service";
import type { Destination } from "./destination.ts";
import { PAGER_DUTY_URL, pagerDuty } from "./pager-duty.ts";
import { slack } from "./slack.ts";
import { webhook } from "./webhook.ts";

const placeOf = (field: string, directory: string) => ({ owner: "Config", field: `alerts.${field}`, directory });

function findUrl(secret: Secret | undefined, field: string, directory: string): URL | undefined {
  const address = secret === undefined ? undefined : findSecret(secret, placeOf(field, directory))?.trim();
  if (address === undefined) return undefined;
  const url = parseHttpUrl(address);
  if (url) return url;
  throw new SetupError(`Config: alerts.${field} must be an http or https URL, with no quotes, user or password in it.`);
}

function findSlack({ slack: given, consoleUrl }: AlertOptions, directory: string): Destination | undefined {
  const url = findUrl(given, "slack", directory);
  return url && slack(url, consoleUrl);
}

function findPagerDuty({ pagerDuty: given, consoleUrl }: AlertOptions, directory: string): Destination | undefined {
  if (given === undefined) return undefined;
  const options = isSecret(given) ? { routingKey: given, url: undefined } : given;
  const routingKey = findSecret(options.routingKey, placeOf("pagerDuty", directory))?.trim();
  if (routingKey === undefined) return undefined;
  if (!/^[\w-]+$/.test(routingKey)) {
    throw new SetupError("Config: alerts.pagerDuty must be an integration's routing key alone, with no URL or quotes.");
  }
  return pagerDuty(findUrl(options.url, "pagerDuty.url", directory) ?? new URL(PAGER_DUTY_URL), routingKey, consoleUrl);
}

function findWebhook({ webhook: given, consoleUrl }: AlertOptions, directory: string): Destination | undefined {
  const url = findUrl(given?.url, "webhook.url", directory);
  if (!given || !url) return undefined;
  return webhook(url, resolveOutgoingSecrets(given.secret, placeOf("webhook.secret", directory)), consoleUrl);
}

/** Reads the secrets afresh. Leaves out a destination whose optional secret is unset, and throws for any other fault. */
export function resolveDestinations(options: AlertOptions, directory: string): Destination[] {
  return [findSlack, findPagerDuty, findWebhook].flatMap((find) => find(options, directory) ?? []);
}

// The `catchUp` option of a source, and whether it fits the source's provider and its other options.
import { durationShape, functionShape, patternShape } from "./check.ts";
import type { ListEvents } from "./list-events.ts";
import { is } from "./shape.ts";

export interface CatchUpOptions {
  /**
   * The time between passes. 900,000 by default. A source with tenants has no schedule by default. A pass leaves the
   * last minute, or this time if it is shorter, to deliveries that are still on their way.
   */
  everyMs?: number;
  /**
   * The types that the endpoint subscribes to, or prefixes such as `"invoice.*"`. For GitHub and GitLab, a name such as
   * `workflow_job` covers all its actions. Stripe is asked for all types unless these are up to 20 exact names or have
   * a common prefix.
   */
  types?: readonly string[];
  /** The webhook's path in the vendor's API, such as `"repos/acme/shop/hooks/123"`. */
  hook?: string;
}

const DEFAULT_EVERY_MS = 900_000;

export const catchUpShape = is.object({
  everyMs: durationShape.optional(),
  types: is
    .array(is.string.regex(/^(?:[^\s*,]+\*?|\*)$/, 'must be one type, or a prefix that ends in "*"'))
    .notEmpty("must name at least one type")
    .optional(),
  hook: is.text.optional(),
});

/** What the lists of events and of entities have in common. */
export const listFields = {
  baseUrl: is.custom(
    (value) => typeof value === "function" || /^https?:\/\/[^\s?#]+$/.test(String(value)),
    "must be an http or https URL with no query, or a function that returns one",
  ),
  advice: is.string.optional(),
  page: functionShape,
};

export const listEventsShape = is.object({
  ...listFields,
  historyDays: is.number.refine((days) => days > 0, "must be more than 0").optional(),
  wholeAccount: is.boolean.optional(),
  hook: is.object({ pattern: patternShape, example: is.string }).optional(),
  newestFirst: is.boolean.optional(),
  rateLimitWaitMs: functionShape.optional(),
  accountOf: functionShape.optional(),
});

/** The parts of a source that this file reads. */
interface CatchUpSource {
  provider: { name: string; key?: unknown; listEvents?: ListEvents };
  options: { catchUp?: CatchUpOptions; api?: unknown; tenants?: { secrets?: unknown; api?: unknown } };
}

/**
 * The time between a source's scheduled passes, or undefined if it has no schedule. Nothing lists tenants, so a source
 * with tenants has one only on request, and only if its own key lists the events of them all.
 */
export function catchUpEveryMs({ options: { catchUp, tenants, api } }: CatchUpSource): number | undefined {
  if (!catchUp) return undefined;
  if (!tenants) return catchUp.everyMs ?? DEFAULT_EVERY_MS;
  return api && !tenants.secrets ? catchUp.everyMs : undefined;
}

/** Says why the `catchUp` option could never work. */
export function findCatchUpMistake({ provider, options }: CatchUpSource): string | undefined {
  if (!options.catchUp) return undefined;
  const { types, hook } = options.catchUp;
  const { name, listEvents } = provider;
  const { api, tenants } = options;
  if (!listEvents) return `catchUp has no use, because ${name} has no listEvents. Remove it`;
  if (!provider.key) return `catchUp needs a key to tell which events have arrived, and ${name} has none`;
  if (tenants?.secrets && !tenants.api) return "catchUp lists each tenant's events with its own key. Add tenants.api";
  if (!api && !tenants?.api) return "catchUp calls the vendor's API. Add api: { key }";
  if (listEvents.wholeAccount && !types) {
    return `catchUp.types is required, because ${name} lists the whole account. Name the types that the endpoint receives`;
  }
  if (!listEvents.hook) {
    return hook ? `catchUp.hook has no use, because ${name} has no list per webhook. Remove it` : undefined;
  }
  const { pattern, example } = listEvents.hook;
  if (hook) return pattern.test(hook) ? undefined : `catchUp.hook must be the webhook's path, as in "${example}"`;
  if (tenants?.secrets) return undefined;
  return `catchUp.hook is required, because ${name} has a list per webhook. Give its path, as in "${example}"`;
}

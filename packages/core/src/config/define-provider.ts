// Turns a provider into a preset. Both the provider and each source's options are checked here, once, at start-up.

import { types } from "node:util";
import { everyHandler, latestHandler, stuckHandler } from "../handlers/handler.ts";
import { DEFAULT_MAX_BODY_BYTES, HIGHEST_MAX_BODY_BYTES } from "../limits.ts";
import { invalidConfig } from "../setup-error.ts";
import { canAsk } from "./can-ask.ts";
import { catchUpShape, findCatchUpMistake, listEventsShape } from "./catch-up.ts";
import { check, functionShape, nameShape, wholeNumberShape } from "./check.ts";
import { listEntitiesShape } from "./list-entities.ts";
import type { Preset } from "./preset.ts";
import type { OptionKinds, OwnOptions, Provider } from "./provider.ts";
import { findRefreshMistake, refreshShape } from "./refresh.ts";
import { sourceRetentionShape } from "./retention.ts";
import { oneOrMoreSecretsShape, type Secret, secretShape } from "./secret.ts";
import { is } from "./shape.ts";
import type { Source, SourceOptions, TenantSourceOptions } from "./source.ts";
import { findTenantsMistake, tenantsShape } from "./tenants.ts";

const urlShape = is.string.regex(/^https?:\/\/[^\s?#]+$/, "must be an http or https URL with no query");

const versionShape = is.string.regex(/^[!-~]+$/, "must be an API version, with no spaces");

const OWN_OPTION_SHAPES = {
  flag: is.boolean.default(false),
  text: is.text.optional(),
  secret: secretShape.optional(),
};

const immediateShape = functionShape.refine(
  (given) => !types.isAsyncFunction(given),
  "must not be async, because the sender is waiting. Decide from the event alone",
);

const secretsShape = oneOrMoreSecretsShape.transform((value) => [value].flat());

function optionsShape(provider: Source["provider"] & { signature: object }, given: Partial<SourceOptions> | undefined) {
  const own = Object.entries(provider.options ?? {}).map(([name, kind]) => [name, OWN_OPTION_SHAPES[kind]]);
  const needsNoSecret = given?.tenants?.secrets || "allowsUnsigned" in provider.signature;
  const hasNoSecret = given?.secrets === undefined || (Array.isArray(given.secrets) && given.secrets.length === 0);
  return is.object({
    secrets: needsNoSecret && hasNoSecret ? is.array(secretShape).default([]) : secretsShape,
    toleranceSeconds: wholeNumberShape.default(provider.toleranceSeconds ?? 300),
    maxBodyBytes: is.int
      .min(1)
      .max(HIGHEST_MAX_BODY_BYTES)
      .default(Math.min(provider.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES, HIGHEST_MAX_BODY_BYTES)),
    basicAuth: is.object({ username: secretShape, password: secretShape }).optional(),
    path: nameShape.optional(),
    publicUrl: urlShape.optional(),
    filter: immediateShape.optional(),
    key: immediateShape.optional(),
    mode: is.oneOf(["live", "test", "both"]).optional(),
    entity: functionShape.optional(),
    subject: functionShape.optional(),
    catchUp: catchUpShape.optional(),
    api: is.object({ key: secretShape, baseUrl: urlShape.optional(), version: versionShape.optional() }).optional(),
    objects: is.array(is.text).optional(),
    refresh: refreshShape(given?.refresh).optional(),
    tenants: tenantsShape.optional(),
    retention: sourceRetentionShape.optional(),
    ...Object.fromEntries(own),
  });
}

const PROVIDER_FUNCTIONS = [
  ...["decode", "split", "key", "formerKey", "type", "mode", "subject"],
  ...["entity", "object", "rank", "revision", "apiMode", "apiVersion", "reply"],
];

const isLowerCase = (text: string) => text === text.toLowerCase();

const anyObject = is.anyObject.optional();
const providerShape = is.object({
  name: is.text,
  version: wholeNumberShape.optional(),
  signature: is.custom(
    (value) => typeof value === "function" || "read" in Object(value),
    "must be a scheme, such as hmac({ … })",
  ),
  options: is.record(is.oneOf(Object.keys(OWN_OPTION_SHAPES))).optional(),
  credentials: is
    .record(is.string)
    .refine((given) => Object.keys(given).every(isLowerCase), "must have keys in lower case")
    .optional(),
  credentialHeaders: is.array(is.string.refine(isLowerCase, "must be in lower case")).optional(),
  maxBodyBytes: wholeNumberShape.optional(),
  toleranceSeconds: wholeNumberShape.optional(),
  distinctBodies: is.boolean.optional(),
  entityKinds: is.array(is.string).optional(),
  provisionalStatuses: is.array(is.string).optional(),
  ...Object.fromEntries(PROVIDER_FUNCTIONS.map((part) => [part, functionShape.optional()])),
  handshake: anyObject,
  fetchCurrent: anyObject,
  listEvents: listEventsShape.optional(),
  listEntities: listEntitiesShape.optional(),
  sample: anyObject,
});

function findObjectsMistake({ provider, options }: Source): string | undefined {
  if (!options.objects) return undefined;
  if (!provider.object) return `objects has no use, because ${provider.name} has no object. Remove it`;
  const known = options.entity ? undefined : provider.entityKinds;
  const unknown = known && options.objects.find((kind) => !known.includes(kind));
  return unknown && `objects names the kind "${unknown}", but ${provider.name} has only ${known.join(", ")}`;
}

function findModeMistake({ provider, options: { mode = "both" } }: Source): string | undefined {
  if (provider.mode || mode === "both") return undefined;
  return `mode would do nothing, because ${provider.name} does not mark test events. Remove it, or use filter`;
}

function findUnsignedMistake(source: Source): string | undefined {
  if (!source.scheme.allowsUnsigned || canAsk(source) || source.options.secrets.length > 0) return undefined;
  return `api is required, because ${source.provider.name} sends only an id. Give it api: { key }`;
}

/**
 * Creates a preset for a vendor. A preset is a function that takes a source's name and options and returns the source.
 *
 * @example
 * const acme = defineProvider({
 *   name: "acme",
 *   signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-acme-signature" }),
 *   key: ({ payload }) => payload.id,
 *   type: ({ payload }) => payload.type,
 * });
 * const orders = acme("orders", { secrets: env("ACME_SECRET") });
 */
export function defineProvider<const Kinds extends OptionKinds = Record<never, never>>(
  provider: Provider<Kinds>,
): Preset<(SourceOptions | TenantSourceOptions) & OwnOptions<Kinds>> {
  check(providerShape, provider, `Provider "${provider?.name}"`);
  if (provider.listEntities && !provider.fetchCurrent?.asWebhook) {
    throw invalidConfig(
      `Provider "${provider.name}": listEntities needs fetchCurrent.asWebhook, to find each object's entity and subject.`,
    );
  }
  for (const [header, option] of Object.entries(provider.credentials ?? {})) {
    // A misspelt option would never be set, and so the header would never be checked.
    if (provider.options?.[option] === "secret") continue;
    throw invalidConfig(
      `Provider "${provider.name}": credentials.${header} names "${option}". Add it to options as a "secret".`,
    );
  }

  const preset = (name: string, given: Partial<SourceOptions>): Source => {
    check(is.object({ name: nameShape }), { name }, `A ${provider.name} source`);
    const options = check<object>(optionsShape(provider, given), given, `Source "${name}"`) as Source["options"] &
      OwnOptions<Kinds>;
    const scheme = typeof provider.signature === "function" ? provider.signature(options) : provider.signature;
    if (scheme.signsUrl && !options.publicUrl) {
      throw invalidConfig(
        `Source "${name}": publicUrl is required, because ${provider.name} signs the URL. ` +
          "Give the endpoint's URL exactly as the vendor has it, up to the query.",
      );
    }
    if (options.api && !provider.fetchCurrent && !provider.listEvents && !options.catchUp) {
      throw invalidConfig(`Source "${name}": api has no use, because ${provider.name} has no fetchCurrent. Remove it.`);
    }
    const secretOptions = Object.entries<unknown>(options).filter(
      (entry): entry is [string, Secret] => provider.options?.[entry[0]] === "secret" && entry[1] !== undefined,
    );
    const source: Source = {
      name,
      provider,
      scheme,
      options,
      secretOptions: Object.fromEntries(secretOptions),
      onEvery: (pattern: string | readonly string[], handler: { name: string }) => ({
        ...everyHandler(source, pattern, handler),
        source,
      }),
      onLatest: (entityKind: string, handler: { name: string }) => ({
        ...latestHandler(source, entityKind, handler),
        source,
      }),
      onStuck: (entityKind: string, handler: { name: string }) => ({
        ...stuckHandler(source, entityKind, handler),
        source,
      }),
    };
    const mistake =
      findCatchUpMistake(source) ??
      findTenantsMistake(source) ??
      findRefreshMistake(source) ??
      findObjectsMistake(source) ??
      findModeMistake(source) ??
      findUnsignedMistake(source);
    if (mistake) throw invalidConfig(`Source "${name}": ${mistake}.`);
    return source;
  };
  // The type argument exists only for the compiler.
  return preset as Preset<object>;
}

import { z } from "zod";
import type { Payload } from "../events/payload.ts";
import type { Entity, LatestEntity } from "../handlers/context.ts";
import { everyHandler, type Handler, type HandlerOptions, latestHandler } from "../handlers/handler.ts";
import { DEFAULT_MAX_BODY_BYTES, HIGHEST_MAX_BODY_BYTES } from "../limits.ts";
import { SetupError } from "../setup-error.ts";
import type { Scheme } from "../signature/scheme.ts";
import { check, functionShape, nameShape, wholeNumberShape } from "./check.ts";
import type { OptionKinds, OwnOptions, Provider } from "./provider.ts";
import { isSecret, type Secret, secretShape } from "./secret.ts";

export interface SourceOptions {
  /** Every live secret. For public-key schemes, the public keys. */
  secrets: Secret | readonly Secret[];
  /** The replay window, both ways. 300 by default. */
  toleranceSeconds?: number;
  /** 10 MiB by default, or more where the vendor sends more. */
  maxBodyBytes?: number;
  /** Required in addition to the signature. */
  basicAuth?: { username: Secret; password: Secret };
  /** For schemes that sign the URL: the endpoint's URL as the vendor has it, up to the query. */
  publicUrl?: string;
  entity?: Provider["entity"];
  subject?: Provider["subject"];
  /** For `fetchCurrent`. */
  api?: { key: Secret; baseUrl?: string };
}

/** One endpoint: a provider, a name and its secrets. */
export interface Source {
  name: string;
  provider: Omit<Provider, "signature">;
  scheme: Scheme;
  options: SourceOptions & { secrets: readonly Secret[]; toleranceSeconds: number; maxBodyBytes: number };
  /** The provider's own secret options that were given. */
  secretOptions: Readonly<Record<string, Secret>>;
  /** Runs for each event whose type matches: a type, a prefix such as `"message.*"`, or `"*"`. */
  onEvery<EventPayload = Payload>(
    pattern: string | readonly string[],
    options: HandlerOptions<EventPayload, Entity | undefined>,
  ): Handler;
  /** Runs for the newest state of each entity of a kind, one at a time per entity and never backwards. */
  onLatest<EventPayload = Payload>(entityKind: string, options: HandlerOptions<EventPayload, LatestEntity>): Handler;
}

const urlShape = z.string().regex(/^https?:\/\/[^\s?#]+$/, "must be an http or https URL with no query");

const OWN_OPTION_SHAPES = {
  flag: z.boolean().default(false),
  text: z.string().min(1).optional(),
  secret: secretShape.optional(),
};

function optionsShape(provider: Source["provider"]) {
  const own = Object.entries(provider.options ?? {}).map(([name, kind]) => [name, OWN_OPTION_SHAPES[kind]]);
  return z.strictObject({
    secrets: z
      .custom<Secret | Secret[]>(
        (value) => [value].flat().length > 0 && [value].flat().every(isSecret),
        'must be env("NAME"), secretFile("path") or a string, or a list of them',
      )
      .transform((value) => [value].flat()),
    toleranceSeconds: wholeNumberShape.default(300),
    maxBodyBytes: z
      .int()
      .min(1)
      .max(HIGHEST_MAX_BODY_BYTES)
      .default(provider.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES),
    basicAuth: z.strictObject({ username: secretShape, password: secretShape }).optional(),
    publicUrl: urlShape.optional(),
    entity: functionShape.optional(),
    subject: functionShape.optional(),
    api: z.strictObject({ key: secretShape, baseUrl: urlShape.optional() }).optional(),
    ...Object.fromEntries(own),
  });
}

const anyObject = z.looseObject({}).optional();
const providerShape = z.strictObject({
  name: z.string().min(1),
  signature: z.custom(
    (value) => typeof value === "function" || "read" in Object(value),
    "must be a scheme, such as hmac({ … })",
  ),
  options: z.record(z.string(), z.enum(Object.keys(OWN_OPTION_SHAPES))).optional(),
  credentials: z.record(z.string().lowercase(), z.string()).optional(),
  maxBodyBytes: wholeNumberShape.optional(),
  distinctBodies: z.boolean().optional(),
  entityKinds: z.array(z.string()).optional(),
  ...Object.fromEntries(
    ["key", "type", "entity", "rank", "subject", "split", "reply"].map((part) => [part, functionShape.optional()]),
  ),
  handshake: anyObject,
  fetchCurrent: anyObject,
  sample: anyObject,
});

/** Makes a preset: a function from a source's name and options to that source. */
export function defineProvider<const Kinds extends OptionKinds = Record<never, never>>(
  provider: Provider<Kinds>,
): (sourceName: string, options: SourceOptions & OwnOptions<Kinds>) => Source {
  check(providerShape, provider, `Provider "${provider?.name}"`);
  for (const [header, option] of Object.entries(provider.credentials ?? {})) {
    // A misspelt option would never be set, and so the header would never be checked.
    if (provider.options?.[option] === "secret") continue;
    throw new SetupError(
      `Provider "${provider.name}": credentials.${header} names "${option}". Add it to options as a "secret".`,
    );
  }

  return (name, given) => {
    check(z.object({ name: nameShape }), { name }, `A ${provider.name} source`);
    const options = check(optionsShape(provider), given, `Source "${name}"`) as Source["options"] & OwnOptions<Kinds>;
    const scheme = typeof provider.signature === "function" ? provider.signature(options) : provider.signature;
    if (scheme.signsUrl && !options.publicUrl) {
      throw new SetupError(
        `Source "${name}": publicUrl is required, because ${provider.name} signs the URL. ` +
          "Give the endpoint's URL exactly as the vendor has it, up to the query.",
      );
    }
    if (options.api && !provider.fetchCurrent) {
      throw new SetupError(
        `Source "${name}": api has no use, because ${provider.name} has no fetchCurrent. Remove it.`,
      );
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
      onEvery: (pattern, handler) => everyHandler(source, pattern, handler),
      onLatest: (entityKind, handler) => latestHandler(source, entityKind, handler),
    };
    return source;
  };
}

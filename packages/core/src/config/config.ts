import { invalidConfig } from "../setup-error.ts";
import { type AdminOptions, adminShape } from "./admin.ts";
import { type AlertOptions, alertsShape, checkSilentSources } from "./alerts.ts";
import { check, durationShape, functionShape, wholeNumberShape } from "./check.ts";
import { checkRetention, type Retention, type RetentionOptions, retentionOf, retentionShape } from "./retention.ts";
import { type Secret, secretShape } from "./secret.ts";
import { is } from "./shape.ts";
import { type AnyHandler, pathOf, type Source } from "./source.ts";

export type HandlersModule = { default: readonly AnyHandler[] };

/** The second form is for CommonJS, where `import()` returns all the exports as the default export. */
export type LazyHandlers = () => Promise<HandlersModule | { default: HandlersModule }>;

export interface ConfigOptions {
  sources: readonly Source[];
  /** A list, or `() => import("./handlers.ts")` so that ingest never loads handler code. */
  handlers?: readonly AnyHandler[] | LazyHandlers;
  /** How long a worker keeps its runs if it stops renewing its lease. 30,000 by default. */
  leaseMs?: number;
  /** How long a process may take to stop. 25,000 by default. */
  shutdownMs?: number;
  /** Connections per worker for handlers' `tx`, 10 by default. A busy handler leaves one for each other, up to half. */
  poolSize?: number;
  /** Bodies are kept for 30 days and keys for 90 by default. */
  retention?: RetentionOptions;
  /** Give the `casing` of your own Drizzle set-up, so that `tx` finds the same columns. */
  drizzle?: { casing?: "snake_case" | "camelCase" };
  /** Named tokens, roles and your own sign-on for the console and the API. */
  admin?: AdminOptions;
  /** Where to report trouble. */
  alerts?: AlertOptions;
  /** Encrypts bodies, headers, rejections and error messages. Each key is 32 bytes in base64, and the first encrypts. */
  encryption?: { keys: readonly Secret[] };
}

/** The features that are off until they are configured. */
type OptionalFeature = "admin" | "alerts" | "encryption";

export interface Config extends Required<Omit<ConfigOptions, OptionalFeature>>, Pick<ConfigOptions, OptionalFeature> {
  retention: Retention;
}

const handlersShape = is.array(
  is.custom<AnyHandler>(
    (value) => "subscription" in Object(value),
    "must come from source.onEvery, source.onLatest, source.onStuck or defineTask",
  ),
);

const configShape = is.object({
  sources: is
    .array(
      is.custom<Source>((value) => "scheme" in Object(value), 'must come from a preset, as in toden("kyc", { … })'),
    )
    .notEmpty("must hold at least one source"),
  handlers: is
    .custom<Config["handlers"]>(
      (value) => Array.isArray(value) || functionShape.accepts(value),
      'must be a list, or () => import("./handlers.ts")',
    )
    .default([]),
  leaseMs: durationShape.min(100).default(30_000),
  shutdownMs: durationShape.default(25_000),
  poolSize: wholeNumberShape.default(10),
  retention: retentionShape.default({}),
  drizzle: is.object({ casing: is.oneOf(["snake_case", "camelCase"]).optional() }).default({}),
  admin: adminShape.optional(),
  alerts: alertsShape.optional(),
  encryption: is.object({ keys: is.array(secretShape).notEmpty("must hold at least one key") }).optional(),
});

function checkNamesDiffer(field: string, named: readonly { name: string }[]): void {
  const repeated = named.find(({ name }, index) => named.findIndex((other) => other.name === name) < index);
  if (repeated) throw invalidConfig(`Config: ${field} has the name "${repeated.name}" twice. Rename one of them.`);
}

function checkPathsDiffer(sources: readonly Source[]): void {
  for (const source of sources) {
    const other = sources.find((one) => one !== source && pathOf(one) === pathOf(source));
    if (!other) continue;
    throw invalidConfig(
      `Config: the sources "${source.name}" and "${other.name}" both have the path "${pathOf(source)}". Change one of them.`,
    );
  }
}

function checkHandlers(list: unknown, sources: readonly Source[]): readonly AnyHandler[] {
  const { handlers } = check(is.object({ handlers: handlersShape }), { handlers: list }, "Config");
  checkNamesDiffer("handlers", handlers);
  const stray = handlers.find(({ source }) => source && !sources.some(({ name }) => name === source.name));
  if (stray?.source) {
    throw invalidConfig(`Config: sources lacks "${stray.source.name}", which handler "${stray.name}" uses. Add it.`);
  }
  return handlers;
}

/**
 * Checks the config and fills in its defaults. Throws a SetupError that names each wrong field.
 *
 * @example
 * export default defineConfig({ sources: [kyc], handlers: [updateCustomer] });
 */
export function defineConfig(options: ConfigOptions): Config {
  const config = check(configShape, options, "Config");
  checkNamesDiffer("sources", config.sources);
  checkPathsDiffer(config.sources);
  checkSilentSources(config.alerts, config.sources);
  if (typeof config.handlers !== "function") checkHandlers(config.handlers, config.sources);
  checkRetention(config.retention, "Config");
  for (const source of config.sources) {
    if (config.encryption && source.options.objects?.length) {
      throw invalidConfig(
        `Source "${source.name}": objects cannot go with encryption, because SQL must read them as plain text. Remove one.`,
      );
    }
    const hint = " A source takes the settings that it leaves out from the config's retention.";
    checkRetention(retentionOf(config, source), `Source "${source.name}"`, hint);
  }
  return config;
}

export async function loadHandlers({ handlers, sources }: Config): Promise<readonly AnyHandler[]> {
  if (typeof handlers !== "function") return handlers;
  const exported = (await handlers())?.default;
  const list = Array.isArray(exported) ? exported : Object(exported).default;
  if (!Array.isArray(list)) {
    throw invalidConfig("Config: the file that handlers imports must end in `export default [/* handlers */]`.");
  }
  return checkHandlers(list, sources);
}

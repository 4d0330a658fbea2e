import { z } from "zod";
import type { Handler } from "../handlers/handler.ts";
import { SetupError } from "../setup-error.ts";
import { check, durationShape, functionShape, wholeNumberShape } from "./check.ts";
import type { Source } from "./source.ts";

type HandlersModule = { default: readonly Handler[] };

/** Importing a CommonJS module gives all its exports as the default one. */
type LazyHandlers = () => Promise<HandlersModule | { default: HandlersModule }>;

export interface ConfigOptions {
  sources: readonly Source[];
  /** A list, or `() => import("./handlers.ts")` so that ingest never loads handler code. */
  handlers?: readonly Handler[] | LazyHandlers;
  /** How long a silent worker keeps its runs. 30,000 by default. */
  leaseMs?: number;
  /** How long a process may take to stop. 25,000 by default. */
  shutdownMs?: number;
  /** Connections per worker for handlers' `tx`. 10 by default. */
  poolSize?: number;
  /** Bodies are kept for 30 days and keys for 90 by default. */
  retention?: { bodyDays?: number; keyDays?: number };
  drizzle?: { casing?: "snake_case" | "camelCase" };
}

export interface Config extends Required<ConfigOptions> {
  retention: { bodyDays: number; keyDays: number };
}

const daysShape = z.number().positive("must be more than 0").max(36_500);

const handlersShape = z.array(
  z.custom<Handler>((value) => "subscription" in Object(value), "must come from source.onEvery or source.onLatest"),
);

const configShape = z.strictObject({
  sources: z
    .array(z.custom<Source>((value) => "scheme" in Object(value), 'must come from a preset, as in toden("kyc", { … })'))
    .min(1, "must hold at least one source"),
  handlers: z
    .custom<Config["handlers"]>(
      (value) => Array.isArray(value) || functionShape.safeParse(value).success,
      'must be a list, or () => import("./handlers.ts")',
    )
    .default([]),
  leaseMs: durationShape.min(100).default(30_000),
  shutdownMs: durationShape.default(25_000),
  poolSize: wholeNumberShape.default(10),
  retention: z.strictObject({ bodyDays: daysShape.default(30), keyDays: daysShape.default(90) }).prefault({}),
  drizzle: z.strictObject({ casing: z.enum(["snake_case", "camelCase"]).optional() }).default({}),
});

function checkNamesDiffer(field: string, named: readonly { name: string }[]): void {
  const repeated = named.find(({ name }, index) => named.findIndex((other) => other.name === name) < index);
  if (repeated) throw new SetupError(`Config: ${field} has the name "${repeated.name}" twice. Give each its own.`);
}

function checkHandlers(list: unknown, sources: readonly Source[]): readonly Handler[] {
  const { handlers } = check(z.object({ handlers: handlersShape }), { handlers: list }, "Config");
  checkNamesDiffer("handlers", handlers);
  const stray = handlers.find((handler) => !sources.some((source) => source.name === handler.source.name));
  if (stray) {
    throw new SetupError(`Config: sources lacks "${stray.source.name}", which handler "${stray.name}" uses. Add it.`);
  }
  return handlers;
}

/** Checks the config and fills in its defaults. */
export function defineConfig(options: ConfigOptions): Config {
  const config = check(configShape, options, "Config");
  checkNamesDiffer("sources", config.sources);
  if (typeof config.handlers !== "function") checkHandlers(config.handlers, config.sources);
  const { bodyDays, keyDays } = config.retention;
  if (keyDays < bodyDays) {
    throw new SetupError(
      `Config: retention.keyDays (${keyDays}) must be at least retention.bodyDays (${bodyDays}), ` +
        "or a stored event could arrive again as new.",
    );
  }
  return config;
}

export async function loadHandlers({ handlers, sources }: Config): Promise<readonly Handler[]> {
  if (typeof handlers !== "function") return handlers;
  const exported = (await handlers())?.default;
  const list = Array.isArray(exported) ? exported : Object(exported).default;
  if (!Array.isArray(list)) {
    throw new SetupError("Config: the file that handlers imports must end in `export default [/* handlers */]`.");
  }
  return checkHandlers(list, sources);
}

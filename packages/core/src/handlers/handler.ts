import type { StandardSchemaV1 } from "@standard-schema/spec";
import { z } from "zod";
import { check, durationShape, functionShape, nameShape, wholeNumberShape } from "../config/check.ts";
import type { Source } from "../config/source.ts";
import type { Payload } from "../events/payload.ts";
import { SetupError } from "../setup-error.ts";
import type { RunContext } from "./context.ts";
import type { Forward } from "./forward.ts";
import type { RetryPolicy } from "./retry.ts";
import type { Subscription } from "./subscription.ts";

export interface HandlerOptions<EventPayload, RunEntity> {
  /** The handler's identity across deploys. */
  name: string;
  run: ((context: RunContext<EventPayload, RunEntity>) => unknown) | Forward;
  /** Any Standard Schema. It types `event.payload`; a run whose payload does not fit is dead at once. */
  schema?: StandardSchemaV1<unknown, EventPayload>;
  /** Per worker process. 10 by default. */
  concurrency?: number;
  /** Across all workers. */
  rateLimit?: { max: number; perMs: number };
  /** 30,000 by default. */
  timeoutMs?: number;
  /** By default 15 attempts, with a delay that doubles from 5 seconds to 6 hours. */
  retry?: Partial<RetryPolicy>;
}

export interface Handler {
  name: string;
  source: Source;
  subscription: Subscription;
  run: ((context: RunContext) => unknown) | Forward;
  schema?: StandardSchemaV1<unknown, Payload>;
  concurrency: number;
  rateLimit?: { max: number; perMs: number };
  timeoutMs: number;
  retry: RetryPolicy;
}

const SIX_HOURS_MS = 6 * 60 * 60 * 1000;
const delayShape = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

const optionsShape = z.strictObject({
  name: nameShape,
  run: z.custom<Handler["run"]>(
    (run) => functionShape.safeParse(run).success || (run as Forward | undefined)?.kind === "forward",
    "must be a function or forward({ url, secret })",
  ),
  schema: z
    .custom<StandardSchemaV1>((schema) => "~standard" in Object(schema), "must be a Standard Schema, such as zod's")
    .optional(),
  concurrency: wholeNumberShape.default(10),
  rateLimit: z.strictObject({ max: wholeNumberShape, perMs: durationShape }).optional(),
  timeoutMs: durationShape.default(30_000),
  retry: z
    .strictObject({
      attempts: wholeNumberShape.default(15),
      delayMs: delayShape.default(5000),
      maxDelayMs: delayShape.default(SIX_HOURS_MS),
    })
    .prefault({}),
});

const patternsShape = z
  .array(z.string().regex(/^(?:[^*]+\*?|\*)$/, 'must be a type, a prefix such as "message.*", or "*"'))
  .min(1, "must not be empty");

function checkOptions(source: Source, options: { name: string }) {
  const owner = typeof options?.name === "string" ? `Handler "${options.name}"` : `A handler of "${source.name}"`;
  return { owner, checked: check(optionsShape, options, owner) };
}

export function everyHandler(source: Source, pattern: string | readonly string[], options: { name: string }): Handler {
  const { owner, checked } = checkOptions(source, options);
  const { patterns } = check(z.object({ patterns: patternsShape }), { patterns: [pattern].flat() }, owner);
  const subscription = { handler: checked.name, source: source.name, patterns, entityKind: null };
  return { ...checked, source, subscription };
}

export function latestHandler(source: Source, entityKind: string, options: { name: string }): Handler {
  const { owner, checked } = checkOptions(source, options);
  check(z.object({ entityKind: z.string().min(1) }), { entityKind }, owner);
  const { entity, entityKinds } = source.provider;
  if (!source.options.entity && (!entity || entityKinds?.includes(entityKind) === false)) {
    const known = entity ? `only ${entityKinds?.map((kind) => `"${kind}"`).join(", ")}` : "no entities";
    throw new SetupError(
      `${owner}: onLatest("${entityKind}") would never run, because source "${source.name}" produces ${known}. ` +
        "Correct the kind, use onEvery, or give the source an entity function.",
    );
  }
  const subscription = { handler: checked.name, source: source.name, patterns: [], entityKind };
  return { ...checked, source, subscription };
}

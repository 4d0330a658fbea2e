import type { StandardSchemaV1 } from "@standard-schema/spec";
import { check, durationShape, functionShape, nameShape, stuckShape, wholeNumberShape } from "../config/check.ts";
import { is } from "../config/shape.ts";
import type { Payload } from "../events/payload.ts";
import { invalidConfig } from "../setup-error.ts";
import type { AppDatabase } from "./app-database.ts";
import type { BatchContext, RunContext, Transaction } from "./context.ts";
import type { Forward } from "./forward.ts";
import type { RetryPolicy } from "./retry.ts";
import type { Subscription, TimerRule } from "./subscription.ts";

export interface HandlerOptions<EventPayload, RunEntity, Tx = Transaction> {
  /** The handler's identity across deploys. */
  name: string;
  run: ((context: RunContext<EventPayload, RunEntity, NoInfer<Tx>>) => unknown) | Forward;
  /** The app's own database client, through an adapter from `hookwell/database`. It provides and types `tx`. */
  database?: AppDatabase<Tx>;
  /** Any Standard Schema. It types `event.payload`; a run whose payload does not fit is dead at once. */
  schema?: StandardSchemaV1<unknown, EventPayload>;
  /**
   * How many calls may run at once in each worker process. 10 by default. Runs from a replay or a backfill leave one
   * slot free for live events, unless this is 1.
   */
  concurrency?: number;
  /** At most `max` calls start in each `perMs`, counted across all workers. A window begins with its first call. */
  rateLimit?: { max: number; perMs: number };
  /**
   * The time limit for one attempt, 30,000 by default. Hookwell then aborts `signal`, cancels the running query, rolls
   * `tx` back and counts a failed attempt.
   */
  timeoutMs?: number;
  /** By default 15 attempts, with a delay that doubles from 5 seconds to 6 hours and has up to 25% of jitter. */
  retry?: Partial<RetryPolicy>;
}

/**
 * A handler that takes many runs in one call and one transaction. A batch may mix tenants. `concurrency`, `rateLimit` and
 * `timeoutMs` apply to calls.
 *
 * A batch that throws is split in halves, with up to 64 extra calls, and only the runs of the parts that still fail use an
 * attempt. `PermanentError` makes a run dead only if it was alone in its call. After `RetryLaterError`, a timeout or a lost
 * connection, the batch is retried without being split.
 *
 * A run that does not match `schema` is dead, and the handler gets the others. If a run is cancelled during the call,
 * nothing commits, and the others run again without using an attempt. Runs that fail together share one error message,
 * which is removed once any of their events is erased or pruned.
 *
 * @example
 * mail.onEvery("*", {
 *   name: "analytics",
 *   runBatch: ({ runs, tx }) => tx.insert(opens).values(runs.map(({ event }) => ({ key: event.key }))),
 * });
 */
export interface BatchHandlerOptions<EventPayload, RunEntity, Tx = Transaction>
  extends Omit<HandlerOptions<EventPayload, RunEntity, Tx>, "run"> {
  runBatch(context: BatchContext<EventPayload, RunEntity, NoInfer<Tx>>): unknown;
  /**
   * A call starts once `maxSize` runs are due (500 by default, and 10,000 at most), or the oldest has waited `maxWaitMs`
   * (200). A batch takes no more runs once its uncompressed events exceed 8 MiB.
   */
  batch?: { maxSize?: number; maxWaitMs?: number };
}

export interface StuckHandlerOptions<EventPayload, RunEntity, Tx = Transaction>
  extends HandlerOptions<EventPayload, RunEntity, Tx>,
    TimerRule {}

/** A handler's checked options, with their defaults. */
export interface HandlerSettings {
  name: string;
  subscription: Subscription;
  /** For a batch handler, this calls `runBatch` with one run. */
  run: ((context: RunContext) => unknown) | Forward;
  runBatch?: (context: BatchContext) => unknown;
  /** Set if and only if `runBatch` is set. */
  batch?: { maxSize: number; maxWaitMs: number };
  schema?: StandardSchemaV1<unknown, Payload>;
  database?: AppDatabase;
  concurrency: number;
  rateLimit?: { max: number; perMs: number };
  timeoutMs: number;
  retry: RetryPolicy;
}

/** What these functions need to know of a source. */
interface HandlerSource {
  name: string;
  provider: { entity?: unknown; entityKinds?: readonly string[] };
  scheme: { allowsUnsigned?: unknown };
  options: { entity?: unknown; api?: unknown; tenants?: { api?: unknown } };
}

/** One statement claims a batch and one marks it done, so its size has a limit. */
const MAX_BATCH_SIZE = 10_000;

const SIX_HOURS_MS = 6 * 60 * 60 * 1000;
const delayShape = is.int.min(0).max(2 ** 31 - 1);

export const commonFields = {
  name: nameShape,
  schema: is
    .custom<StandardSchemaV1>((schema) => "~standard" in Object(schema), "must be a Standard Schema, such as zod's")
    .optional(),
  database: is
    .custom<AppDatabase>(
      (database) => typeof Object(database).transact === "function",
      'must come from an adapter in "hookwell/database", such as fromKysely(db)',
    )
    .optional(),
  concurrency: wholeNumberShape.default(10),
  rateLimit: is.object({ max: wholeNumberShape, perMs: durationShape }).optional(),
  timeoutMs: durationShape.default(30_000),
  retry: is
    .object({
      attempts: wholeNumberShape.default(15),
      delayMs: delayShape.default(5000),
      maxDelayMs: delayShape.default(SIX_HOURS_MS),
    })
    .default({}),
};

const singleShape = is.object({
  ...commonFields,
  run: is.custom<HandlerSettings["run"]>(
    (run) => functionShape.accepts(run) || (run as Forward | undefined)?.kind === "forward",
    "must be a function or forward({ url, secret })",
  ),
  runBatch: is.oneOf([undefined]),
  batch: is.custom<undefined>((batch) => batch === undefined, "has no use without runBatch. Remove it").optional(),
});

const batchShape = is.object({
  ...commonFields,
  run: is.custom<undefined>((run) => run === undefined, "cannot be used together with runBatch. Remove one").optional(),
  runBatch: is.custom<(context: BatchContext) => unknown>((run) => typeof run === "function", "must be a function"),
  batch: is
    .object({ maxSize: wholeNumberShape.max(MAX_BATCH_SIZE).default(500), maxWaitMs: delayShape.default(200) })
    .default({}),
});

const patternsShape = is
  .array(is.string.regex(/^(?:[^*]+\*?|\*)$/, 'must be a type, a prefix such as "message.*", or "*"'))
  .notEmpty();

function checkOptions(source: HandlerSource, options: { name: string; runBatch?: unknown }) {
  const owner = typeof options?.name === "string" ? `Handler "${options.name}"` : `A handler of "${source.name}"`;
  if (options?.runBatch === undefined) {
    const checked = check(singleShape, options, owner);
    if (source.options.tenants && typeof checked.run !== "function" && !checked.run.envelope) {
      throw invalidConfig(
        `${owner}: forward() needs envelope: true, because source "${source.name}" has tenants, ` +
          "and only the envelope tells your app which tenant an event belongs to.",
      );
    }
    return { owner, checked };
  }
  const checked = check(batchShape, options, owner);
  const run = ({ event, entity, attempt, replay, idempotencyKey, enqueue, tx, signal, log }: RunContext) =>
    checked.runBatch({ runs: [{ event, entity, attempt, replay, idempotencyKey, enqueue }], tx, signal, log });
  return { owner, checked: { ...checked, run } };
}

export function everyHandler(
  source: HandlerSource,
  pattern: string | readonly string[],
  options: { name: string },
): HandlerSettings {
  const { owner, checked } = checkOptions(source, options);
  const { patterns } = check(is.object({ patterns: patternsShape }), { patterns: [pattern].flat() }, owner);
  const subscription = { handler: checked.name, source: source.name, patterns, entityKind: null };
  return { ...checked, subscription };
}

export function latestHandler(
  source: HandlerSource,
  entityKind: string,
  options: { name: string },
  method = "onLatest",
): HandlerSettings {
  const { owner, checked } = checkOptions(source, options);
  check(is.object({ entityKind: is.text }), { entityKind }, owner);
  const { entity, entityKinds } = source.provider;
  if (!source.options.entity && (!entity || entityKinds?.includes(entityKind) === false)) {
    const known = entity ? `only ${entityKinds?.map((kind) => `"${kind}"`).join(", ")}` : "no entities";
    throw invalidConfig(
      `${owner}: ${method}("${entityKind}") would never run, because source "${source.name}" produces ${known}. ` +
        "Correct the kind, use onEvery, or give the source an entity function.",
    );
  }
  if (source.scheme.allowsUnsigned && !(source.options.api ?? source.options.tenants?.api)) {
    throw invalidConfig(
      `${owner}: ${method}("${entityKind}") would never run, because source "${source.name}" gets its states from ` +
        "the vendor's API. Give it api: { key }.",
    );
  }
  const subscription = { handler: checked.name, source: source.name, patterns: [], entityKind };
  return { ...checked, subscription };
}

export function stuckHandler(source: HandlerSource, entityKind: string, given: { name: string }): HandlerSettings {
  const { statuses, afterMs, ...options } = Object(given);
  const handler = latestHandler(source, entityKind, options, "onStuck");
  const timer = check(is.object(stuckShape), { statuses, afterMs }, `Handler "${handler.name}"`);
  return { ...handler, subscription: { ...handler.subscription, timer } };
}

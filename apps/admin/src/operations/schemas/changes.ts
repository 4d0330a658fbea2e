import { z } from "zod";
import { count, name, rowId, time, typed } from "./common.ts";
import { eventFilters } from "./events.ts";

export const MAX_SEED_KEYS = 1_000_000;

export const handlerRequest = z.strictObject({ handler: name });
export const cancelRequest = eventFilters.extend({ handler: name });
export const replayRequest = cancelRequest.extend({
  includeDone: z.boolean().optional().describe("Run finished events again too, each with a new idempotency key"),
});
export const seedRequest = z.strictObject({
  source: name,
  keys: z
    .array(typed)
    .min(1, "there are none; give one key on each line")
    .max(MAX_SEED_KEYS, `must be at most ${MAX_SEED_KEYS}; split the file`),
});
export const retryRequest = z.strictObject({ source: name });
export const eraseRequest = z.strictObject({ subject: typed });

const counts = z.record(z.string(), count);

export const preview = z
  .object({
    count: count.describe("How many things the change would touch now"),
    summary: z.string().describe("The same as a sentence"),
    counts: counts.describe("By kind, named as in the change's `counts`"),
    notes: z.array(z.string()).describe("What to know first"),
  })
  .meta({ id: "Preview" });

export const ACTIONS = ["replay", "cancel", "pause", "resume", "retire", "seed", "retry", "erase"] as const;

/** A change and its audit record are one thing. */
export const change = z
  .object({
    id: rowId,
    action: z.enum(ACTIONS),
    request: z.record(z.string(), z.union([z.string(), z.boolean()])).describe("A subject is here only as a digest"),
    state: z.enum(["running", "done", "interrupted"]).describe("Asking for an interrupted change again finishes it"),
    total: count.describe("The count at its start"),
    done: count,
    counts,
    summary: z.string().describe("What it has done so far, as a sentence"),
    notes: z.array(z.string()),
    startedAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: "Change" });

export type HandlerRequest = z.input<typeof handlerRequest>;
export type CancelRequest = z.input<typeof cancelRequest>;
export type ReplayRequest = z.input<typeof replayRequest>;
export type SeedRequest = z.input<typeof seedRequest>;
export type RetryRequest = z.input<typeof retryRequest>;
export type EraseRequest = z.input<typeof eraseRequest>;
export type Preview = z.infer<typeof preview>;
export type Change = z.infer<typeof change>;

import { z } from "zod";
import { count, name, rowId, tenantId, time, typed } from "./common.ts";
import { eventFilters } from "./event-filters.ts";

export const MAX_SEED_KEYS = 1_000_000;

export const handlerRequest = z.strictObject({ handler: name });
export const cancelRequest = eventFilters.extend({ handler: name });
export const replayRequest = cancelRequest.extend({
  includeDone: z.boolean().optional().describe("Run finished events again too, each with a new idempotency key"),
});
export const seedRequest = z.strictObject({
  source: name,
  tenant: tenantId.optional().describe("Required if each tenant has its own secret"),
  keys: z
    .array(typed)
    .min(1, "there are none; give one key on each line")
    .max(MAX_SEED_KEYS, `must be at most ${MAX_SEED_KEYS}; split the file`)
    .optional(),
  file: z.string().optional().describe("In place of `keys`: the text of a CSV file, or of a list with one key a line"),
  column: name.optional().describe("The file's column of keys, by its name in the header or by its number from 1"),
});
export const retryRequest = z.strictObject({ source: name, tenant: tenantId.optional() });
export const catchUpRequest = z.strictObject({
  source: name,
  since: name.describe("ISO 8601 (UTC without a zone), a Unix time, or an age such as `6h`"),
  tenant: tenantId.optional().describe("Required if each tenant has its own secret or API key"),
});
export const sourceRequest = z.strictObject({ source: name });
export const eraseRequest = z.strictObject({
  subject: typed,
  tenant: tenantId.optional().describe("Only under this tenant"),
  allTenants: z.boolean().optional().describe("Under every tenant, and where there is none"),
});

const counts = z.record(z.string(), count);

export const previewId = z.uuid("must be the id of a preview");

/** Added to a change's request. The other fields may then be left out. */
export const confirmation = z.looseObject({
  preview: previewId.optional().describe("A preview's `id`. The change applies to what that preview counted, once"),
});

export const preview = z
  .object({
    id: previewId.describe("Send it as `preview` within an hour to confirm exactly this"),
    count: count.describe("How many things the change would touch now"),
    summary: z.string().describe("The same as a sentence"),
    counts: counts.describe("By kind, named as in the change's `counts`"),
    notes: z.array(z.string()).describe("What to know first"),
    breakdown: z
      .array(z.object({ by: z.string(), name: z.string(), count }))
      .describe("The count in groups, such as by `state` or `type`. Small groups are joined as `others`"),
    examples: z
      .array(
        z.object({
          text: z.string(),
          eventId: rowId.optional(),
          rejectionId: rowId.optional(),
          receivedAt: time.optional(),
        }),
      )
      .describe("A few of the things that it would touch"),
    subject: z.string().optional().describe("For an erasure, the subject that was searched for"),
  })
  .meta({ id: "Preview" });

export const ACTIONS = [
  "replay",
  "cancel",
  "pause",
  "resume",
  "retire",
  "retire-source",
  "seed",
  "retry",
  "erase",
  "reindex",
  "refresh",
  "export",
  "import",
  "catch-up",
  "read",
  "finish",
] as const;

/** A change and its audit record are one thing. */
export const change = z
  .object({
    id: rowId,
    actor: z.string().nullable().describe("Who asked for it. Null if nobody was recorded"),
    action: z.enum(ACTIONS),
    request: z.record(z.string(), z.union([z.string(), z.boolean()])).describe("A subject is here only as a digest"),
    state: z.enum(["running", "done", "interrupted"]).describe("Asking for an interrupted change again finishes it"),
    total: count.describe("The count at its start. A catch-up may find more"),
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
export type CatchUpRequest = z.input<typeof catchUpRequest>;
export type SourceRequest = z.input<typeof sourceRequest>;
export type EraseRequest = z.input<typeof eraseRequest>;
export type Preview = z.infer<typeof preview>;
export type Change = z.infer<typeof change>;

export type PreviewName = { id: string; action: Change["action"] };

/** A preview that was made earlier. Once it is confirmed, its change takes its place. */
export type SavedPreview = { preview?: Preview; change?: Change };

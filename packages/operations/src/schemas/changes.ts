import { z } from "zod";
import { count, rowId, time } from "./common.ts";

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
    subject: z.string().optional().describe("For an erasure, the first of `subjects`"),
    subjects: z.array(z.string()).optional().describe("For an erasure, the subjects that were searched for"),
    furtherSubjects: z
      .array(z.object({ subject: z.string(), count }))
      .optional()
      .describe(
        "For an erasure, the other subjects in those events, each with the count of its events that would stay",
      ),
  })
  .meta({ id: "Preview" });

/** A change and its audit record are one thing. */
export const change = z
  .object({
    id: rowId,
    actor: z.string().nullable().describe("Who asked for it. Null if nobody was recorded"),
    action: z.string(),
    request: z
      .record(z.string(), z.union([z.string(), z.boolean()]))
      .describe("A subject is here only as a keyed hash"),
    state: z
      .enum(["running", "done", "interrupted", "failed"])
      .describe(
        "Asking for an interrupted change again finishes it. A failed one has ended, and `notes` has the cause",
      ),
    total: count.describe("The count at its start. A catch-up may find more"),
    done: count,
    counts,
    summary: z.string().describe("What it has done so far, as a sentence"),
    notes: z.array(z.string()),
    startedAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: "Change" });

/** A preview that was made earlier. Once it is confirmed, its change takes its place. */
export const savedPreview = z.object({ preview, change }).partial();

/** Whether nothing more will come of a change. */
export const hasEnded = ({ state }: Pick<Change, "state">) => state === "done" || state === "failed";

export type SavedPreview = z.infer<typeof savedPreview>;
export type Preview = z.infer<typeof preview>;
export type Change = z.infer<typeof change>;

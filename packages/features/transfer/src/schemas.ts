import { counted } from "@hookwell/core";
import { type Counts, preview, rowId } from "@hookwell/operations";
import { z } from "zod";

/** A query has only text. */
const flag = z.stringbool("must be true or false").optional();

export const importQuery = z.strictObject({
  runHandlers: flag.describe("Run handlers for the new events, as if they had been delivered"),
  firstLine: z.coerce
    .number<number | string>()
    .int()
    .min(1)
    .optional()
    .describe("For a part: the number of its first line"),
  more: flag.describe("For a part: another follows, so the change stays open"),
  change: rowId.optional().describe("For a later part: the id of the change that the first part opened"),
});

/** It has no id, because the file is not stored. Confirming it means sending the lines again. */
export const importPreview = preview.pick({ count: true, summary: true, counts: true, notes: true });

export type ImportPreview = z.infer<typeof importPreview>;
export type ImportQuery = z.input<typeof importQuery>;

export function previewOf(counts: Counts, notes: string[]): ImportPreview {
  const { imported = 0, duplicate = 0 } = counts;
  const summary = `Import ${counted(imported, "event")}; ${counted(duplicate, "is", "are")} stored already.`;
  return { count: imported, summary, counts, notes };
}

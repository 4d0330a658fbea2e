import { allTenantsInQuery, eventFilters, hints, rowId } from "@hookwell/operations";
import { z } from "zod";
import { exportLine } from "../line-format.ts";
import { cursorText } from "./cursor.ts";

export const followQuery = eventFilters.extend({
  allTenants: allTenantsInQuery,
  cursor: cursorText.optional().describe("From the answer before, which must have had the same filters"),
  lookBackMs: z.coerce
    .number<number | string>()
    .min(0)
    .optional()
    .describe(
      "Without a cursor: start this long before now. With `id`, `key`, `since` or `until`, all the past counts",
    ),
});

const pageOf = <Line extends z.ZodType>(line: Line) =>
  z.object({
    items: z.array(z.object({ id: rowId, line })),
    cursor: z.string().describe("For the next request"),
    more: z.boolean().describe("Whether the next request should follow at once"),
    hints,
    database: z.string().describe("Equal for two Hookwells only while they use the same database"),
  });

/** Admin writes a line as it is before parsing. */
export const followPage = pageOf(exportLine as z.ZodType as z.ZodType<z.input<typeof exportLine>>);

/** The follower checks each line alone, so that one which it cannot read holds up no other. */
export const receivedPage = pageOf(z.unknown());

export type ReceivedPage = z.infer<typeof receivedPage>;

import * as db from "@hookwell/db";
import { forHandler, readFilter } from "../filters.ts";
import { parseInput } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import { type CancelRequest, cancelRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import { audited, type Plan } from "./changes.ts";
import { requireHandler } from "./handlers.ts";

export async function planCancel({ sql }: Parts, input: CancelRequest): Promise<Plan> {
  const typed = parseInput(cancelRequest, input);
  const { handler } = await requireHandler(sql, typed.handler);
  const filter = forHandler(handler, await readFilter(sql, typed));
  const { count, span } = await db.measure(sql, db.cancelTargets(sql, handler, filter));
  return {
    action: "cancel",
    request: audited(typed),
    preview: {
      count,
      summary: `Cancel ${counted(count, "pending or dead run")} of ${handler}.`,
      counts: { cancelled: count },
      notes: ["Attempts under way will finish. A replay brings a cancelled run back, for as long as its body is kept."],
    },
    async run(batch) {
      for (let left = span; left.after < left.last; ) {
        ({ rest: left } = await batch(async (tx) => {
          const { ids, rest } = await db.nextBatch(tx, db.cancelTargets(tx, handler, filter), left);
          return { done: ids.length, counts: { cancelled: await db.cancelRuns(tx, ids) }, rest };
        }));
      }
      return [];
    },
  };
}

import { counted, type RunId } from "@hookwell/core";
import { cancelCountedRuns } from "@hookwell/db";
import {
  allTenants,
  auditedFilters,
  defineChange,
  describeEvents,
  describeUndispatched,
  eventFilters,
  filterHints,
  name,
  readFilter,
  readStamped,
  requireOneTenant,
  skipped,
} from "@hookwell/operations";
import { previewCancel } from "../../queries/choose-runs.ts";
import { requireHandler } from "./handlers.ts";
import { RUN_FLAGS } from "./run-flags.ts";

const LATER_RUNS = "Their runs will not be cancelled. To hold those back, pause the handler.";

export const cancelChange = defineChange({
  action: "cancel",
  path: "/cancel",
  summary: "Cancel pending and dead runs",
  input: eventFilters.extend({ handler: name, allTenants }),
  command: {
    usage: "cancel",
    description: "cancel a handler's scheduled, pending and dead runs",
    flags: RUN_FLAGS,
  },
  summarize: ({ handler }, { cancelled = 0 }) => `Cancelled ${counted(cancelled, "run")} of ${handler}.`,

  async count(parts, typed, draft) {
    const { sql } = parts;
    const { handler, source } = await requireHandler(sql, typed.handler);
    const filter = await readFilter(sql, typed);
    await requireOneTenant(sql, { source: source || undefined, ...filter }, typed.allTenants);
    const { count, ...targets } = await previewCancel(sql, draft.id, handler, filter);
    const waiting = targets.groups.some(({ by, name }) => by === "state" && name === "scheduled")
      ? "waiting"
      : "pending";
    const states = typed.state === "pending" ? waiting : typed.state === "dead" ? "dead" : `${waiting} or dead`;
    return {
      request: await auditedFilters(sql, typed),
      terms: null,
      preview: {
        count,
        summary: `Cancel ${counted(count, `${states} run`)} of ${handler}.`,
        counts: { cancelled: count },
        ...describeEvents(targets, count, ["state", "type"]),
        notes: [
          ...(await filterHints(parts, typed, count)),
          ...(typed.state === "done" ? ["A run that is done cannot be cancelled."] : []),
          ...(await describeUndispatched(sql, source, LATER_RUNS)),
          "Attempts in progress will finish. A replay brings a cancelled run back, for as long as its body is kept.",
        ],
      },
    };
  },

  async apply(_, { eachBatch }) {
    await eachBatch(async (tx, items) => {
      const cancelled = (await cancelCountedRuns(tx, readStamped<RunId>(items))).length;
      return { counts: { cancelled, ...skipped(items.length - cancelled) } };
    });
    return [];
  },
});

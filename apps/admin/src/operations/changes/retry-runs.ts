import { counted, type RunId } from "@hookwell/core";
import { readRunStates, retryCountedRuns } from "@hookwell/db";
import {
  allTenants,
  auditedFilters,
  type Counted,
  defineChange,
  describeEvents,
  eventFilters,
  filterHints,
  name,
  OperationError,
  type Parts,
  readFilter,
  readStamped,
  requireOneTenant,
  skipped,
} from "@hookwell/operations";
import { previewRetry } from "../../queries/choose-runs.ts";
import { describeHoldUps, requireHandler } from "./handlers.ts";
import { RUN_FLAGS } from "./run-flags.ts";

const NOTHING =
  "No matching run waits for a retry. A run that waits on purpose keeps its time, and a dead run needs `hookwell replay`.";

/** Removes the runs' delayed jobs first, because a run that fails again gets a new one. It never fails. */
async function wake({ sql, queues }: Parts, handler: string, runs: readonly { id: RunId; eventId: string }[]) {
  const jobs = queues.jobsOf(handler);
  const isNotRetried = (id: string) => !runs.some((run) => run.id === id);
  await jobs.removeOutdated((ids) => readRunStates(sql, ids.filter(isNotRetried) as RunId[])).catch(() => {});
  await jobs.wake(runs.map((run) => run.eventId));
}

export const retryRunsChange = defineChange({
  // The records of `rejections retry` have the action "retry".
  action: "retry-runs",
  path: "/retry",
  summary: "Make runs that wait for a retry due now",
  input: eventFilters.extend({ handler: name, allTenants }),
  command: {
    usage: "retry",
    description: "make a handler's runs that wait for a retry due now",
    flags: RUN_FLAGS,
  },
  summarize: ({ handler }, { retried = 0 }) => `Made ${counted(retried, "run")} of ${handler} due now.`,

  async count(parts, typed, draft): Promise<Counted<{ handler: string; subscription: string }>> {
    const { sql } = parts;
    const definition = await requireHandler(sql, typed.handler);
    const { handler, source, entityKind, timer } = definition;
    const filter = await readFilter(sql, typed);
    await requireOneTenant(sql, { source: source || undefined, ...filter }, typed.allTenants);
    const { count, ...targets } = await previewRetry(sql, draft.id, definition, filter);
    const notes = [
      ...(await describeHoldUps(sql, handler)),
      "Each run keeps its idempotency key and its count of attempts, so one that fails again has used another attempt.",
      ...(entityKind && !timer ? ["A run whose entity has a newer state is superseded instead."] : []),
    ];
    return {
      request: await auditedFilters(sql, typed),
      terms: { handler, subscription: definition.key },
      preview: {
        count,
        summary: `Retry ${counted(count, "run")} of ${handler} now.`,
        counts: { retried: count },
        ...describeEvents(targets, count, ["type"]),
        notes: count > 0 ? notes : [NOTHING, ...(await filterHints(parts, typed, count))],
      },
    };
  },

  async check(_, tx, { handler, subscription }) {
    if ((await requireHandler(tx, handler)).key === subscription) return;
    throw new OperationError("conflict", `A deploy has changed what ${handler} subscribes to. Count again.`);
  },

  async apply(parts, { terms: { handler }, eachBatch }) {
    let hasTargets = false;
    await eachBatch(async (tx, items) => {
      hasTargets = true;
      const runs = await retryCountedRuns(tx, readStamped<RunId>(items));
      return {
        counts: { retried: runs.length, ...skipped(items.length - runs.length) },
        afterCommit() {
          if (runs.length > 0) void wake(parts, handler, runs);
        },
      };
    });
    return hasTargets ? describeHoldUps(parts.sql, handler) : [NOTHING];
  },
});

import { type Database, type Finished, finishRuns, retryingConflicts } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { batchCalls, type LoopOptions, retryUntilSuccess } from "@hookwell/service";

/** While runs keep ending, they are gathered for this long. Their receipts have already decided their outcome. */
const GATHER_MS = 10;

/** Returns for each run whether its claim was still valid. */
export type MarkDone = (runs: readonly Finished[]) => Promise<boolean[]>;

/** Marks the runs of all handlers as done, many in one statement, and wakes their tasks. */
export function createMarkDone(sql: Database, queues: Queues, retrying: Omit<LoopOptions, "everyMs">): MarkDone {
  async function finish(calls: (readonly Finished[])[]): Promise<boolean[][]> {
    const finished = calls.flat();
    const { held, tasks } = await retryUntilSuccess(retrying, () => retryingConflicts(() => finishRuns(sql, finished)));
    queues.wakeHandlers(tasks);
    return calls.map((runs) => held.splice(0, runs.length));
  }
  const weigh = (runs: readonly Finished[]) => runs.reduce((sum, { tasks = 0 }) => sum + 1 + tasks, 0);
  return batchCalls({ maxWeight: 1000, weigh, restMs: GATHER_MS }, finish);
}

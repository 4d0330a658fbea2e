import { type Database, type Finished, finishRuns, retryingConflicts } from "@hookwell/db";
import { batchCalls, type LoopOptions, retryUntilSuccess } from "@hookwell/service";

/** While runs keep ending, they are gathered for this long. Their receipts have already decided their outcome. */
const GATHER_MS = 10;

/** Returns for each run whether its claim was still valid. */
export type MarkDone = (runs: readonly Finished[]) => Promise<boolean[]>;

/** Marks the runs of all handlers as done, many in one statement. */
export function createMarkDone(sql: Database, retrying: Omit<LoopOptions, "everyMs">): MarkDone {
  async function finish(calls: (readonly Finished[])[]): Promise<boolean[][]> {
    const finished = calls.flat();
    const held = await retryUntilSuccess(retrying, () => retryingConflicts(() => finishRuns(sql, finished)));
    return calls.map((runs) => held.splice(0, runs.length));
  }
  return batchCalls({ maxWeight: 1000, weigh: (runs) => runs.length, restMs: GATHER_MS }, finish);
}

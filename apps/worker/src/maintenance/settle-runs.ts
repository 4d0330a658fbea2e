import { type AnyHandler, groupBy } from "@hookwell/core";
import { type Database, findUnsettledRuns, retryingConflicts, settleRuns } from "@hookwell/db";
import { commitsElsewhere, type HandlerDatabases } from "../run/handler-databases.ts";
import type { RunReport } from "../run/outcomes.ts";

const BATCH = 1000;

export interface SettlingParts {
  sql: Database;
  databases: HandlerDatabases;
  report(reports: RunReport[]): void;
  wake(handler: string): void;
  onError(error: unknown): void;
}

/**
 * Returns a function that starts to settle the unsettled runs of these handlers. Each handler goes at its own pace, so
 * that a database which does not answer delays no other. Its result has a promise for each handler that it has started.
 */
export function createSettler(
  handlers: readonly AnyHandler[],
  { sql, databases, report, wake, onError }: SettlingParts,
) {
  const byName = new Map(handlers.map((handler) => [handler.name, handler]));
  const busy = new Set<string>();

  async function settle(handler: AnyHandler, found: Awaited<ReturnType<typeof findUnsettledRuns>>): Promise<void> {
    const { name, source } = handler;
    for (let runs = found; runs.length > 0; runs = await findUnsettledRuns(sql, [name], BATCH)) {
      const committed = await databases.findCommitted(handler, runs);
      const outcomes = runs.map((run) => ({
        ...run,
        committedElsewhere: commitsElsewhere(handler) && committed.has(run.runId),
      }));
      const { done, tasks } = await retryingConflicts(() => settleRuns(sql, outcomes));
      if (done.length > 0)
        report(done.map((run) => ({ ...run, source: source?.name, handler: name, outcome: "done" })));
      for (const one of new Set([name, ...tasks.map((task) => task.handler)])) wake(one);
    }
  }

  return async (): Promise<Promise<void>[]> => {
    const free = [...byName.keys()].filter((name) => !busy.has(name) && databases.isReady(name));
    if (free.length === 0) return [];
    return [...groupBy(await findUnsettledRuns(sql, free, BATCH), (run) => run.handler)].map(([name, runs]) => {
      busy.add(name);
      return settle(byName.get(name) as AnyHandler, runs)
        .catch(onError)
        .finally(() => busy.delete(name));
    });
  };
}

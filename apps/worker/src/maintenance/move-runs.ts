import {
  type Database,
  type Duty,
  findChangedHandlers,
  HAS_CHANGED_HANDLERS,
  type MovePosition,
  type MoveTools,
  moveRuns,
} from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";

const MOVE_RUNS_EVERY_MS = 2000;

/** Stranded runs are read again by every pass. So after one, a handler rests for this many times as long as it took. */
const REST_FACTOR = 20;

/** Gives waiting runs to their handlers' newest subscriptions, where they fit. */
export function runMovingLoop(sql: Database, queues: Queues, tools: MoveTools, log: Log, signal: AbortSignal): Duty {
  const restsUntil = new Map<string, number>();

  async function pass(handler: string): Promise<void> {
    const startedAt = performance.now();
    let runs = 0;
    let after: MovePosition | undefined;
    do {
      const { moved, next } = await moveRuns(sql, handler, tools, after);
      if (moved > 0) void queues.jobsOf(handler).wake([]);
      runs += moved;
      after = next;
    } while (after && !signal.aborted);
    if (runs > 0) log.info({ handler, runs }, "moved runs to a changed subscription");
    else restsUntil.set(handler, startedAt + (performance.now() - startedAt) * REST_FACTOR);
  }

  async function runOnce(): Promise<void> {
    for (const handler of await findChangedHandlers(sql)) {
      if (performance.now() >= (restsUntil.get(handler) ?? 0)) await pass(handler);
    }
  }

  return { everyMs: MOVE_RUNS_EVERY_MS, isDue: () => HAS_CHANGED_HANDLERS, runOnce };
}

import { type DispatchRecord, MIB, readEvent, type Source } from "@hookwell/core";
import {
  type Database,
  dispatchEvents,
  type QueuedRun,
  retryingConflicts,
  type TakeOptions,
  takeEvents,
} from "@hookwell/db";
import { sharedCalls } from "@hookwell/service";

const MAX_EVENTS = 1000;
const MAX_BYTES = 8 * MIB;

export interface DispatcherParts {
  sql: Database;
  leaseMs: number;
  /** Must not fail: a run without a job is the sweep's to find. */
  enqueue(runs: QueuedRun[]): Promise<void>;
  report(source: string, records: DispatchRecord[]): void;
}

export interface Dispatcher {
  /** Dispatches the events that a job names. Jobs that come together share a transaction. */
  dispatch(eventIds: string[]): Promise<unknown>;
  /** Dispatches one batch of the events that no job has come for. Gives whether there are more. */
  sweep(olderThanMs: number): Promise<boolean>;
}

export function createDispatcher(source: Source, { sql, leaseMs, enqueue, report }: DispatcherParts): Dispatcher {
  const limits = { source: source.name, maxEvents: MAX_EVENTS, maxBytes: MAX_BYTES, idleMs: Math.max(leaseMs, 5000) };

  /** One transaction takes the events, advances their entities and creates their runs. */
  async function dispatchBatch(which: TakeOptions["which"], turn?: (more: boolean) => Promise<void>): Promise<boolean> {
    const done = await retryingConflicts(() =>
      sql.begin("isolation level read committed", async (tx) => {
        const { events, more, subscriptions, paused } = await takeEvents(tx, { ...limits, which });
        if (events.length === 0) return undefined;
        const read = events.map((event) => readEvent(source, event));
        await turn?.(more);
        const { records, runs } = await dispatchEvents(tx, source.name, read, subscriptions);
        return { more, records, runs: runs.filter((run) => !paused.has(run.handler)) };
      }),
    );
    if (!done) return false;
    await enqueue(done.runs);
    report(source.name, done.records);
    return done.more;
  }

  async function dispatchAll(ids: string[], turn: (more: boolean) => Promise<void>): Promise<void> {
    while (await dispatchBatch({ ids }, turn));
  }

  let ahead = Promise.resolve();

  /**
   * Resolves, with each job's result to come, once the next batch may start. So that one is taken and read while
   * Postgres writes this one. They still write in turn, or events that arrived in order would be found stale.
   */
  function startBatch(jobs: string[][]): Promise<Promise<void>[]> {
    return new Promise((resolve) => {
      const before = ahead;
      const letNextStart = () => resolve(jobs.map(() => done));
      const done = dispatchAll(jobs.flat(), async (more) => {
        await before;
        if (!more) letNextStart();
      });
      ahead = Promise.allSettled([before, done]).then(letNextStart);
    });
  }

  return {
    dispatch: sharedCalls({ maxWeight: MAX_EVENTS / 2, weigh: (ids: string[]) => ids.length }, startBatch),
    sweep: (olderThanMs) => dispatchBatch({ olderThanMs }),
  };
}

// Adds the jobs that announce stored events. A job for every commit would be too many for workers that are behind,
// above all on the Postgres queue: the jobs would pile up, and finishing them would take time from the real work. So
// the more jobs are waiting, the longer events gather for the next one. With none waiting, there is no delay.

import { setTimeout as sleep } from "node:timers/promises";
import { memoize } from "@hookwell/core";
import type { Queues } from "@hookwell/queue";
import { batchCalls } from "@hookwell/service";

const FULL_JOB_EVENTS = 500;
const PAUSE_MS_PER_WAITING_JOB = 2;

/** Well below the time after which the sweep dispatches an event that has no job. */
const MAX_PAUSE_MS = 500;

/** Where replies wait for their jobs, `gathers` is false, and only the commits that arrive together share a job. */
export function createEnqueuer(queues: Pick<Queues, "addEvents">, { gathers = true } = {}) {
  const forSource = memoize((source: string) =>
    batchCalls({ maxWeight: FULL_JOB_EVENTS, weigh: (ids: string[]) => ids.length }, async (commits) => {
      const eventIds = commits.flat();
      const waitingJobs = await queues.addEvents(source, eventIds);
      if (gathers && waitingJobs > 0 && eventIds.length < FULL_JOB_EVENTS)
        await sleep(Math.min(waitingJobs * PAUSE_MS_PER_WAITING_JOB, MAX_PAUSE_MS));
      return [];
    }),
  );
  return (source: string, eventIds: string[]): Promise<unknown> => forSource(source)(eventIds);
}

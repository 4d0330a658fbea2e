import { type Database, findOverdueRuns, releaseExpiredClaims } from "@hookwell/db";
import { MAX_GROUP_RUNS, type Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";

/** How long work may wait for its job before the sweep takes the job for lost. */
export const OVERDUE_MS = 1500;

const MAX_EXPIRED = 500;

/** A queue with fewer jobs than this is running low, and may be refilled. */
const LOW_WATER = 250;
const REFILL = LOW_WATER * MAX_GROUP_RUNS;

/** Behind a backlog only the oldest runs are checked. One whose job is lost becomes the oldest in its turn. */
const SPOT_CHECK = 20;

/** Gives whether there may be more. */
export async function sweepClaims(sql: Database, queues: Queues, log: Log): Promise<boolean> {
  const released = await releaseExpiredClaims(sql, MAX_EXPIRED);
  for (const { handler, runId, eventId } of released) log.warn({ handler, runId, eventId }, "claim expired");
  await queues.addRuns(released);
  return released.length === MAX_EXPIRED;
}

/**
 * Gives overdue runs their jobs again, and says whether jobs were already waiting for a worker. It writes nothing to
 * Postgres and a job that exists is not added twice, so any number of workers may sweep at once.
 */
export async function sweepRuns(sql: Database, queues: Queues, handler: string): Promise<boolean> {
  const find = (limit: number) => findOverdueRuns(sql, { handler, olderThanMs: OVERDUE_MS, limit });
  const oldest = await find(SPOT_CHECK);
  if (oldest.length === 0) return false;
  await queues.forgetFinishedJobs(handler, oldest);
  const { waiting, active } = await queues.countJobs(handler);
  const overdue = waiting < LOW_WATER && oldest.length === SPOT_CHECK ? await find(REFILL) : [];
  // Where jobs are queueing and could name every overdue run, they may be only slow, not lost.
  const mayHaveJobs = waiting > 0 ? Math.min((waiting + active) * MAX_GROUP_RUNS, REFILL - 1) : 0;
  await queues.addRuns(overdue.length > mayHaveJobs ? overdue : oldest);
  return waiting > 0;
}

import type { RunId } from "@hookwell/core";
import { decodeError, type Keyring, type Queryable, withCustomPlan } from "@hookwell/db";

export interface DeadRun {
  id: RunId;
  eventId: string;
  endedAt: Date;
  error: string | null;
}

/** One batch of a handler's dead runs, newest event first. `after` is the last run of the batch before. */
export async function readDeadRuns(
  sql: Queryable,
  keyring: Keyring,
  handler: string,
  { after, limit }: { after: DeadRun | undefined; limit: number },
): Promise<DeadRun[]> {
  const runs = await withCustomPlan(
    sql,
    sql<DeadRun[]>`
      select id, event_id as "eventId", coalesce(ended_at, created_at) as "endedAt", error from hookwell_private.runs
      where state = 'dead' and handler = ${handler}
        ${after ? sql`and event_id <= ${after.eventId} and (event_id < ${after.eventId} or id < ${after.id})` : sql``}
      order by event_id desc, id desc limit ${limit}`,
  );
  return runs.map((run) => ({ ...run, error: decodeError(keyring, run.id, run.error) }));
}

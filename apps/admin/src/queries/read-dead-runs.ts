import {
  allOf,
  decodeError,
  fields,
  fragment,
  isIn,
  type Keyring,
  pick,
  type Queryable,
  type RowOf,
  r,
  withCustomPlan,
} from "@hookwell/db";

const DEAD_RUN = {
  ...pick(r, "id", "eventId", "error"),
  endedAt: fragment<Date>`coalesce(${r.endedAt}, ${r.createdAt})`,
};

export type DeadRun = RowOf<typeof DEAD_RUN>;

/** One batch of a handler's dead runs, newest event first. `after` is the last run of the batch before. */
export async function readDeadRuns(
  sql: Queryable,
  keyring: Keyring,
  handler: string,
  { after, limit }: { after: DeadRun | undefined; limit: number },
): Promise<DeadRun[]> {
  const isInBatch = allOf(
    after && fragment`${r.eventId} <= ${after.eventId} and (${r.eventId} < ${after.eventId} or ${r.id} < ${after.id})`,
  );
  const runs = await withCustomPlan(
    sql,
    sql`
      select ${fields(DEAD_RUN)} from ${r} where ${isIn(r.state, "dead")} and ${r.handler} = ${handler} and ${isInBatch}
      order by ${r.eventId} desc, ${r.id} desc limit ${limit}`,
  );
  return runs.map((run) => ({ ...run, error: decodeError(keyring, run.id, run.error) }));
}

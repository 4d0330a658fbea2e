import {
  AWAITS_RETRY,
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

const FAILED_RUN = {
  ...pick(r, "id", "eventId", "error"),
  endedAt: fragment<Date>`coalesce(${r.endedAt}, ${r.startedAt}, ${r.createdAt})`,
};

export type FailedRun = RowOf<typeof FAILED_RUN>;

/** Named as the handler's count of such runs. `delayed` runs wait for a retry. */
export type FailedState = "dead" | "delayed";

/** One batch of a handler's failed runs, newest event first. `after` is the last run of the batch before. */
export async function readFailedRuns(
  sql: Queryable,
  keyring: Keyring,
  handler: string,
  state: FailedState,
  { after, limit }: { after: FailedRun | undefined; limit: number },
): Promise<FailedRun[]> {
  const hasState = state === "dead" ? isIn(r.state, "dead") : allOf(isIn(r.state, "pending"), AWAITS_RETRY);
  const isInBatch = allOf(
    after && fragment`${r.eventId} <= ${after.eventId} and (${r.eventId} < ${after.eventId} or ${r.id} < ${after.id})`,
  );
  const runs = await withCustomPlan(
    sql,
    sql`
      select ${fields(FAILED_RUN)} from ${r} where ${hasState} and ${r.handler} = ${handler} and ${isInBatch}
      order by ${r.eventId} desc, ${r.id} desc limit ${limit}`,
  );
  return runs.map((run) => ({ ...run, error: decodeError(keyring, run.id, run.error) }));
}

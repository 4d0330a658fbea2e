import { fragment, type Queryable } from "@hookwell/db";
import { addTargetIds, describeTargets, type EventFilter, matches, targetIds } from "@hookwell/operations";

/** Makes a preview's targets of a handler's pending and dead runs. The filter's `state` is that of the run. */
export async function previewCancel(sql: Queryable, previewId: string, handler: string, filter: EventFilter) {
  const { state, ...ofEvent } = filter;
  const runs = sql`
    select run.id from hookwell_private.runs run
    where run.handler = ${handler} and (run.state = 'pending' or run.state = 'dead')
      and ${state ? sql`run.state = ${state}` : sql`true`}
      and exists (select from hookwell_private.events e where e.id = run.event_id and ${matches(sql, ofEvent)})`;
  const count = await addTargetIds(sql, previewId, fragment`${runs}`);
  const targets = fragment`
    select event_id, state from (${targetIds(previewId)}) target (id) join hookwell_private.runs using (id)`;
  return { count, ...(await describeTargets(sql, targets)) };
}

/** A run that has started meanwhile is left to finish. Adding '' makes Postgres use the primary key. */
export async function cancelRuns(tx: Queryable, ids: readonly string[]): Promise<number> {
  const cancelled = await tx`
    update hookwell_private.runs set state = 'cancelled', ended_at = now()
    where id = any (${ids}::bigint[]) and state || '' in ('pending', 'dead')`;
  return cancelled.count;
}

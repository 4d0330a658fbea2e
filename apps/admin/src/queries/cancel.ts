import { aliasOf, allOf, e, fragment, isIn, type Queryable, runs } from "@hookwell/db";
import { addTargetIds, describeTargets, type EventFilter, matches, targetIds } from "@hookwell/operations";

const run = aliasOf(runs, "run");

/** Makes a preview's targets of a handler's waiting and dead runs. The filter's `state` is that of the run. */
export async function previewCancel(sql: Queryable, previewId: string, handler: string, filter: EventFilter) {
  const { state, ...ofEvent } = filter;
  const isWaiting = fragment`${isIn(run.state, "scheduled")} or ${isIn(run.state, "pending")}`;
  const ids = fragment`
    select ${run.id} from ${run}
    where ${run.handler} = ${handler} and (${isWaiting} or ${isIn(run.state, "dead")})
      and ${allOf(state && (state === "pending" ? isWaiting : fragment`${run.state} = ${state}`))}
      and exists (select from ${e} where ${e.id} = ${run.eventId} and ${matches(ofEvent)})`;
  const count = await addTargetIds(sql, previewId, ids);
  const targets = fragment`
    select ${run.eventId}, ${run.state} from (${targetIds(previewId)}) chosen join ${run} on ${run.id} = item`;
  return { count, ...(await describeTargets(sql, targets)) };
}

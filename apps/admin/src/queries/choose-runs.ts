// Chooses the runs of one handler for a cancel or a retry. Here the filter's `state` is that of the run.
import type { KeyedSubscription } from "@hookwell/core";
import {
  AWAITS_RETRY,
  allOf,
  CANCEL_STAMP,
  COUNT,
  e,
  type Fragment,
  fields,
  fragment,
  isIn,
  onlyRow,
  type Queryable,
  RETRY_STAMP,
  r,
  withCustomPlan,
} from "@hookwell/db";
import { addStampedTargets, describeTargets, type EventFilter, matches, targetIds } from "@hookwell/operations";

const isWaiting = () => fragment`${isIn(r.state, "scheduled")} or ${isIn(r.state, "pending")}`;

/** What follows FROM. */
const matchingRuns = (handler: string, { state, ...ofEvent }: EventFilter, condition: Fragment) => fragment`
  ${r} where ${r.handler} = ${handler}
    and ${allOf(condition, state && (state === "pending" ? isWaiting() : fragment`${r.state} = ${state}`))}
    and exists (select from ${e} where ${e.id} = ${r.eventId} and ${matches(ofEvent)})`;

/** No worker would start a run of another subscription. */
const awaitingRetry = ({ handler, key }: KeyedSubscription, filter: EventFilter) =>
  matchingRuns(handler, filter, allOf(isIn(r.state, "pending"), AWAITS_RETRY, fragment`${r.subscription} = ${key}`));

async function previewRuns(sql: Queryable, previewId: string, chosen: Fragment, stamp: Fragment) {
  const count = await addStampedTargets(sql, previewId, fragment`select ${r.id}, ${stamp} from ${chosen}`);
  const targets = fragment`select ${r.eventId}, ${r.state} from (${targetIds(previewId)}) chosen join ${r} on ${r.id} = item`;
  return { count, ...(await describeTargets(sql, targets)) };
}

/** Makes a preview's targets of the waiting and dead runs. */
export function previewCancel(sql: Queryable, previewId: string, handler: string, filter: EventFilter) {
  const chosen = matchingRuns(handler, filter, fragment`${isWaiting()} or ${isIn(r.state, "dead")}`);
  return previewRuns(sql, previewId, chosen, CANCEL_STAMP);
}

/** Makes a preview's targets of the runs that wait for a retry. */
export const previewRetry = (sql: Queryable, previewId: string, handler: KeyedSubscription, filter: EventFilter) =>
  previewRuns(sql, previewId, awaitingRetry(handler, filter), RETRY_STAMP);

export async function countAwaitingRetry(sql: Queryable, handler: KeyedSubscription, filter: EventFilter) {
  const query = sql`select ${fields({ count: COUNT })} from ${awaitingRetry(handler, filter)}`;
  return onlyRow(await withCustomPlan(sql, query)).count;
}

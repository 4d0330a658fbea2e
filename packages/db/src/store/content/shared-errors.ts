// When a batch fails as a whole, all its runs get one message, which may quote any of their events. So that message lasts
// only as long as all of those bodies do.
import type { EventId, RunId } from "@hookwell/core";
import { runs, sharedErrors } from "../../schema/runs.ts";
import { e, r } from "../../sql/aliases.ts";
import { isAnyOf, jsonb, NOW } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import { arrayOf, assignments, insertSelect, list } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** A fixed text, so it is stored unencrypted. */
const REMOVED = {
  error:
    "The message of this failed batch was removed, because it may have quoted an event that is now erased or pruned.",
};

/** A run's own messages stay. Its `error` becomes the latest message that is left. */
function removeMessages(tx: Queryable, ids: Fragment) {
  const { handler, failedAt, eventIds } = sharedErrors;
  const failures = fragment<never>`(
    select jsonb_agg(
      case when (failure->>'at')::timestamptz = any (times) then failure || ${jsonb(REMOVED)} else failure end order by place
    )
    from jsonb_array_elements(${r.failures}) with ordinality entries (failure, place)
  )`;
  const error = fragment`case when ${r.error} is not null then coalesce(${failures} -> -1, ${jsonb(REMOVED)}) ->> 'error' end`;
  return tx`
    with outlived as (
      delete from ${sharedErrors} where ${eventIds} && ${ids} returning ${list(handler, failedAt, eventIds)}
    ), quoting as (
      select ${handler} as its_handler, its_event, array_agg(${failedAt}) as times
      from outlived, unnest(${eventIds}) its_event group by 1, 2
    )
    update ${r} set ${assignments(runs, { failures, error })} from quoting
    where ${r.eventId} = any (array[its_event]) and ${r.handler} || '' = its_handler
      and (${r.error} is not null or ${r.failures} is not null)`;
}

/** For events whose bodies are being removed. */
export const clearSharedErrors = (tx: Queryable, ids: readonly EventId[]) => removeMessages(tx, arrayOf(e.id, ids));

/**
 * Statements that follow the one that failed these runs, in its transaction. One of the events may have been erased
 * during the call, and the message is then removed at once.
 */
export function noteSharedError(tx: Queryable, runIds: readonly RunId[]) {
  const isAmong = isAnyOf(r.id, runIds);
  const shared = { failedAt: NOW, handler: r.handler, eventIds: fragment`array_agg(${r.eventId})` };
  const erased = fragment`array(
    select ${r.eventId} from ${r} where ${isAmong} and (select ${e.body} is null from ${e} where ${e.id} = ${r.eventId})
  )`;
  // Planned for their values, because a plan that was made for a small table would read all of it.
  return [
    tx`select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('enable_bitmapscan', 'on', true)`,
    tx`${insertSelect(sharedErrors, shared)} from ${r} where ${isAmong} group by ${r.handler}`,
    removeMessages(tx, erased),
  ];
}

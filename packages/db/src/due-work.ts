// One statement tells a drain all that is due, so that a call with nothing to do ends after it.

import { isOutdated } from "./format.ts";
import { i, r } from "./sql/aliases.ts";
import { COUNT } from "./sql/conditions.ts";
import { type Fragment, fragment, type Value } from "./sql/fragment.ts";
import { arrayOf, list } from "./sql/lists.ts";
import { IS_NOT_POSTPONED } from "./store/events/inbox.ts";
import { laneRows, PAUSED_HANDLERS } from "./store/runs/find-work.ts";
import { isWaiting, type RunLane } from "./store/runs/next-in-line.ts";
import { IS_SCHEDULED_FOR_NOW } from "./store/runs/scheduled-runs.ts";

/** Each count stops here, so that a large backlog does not slow the statement. */
const MOST_COUNTED = 10_000;

const countOf = (rows: Fragment) => fragment`(select ${COUNT} from (${rows} limit ${MOST_COUNTED}) counted)`;

const eventsToDispatch = (source: Value) =>
  fragment`select from ${i} where ${i.source} = ${source} and ${IS_NOT_POSTPONED}`;

export const hasEventsToDispatch = (source: string) => fragment<boolean>`exists (${eventsToDispatch(source)})`;

export interface WorkToLookFor {
  sources: readonly string[];
  lanes: readonly RunLane[];
  conditions: readonly Fragment[];
}

/** A selection. Each of its lists is in the order of the given one. */
export function dueWork({ sources, lanes, conditions }: WorkToLookFor) {
  const given = laneRows(lanes);
  const events = countOf(eventsToDispatch(fragment`wanted`));
  const pending = fragment`select from ${r} where ${isWaiting(given, given.background)}`;
  const scheduled = fragment`
    select from ${r} where ${IS_SCHEDULED_FOR_NOW} and ${r.handler} = ${given.handler}
      and ${r.subscription} = ${given.key} and not ${given.background}`;
  const isPaused = fragment`${given.handler} = any (${PAUSED_HANDLERS})`;
  return {
    isOutdated: isOutdated("worker"),
    /** The events that await dispatch. */
    events: fragment<number>`(select sum(${events})::int from unnest(${arrayOf(i.source, sources)}) as wanted)`,
    /** The runs whose time has come, unless their handler is paused. */
    runs: fragment<number[]>`array(
      select case when ${isPaused} then 0 else ${countOf(pending)} + ${countOf(scheduled)} end from ${given}
      order by ${given.place}
    )`,
    conditions: fragment<boolean[]>`array[${list(...conditions)}]::bool[]`,
  };
}

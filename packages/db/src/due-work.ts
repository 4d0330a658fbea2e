// One statement tells a drain all that is due, so that a call with nothing to do ends after it.
import { isOutdated } from "./format.ts";
import { runs } from "./schema/runs.ts";
import { h, i, r } from "./sql/aliases.ts";
import { COUNT, isIn } from "./sql/conditions.ts";
import { type Fragment, fragment, type Value } from "./sql/fragment.ts";
import { arrayOf, list, rowsAs } from "./sql/lists.ts";
import { isWaiting, type RunLane } from "./store/runs/next-in-line.ts";

/** Each count stops here, so that a large backlog does not slow the statement. */
const MOST_COUNTED = 10_000;

const countOf = (rows: Fragment) => fragment`(select ${COUNT} from (${rows} limit ${MOST_COUNTED}) counted)`;

const eventsToDispatch = (source: Value) =>
  fragment`select from ${i} where ${i.source} = ${source} and (${i.retryAt} is null or ${i.retryAt} <= now())`;

export const hasEventsToDispatch = (source: string) => fragment<boolean>`exists (${eventsToDispatch(source)})`;

export interface WorkToLookFor {
  sources: readonly string[];
  lanes: readonly RunLane[];
  conditions: readonly Fragment[];
}

/** A selection. Each of its lists is in the order of the given one. */
export function dueWork({ sources, lanes, conditions }: WorkToLookFor) {
  const given = rowsAs(
    "given",
    lanes.map(({ subscription: { handler, key }, background }) => ({ handler, key, background })),
    { handler: runs.handler, key: runs.subscription, background: runs.background },
    { numbered: true },
  );
  const events = countOf(eventsToDispatch(fragment`wanted`));
  const pending = fragment`select from ${r} where ${isWaiting(given, given.background)}`;
  const scheduled = fragment`
    select from ${r} where ${isIn(r.state, "scheduled")} and ${r.handler} = ${given.handler}
      and ${r.subscription} = ${given.key} and ${r.dueAt} <= now() and not ${given.background}`;
  const isPaused = fragment`${given.handler} = any (array(select ${h.name} from ${h} where ${h.paused}))`;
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

/** What a turn leaves for the next, if its drain ends before its work does. */
export interface Bookmark {
  text: string | null;
}

/**
 * Background work that a worker repeats as a loop. A drain has no loops, so it must be told when the work is due: while
 * `isDue` holds, or else for whichever drain takes the `turn`, after which none does for `restMs` or else `everyMs`.
 */
export type Duty = { everyMs: number; runOnce(bookmark?: Bookmark): Promise<unknown> } & (
  | { isDue(): Fragment }
  | { turn: { name: string; restMs?: number } }
);

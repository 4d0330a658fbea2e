// The longer SQL behind the filters in event-filter.ts.

import { matchesType, type RunState } from "@hookwell/core";
import type { Condition } from "@hookwell/db";
import { allOf, e, eventsView, type Fragment, fragment, i, isIn, type Queryable, r } from "@hookwell/db";

export const EVENT_STATES = ["pending", "done", "dead"] as const;

export type EventState = (typeof EVENT_STATES)[number];

/**
 * The stored types that match, or undefined for every type. In most collations a prefix cannot use the index, so this
 * reads each type.
 */
export async function readTypes(sql: Queryable, patterns: readonly string[]): Promise<string[] | undefined> {
  if (patterns.includes("*")) return undefined;
  if (!patterns.some((pattern) => pattern.endsWith("*"))) return [...patterns];
  const rows = await sql<{ type: string }[]>`
    with recursive types (type) as (
      select min(${e.type}) from ${e}
      union all
      select (select min(${e.type}) from ${e} where ${e.type} > types.type) from types where types.type is not null
    )
    select type from types where type is not null`;
  return rows.map((row) => row.type).filter((type) => matchesType(patterns, type));
}

/** Filters by the view's `state`. The partial indexes decide most events, so the view is consulted for only a few. */
export function hasState(state: EventState): Fragment {
  const withRun = (of: RunState) => fragment`${r.eventId} from ${r} where ${isIn(r.state, of)}`;
  if (state === "pending") {
    return fragment`${e.id} in (
      select ${i.eventId} from ${i} union all select ${withRun("pending")} union all select ${withRun("running")}
    )`;
  }
  const byView = fragment`(select ${eventsView.state} from ${eventsView} where ${eventsView.id} = ${e.id}) = ${state}`;
  // In order, so that a page can stop at its last row.
  if (state === "dead") {
    return fragment`${e.id} in (select distinct ${withRun("dead")} order by ${r.eventId} desc) and ${byView}`;
  }
  // Inside `is false`, Postgres hashes the set once where that fits in memory, and otherwise asks its indexes.
  const lacksRun = (of: RunState) => fragment`exists (select ${withRun(of)} and ${r.eventId} = ${e.id}) is false`;
  return fragment`
    exists (select from ${i} where ${i.source} = ${e.source} and ${i.eventId} = ${e.id}) is false
    and ${lacksRun("pending")} and ${lacksRun("running")} and (${lacksRun("dead")} or ${byView})`;
}

/** The conditions are on `r`. The handler `*` stands for any. */
export function hasRun(handler: string, ...conditions: Condition[]): Fragment {
  const wanted = allOf(...conditions, handler !== "*" && fragment`${r.handler} = ${handler}`);
  return fragment`${e.id} in (select ${r.eventId} from ${r} where ${wanted})`;
}

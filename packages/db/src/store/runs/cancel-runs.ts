// Cancels the runs of an erasure or a retired handler. A running run loses its claim, and is then unsettled.
import type { EventId } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { allOf, COUNT, type Condition, isAnyOf, isIn, NOW } from "../../sql/conditions.ts";
import { fragment, joined } from "../../sql/fragment.ts";
import { fields } from "../../sql/lists.ts";
import { onlyRow, type Queryable } from "../../sql/queryable.ts";

/** The states of a run that may still have an effect. */
export const UNFINISHED = ["scheduled", "pending", "running", "dead"] as const;

const cancel = (sql: Queryable, ...conditions: Condition[]) =>
  sql
    .update(runs)
    .set({ state: "cancelled", endedAt: NOW })
    .where(allOf(...conditions));

/** For an erasure. */
export const cancelRunsOfEvents = (sql: Queryable, ids: readonly EventId[]) =>
  cancel(sql, isAnyOf(runs.eventId, ids), isIn(runs.state, ...UNFINISHED));

/** A query for their ids and states. Each state has a partial index of its own, which one `isIn` would not use. */
export function unfinishedRunsOf(handler: string) {
  const having = (state: (typeof UNFINISHED)[number]) => fragment`
    select ${runs.id}, ${runs.state} from ${runs} where ${runs.handler} = ${handler} and ${isIn(runs.state, state)}`;
  return joined(UNFINISHED.map(having), " union all ");
}

/** For a retired handler. It cancels one batch, and must be repeated while there is `more`. */
export async function cancelRunsOfHandler(sql: Queryable, handler: string) {
  const isFound = fragment`${runs.id} = any (array(select ${runs.id} from found))`;
  const rows = await sql`
    with found as (${unfinishedRunsOf(handler)} limit 1000),
      cancelled as (${cancel(sql, isFound, isIn(runs.state, ...UNFINISHED))} returning 1)
    select ${fields({ cancelled: COUNT, more: fragment<boolean>`exists (table found)` })} from cancelled`;
  return onlyRow(rows);
}

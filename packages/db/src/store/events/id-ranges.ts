// Long scans go through events in the order of their ids. They fix the range first, so later arrivals do not prolong them.
import type { EventId } from "@hookwell/core";
import { withCustomPlan } from "../../planner.ts";
import { events } from "../../schema/events.ts";
import { e } from "../../sql/aliases.ts";
import { COUNT } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import { fields } from "../../sql/lists.ts";
import { onlyRow, type Queryable } from "../../sql/queryable.ts";
import { waitForWriters } from "../wait-for-writers.ts";

/** The ids that a scan has yet to cover: above `after`, and up to `last`. */
export interface IdRange {
  after: EventId;
  last: EventId;
}

/** An aggregate over `e`. */
export const LAST_EVENT_ID = fragment<EventId>`coalesce(max(${e.id}), 0)`;

/**
 * Returns an id up to which no more events can appear, or undefined if that is not yet known. A transaction locks the
 * table before it takes an id, so it is enough to wait for the transactions that hold such a lock now.
 */
export async function findSettledEventId(sql: Queryable): Promise<EventId | undefined> {
  const { id } = onlyRow(await sql.select({ id: LAST_EVENT_ID }).from(e));
  return (await waitForWriters(sql, events, 1000)) ? id : undefined;
}

/** How many events `e` meet the condition, and the range of their ids. */
export async function countEventRange(sql: Queryable, condition: Fragment) {
  const range = { count: COUNT, after: fragment<EventId>`coalesce(min(${e.id}) - 1, 0)`, last: LAST_EVENT_ID };
  return onlyRow(await withCustomPlan(sql, sql.select(range).from(e).where(condition)));
}

/** The ids of the range's next events `e` that meet the condition, in order. */
export async function listEventIds(sql: Queryable, condition: Fragment, { after, last }: IdRange): Promise<EventId[]> {
  const query = sql`
    select ${fields({ id: e.id })} from ${e}
    where ${e.id} > ${after} and ${e.id} <= ${last} and (${condition}) order by ${e.id} limit 1000`;
  return (await withCustomPlan(sql, query)).map((row) => row.id);
}

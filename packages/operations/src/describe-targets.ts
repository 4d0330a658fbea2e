// Breaks a preview's count down, and picks examples. It reads only what an erasure keeps: keys, types, ids and times.

import { e, fields, fragment, list, pick, type Queryable, type RowOf, withCustomPlan } from "@hookwell/db";
import type { SQLWrapper } from "drizzle-orm";

/** How many groups of each breakdown, and how many examples, a preview shows. */
export const PREVIEW_ROWS = 5;

const GROUP = {
  by: fragment<"state" | "source" | "type" | "tenant">`dimension`,
  /** Null for targets that have no state or no tenant. */
  name: fragment<string | null>`title`,
  count: fragment<number>`size`,
};

const EXAMPLE = pick(e, "id", "source", "key", "type", "receivedAt");

export type TargetGroup = RowOf<typeof GROUP>;
export type ExampleEvent = RowOf<typeof EXAMPLE>;

export interface TargetDescription {
  /** The largest groups of each breakdown. */
  groups: TargetGroup[];
  /** The newest events. */
  examples: ExampleEvent[];
}

/** `targets` is a query with one row for each target, and two columns: the id of its event, and the state of its run. */
export async function describeTargets(sql: Queryable, targets: SQLWrapper): Promise<TargetDescription> {
  const given = fragment`(${targets}) given (its_event, run_state)`;
  const dimensions = list(fragment`run_state`, e.source, e.type, e.tenant);
  const groups = sql`
    select ${fields(GROUP)} from (
      select *, row_number() over (partition by dimension order by size desc, title) as place from (
        select count(*)::int as size, nullif(coalesce(${dimensions}), '') as title,
          case 0 when grouping(run_state) then 'state' when grouping(${e.source}) then 'source'
            when grouping(${e.type}) then 'type' else 'tenant' end as dimension
        from ${given} join ${e} on ${e.id} = its_event
        group by grouping sets (${dimensions})
      ) counted
    ) ranked
    where place <= ${PREVIEW_ROWS} order by dimension, place`;
  const examples = sql`
    select ${fields(EXAMPLE)} from ${e}
    where ${e.id} = any (array(select its_event from ${given} order by its_event desc limit ${PREVIEW_ROWS}))
    order by ${e.id} desc`;
  return { groups: await withCustomPlan(sql, groups), examples: await withCustomPlan(sql, examples) };
}

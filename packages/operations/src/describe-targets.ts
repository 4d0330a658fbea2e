// Breaks a preview's count down, and picks examples. It reads only what an erasure keeps: keys, types, ids and times.

import type { Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";
import type postgres from "postgres";

/** How many groups of each breakdown, and how many examples, a preview shows. */
export const PREVIEW_ROWS = 5;

export interface TargetGroup {
  by: "state" | "source" | "type" | "tenant";
  /** Null for targets that have no state or no tenant. */
  name: string | null;
  count: number;
}

export interface ExampleEvent {
  id: string;
  source: string;
  key: string;
  type: string;
  receivedAt: Date;
}

export interface TargetDescription {
  /** The largest groups of each breakdown. */
  groups: TargetGroup[];
  /** The newest events. */
  examples: ExampleEvent[];
}

/** `targets` is a query with one row for each target: its `event_id`, and the `state` of its run. */
export async function describeTargets(sql: Queryable, targets: () => postgres.Fragment): Promise<TargetDescription> {
  const groups = await withCustomPlan(
    sql,
    sql<TargetGroup[]>`
      select by, name, count from (
        select *, row_number() over (partition by by order by count desc, name) as place from (
          select count(*)::int, nullif(coalesce(t.state, e.source, e.type, e.tenant), '') as name,
            case 0 when grouping(t.state) then 'state' when grouping(e.source) then 'source'
              when grouping(e.type) then 'type' else 'tenant' end as by
          from (${targets()}) t join hookwell_private.events e on e.id = t.event_id
          group by grouping sets (t.state, e.source, e.type, e.tenant)
        ) counted
      ) ranked
      where place <= ${PREVIEW_ROWS} order by by, place`,
  );
  const examples = await withCustomPlan(
    sql,
    sql<ExampleEvent[]>`
      select id, source, key, type, received_at as "receivedAt" from hookwell_private.events
      where id = any (array(select event_id from (${targets()}) t order by event_id desc limit ${PREVIEW_ROWS}))
      order by id desc`,
  );
  return { groups, examples };
}

import type { Queryable } from "../connect.ts";
import { type EventFilter, matches } from "./event-filter.ts";
import type { Targets } from "./span.ts";

/** The ids of a handler's pending and dead runs whose events match. */
export function cancelTargets(sql: Queryable, handler: string, filter: EventFilter): Targets {
  return (within) => sql`
    select run.id from hookwell_private.runs run
    where ${within(sql`run.id`)} and run.handler = ${handler} and (run.state = 'pending' or run.state = 'dead')
      and exists (select from hookwell_private.events e where e.id = run.event_id and ${matches(sql, filter)})`;
}

/** A run that has started meanwhile is left to finish. Adding '' keeps Postgres to the primary key. */
export async function cancelRuns(tx: Queryable, ids: readonly string[]): Promise<number> {
  const cancelled = await tx`
    update hookwell_private.runs set state = 'cancelled', ended_at = now()
    where id = any (${ids}::bigint[]) and state || '' in ('pending', 'dead')`;
  return cancelled.count;
}

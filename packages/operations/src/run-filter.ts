import { IS_LATEST_RUN, type Queryable } from "@hookwell/db";
import { type EventFilter, matches } from "./event-filter.ts";

/**
 * A condition on `events e`, for a change to one handler. Here `state` is that of the handler's own run. The event's
 * state would not do, because it stays `pending` while any other handler's run is open.
 */
export function matchesForHandler(sql: Queryable, handler: string, { state, ...rest }: EventFilter) {
  if (!state) return matches(sql, rest);
  const hasState = {
    pending: () => sql`(r.state = 'pending' or r.state = 'running')`,
    dead: () => sql`r.state = 'dead'`,
    done: () => sql`r.state in ('done', 'superseded', 'cancelled') and ${IS_LATEST_RUN}`,
  }[state];
  return sql`
    ${matches(sql, rest)}
    and e.id in (select event_id from hookwell_private.runs r where r.handler = ${handler} and ${hasState()})`;
}

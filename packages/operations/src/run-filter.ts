import { allOf, fragment, IS_LATEST_RUN, isIn, r } from "@hookwell/db";
import { hasRun } from "./event-conditions.ts";
import { type EventFilter, matches } from "./event-filter.ts";

/**
 * A condition on `e`, for a change to one handler. Here `state` is that of the handler's own run. The event's
 * state would not do, because it stays `pending` while any other handler's run is open.
 */
export function matchesForHandler(handler: string, { state, ...rest }: EventFilter) {
  if (!state) return matches(rest);
  const hasState = {
    pending: fragment`${isIn(r.state, "scheduled")} or ${isIn(r.state, "pending")} or ${isIn(r.state, "running")}`,
    dead: isIn(r.state, "dead"),
    done: allOf(isIn(r.state, "done", "superseded", "cancelled"), IS_LATEST_RUN),
  }[state];
  return allOf(matches(rest), hasRun(handler, hasState));
}

import type { Queryable } from "../../connect.ts";

/** A condition on `runs r`: no replay has made a later run of the same handler and event. */
export const isLatestRun = (sql: Queryable) => sql`not exists (
  select from hookwell_private.runs later
  where later.event_id = r.event_id and later.handler = r.handler and later.id > r.id
)`;

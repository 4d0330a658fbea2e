import { matchesType } from "@hookwell/core";
import type { Queryable } from "@hookwell/db";
import { allOf } from "@hookwell/db";
import type postgres from "postgres";

export type EventState = "pending" | "done" | "dead";

/** Ids are as they are stored, and times are ISO 8601. */
export interface EventFilter {
  id?: string;
  source?: string;
  tenant?: string;
  types?: readonly string[];
  exceptType?: string;
  state?: EventState;
  ordering?: string;
  key?: string;
  entity?: string;
  subject?: string;
  since?: string;
  until?: string;
  /** Like the next two, a handler's name or `*` for any handler. */
  deadIn?: string;
  retryingIn?: string;
  waitingIn?: string;
  ids?: readonly string[];
}

/** Returns the stored types that match. In most collations a prefix cannot use the index, so this reads each type. */
export async function findTypes(sql: Queryable, patterns: readonly string[]): Promise<string[]> {
  if (!patterns.some((pattern) => pattern.endsWith("*"))) return [...patterns];
  const rows = await sql<{ type: string }[]>`
    with recursive types as (
      select min(type) as type from hookwell_private.events
      union all
      select (select min(type) from hookwell_private.events where type > types.type) from types where type is not null
    )
    select type from types where type is not null`;
  return rows.map((row) => row.type).filter((type) => matchesType(patterns, type));
}

/** Filters by the view's `state`. The partial indexes decide most events, so the view is consulted for only a few. */
function hasState(sql: Queryable, state: EventState) {
  if (state === "pending") {
    return sql`e.id in (
      select event_id from hookwell_private.inbox
      union all select event_id from hookwell_private.runs where state = 'pending'
      union all select event_id from hookwell_private.runs where state = 'running'
    )`;
  }
  const byView = sql`(select state from hookwell.events where id = e.id) = ${state}`;
  // In order, so that a page can stop at its last row.
  if (state === "dead") {
    return sql`
      e.id in (select distinct event_id from hookwell_private.runs where state = 'dead' order by event_id desc)
      and ${byView}`;
  }
  // Inside `is false`, Postgres hashes the set once where that fits in memory, and otherwise asks its indexes.
  return sql`
    exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id) is false
    and exists (select from hookwell_private.runs r where r.event_id = e.id and r.state = 'pending') is false
    and exists (select from hookwell_private.runs r where r.event_id = e.id and r.state = 'running') is false
    and (exists (select from hookwell_private.runs r where r.event_id = e.id and r.state = 'dead') is false or ${byView})`;
}

function hasRun(sql: Queryable, handler: string, condition: postgres.Fragment) {
  const wanted = allOf(condition, handler !== "*" && sql`handler = ${handler}`);
  return sql`e.id in (select event_id from hookwell_private.runs where ${wanted})`;
}

/** A condition on `hookwell_private.events e`. */
export function matches(sql: Queryable, filter: EventFilter) {
  const { id, source, tenant, types, exceptType, state, ordering, key, entity, subject, since, until, deadIn } = filter;
  const dispatched = allOf(
    ordering && sql`d.ordering = ${ordering}`,
    entity && sql`d.entity_id = ${entity}`,
    subject && sql`d.subject = ${subject}`,
  );
  return allOf(
    id && sql`e.id = ${id}`,
    source && sql`e.source = ${source}`,
    // The second condition is that of the partial index.
    tenant && sql`e.tenant = ${tenant} and e.tenant <> ''`,
    types && sql`e.type = any (${types}::text[])`,
    exceptType && sql`e.type <> ${exceptType}`,
    key && sql`e.key = ${key}`,
    since && sql`e.received_at >= ${since}::text::timestamptz`,
    until && sql`e.received_at < ${until}::text::timestamptz`,
    (ordering || entity || subject) &&
      sql`e.id in (select event_id from hookwell_private.dispatches d where ${dispatched})`,
    deadIn && hasRun(sql, deadIn, sql`state = 'dead'`),
    filter.retryingIn && hasRun(sql, filter.retryingIn, sql`state = 'pending' and due_at > now()`),
    filter.waitingIn && hasRun(sql, filter.waitingIn, sql`state = 'pending' and due_at <= now()`),
    filter.ids && sql`e.id = any (${filter.ids}::bigint[])`,
    state && hasState(sql, state),
  );
}

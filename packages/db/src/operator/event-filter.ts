import { matchesType } from "@hookwell/core";
import type postgres from "postgres";
import type { Queryable } from "../connect.ts";

export type EventState = "pending" | "done" | "dead";

/** Ids are as they are stored, and times are ISO 8601. */
export interface EventFilter {
  id?: string;
  source?: string;
  types?: readonly string[];
  state?: EventState;
  ordering?: string;
  key?: string;
  entity?: string;
  subject?: string;
  since?: string;
  until?: string;
  deadIn?: string;
}

/** The stored types that match. A prefix cannot use the index in most collations, so this skips along it instead. */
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

/** The view's `state`. The partial indexes settle it for most events, so that the view is asked about few. */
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

type Condition = postgres.Fragment | undefined | "" | false;

export function allOf(sql: Queryable, conditions: readonly Condition[]): postgres.Fragment {
  return conditions.reduce<postgres.Fragment>((all, one) => (one ? sql`${all} and ${one}` : all), sql`true`);
}

/** A condition on `hookwell_private.events e`. */
export function matches(sql: Queryable, filter: EventFilter): postgres.Fragment {
  const { id, source, types, state, ordering, key, entity, subject, since, until, deadIn } = filter;
  const dispatched = allOf(sql, [
    ordering && sql`d.ordering = ${ordering}`,
    entity && sql`d.entity_id = ${entity}`,
    subject && sql`d.subject = ${subject}`,
  ]);
  return allOf(sql, [
    id && sql`e.id = ${id}`,
    source && sql`e.source = ${source}`,
    types && sql`e.type = any (${types}::text[])`,
    key && sql`e.key = ${key}`,
    since && sql`e.received_at >= ${since}::text::timestamptz`,
    until && sql`e.received_at < ${until}::text::timestamptz`,
    (ordering || entity || subject) &&
      sql`e.id in (select event_id from hookwell_private.dispatches d where ${dispatched})`,
    deadIn && sql`e.id in (select event_id from hookwell_private.runs where state = 'dead' and handler = ${deadIn})`,
    state && hasState(sql, state),
  ]);
}

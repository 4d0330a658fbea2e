import type { Queryable } from "@hookwell/db";

/** Enough to include a source's usual types, and few enough to read at once however many events are kept. */
const RECENT_EVENTS = 10_000;

/** The event types and entity kinds of a source's newest events. */
export async function readRecentNames(sql: Queryable, source: string): Promise<{ types: string[]; kinds: string[] }> {
  const [names] = await sql<[{ types: string[]; kinds: string[] }]>`
    select coalesce(array_agg(distinct type), '{}') as types,
      coalesce(array_agg(distinct kind) filter (where kind is not null), '{}') as kinds
    from (
      select type, (select entity_kind from hookwell_private.dispatches where event_id = events.id) as kind
      from hookwell_private.events where source = ${source} order by id desc limit ${RECENT_EVENTS}
    ) recent`;
  return names;
}

/** Whether any kept event of the source matches a handler's pattern. */
export async function hasEventMatching(sql: Queryable, source: string, pattern: string): Promise<boolean> {
  // An index cannot search by prefix in every collation, so this steps through the distinct types.
  const withPrefix = sql`
    with recursive types as (
      select min(type) as type from hookwell_private.events
      union all
      select (select min(type) from hookwell_private.events where type > types.type) from types where type is not null
    )
    select type from types where starts_with(type, ${pattern.slice(0, -1)})`;
  const matches = pattern.endsWith("*") ? sql`type = any (array(${withPrefix}))` : sql`type = ${pattern}`;
  const rows =
    await sql`select from hookwell_private.events where source = ${source} and ${matches} order by type limit 1`;
  return rows.length > 0;
}

export async function hasEntityOfKind(sql: Queryable, source: string, kind: string): Promise<boolean> {
  const rows = await sql`select from hookwell_private.entities where source = ${source} and kind = ${kind} limit 1`;
  return rows.length > 0;
}

import { d, e, fields, fragment, n, onlyRow, type Queryable } from "@hookwell/db";
import { storedTypes } from "@hookwell/operations";

/** Enough to include a source's usual types, and few enough to read at once however many events are kept. */
const RECENT_EVENTS = 10_000;

/** The event types and entity kinds of a source's newest events. */
export async function readRecentNames(sql: Queryable, source: string) {
  const names = fields({
    types: fragment<string[]>`coalesce(array_agg(distinct ${e.type}), '{}')`,
    kinds: fragment<string[]>`coalesce(array_agg(distinct its_kind) filter (where its_kind is not null), '{}')`,
  });
  const rows = await sql`
    select ${names} from (
      select ${e.type}, (select ${d.entityKind} from ${d} where ${d.eventId} = ${e.id}) as its_kind
      from ${e} where ${e.source} = ${source} order by ${e.id} desc limit ${RECENT_EVENTS}
    ) e`;
  return onlyRow(rows);
}

/** Whether any kept event of the source matches a handler's pattern. */
export async function hasEventMatching(sql: Queryable, source: string, pattern: string): Promise<boolean> {
  const wanted = pattern.endsWith("*")
    ? fragment`any (array(select stored from (${storedTypes()}) types where starts_with(stored, ${pattern.slice(0, -1)})))`
    : pattern;
  const rows = await sql`
    select from ${e} where ${e.source} = ${source} and ${e.type} = ${wanted} order by ${e.type} limit 1`;
  return rows.length > 0;
}

export async function hasEntityOfKind(sql: Queryable, source: string, kind: string): Promise<boolean> {
  return (await sql`select from ${n} where ${n.source} = ${source} and ${n.kind} = ${kind} limit 1`).length > 0;
}

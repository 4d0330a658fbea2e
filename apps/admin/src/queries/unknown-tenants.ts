import type { EventId } from "@hookwell/core";
import { COUNT, DISPATCHED, d, e, fields, fragment, isIn, type Queryable } from "@hookwell/db";

/** By source. An event without a body is left out, because no reindex can find its tenant any more. */
export async function countEventsOfUnknownTenants(sql: Queryable) {
  return sql`
    select ${fields({ source: e.source, count: COUNT, latestId: fragment<EventId>`max(${e.id})` })} from ${DISPATCHED}
    where ${isIn(d.reason, "tenant_threw")} and ${e.body} is not null
    group by ${e.source} order by ${e.source}`;
}

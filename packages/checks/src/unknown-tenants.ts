import { counted, type EventId, type Finding, problem } from "@hookwell/core";
import { COUNT, DISPATCHED, d, e, fields, fragment, isIn, type Queryable } from "@hookwell/db";

/** By source. An event without a body is left out, because no reindex can find its tenant any more. */
async function countEventsOfUnknownTenants(sql: Queryable) {
  return sql`
    select ${fields({ source: e.source, count: COUNT, latestId: fragment<EventId>`max(${e.id})` })} from ${DISPATCHED}
    where ${isIn(d.reason, "tenant_threw")} and ${e.body} is not null
    group by ${e.source} order by ${e.source}`;
}

/** Reports the events for which `tenants.from` threw. Nothing else fails, so they would go unnoticed. */
export async function checkUnknownTenants(sql: Queryable): Promise<Finding[]> {
  return (await countEventsOfUnknownTenants(sql)).map(({ source, count, latestId }) =>
    problem(
      "tenants",
      `tenants.from of ${source} threw for ${counted(count, "event")}, such as event ${latestId}. Such an event has no tenant, and changes no entity.`,
      "Fix tenants.from, or make it return nothing for an event that has no tenant, and deploy. Workers then reindex. " +
        "After that, replay the onEvery handlers that ran without the tenant.",
      { code: "tenant_unknown", about: source, link: `events/${latestId}`, count },
    ),
  );
}

import { counted, type Finding, problem } from "@hookwell/core";
import type { Queryable } from "@hookwell/db";
import { countEventsOfUnknownTenants } from "../../queries/unknown-tenants.ts";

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

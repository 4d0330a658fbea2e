import { consoleLink, counted, type EventId, type Finding, problem, warning } from "@hookwell/core";
import { COUNT, d, e, fields, fragment, isIn, type Queryable } from "@hookwell/db";

/** Bounds the work. A function that fails on many events fails on some of these. */
const LATEST_UNORDERED = 2000;

/** A single odd payload wakes nobody. */
const REPEATED = 5;

/** By source, in the last day. */
async function countUnreadableEntities(sql: Queryable) {
  return sql`
    select ${fields({ source: e.source, count: COUNT, latestId: fragment<EventId>`max(${e.id})` })}
    from (
      select ${d.eventId}, ${d.reason} from ${d} where ${isIn(d.ordering, "unordered")}
      order by ${d.eventId} desc limit ${LATEST_UNORDERED}
    ) d join ${e} on ${e.id} = ${d.eventId}
    where ${isIn(d.reason, "entity_threw", "entity_incomplete")} and ${e.receivedAt} > now() - interval '1 day'
    group by ${e.source} order by ${e.source}`;
}

/** Reports new events on which `entity` fails. No run fails, but their entities keep a stale status. */
export async function checkUnreadableEntities(sql: Queryable): Promise<Finding[]> {
  return (await countUnreadableEntities(sql)).map(({ source, count, latestId }) => {
    const detail =
      `In the last day, entity of ${source} threw or gave no id for ${counted(count, "event")}, such as event ${latestId}. ` +
      "Such an event changes no status.";
    const remedy =
      "Fix entity, or make it return nothing for an event that describes no entity, and deploy. Workers then reindex.";
    const place = { about: source, link: consoleLink("events", { source, ordering: "unordered" }), count };
    return count < REPEATED
      ? warning("entities", detail, remedy, { code: "entity_unreadable", ...place })
      : problem("entities", detail, remedy, { code: "entity_failing", ...place });
  });
}

// Pruning cannot be undone, so it never follows one worker's config. Each worker records the retention that it has for
// each source, and a source is pruned by the longest that any worker had in the last three days. Those days pass only
// while some worker has the source, so one that has left the config keeps its retention.
import { longestRetention, type Retention } from "@hookwell/core";
import type { Queryable } from "@hookwell/db";

/** A condition on `retentions r`. Three days leave time to notice a mistake that was deployed before a weekend. */
const isInForce = (sql: Queryable) => sql`
  r.seen_at > (select max(seen_at) from hookwell_private.retentions where source = r.source) - interval '3 days'`;

/** A retention that is new restarts the days of the others, in case no worker has run for a while, as after a restore. */
export async function recordRetentions(sql: Queryable, bySource: ReadonlyMap<string, Retention>): Promise<void> {
  await sql`
    with given as (
      select key as source, value as settings from jsonb_each(${JSON.stringify(Object.fromEntries(bySource))}::text::jsonb)
    ), changed as (
      select source from (
        table given except select source, settings from hookwell_private.retentions r where ${isInForce(sql)}
      ) added
    )
    insert into hookwell_private.retentions (source, settings, seen_at)
    select source, settings, now() from (
      table given
      union select source, settings from hookwell_private.retentions r where source in (table changed) and ${isInForce(sql)}
    ) seen
    order by source, settings
    on conflict (source, settings) do update set seen_at = excluded.seen_at`;
}

/** The retention by which each source is pruned. A source that no worker has ever had is left out, and is not pruned. */
export async function readRetentions(sql: Queryable): Promise<Map<string, Retention>> {
  const rows = await sql<{ source: string; all: Retention[] }[]>`
    select source, jsonb_agg(settings) as all from hookwell_private.retentions r where ${isInForce(sql)} group by source`;
  return new Map(rows.map(({ source, all }) => [source, all.reduce(longestRetention)]));
}

// Pruning cannot be undone, so it never follows one worker's config. Each worker records the retention that it has for
// each source, and a source is pruned by the longest that any worker had in the last three days. Those days pass only
// while some worker has the source, so one that has left the config keeps its retention.
import { longestRetention, type Retention } from "@hookwell/core";
import { aliasOf, fields, fragment, insertSelect, NOW, type Queryable, retentions, rowsAs } from "@hookwell/db";

const { source, settings, seenAt } = retentions;
const recorded = aliasOf(retentions, "recorded");

/** Three days leave time to notice a mistake that was deployed before a weekend. */
const IN_FORCE = fragment`
  select ${source}, ${settings} from ${recorded}
  where ${seenAt} > (select max(${seenAt}) from ${retentions} where ${source} = ${recorded.source}) - interval '3 days'`;

/** A retention that is new restarts the days of the others, in case no worker has run for a while, as after a restore. */
export async function recordRetentions(sql: Queryable, bySource: ReadonlyMap<string, Retention>): Promise<void> {
  const rows = [...bySource].map(([name, retention]) => ({ name, json: JSON.stringify(retention) }));
  const given = rowsAs("given", rows, { name: source, json: "text" });
  await sql`
    with own (${source}, ${settings}) as (select ${given.name}, ${given.json}::jsonb from ${given}),
      changed as (select ${source} from (table own except ${IN_FORCE}) added)
    ${insertSelect(retentions, { source, settings, seenAt: NOW })}
    from (table own union ${IN_FORCE} and ${source} in (table changed)) seen
    order by 1, 2
    on conflict (${source}, ${settings}) do update set ${seenAt} = excluded.${seenAt}`;
}

/** The retention by which each source is pruned. A source that no worker has ever had is left out, and is not pruned. */
export async function readRetentions(sql: Queryable): Promise<Map<string, Retention>> {
  const all = fragment<Retention[]>`jsonb_agg(${settings})`;
  const rows = await sql`select ${fields({ source, all })} from (${IN_FORCE}) in_force group by ${source}`;
  return new Map(rows.map((row) => [row.source, row.all.reduce(longestRetention)]));
}

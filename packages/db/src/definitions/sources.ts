// The sources that have been deployed. A source stays recorded when it leaves the config, until an operator retires it.

import { pathOf, SetupError, type Source } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Queryable } from "../connect.ts";
import { isLive } from "../processes/presence.ts";
import { sources } from "../schema/definitions.ts";
import { p, s } from "../sql/aliases.ts";
import { assignments, fromExcluded, insertSelect, listOf, pick, pickLike, rowsAs } from "../sql/lists.ts";

export interface RecordedSource {
  name: string;
  provider: string | null;
  path: string | null;
  hasEvents: boolean;
  /** Set while dispatch waits for a reindex: how many events it has read, and the event at which it stopped. */
  reindex: { read: number; stoppedAtEventId: string | null } | null;
  /** The hosts of the live workers and ingests that have it. */
  hosts: string[];
}

export async function listRecordedSources(sql: Queryable): Promise<RecordedSource[]> {
  return sql<RecordedSource[]>`
    select name, provider, path,
      (select id from hookwell_private.events where source = s.name order by source, id limit 1) is not null as "hasEvents",
      case when reading is distinct from indexed_reading and reading is not null then json_build_object(
        'read', coalesce(reindex -> 'counts' -> 'read', '0'), 'stoppedAtEventId', stopped_at_event_id::text
      ) end as reindex,
      array(
        select distinct ${p.host} from ${p} where ${isLive} and (${p.deploys} ? s.name or s.name = any (${p.sources}))
        order by 1
      ) as hosts
    from hookwell_private.sources s order by name`;
}

/**
 * Keys and entities are stored under a source's name, so under a new name retries would be handled again and an older
 * status could win. A rename shows as a new source in place of one with the same provider or path.
 */
export async function refuseRenamedSources(sql: Queryable, deployed: readonly Source[]): Promise<void> {
  const recorded = await listRecordedSources(sql);
  const missing = recorded.filter(({ name, hasEvents }) => hasEvents && !deployed.some((one) => one.name === name));
  for (const source of deployed.filter(({ name }) => !recorded.some((one) => one.name === name))) {
    const path = pathOf(source);
    const former = missing.find((one) => one.provider === source.provider.name || (one.path ?? one.name) === path);
    if (!former) continue;
    throw new SetupError(
      [
        `The source "${source.name}" is new, and "${former.name}", which has stored events, is not in the config. ` +
          "If it was renamed, retries would be handled again and an older status could win. Do one of these:",
        `- To change only the URL, keep the name "${former.name}" and set path: "${path}".`,
        `- To start afresh and delete its data, run \`hookwell sources retire ${former.name}\` against \`hookwell admin\`.`,
        "- If they are different sources, have both in the config for one deploy.",
      ].join("\n"),
      { code: "config_invalid" },
    );
  }
}

export async function recordSources(sql: Queryable, deployed: readonly Source[]): Promise<void> {
  const columns = pick(sources, "name", "provider", "path");
  const rows = deployed.map((source) => ({ name: source.name, provider: source.provider.name, path: pathOf(source) }));
  const given = rowsAs("given", rows, columns);
  await sql`
    ${insertSelect(sources, pickLike(given, columns))} from ${given}
    except select ${listOf(columns)} from ${sources}
    order by 1
    on conflict (${sources.name}) do update set ${assignments(sources, fromExcluded(sources, "provider", "path"))}`;
}

/** Returns the time before which an event that is not stored may still have been handled, if any key was pruned. */
export async function readKeysPrunedUntilMs(sql: Queryable, source: string): Promise<number | undefined> {
  const [row] = await sql.select({ until: s.keysPrunedUntil }).from(s).where(eq(s.name, source));
  return row?.until?.getTime();
}

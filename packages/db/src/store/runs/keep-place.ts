import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { n, r } from "../../sql/aliases.ts";
import { isInUnindexed } from "../../sql/conditions.ts";
import { aliasOf } from "../../sql/fragment.ts";
import { rowsAs } from "../../sql/lists.ts";
import type { QueuePosition } from "./next-in-line.ts";

const outdated = aliasOf(runs, "outdated");

/**
 * Gives each superseded run's place in line to the run for its entity's newest state. Otherwise, behind a backlog, an
 * entity that changes often would be outdated whenever its turn came, and would never be handled. A background run
 * that replaces a live one also takes its lane, because a live event is waiting for it. Returns whether any run moved.
 */
export async function keepPlaceInLine(sql: Database, superseded: readonly QueuePosition[], background: boolean) {
  const given = rowsAs("given", superseded, { runId: runs.id, dueAt: "text" });
  const [, moved] = await sql.batch([
    keepIndexedPlan(sql, { waitForDisk: false }),
    sql`
      update ${r} set ${runs.dueAt} = earliest, ${runs.background} = ${background}
      from (
        select newest, min(${given.dueAt}::timestamptz) as earliest from ${given}
        join ${outdated} on ${outdated.id} = any (array[${given.runId}])
        join ${n} on ${n.ref} = any (array[${outdated.entityRef}])
        cross join lateral (
          select ${r.id} as newest from ${r}
          where ${r.eventId} = ${n.eventId} and ${r.handler} || '' = ${outdated.handler} and ${isInUnindexed(r.state, "pending")}
            and ${r.dueAt} <= now() and ${r.entityVersion} = ${n.version}
            and case when ${r.background} = ${background} then ${r.dueAt} > ${given.dueAt}::timestamptz else ${r.background} end
          for no key update skip locked
        ) successor
        group by newest
      ) places
      where ${r.id} = any (array[newest])`,
  ]);
  return moved.count > 0;
}

import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";

/**
 * Gives each superseded run's place in line to the run for its entity's newest state. Otherwise, behind a backlog, an
 * entity that changes often would be outdated whenever its turn came, and would never be handled. Returns whether any
 * run moved.
 */
export async function keepPlaceInLine(sql: Database, superseded: readonly { id: string; due_at: string }[]) {
  const [, moved] = await sql.batch([
    keepIndexedPlan(sql, { waitForDisk: false }),
    sql<{ id: string }[]>`
      update hookwell_private.runs r set due_at = place.due_at
      from (
        select newest.id, min(given.due_at::timestamptz) as due_at
        from unnest(${superseded.map((run) => run.id)}::bigint[], ${superseded.map((run) => run.due_at)}::text[])
          as given (id, due_at)
        join hookwell_private.runs outdated on outdated.id = any (array[given.id])
        join hookwell_private.entities n on n.ref = any (array[outdated.entity_ref])
        cross join lateral (
          select id from hookwell_private.runs
          -- Adding '' keeps Postgres from the partial indexes, where it would read a whole backlog to find one run.
          where event_id = n.event_id and handler || '' = outdated.handler and state || '' = 'pending' and due_at <= now()
            and due_at > given.due_at::timestamptz and entity_version = n.version
          for no key update skip locked
        ) newest
        group by newest.id
      ) place
      where r.id = any (array[place.id])
      returning r.id`,
  ]);
  return moved.length > 0;
}

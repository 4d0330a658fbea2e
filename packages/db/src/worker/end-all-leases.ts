import type { Database } from "../connect.ts";

/** For a database whose every worker is known to be dead: their runs are recovered now, and not a lease from now. */
export async function endAllLeases(sql: Database): Promise<void> {
  await sql`
    with ended as (delete from hookwell_private.workers)
    update hookwell_private.runs set due_at = now() where state = 'running'`;
}

import type { Database } from "../connect.ts";

/** Call this only if all workers are known to be dead. Their runs can then be recovered without waiting for a lease. */
export async function endAllLeases(sql: Database): Promise<void> {
  await sql`
    with ended as (delete from hookwell_private.workers)
    update hookwell_private.runs set due_at = now() where state = 'running'`;
}

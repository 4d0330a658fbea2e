import type { Database } from "../connect.ts";

/** Call this only if all workers are known to be dead. Neither their runs nor a migration then waits for a lease. */
export async function endAllLeases(sql: Database): Promise<void> {
  const [{ isMigrated }] = await sql<[{ isMigrated: boolean }]>`
    select to_regclass('hookwell_private.workers') is not null as "isMigrated"`;
  if (!isMigrated) return;
  await sql`
    with ended as (delete from hookwell_private.workers)
    update hookwell_private.runs set due_at = now() where state = 'running'`;
}

// The format version says what a process expects of the tables. Workers and ingests record theirs while they run. A
// migration step that some processes cannot survive names their role and the oldest format that can.
import type { Queryable } from "./connect.ts";

/** Raise it in the first migration of a release that processes of the release before cannot survive. */
export const FORMAT = 3;

export type ProcessRole = "ingest" | "worker" | "admin";

/** The processes of `role` must speak `format` or a later one. */
export interface FormatRequirement {
  role: string;
  format: number;
}

/** The hosts of the live processes that do not meet the requirement. */
export async function findOutdatedHosts(sql: Queryable, { role, format }: FormatRequirement): Promise<string[]> {
  const rows = await sql<{ host: string }[]>`
    select distinct host from (
      select 'worker' as role, host, format, expires_at from hookwell_private.workers
      union all select 'ingest', host, format, expires_at from hookwell_private.ingests
    ) processes
    where role = ${role} and coalesce(format, 0) < ${format} and expires_at > clock_timestamp() order by host`;
  return rows.map((row) => row.host);
}

/** From now on, a process that does not meet the requirement refuses to start. */
export async function recordRequirement(sql: Queryable, { role, format }: FormatRequirement): Promise<void> {
  await sql`
    update hookwell_private.installation
    set oldest_formats = oldest_formats || jsonb_build_object(${role}::text, ${format}::int)`;
}

import type { Queryable } from "@hookwell/db";

export interface PayloadRead {
  actor: string;
  action: "read";
  request: Record<string, string | boolean>;
}

/**
 * Adds a finished record to the audit. A page that refreshes itself reads the same payload every few seconds, so a
 * read that repeats one of the last ten minutes is left out.
 */
export async function recordPayloadRead(sql: Queryable, { actor, action, request }: PayloadRead): Promise<void> {
  await sql`
    insert into hookwell_private.audit (actor, action, request, total, state)
    select given.*, 0, 'done'
    from (values (${actor}::text, ${action}::text, ${JSON.stringify(request)}::text::jsonb)) given (actor, action, request)
    where not exists (
      select from (select * from hookwell_private.audit order by id desc limit 200) recent
      where (recent.actor, recent.action, recent.request) = (given.actor, given.action, given.request)
        and recent.started_at > now() - interval '10 minutes')`;
}

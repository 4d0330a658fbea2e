import { audit, insertSelect, jsonb, type Queryable } from "@hookwell/db";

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
    ${insertSelect(audit, { actor, action, request: jsonb(request), total: 0, state: "done" })}
    where not exists (
      select from (select * from ${audit} order by ${audit.id} desc limit 200) recent
      where (${audit.actor}, ${audit.action}, ${audit.request}) = (${actor}, ${action}, ${jsonb(request)})
        and ${audit.startedAt} > now() - interval '10 minutes')`;
}

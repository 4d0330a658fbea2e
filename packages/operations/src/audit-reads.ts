import { audit, type Database, fields, fragment, insertSelect, jsonb, NOW, pick, type Queryable } from "@hookwell/db";
import { eq } from "drizzle-orm";
import { recordFinishedChange, withAuditLock } from "./audit.ts";
import type { Counts } from "./counts.ts";

export interface PayloadRead {
  actor: string;
  action: "read" | "follow";
  request: Record<string, string | boolean>;
}

/** What follows `from` in a query for the records of the same read in the last ten minutes. */
const recentlyRecorded = ({ actor, action, request }: PayloadRead) => fragment`
  (select * from ${audit} order by ${audit.id} desc limit 200) recent
  where (${audit.actor}, ${audit.action}, ${audit.request}) = (${actor}, ${action}, ${jsonb(request)})
    and ${audit.startedAt} > now() - interval '10 minutes'`;

/**
 * Adds a finished record to the audit. A page that refreshes itself reads the same payload every few seconds, so a
 * read that repeats one of the last ten minutes is left out.
 */
export async function recordPayloadRead(sql: Queryable, read: PayloadRead): Promise<void> {
  const { actor, action, request } = read;
  await sql`
    ${insertSelect(audit, { actor, action, request: jsonb(request), total: 0, state: "done" })}
    where not exists (select from ${recentlyRecorded(read)})`;
}

/** For a reader that gets `total` more events with each request. Ten minutes share a record, whose counts `recount` updates. */
export function recordOngoingRead(
  sql: Database,
  read: PayloadRead,
  total: number,
  recount: (before: Counts) => Counts,
) {
  return withAuditLock(sql, async (tx) => {
    const [recent] = await tx`select ${fields(pick(audit, "id", "total", "counts"))} from ${recentlyRecorded(read)}`;
    if (!recent) return recordFinishedChange(tx, { ...read, total }, recount({}));
    const sum = recent.total + total;
    const changes = { total: sum, done: sum, counts: recount(recent.counts), updatedAt: NOW };
    await tx.update(audit).set(changes).where(eq(audit.id, recent.id));
  });
}

import type { Database } from "../connect.ts";
import { RUN_SESSION_PREFIX } from "./run-transaction.ts";
import { withFailure } from "./settle-runs.ts";

/** A pending run, with all that its job needs. */
export interface QueuedRun {
  runId: string;
  eventId: string;
  handler: string;
  generation: number;
  /** Whether it must run in a process of its own. */
  alone: boolean;
}

const LOST_CLAIM = "The worker died or stopped answering during this attempt.";

/** Makes runs whose claims have expired pending again, under a new generation. */
export async function releaseExpiredClaims(sql: Database, limit: number): Promise<QueuedRun[]> {
  const released = await sql<(QueuedRun & { token: string })[]>`
    with expired as (
      select id, claim from hookwell_private.runs r
      where state = 'running' and due_at < now()
        and not exists (select from hookwell_private.workers w where w.expires_at > now() and r.claim = any (w.claims))
      limit ${limit} for no key update skip locked
    )
    update hookwell_private.runs r
    set state = 'pending', claim = null, due_at = now(), generation = generation + 1, lost_claims = lost_claims + 1,
      error = ${LOST_CLAIM}, failures = ${withFailure(sql, LOST_CLAIM)}
    from expired where r.id = expired.id
    returning r.id as "runId", event_id as "eventId", handler, generation, true as alone, expired.claim as token`;
  if (released.length > 0) {
    // A frozen worker's transaction can no longer commit, but its row locks would block the next attempt.
    await sql`
      select pg_terminate_backend(pid) from pg_stat_activity
      where usename = current_user
        and application_name = any (${released.map((run) => RUN_SESSION_PREFIX + run.token)}::text[])`;
  }
  return released;
}

/** The runs that have been due for longest. A paused handler has none. */
export async function findOverdueRuns(
  sql: Database,
  { handler, olderThanMs, limit }: { handler: string; olderThanMs: number; limit: number },
): Promise<QueuedRun[]> {
  return sql<QueuedRun[]>`
    select id as "runId", event_id as "eventId", handler, generation, lost_claims > 0 as alone
    from hookwell_private.runs
    where state = 'pending' and handler = ${handler}
      and due_at <= now() - ${olderThanMs}::float8 * interval '1 millisecond'
      and not exists (select from hookwell_private.handlers where name = ${handler} and paused)
    order by due_at limit ${limit}`;
}

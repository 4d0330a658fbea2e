// A process that is frozen inside a transaction keeps its locks. Postgres's own timeouts do not cover every case: between
// the messages of one statement, a session counts as active, and no timeout ends it. So other processes end such sessions.
// That rolls their transactions back, as a crash would. A handler's transaction is ended when its run is settled.
import { fromNow } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import type { Queryable } from "../sql/queryable.ts";
import { AS_LOGIN_USER } from "../store/runs/run-sessions.ts";

/** A process sends the rest of a statement at once. */
const MID_STATEMENT_MS = 10_000;

/** What follows FROM. Between statements, a process may be at work for as long as its lease. */
const frozenSessions = (leaseMs: number) => fragment`
  pg_stat_activity
  where usename = session_user and datname = current_database() and xact_start is not null and wait_event = 'ClientRead'
    and application_name ~ '^hookwell-(ingest|worker|lease|admin|alerts|sync|shared)'
    and state_change < case when pg_stat_activity.state = 'active' then ${fromNow(-MID_STATEMENT_MS)}
      else ${fromNow(-Math.max(leaseMs, 3 * MID_STATEMENT_MS))} end`;

export const hasFrozenSessions = (leaseMs: number) =>
  fragment<boolean>`exists (select from ${frozenSessions(leaseMs)})`;

export async function endFrozenSessions(sql: Queryable, leaseMs: number): Promise<void> {
  await sql.batch([sql.unsafe(AS_LOGIN_USER), sql`select pg_terminate_backend(pid) from ${frozenSessions(leaseMs)}`]);
}

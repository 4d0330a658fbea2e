// An attempt's open transaction holds an advisory lock that only marks it, so that it can be found and ended if its
// worker has frozen or lost the connection. Setting `application_name` instead would cost a tenth of a short run.
import type { Queryable } from "../../sql/queryable.ts";

/** How long a rollback may take after an attempt's timeout. */
export const ROLLBACK_DEADLINE_MS = 2000;

const HIGHEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The limit after which a database frees a run's locks by itself, in case the worker's rollback never arrives. */
export const serverTimeoutMs = (timeoutMs: number) => Math.min(timeoutMs + ROLLBACK_DEADLINE_MS, HIGHEST_TIMEOUT_MS);

/** The two keys of the lock. Every role can read them, and the token is a right, so they come from its first half only. */
export const runLockKeys = (token: string): [number, number] => [
  Number.parseInt(token.slice(0, 7), 16),
  Number.parseInt(token.slice(9, 13) + token.slice(15, 18), 16),
];

/**
 * What follows FROM for those attempts' sessions, where they have the caller's own user. It has no parameters, so that
 * any client can send it.
 */
export const runSessions = (tokens: readonly string[]) => `
  pg_stat_activity where usename = session_user and pid in (
    select pid from pg_locks where locktype = 'advisory' and objsubid = 2
      and classid || ' ' || objid = any ('{${tokens.map((token) => runLockKeys(token).join(" ")).join()}}'::text[])
  )`;

/** Ending or cancelling a wait for a synchronous standby would show a commit that the standby does not have. */
export const MAY_BE_STOPPED = "wait_event is distinct from 'SyncRep'";

/** A role that the connection has taken may have no right to its own user's sessions. */
export const AS_LOGIN_USER = "select set_config('role', 'none', true)";

export const endRunSessionsText = (tokens: readonly string[]) =>
  `select pg_terminate_backend(pid) from ${runSessions(tokens)} and ${MAY_BE_STOPPED}`;

export async function endRunSessions(sql: Queryable, tokens: readonly string[]): Promise<void> {
  await sql.batch([sql.unsafe(AS_LOGIN_USER), sql.unsafe(endRunSessionsText(tokens))]);
}

// A migration must outlast the timeouts of its role. A direct login turns them off, but through a pooler only SQL can.
import type { Queryable } from "../connect.ts";

/** Picks the timeouts that are on. Postgres before 17 has no row for `transaction_timeout`. */
const IS_TIMEOUT = `setting <> '0'
  and name in ('statement_timeout', 'lock_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')`;

/** Turns the timeouts off until the transaction ends. */
export const LIFT_TIMEOUTS = `select set_config(name, '0', true) from pg_settings where ${IS_TIMEOUT}`;

/**
 * For a statement that cannot run in a transaction, and so needs the timeouts off for the whole session. A pooler keeps
 * a batch on one session, and the COMMIT inside it lets the statement start afresh.
 */
export async function runWithoutTimeouts(sql: Queryable, statement: string): Promise<void> {
  const timeouts = await sql.unsafe<{ name: string; setting: string }[]>(
    `select name, setting from pg_settings where ${IS_TIMEOUT}`,
  );
  if (timeouts.length === 0) return void (await sql.unsafe(statement));
  const send = (...texts: string[]) => sql.batch(texts.map((text) => sql.unsafe(text)));
  const lift = timeouts.map(({ name }) => `set ${name} = 0`);
  const restore = timeouts.map(({ name, setting }) => `set ${name} = ${setting}`);
  try {
    await send("begin", ...lift, "commit", statement, ...restore);
  } catch (error) {
    // The rest of the batch was skipped. A pooler usually lends the session that it got back last.
    await send(...restore).catch(() => {});
    throw error;
  }
}

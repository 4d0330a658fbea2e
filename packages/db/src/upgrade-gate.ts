// The upgrade gate. Workers of version 0.1 do not know about tenants, scopes or corrected ids. They would confuse such
// entities, or fail on them. So these features start only when no such worker is live, and after that no such worker
// can run again.
//
// The gate is one row in Postgres. It opens when something first needs it, so a rollback stays possible until then.
// Triggers enforce it, because an old worker may outlive its lease. They are in the migration named `upgrade_gate`.
import type { Queryable } from "./connect.ts";

/** Workers of version 0.1 have 1, the column's default. */
export const WORKER_PROTOCOL = 2;

/** A select-list item that exempts its transaction from the triggers that stop old workers. */
export const declareProtocol = (sql: Queryable) => sql`set_config('hookwell.protocol', '2', true)`;

/** A condition that holds once the gate is open. */
export const gateIsOpen = (sql: Queryable) => sql`exists (select from hookwell_private.upgrade_gate)`;

/**
 * Opens the gate unless a worker of version 0.1 is live, and returns whether it is open. It never closes again. Inside a
 * transaction, a result of false holds until that transaction ends.
 *
 * @example
 * const key = (await beginNewIdentities(sql)) ? event.key : event.formerKey;
 */
export async function beginNewIdentities(sql: Queryable): Promise<boolean> {
  const [{ open }] = await sql<[{ open: boolean }]>`select hookwell_private.begin_new_identities() as open`;
  return open;
}

/** The hosts of the live workers that keep the gate closed. */
export async function findOldWorkers(sql: Queryable): Promise<string[]> {
  const rows = await sql<{ host: string }[]>`
    select distinct host from hookwell_private.workers
    where expires_at > now() and protocol < ${WORKER_PROTOCOL} order by host`;
  return rows.map((row) => row.host);
}

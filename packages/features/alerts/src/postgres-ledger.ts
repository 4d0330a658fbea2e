import type { LedgerClaim, LedgerView } from "@hookwell/core";
import type { Queryable } from "@hookwell/db";

export async function claimLedger(sql: Queryable, claim: LedgerClaim): Promise<LedgerView> {
  const { name, holder, leaseMs, takeOver, state = null } = claim;
  const heldUntil = sql`now() + ${leaseMs} * interval '1 millisecond'`;
  const [view] = await sql<[LedgerView]>`
    with stored as (select state from hookwell_private.alert_ledgers where name = ${name}),
    renewed as (
      update hookwell_private.alert_ledgers
      set holder = ${holder}, held_until = ${heldUntil}, state = coalesce(${state}, state)
      where name = ${name} and (holder = ${holder} or (${takeOver} and held_until <= now()))
      returning state
    ), created as (
      insert into hookwell_private.alert_ledgers (name, holder, held_until, state)
      select ${name}, ${holder}, ${heldUntil}, ${state} where ${takeOver} and not exists (select from stored)
      on conflict do nothing returning state
    ), held as (table renewed union all table created)
    select exists (table held) as "isHolder", coalesce((table held), (table stored)) as state`;
  return view;
}

/** For doctor, which takes no part in holding it. */
export async function readLedger(sql: Queryable, name: string) {
  const [row] = await sql<{ state: string | null; unheldSeconds: number }[]>`
    select state, greatest(extract(epoch from now() - held_until), 0)::float8 as "unheldSeconds"
    from hookwell_private.alert_ledgers where name = ${name}`;
  return row;
}

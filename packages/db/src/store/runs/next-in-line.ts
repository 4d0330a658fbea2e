// Chooses and locks the candidates of a claim. Without tenants these are simply the oldest due runs.
//
// With tenants, the oldest runs may all belong to one of them, and the others would wait for its whole backlog. So the
// tenants take turns, in the order of their ids. Finding the next tenant with a due run is one index lookup, however many
// tenants there are and however long their backlogs. Nothing is stored: each worker remembers whose turn was last.

import type { KeyedSubscription } from "@hookwell/core";
import type postgres from "postgres";
import type { Queryable } from "../../connect.ts";
import type { Keyring } from "../content/keyring.ts";
import { isNotSetAside } from "../content/set-aside.ts";

/** A place in a handler's line of pending runs. */
export interface QueuePosition {
  dueAt: string;
  runId: string;
}

export interface Line {
  subscription: KeyedSubscription;
  /** An expression for the most runs to return. */
  limit: postgres.Fragment;
  /** The oldest runs are taken from behind this position. */
  after: QueuePosition;
}

/** The rounds of a claim for tenants, in order: one run for each tenant, more for each, and then the oldest runs. */
export const ROUND = { first: 1, more: 2, oldest: 3 };

const columns = (sql: Queryable) => sql`
  r.id, r.due_at, r.event_id, r.entity_ref, r.entity_version, r.attempts, r.lost_claims, r.replay, r.idempotency_key`;

/**
 * A condition on `runs r`. A run that waits for its entity's turn is left in its place, unless it is outdated. Once an
 * `onEvery` handler has become an `onLatest`, its runs do not start, because they could commit after a newer state.
 */
const isDue = (sql: Queryable, keyring: Keyring, { handler, source, entityKind, key }: KeyedSubscription) => sql`
  state = 'pending' and handler = ${handler} and subscription = ${key} and due_at <= now()
  and not exists (
    select from hookwell_private.handlers
    where name = ${handler} and (paused or (${entityKind === null} and entity_kind is not null and source = ${source}))
  )
  and (entity_ref is null or not exists (
    select from hookwell_private.runs other
    where other.state = 'running' and other.entity_ref = r.entity_ref and other.handler = ${handler} offset 0
  ) or entity_version < (select version from hookwell_private.entities where ref = r.entity_ref))
  and ${isNotSetAside(sql, keyring, sql`r.event_id`)}`;

export function oldestInLine(
  sql: Queryable,
  keyring: Keyring,
  { subscription, limit, after }: Line,
  condition = sql`true`,
) {
  return sql`
    select ${columns(sql)} from hookwell_private.runs r
    where ${isDue(sql, keyring, subscription)} and ${condition}
      and (due_at, id) > (${after.dueAt}::text::timestamptz, ${after.runId}::bigint)
    order by due_at, id limit ${limit}
    for no key update skip locked`;
}

/**
 * Gives a turn to the tenants after `lastTenant`. If there are fewer than the limit, they share it equally, and one
 * share goes to the oldest runs, which may have no tenant. Rows also have their `round`, `place` and `turn_of`.
 */
export function tenantsInTurn(sql: Queryable, keyring: Keyring, line: Line, lastTenant: string) {
  // A run whose entity dispatch is holding cannot start, and must not use up its tenant's turn.
  const ofTenants = (condition: postgres.Fragment, limit: postgres.Fragment) => sql`
    select ${columns(sql)}, r.tenant as turn_of from hookwell_private.runs r
    where ${isDue(sql, keyring, line.subscription)} and tenant <> '' and ${condition}
      and (entity_ref is null or exists (
        select from hookwell_private.entities where ref = r.entity_ref for share skip locked
      ))
    order by tenant, due_at, id limit ${limit}
    for no key update skip locked`;
  // With `=`, Postgres could use the index of all due runs, and read another tenant's backlog to find this one's.
  const isSameTenant = sql`tenant >= first.turn_of and tenant <= first.turn_of and id <> first.id`;
  const share = sql`(select greatest(${line.limit} / (count(*) + 1), 1) from first)`;
  const placesLeft = sql`${line.limit} - (select count(*) from in_turn)`;
  const isNotChosen = sql`id <> all (array(select id from in_turn))`;
  return sql`
    with recursive first as (
      select 1::bigint as place, * from (${ofTenants(sql`tenant > ${lastTenant}`, sql`least(${line.limit}, 1)`)}) r
      union all
      select place + 1, r.* from first, lateral (${ofTenants(sql`tenant > first.turn_of`, sql`1`)}) r
      where place < ${line.limit}
    ), in_turn as (
      select ${ROUND.first}::int as round, * from first
      union all
      select ${ROUND.more}::int, r.* from first, lateral (
        select row_number() over (), * from (${ofTenants(isSameTenant, sql`${share} - 1`)}) own
      ) r
    )
    select * from in_turn
    union all
    select ${ROUND.oldest}::int, 0, *, null from (${oldestInLine(sql, keyring, { ...line, limit: placesLeft }, isNotChosen)}) r`;
}

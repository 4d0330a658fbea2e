// Chooses and locks the candidates of a claim. Without tenants these are simply the oldest due runs.
//
// With tenants, the oldest runs may all belong to one of them, and the others would wait for its whole backlog. So the
// tenants take turns, in the order of their ids. Finding the next tenant with a due run is one index lookup, however many
// tenants there are and however long their backlogs. Nothing is stored: each worker remembers whose turn was last.

import { isTaskSubscription, type KeyedSubscription, type RunId } from "@hookwell/core";
import { runs } from "../../schema/runs.ts";
import { h, n, r } from "../../sql/aliases.ts";
import { exactTime, isIn, isInUnindexed } from "../../sql/conditions.ts";
import { aliasOf, type Fragment, fragment, type Value } from "../../sql/fragment.ts";
import { list } from "../../sql/lists.ts";
import type { Keyring } from "../content/keyring.ts";
import { isNotSetAside } from "../content/set-aside.ts";
import { followsDispatch } from "../timers/timer-conditions.ts";
import { isUnsettled } from "./run-conditions.ts";

/** A handler's pending runs stand in two lanes, so that the runs of live events never wait behind background runs. */
export interface RunLane {
  subscription: KeyedSubscription;
  background: boolean;
}

/** A place in a lane. */
export interface QueuePosition {
  dueAt: string;
  runId: RunId;
}

export interface Line extends RunLane {
  keyring: Keyring;
  /** An expression for the most runs to return. */
  limit: Fragment;
  /** The oldest runs are taken from behind this position. */
  after: QueuePosition;
}

/** The rounds of a claim for tenants, in order: one run for each tenant, more for each, and then the oldest runs. */
export const ROUND = { first: 1, more: 2, oldest: 3 };

const COLUMNS = list(
  r.id,
  r.handler,
  r.dueAt,
  r.eventId,
  r.entityRef,
  r.entityVersion,
  r.attempts,
  r.lostClaims,
  r.replay,
  r.idempotencyKey,
  r.releasedAfterMs,
);
const other = aliasOf(runs, "other");

/** A condition on `r`: it is pending in this lane, its time has come, and it stands behind the position. */
export const isWaiting = (
  { handler, key }: { handler: Value; key: Value },
  background: Value,
  after?: QueuePosition,
) => fragment`
  ${IS_PENDING} and ${r.handler} = ${handler} and ${r.subscription} = ${key} and ${r.background} = ${background}
  and ${r.dueAt} <= now()
  ${after ? fragment`and (${r.dueAt}, ${r.id}) > (${exactTime(after.dueAt)}, ${after.runId}::bigint)` : fragment``}`;

const IS_PENDING = isIn(r.state, "pending");

/** An unsettled run that a reindex or a deploy has superseded may be about this entity under another name. */
const IS_ENTITY_FREE = fragment`${r.entityRef} is null or not exists (
  select from ${other}
  where ${isIn(other.state, "running")} and ${other.entityRef} = ${r.entityRef} and ${other.handler} = ${r.handler} offset 0
) and not exists (
  select from ${other} where ${isUnsettled(other)} and ${other.handler} = ${r.handler}
    and (${other.entityRef} = ${r.entityRef} or ${isInUnindexed(other.state, "superseded")}) offset 0
)`;

const IS_OUTDATED = fragment`${r.entityVersion} < (select ${n.version} from ${n} where ${n.ref} = ${r.entityRef})`;
const IS_FREE_OR_OUTDATED = fragment`(${IS_ENTITY_FREE} or ${IS_OUTDATED})`;

/**
 * A condition on `r`. A run that waits for its entity's turn is left in its place, unless it is outdated. Once an
 * `onEvery` handler has become an `onLatest`, its runs do not start, because they could commit after a newer state.
 */
function isDue({ subscription, background, keyring }: Line, after?: QueuePosition) {
  const { handler, source, entityKind, timer } = subscription;
  // A newer state need not outdate a timer.
  const mayBeJudged = timer ? fragment`(${IS_ENTITY_FREE}) and ${followsDispatch(source)}` : IS_FREE_OR_OUTDATED;
  return fragment`
    ${isWaiting(subscription, background, after)} and ${r.claim} is null
    and not exists (
      select from ${h} where ${h.name} = ${handler}
        and (${h.paused} or (${entityKind === null} and ${h.entityKind} is not null and ${h.source} = ${source}))
    )
    and ${mayBeJudged} and ${isNotSetAside(keyring, r.eventId, isTaskSubscription(subscription) ? r.id : undefined)}`;
}

export const oldestInLine = (line: Line, condition = fragment`true`) => fragment`
  select ${COLUMNS} from ${r} where ${isDue(line, line.after)} and ${condition}
  order by ${r.dueAt}, ${r.id} limit ${line.limit}
  for no key update skip locked`;

/**
 * Gives a turn to the tenants after `lastTenant`. If there are fewer than the limit, they share it equally, and one
 * share goes to the oldest runs, which may have no tenant. Rows also have their `round`, `place` and `turn_of`.
 */
export function tenantsInTurn(line: Line, lastTenant: string) {
  // A run whose entity dispatch is holding cannot start, and must not use up its tenant's turn.
  const mayStart = fragment`
    ${isDue(line)} and ${r.tenant} <> ''
    and (${r.entityRef} is null or exists (select from ${n} where ${n.ref} = ${r.entityRef} for share skip locked))`;
  const ofTenants = (condition: Fragment, limit: Fragment) => fragment`
    select ${COLUMNS}, ${r.tenant} as turn_of from ${r} where ${mayStart} and ${condition}
    order by ${r.tenant}, ${r.dueAt}, ${r.id} limit ${limit}
    for no key update skip locked`;
  const firstTenant = ofTenants(fragment`${r.tenant} > ${lastTenant}`, fragment`least(${line.limit}, 1)`);
  const nextTenant = ofTenants(fragment`${r.tenant} > first.turn_of`, fragment`1`);
  // With `=`, Postgres could use the index of all due runs, and read another tenant's backlog to find this one's.
  const sameTenant = ofTenants(
    fragment`${r.tenant} >= first.turn_of and ${r.tenant} <= first.turn_of and ${r.id} <> first.${runs.id}`,
    fragment`(select greatest(${line.limit} / (count(*) + 1), 1) from first) - 1`,
  );
  const oldest = oldestInLine(
    { ...line, limit: fragment`${line.limit} - (select count(*) from in_turn)` },
    fragment`${r.id} <> all (array(select ${runs.id} from in_turn))`,
  );
  return fragment`
    with recursive first as (
      select 1::bigint as place, * from (${firstTenant}) r
      union all
      select place + 1, r.* from first, lateral (${nextTenant}) r where place < ${line.limit}
    ), in_turn as (
      select ${ROUND.first}::int as round, * from first
      union all
      select ${ROUND.more}::int, r.* from first, lateral (select row_number() over (), * from (${sameTenant}) own) r
    )
    select * from in_turn
    union all
    select ${ROUND.oldest}::int, 0, *, null from (${oldest}) r`;
}

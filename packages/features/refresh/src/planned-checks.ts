// A check is the plan to ask the vendor about one entity, and the record of the last time that it was asked.

import type { EntityName, EntityRef, EntityState, RefreshOutcome } from "@hookwell/core";
import { ENTITY_STATE, type EntityStateRow, listOf, type Queryable, stateOf } from "@hookwell/db";
import { fromNow } from "./search-stuck.ts";

export interface DueCheck {
  source: string;
  ref: EntityRef;
  /** The tenant whose own API key is used. Empty for the source's key. */
  keyOwner: string;
  /** Set if an operator asked for it. It is text, so that it keeps its microseconds. */
  requestedAt: string | null;
  /** Undefined if the entity is gone. */
  entity: (EntityName & { state: EntityState; isErased: boolean }) | undefined;
  /** Whether the entity has changed since the check was planned. */
  isOutdated: boolean;
  /** How many times the answer has been the same, and how many calls in a row have failed. */
  unchanged: number;
  failures: number;
  /** How many calls in a row have failed with its API key, whichever entity they were about. */
  keyFailures: number;
}

type DueRow = Omit<DueCheck, "source" | "entity"> & Omit<EntityStateRow, "ref"> & { isErased: boolean };

/** A condition on `entities n`. Asking the vendor about an erased entity would bring the person's data back. */
const isErased = (sql: Queryable) => sql`
  (n.status is null and (select body is null from hookwell_private.events where id = n.event_id) is not false)`;

/** The check that has been due for longest, among those whose API key is not paused. Operators' requests go first. */
export async function findDueCheck(sql: Queryable, source: string): Promise<DueCheck | undefined> {
  const [row] = await sql<DueRow[]>`
    select ${listOf(ENTITY_STATE)}, c.entity_ref as ref, c.key_owner as "keyOwner", c.requested_at::text as "requestedAt", c.unchanged, c.failures,
      coalesce(c.key_failures, 0) as "keyFailures", n.version is distinct from c.entity_version as "isOutdated",
      ${isErased(sql)} as "isErased"
    from (
      select c.*, p.failures as key_failures from hookwell_private.refresh_checks c
      left join hookwell_private.refresh_pauses p using (source, key_owner)
      where c.source = ${source} and c.due_at <= now()
        and (case when c.requested_at is null then p.paused_until else p.retry_after end > now()) is not true
      order by c.due_at limit 1
    ) c
    left join hookwell_private.entities n on n.ref = c.entity_ref`;
  if (!row) return undefined;
  const { ref, keyOwner, requestedAt, isOutdated, unchanged, failures, keyFailures, tenant, kind, scope, id } = row;
  const entity = row.version ? { tenant, kind, scope, id, state: stateOf(row), isErased: row.isErased } : undefined;
  const counts = isOutdated ? { unchanged: 0, failures: 0 } : { unchanged, failures };
  return { source, ref, keyOwner, requestedAt, entity, isOutdated, keyFailures, ...counts };
}

/** Deletes a check, unless an operator has asked for it since it was read. */
export async function dropCheck(sql: Queryable, { ref, requestedAt }: DueCheck): Promise<void> {
  await sql`
    delete from hookwell_private.refresh_checks
    where entity_ref = ${ref} and requested_at is not distinct from ${requestedAt}::text::timestamptz`;
}

export interface CheckResult {
  outcome: RefreshOutcome;
  problem?: string;
  unchanged: number;
  failures: number;
  nextInMs: number;
  /** Set if the failure concerns every call with this API key. */
  pause?: { ms: number; retryAfterMs: number };
}

/** Records a call and plans the next. An operator's request that came during the call stays open. */
export async function settleCheck(sql: Queryable, check: DueCheck, result: CheckResult): Promise<void> {
  const { source, ref, keyOwner, requestedAt, entity, keyFailures } = check;
  const { outcome, problem = null, unchanged, failures, nextInMs, pause } = result;
  const stillRequested = () => sql`nullif(requested_at, ${requestedAt}::text::timestamptz)`;
  await sql.batch([
    sql`
      update hookwell_private.refresh_checks
      set checked_at = now(), outcome = ${outcome}, problem = ${problem}, unchanged = ${unchanged}, failures = ${failures},
        entity_version = ${entity?.state.version ?? 0}, requested_at = ${stillRequested()},
        due_at = case when ${stillRequested()} is null then ${fromNow(sql, nextInMs)} else due_at end
      where entity_ref = ${ref}`,
    pause
      ? sql`
        insert into hookwell_private.refresh_pauses (source, key_owner, failures, failed_at, paused_until, retry_after, problem)
        values (
          ${source}, ${keyOwner}, ${keyFailures + 1}, now(), ${fromNow(sql, pause.ms)},
          ${fromNow(sql, pause.retryAfterMs)}, ${problem}
        )
        on conflict (source, key_owner) do update set (failures, failed_at, paused_until, retry_after, problem) =
          (excluded.failures, excluded.failed_at, excluded.paused_until, excluded.retry_after, excluded.problem)`
      : sql`delete from hookwell_private.refresh_pauses where source = ${source} and key_owner = ${keyOwner}`,
  ]);
}

export interface RefreshStanding {
  ref: string;
  status: string | null;
  eventId: string;
  isErased: boolean;
  isRequested: boolean;
  checkedAt: Date | null;
  outcome: RefreshOutcome | null;
  problem: string | null;
  /** Null if no check is planned for the entity's current state. */
  dueAt: Date | null;
  /** Set while the vendor has asked for no calls. */
  retryAfter: Date | null;
}

/** Returns the state of an entity's refreshes, or undefined if all of the entity's events are unordered. */
export async function readRefreshStanding(
  sql: Queryable,
  entity: { ref: string } | (EntityName & { source: string }),
  keyOwner: string,
) {
  const isWanted =
    "ref" in entity
      ? sql`n.ref = ${entity.ref}`
      : sql`(n.id, n.kind, n.source, n.tenant, n.scope) =
          (${entity.id}, ${entity.kind}, ${entity.source}, ${entity.tenant}, ${entity.scope})`;
  const [row] = await sql<RefreshStanding[]>`
    select n.ref, n.status, n.event_id as "eventId",
      ${isErased(sql)} as "isErased", c.requested_at is not null as "isRequested",
      c.checked_at as "checkedAt", c.outcome, c.problem,
      case when c.entity_version = n.version then greatest(c.due_at, p.paused_until, now()) end as "dueAt",
      case when p.retry_after > now() then p.retry_after end as "retryAfter"
    from hookwell_private.entities n
    left join hookwell_private.refresh_checks c on c.entity_ref = n.ref
    left join hookwell_private.refresh_pauses p on (p.source, p.key_owner) = (n.source, ${keyOwner})
    where ${isWanted}`;
  return row;
}

/** Puts an entity at the front of the line. */
export async function requestRefresh(sql: Queryable, ref: string, keyOwner: string): Promise<void> {
  await sql`
    insert into hookwell_private.refresh_checks (entity_ref, entity_version, source, key_owner, requested_at, due_at)
    select ref, version, source, ${keyOwner}, clock_timestamp(), '-infinity' from hookwell_private.entities where ref = ${ref}
    on conflict (entity_ref) do update
    set (key_owner, requested_at, due_at) = (excluded.key_owner, excluded.requested_at, excluded.due_at)`;
}

/** The API keys of a source that keep failing while entities wait for them: how many, and the worst. */
export async function readFailingRefreshKeys(sql: Queryable, source: string, minFailures: number) {
  const [row] = await sql<{ keys: number; keyOwner: string; failures: number; problem: string }[]>`
    select count(*) over ()::int as keys, key_owner as "keyOwner", failures, problem
    from hookwell_private.refresh_pauses
    where source = ${source} and failures >= ${minFailures}
      and key_owner in (select key_owner from hookwell_private.refresh_checks where source = ${source})
    order by failures desc, key_owner limit 1`;
  return row;
}

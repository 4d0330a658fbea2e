// A check is the plan to ask the vendor about one entity, and the record of the last time that it was asked.

import type { EntityName, EntityRef, EntityState, RefreshOutcome, SourcedEntityName } from "@hookwell/core";
import {
  aliasOf,
  allOf,
  assignments,
  ENTITY_STATE,
  e,
  exactTime,
  fields,
  fragment,
  fromNow,
  insertSelect,
  isEntityNamed,
  NOW,
  n,
  pick,
  pickLike,
  type Queryable,
  type RowOf,
  refreshChecks,
  refreshPauses,
  stateOf,
} from "@hookwell/db";
import { desc, eq, gte } from "drizzle-orm";

export const c = aliasOf(refreshChecks, "c");
const pause = aliasOf(refreshPauses, "pause");

/** A condition on `n`. Asking the vendor about an erased entity would bring the person's data back. */
const IS_ERASED = fragment<boolean>`
  (${n.status} is null and (select ${e.body} is null from ${e} where ${e.id} = ${n.eventId}) is not false)`;

const DUE_CHECK = {
  ...pick(c, "source", "keyOwner", "unchanged", "failures"),
  ref: c.entityRef,
  /** Set if an operator asked for it. It is text, so that it keeps its microseconds. */
  requestedAt: fragment<string | null>`${c.requestedAt}::text`,
  /** Whether the entity has changed since the check was planned. */
  isOutdated: fragment<boolean>`${n.version} is distinct from ${c.entityVersion}`,
  /** How many calls in a row have failed with its API key, whichever entity they were about. */
  keyFailures: fragment<number>`coalesce(key_failures, 0)`,
};

export interface DueCheck extends RowOf<typeof DUE_CHECK> {
  /** Undefined if the entity is gone. */
  entity: (EntityName & { state: EntityState; isErased: boolean }) | undefined;
}

/** The check that has been due for longest, among those whose API key is not paused. Operators' requests go first. */
export async function findDueCheck(sql: Queryable, source: string): Promise<DueCheck | undefined> {
  const [row] = await sql`
    select ${fields({ ...ENTITY_STATE, ...DUE_CHECK, isErased: IS_ERASED })}
    from (
      select c.*, ${pause.failures} as key_failures from ${c}
      left join ${pause} on ${pause.source} = ${c.source} and ${pause.keyOwner} = ${c.keyOwner}
      where ${c.source} = ${source} and ${c.dueAt} <= now()
        and (case when ${c.requestedAt} is null then ${pause.pausedUntil} else ${pause.retryAfter} end > now()) is not true
      order by ${c.dueAt} limit 1
    ) c
    left join ${n} on ${n.ref} = ${c.entityRef}`;
  if (!row) return undefined;
  const entity = row.version
    ? { ...pick(row, "tenant", "kind", "scope", "id", "isErased"), state: stateOf(row) }
    : undefined;
  return { ...pickLike(row, DUE_CHECK), ...(row.isOutdated && { unchanged: 0, failures: 0 }), entity };
}

/** Deletes a check, unless an operator has asked for it since it was read. */
export async function dropCheck(sql: Queryable, { ref, requestedAt }: DueCheck): Promise<void> {
  const isAsRead = fragment`${refreshChecks.requestedAt} is not distinct from ${exactTime(requestedAt)}`;
  await sql.delete(refreshChecks).where(allOf(eq(refreshChecks.entityRef, ref), isAsRead));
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

/** Pauses the check's API key, or ends its pause. */
function settlePause(sql: Queryable, { source, keyOwner, keyFailures }: DueCheck, { pause, problem }: CheckResult) {
  if (!pause || problem === undefined) {
    return sql
      .delete(refreshPauses)
      .where(allOf(eq(refreshPauses.source, source), eq(refreshPauses.keyOwner, keyOwner)));
  }
  const times = { failedAt: NOW, pausedUntil: fromNow(pause.ms), retryAfter: fromNow(pause.retryAfterMs) };
  const set = { ...times, failures: keyFailures + 1, problem };
  return sql
    .insert(refreshPauses)
    .values({ source, keyOwner, ...set })
    .onConflictDoUpdate({ target: [refreshPauses.source, refreshPauses.keyOwner], set });
}

/** Records a call and plans the next. An operator's request that came during the call stays open. */
export async function settleCheck(sql: Queryable, check: DueCheck, result: CheckResult): Promise<void> {
  const { outcome, problem = null, unchanged, failures, nextInMs } = result;
  const requestedAt = fragment`nullif(${refreshChecks.requestedAt}, ${exactTime(check.requestedAt)})`;
  const dueAt = fragment`case when ${requestedAt} is null then ${fromNow(nextInMs)} else ${refreshChecks.dueAt} end`;
  const entityVersion = String(check.entity?.state.version ?? 0);
  await sql.batch([
    sql
      .update(refreshChecks)
      .set({ checkedAt: NOW, outcome, problem, unchanged, failures, entityVersion, requestedAt, dueAt })
      .where(eq(refreshChecks.entityRef, check.ref)),
    settlePause(sql, check, result),
  ]);
}

/** Returns the state of an entity's refreshes, or undefined if all of the entity's events are unordered. */
export async function readRefreshStanding(
  sql: Queryable,
  entity: { ref: EntityRef } | SourcedEntityName,
  keyOwner: string,
) {
  const [row] = await sql
    .select({
      ...pick(n, "ref", "status", "eventId"),
      ...pick(c, "checkedAt", "outcome", "problem"),
      isErased: IS_ERASED,
      isRequested: fragment<boolean>`${c.requestedAt} is not null`,
      /** Null if no check is planned for the entity's current state. */
      dueAt: fragment<Date | null>`
        case when ${c.entityVersion} = ${n.version} then greatest(${c.dueAt}, ${pause.pausedUntil}, now()) end`,
      /** Set while the vendor has asked for no calls. */
      retryAfter: fragment<Date | null>`case when ${pause.retryAfter} > now() then ${pause.retryAfter} end`,
    })
    .from(n)
    .leftJoin(c, eq(c.entityRef, n.ref))
    .leftJoin(pause, allOf(eq(pause.source, n.source), eq(pause.keyOwner, keyOwner)))
    .where("ref" in entity ? eq(n.ref, entity.ref) : isEntityNamed(entity));
  return row;
}

/** Puts an entity at the front of the line. */
export async function requestRefresh(sql: Queryable, ref: EntityRef, keyOwner: string): Promise<void> {
  const request = { keyOwner, requestedAt: fragment`clock_timestamp()`, dueAt: fragment`'-infinity'` };
  await sql`
    ${insertSelect(refreshChecks, { entityRef: n.ref, entityVersion: n.version, source: n.source, ...request })}
    from ${n} where ${n.ref} = ${ref}
    on conflict (${refreshChecks.entityRef}) do update set ${assignments(refreshChecks, request)}`;
}

/** The API keys of a source that keep failing while entities wait for them: how many, and the worst. */
export async function readFailingRefreshKeys(sql: Queryable, source: string, minFailures: number) {
  const isAwaited = fragment`${pause.keyOwner} in (select ${c.keyOwner} from ${c} where ${c.source} = ${source})`;
  const [row] = await sql
    .select({ keys: fragment<number>`count(*) over ()::int`, ...pick(pause, "keyOwner", "failures", "problem") })
    .from(pause)
    .where(allOf(eq(pause.source, source), gte(pause.failures, minFailures), isAwaited))
    .orderBy(desc(pause.failures), pause.keyOwner)
    .limit(1);
  return row;
}

// A check is the plan to ask the vendor about one entity, and the record of the last time that it was asked.

import type { EntityName, EntityRef, EntityState, RefreshOutcome, Source, SourcedEntityName } from "@hookwell/core";
import {
  aliasOf,
  allOf,
  assignments,
  ENTITY_STATE,
  exactTime,
  type Fragment,
  fields,
  fragment,
  fromNow,
  IS_ERASED_ENTITY,
  insertSelect,
  isEntityNamed,
  NOW,
  n,
  pick,
  pickLike,
  type Queryable,
  type RowOf,
  refreshChecks,
  stateOf,
} from "@hookwell/db";
import { eq } from "drizzle-orm";
import { pause } from "./pauses.ts";

export const c = aliasOf(refreshChecks, "c");

const DUE_CHECK = {
  ...pick(c, "source", "keyOwner", "account", "outcome", "unchanged", "failures"),
  ref: c.entityRef,
  /** Set if an operator asked for it. It is text, so that it keeps its microseconds. */
  requestedAt: fragment<string | null>`${c.requestedAt}::text`,
  doubtedAt: fragment<string | null>`${c.doubtedAt}::text`,
  /** Whether the entity has changed since the check was planned. */
  isOutdated: fragment<boolean>`${n.version} is distinct from ${c.entityVersion}`,
};

export interface DueCheck extends RowOf<typeof DUE_CHECK> {
  /** Undefined if the entity is gone. */
  entity: (EntityName & { state: EntityState; isErased: boolean }) | undefined;
}

/** The check that has been due for longest, among those that are not paused. Operators' requests go first, then doubts. */
export async function findDueCheck(sql: Queryable, source: string): Promise<DueCheck | undefined> {
  const oldest = (condition: Fragment) => fragment`(
    select c.* from ${c}
    where ${c.source} = ${source} and ${c.dueAt} <= now() and ${condition} and not exists (
      select from ${pause} where ${pause.source} = ${c.source} and ${pause.keyOwner} in (${c.keyOwner}, ${c.account})
        and case when ${c.requestedAt} is null then ${pause.pausedUntil} else ${pause.retryAfter} end > now()
    )
    order by ${c.dueAt} limit 1
  )`;
  const [row] = await sql`
    select ${fields({ ...ENTITY_STATE, ...DUE_CHECK, isErased: IS_ERASED_ENTITY })}
    from (${oldest(fragment`true`)} union all ${oldest(fragment`${c.doubtedAt} is not null`)}) c
    left join ${n} on ${n.ref} = ${c.entityRef}
    order by ${c.requestedAt} is null, ${c.doubtedAt} is null limit 1`;
  if (!row) return undefined;
  const entity = row.version
    ? { ...pick(row, "tenant", "kind", "scope", "id", "isErased"), state: stateOf(row) }
    : undefined;
  return { ...pickLike(row, DUE_CHECK), ...(row.isOutdated && { unchanged: 0, failures: 0 }), entity };
}

/** A condition on the table: no operator and no event has asked for the check since it was read. */
const isAsRead = ({ requestedAt, doubtedAt }: DueCheck) => fragment`(
  ${refreshChecks.requestedAt} is not distinct from ${exactTime(requestedAt)}
    and ${refreshChecks.doubtedAt} is not distinct from ${exactTime(doubtedAt)}
)`;

export async function dropCheck(sql: Queryable, check: DueCheck): Promise<undefined> {
  await sql.delete(refreshChecks).where(allOf(eq(refreshChecks.entityRef, check.ref), isAsRead(check)));
}

export async function noteAccount(sql: Queryable, { ref }: DueCheck, account: string | null): Promise<undefined> {
  await sql.update(refreshChecks).set({ account }).where(eq(refreshChecks.entityRef, ref));
}

export interface CheckResult {
  outcome: RefreshOutcome;
  problem?: string;
  unchanged: number;
  failures: number;
  nextInMs: number;
  isInDoubt: boolean;
}

/** Records a call and plans the next. A request or a doubt that came during the call stays open. */
export function settleCheck(sql: Queryable, check: DueCheck, result: CheckResult) {
  const { outcome, problem = null, unchanged, failures, nextInMs, isInDoubt } = result;
  const requestedAt = fragment`nullif(${refreshChecks.requestedAt}, ${exactTime(check.requestedAt)})`;
  const newDoubt = fragment`nullif(${refreshChecks.doubtedAt}, ${exactTime(check.doubtedAt)})`;
  const doubtedAt = fragment`coalesce(${newDoubt}, case when ${isInDoubt} then now() end)`;
  const dueAt = fragment`
    case when ${requestedAt} is not null then ${refreshChecks.dueAt} when ${newDoubt} is not null then now()
      else ${fromNow(nextInMs)} end`;
  const entityVersion = String(check.entity?.state.version ?? 0);
  return sql
    .update(refreshChecks)
    .set({ checkedAt: NOW, outcome, problem, unchanged, failures, entityVersion, requestedAt, doubtedAt, dueAt })
    .where(eq(refreshChecks.entityRef, check.ref));
}

export const hasUnplannedConflicts = ({ name }: Source) => fragment<boolean>`exists (
  select from ${n} where ${n.conflict} and ${n.source} = ${name} and not exists (select from ${c} where ${c.entityRef} = ${n.ref})
)`;

/** Dispatch plans a check for each new conflict. This finds those from a reindex, or from before the source had `api`. */
export async function planConflicts(sql: Queryable, { name: source, options }: Source): Promise<void> {
  const keyOwner = options.tenants?.api ? n.tenant : "";
  await sql`
    ${insertSelect(refreshChecks, { entityRef: n.ref, entityVersion: "0", source, keyOwner, dueAt: NOW })}
    from ${n} where ${n.conflict} and ${n.source} = ${source} on conflict do nothing`;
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
      isErased: IS_ERASED_ENTITY,
      isRequested: fragment<boolean>`${c.requestedAt} is not null`,
      isInDoubt: fragment<boolean>`${c.doubtedAt} is not null or ${n.conflict}`,
      /** Null if no check is planned for the entity's current state. */
      dueAt: fragment<Date | null>`
        case when ${c.entityVersion} = ${n.version} or ${c.doubtedAt} is not null then greatest(${c.dueAt}, ${pause.pausedUntil}, now()) end`,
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

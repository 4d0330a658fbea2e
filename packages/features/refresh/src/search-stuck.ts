// Finds the entities that have stayed in a status for too long, one page in each turn, and plans a check for each.
import { EARLIEST_NS, type EntityRef, NO_ENTITY, nsFromMs, type RefreshRule } from "@hookwell/core";
import {
  assignments,
  columnsOf,
  definitionsOf,
  e,
  fields,
  fragment,
  fromExcluded,
  fromNow,
  hasTurn,
  insertSelect,
  jsonb,
  list,
  NOW,
  n,
  type Queryable,
  refreshChecks,
  refreshSearches,
  type Turn,
  takeTurn,
  turns,
  withCustomPlan,
} from "@hookwell/db";
import { and, eq, gt, isNull } from "drizzle-orm";
import { c } from "./planned-checks.ts";
import { notice } from "./planned-notices.ts";

export type RefreshTurn = Turn & { source: string };

const IS_RESTING = fragment<boolean>`${refreshSearches.searchAt} > now()`;

export const hasRefreshWork = (source: string, searches: boolean) => fragment<boolean>`(
  (${searches} and not exists (select from ${refreshSearches} where ${refreshSearches.source} = ${source} and ${IS_RESTING}))
    or exists (select from ${c} where ${c.source} = ${source} and ${c.dueAt} <= now())
    or exists (select from ${notice} where ${notice.source} = ${source} and ${notice.dueAt} <= now())
)`;

/**
 * Returns undefined if there is nothing to do or another turn is under way, and "resting" if one has only just ended.
 * `searchAfter` is set if the search is due, and is the `ref` after which it continues.
 */
export async function takeRefreshTurn(sql: Queryable, turn: RefreshTurn, { searches }: { searches: boolean }) {
  const isOfSource = eq(refreshSearches.source, turn.source);
  const isUnheld = and(eq(turns.name, turn.name), eq(turns.source, turn.source), isNull(turns.holder));
  const [[taken], [search], [rest]] = await sql.batch([
    takeTurn(sql, turn, hasRefreshWork(turn.source, searches)),
    sql.select({ ref: refreshSearches.searchedRef, isResting: IS_RESTING }).from(refreshSearches).where(isOfSource),
    sql
      .select({ until: turns.heldUntil })
      .from(turns)
      .where(and(isUnheld, gt(turns.heldUntil, NOW))),
  ]);
  if (!taken && rest) return "resting";
  return taken && { searchAfter: !searches || search?.isResting ? undefined : (search?.ref ?? NO_ENTITY) };
}

export interface StuckSearch {
  rules: readonly RefreshRule[];
  /** Whether each tenant has its own API key. */
  hasTenantKeys: boolean;
  /** How many entities to read. */
  limit: number;
  /** The wait before the next page, and the longer one before the search starts again. */
  restMs: { page: number; pass: number };
}

const WATCHED = { kind: n.kind, status: n.status, beforeNs: n.changedAtNs };
const watched = columnsOf("watched", WATCHED);

/** Makes the stuck entities among the rows of `page` due, unless their state has a check already. */
function planChecks(source: string, { rules, hasTenantKeys }: StuckSearch) {
  const nowMs = Date.now();
  const limits = rules.flatMap(({ kind, statuses, afterMs }) =>
    [...new Set(statuses)].map((status) => ({ kind, status, beforeNs: String(nsFromMs(nowMs - afterMs)) })),
  );
  const { entityRef, entityVersion, keyOwner, dueAt } = refreshChecks;
  const startAfresh = assignments(refreshChecks, {
    ...fromExcluded(refreshChecks, "entityVersion", "keyOwner"),
    dueAt: fragment`least(${c.dueAt}, now())`,
    unchanged: 0,
    failures: 0,
  });
  return fragment`
    insert into ${c} (${list(entityRef, entityVersion, refreshChecks.source, keyOwner, dueAt)})
    select ${list(n.ref, n.version, n.source, hasTenantKeys ? n.tenant : fragment`''`, NOW)}
    from page n
    join jsonb_to_recordset(${jsonb(limits)}) as watched (${definitionsOf(WATCHED)})
      on (${list(n.source, n.kind, n.status)}) = (${list(source, watched.kind, watched.status)})
    where (select ${c.entityVersion} from ${c} where ${c.entityRef} = ${n.ref}) is distinct from ${n.version}
      -- The arrival counts too, because a vendor's clock may be ahead, or the event may have only a rank.
      and (${n.changedAtNs} between ${String(EARLIEST_NS)}::bigint and ${watched.beforeNs} or (
        select ${e.receivedAt} <= to_timestamp(${watched.beforeNs} / 1e9) from ${e} where ${e.id} = ${n.eventId}
      ))
    on conflict (${entityRef}) do update set ${startAfresh}`;
}

/**
 * Reads the next page of all entities, and makes those that have become stuck due. Returns whether more pages follow.
 * An index on the status would be faster here, but every dispatch of every source would have to maintain it.
 */
export async function searchStuckEntities(sql: Queryable, turn: RefreshTurn, after: EntityRef, search: StuckSearch) {
  const { limit, restMs } = search;
  const position = {
    source: turn.source,
    searchedRef: fragment`coalesce(last_ref, 0)`,
    searchAt: fragment`case when last_ref is null then ${fromNow(restMs.pass)} else ${fromNow(restMs.page)} end`,
  };
  const [row] = await withCustomPlan(
    sql,
    sql`
      with page as (
        select ${list(n.ref, n.source, n.tenant, n.kind, n.status, n.version, n.changedAtNs, n.eventId)} from ${n}
        where ${n.ref} > ${after} order by ${n.ref} limit ${limit}
      ), planned as (${planChecks(turn.source, search)}), reached as (
        select case when count(*) = ${limit} then max(${n.ref}) end as last_ref from page n
      )
      ${insertSelect(refreshSearches, position)} from reached where ${hasTurn(turn)}
      on conflict (${refreshSearches.source}) do update
      set ${assignments(refreshSearches, fromExcluded(refreshSearches, "searchedRef", "searchAt"))}
      returning ${fields({ more: fragment<boolean>`${refreshSearches.searchedRef} > 0` })}`,
  );
  return row?.more ?? false;
}

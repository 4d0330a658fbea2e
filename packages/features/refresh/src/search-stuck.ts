// One worker at a time refreshes a source. It takes a turn, makes at most one call to the vendor, and ends the turn with
// the time at which the next may start. So the same row is both the lock and the rate limit, for any number of workers.
// A turn expires, so a worker that dies holds nothing up for long.
import { randomUUID } from "node:crypto";
import { nsFromMs, type RefreshRule } from "@hookwell/core";
import type { Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";

export interface RefreshTurn {
  source: string;
  holder: string;
  /** Set if the search for stuck entities is due: the `ref` after which it continues. */
  searchAfter: string | null;
}

export const fromNow = (sql: Queryable, ms: number) => sql`now() + ${ms}::float8 * interval '1 millisecond'`;

/** Returns undefined if there is nothing to do, or if another turn is under way or has only just ended. */
export async function takeRefreshTurn(sql: Queryable, source: string, expiresInMs: number) {
  const [, [turn]] = await sql.batch([
    sql`
      insert into hookwell_private.refresh_turns (source, busy_until, searched_ref, search_at)
      values (${source}, now(), 0, now()) on conflict do nothing`,
    sql<RefreshTurn[]>`
      update hookwell_private.refresh_turns set holder = ${randomUUID()}, busy_until = ${fromNow(sql, expiresInMs)}
      where source = ${source} and busy_until <= now() and (
        search_at <= now()
        or exists (select from hookwell_private.refresh_checks where source = ${source} and due_at <= now())
      )
      returning source, holder, case when search_at <= now() then searched_ref end as "searchAfter"`,
  ]);
  return turn;
}

export async function endRefreshTurn(sql: Queryable, { source, holder }: RefreshTurn, restMs: number): Promise<void> {
  await sql`
    update hookwell_private.refresh_turns set holder = null, busy_until = ${fromNow(sql, restMs)}
    where source = ${source} and holder = ${holder}`;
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

/**
 * Reads the next page of all entities, and makes those that have become stuck due. Returns whether more pages follow.
 * An index on the status would be faster here, but every dispatch of every source would have to maintain it.
 */
export async function searchStuckEntities(sql: Queryable, turn: RefreshTurn, search: StuckSearch): Promise<boolean> {
  const { rules, hasTenantKeys, limit, restMs } = search;
  const nowMs = Date.now();
  const watched = rules.flatMap(({ kind, statuses, afterMs }) =>
    [...new Set(statuses)].map((status) => ({ kind, status, before_ns: String(nsFromMs(nowMs - afterMs)) })),
  );
  const [row] = await withCustomPlan(
    sql,
    sql<{ more: boolean }[]>`
      with page as (
        select ref, source, tenant, kind, status, version, changed_at_ns, event_id from hookwell_private.entities
        where ref > ${turn.searchAfter} order by ref limit ${limit}
      ), scheduled as (
        insert into hookwell_private.refresh_checks as c (entity_ref, entity_version, source, key_owner, due_at)
        select n.ref, n.version, n.source, case when ${hasTenantKeys} then n.tenant else '' end, now()
        from page n
        join json_to_recordset(${JSON.stringify(watched)}::text::json) as w (kind text, status text, before_ns bigint)
          on (n.source, n.kind, n.status) = (${turn.source}, w.kind, w.status)
        where (select entity_version from hookwell_private.refresh_checks where entity_ref = n.ref) is distinct from n.version
          -- The arrival counts too, because a vendor's clock may be ahead.
          and (n.changed_at_ns <= w.before_ns or (
            select received_at <= to_timestamp(w.before_ns / 1e9) from hookwell_private.events where id = n.event_id
          ))
        on conflict (entity_ref) do update
        set entity_version = excluded.entity_version, key_owner = excluded.key_owner, due_at = least(c.due_at, now()),
          unchanged = 0, failures = 0
      ), reached as (
        select case when count(*) = ${limit} then max(ref) end as ref from page
      )
      update hookwell_private.refresh_turns t
      set searched_ref = coalesce(reached.ref, 0),
        search_at = case when reached.ref is null then ${fromNow(sql, restMs.pass)} else ${fromNow(sql, restMs.page)} end
      from reached where t.source = ${turn.source} and t.holder = ${turn.holder}
      returning reached.ref is not null as more`,
  );
  return row?.more ?? false;
}

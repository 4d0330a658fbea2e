import type { RefusalCode } from "@hookwell/core";
import type { HandlerBacklog, Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";

// Each query repeats `tenant <> ''`, the condition of the partial indexes on tenants.

/** The id of the tenant's newest event in a source, and how many of its events await dispatch. */
export async function readTenantTraffic(sql: Queryable, source: string, tenant: string) {
  const isOwn = () => sql`tenant = ${tenant} and tenant <> '' and source = ${source}`;
  const [row] = await withCustomPlan(
    sql,
    sql<[{ lastEventId: string | null; backlog: number }]>`
      select (select count(*)::int from hookwell_private.inbox where ${isOwn()}) as backlog,
        (select id from hookwell_private.events where ${isOwn()} and type <> 'seeded' and origin <> 'refresh'
          order by id desc limit 1) as "lastEventId"`,
  );
  return row;
}

export interface TenantRejections {
  source: string;
  code: RefusalCode;
  count: number;
  latestId: string;
  lastAt: Date;
}

/** The tenant's kept rejections by source and code, latest first, without those that a retry has recovered. */
export async function countTenantRejections(sql: Queryable, tenant: string): Promise<TenantRejections[]> {
  return sql<TenantRejections[]>`
    select source, code, count(*)::int, max(id) as "latestId", max(received_at) as "lastAt"
    from hookwell_private.rejections
    where tenant = ${tenant} and coalesce(retry_state, '') not in ('accepted', 'duplicate')
    group by 1, 2 order by max(id) desc`;
}

/** The tenant's share of the backlog of each handler of these sources. */
export async function readTenantBacklogs(sql: Queryable, sources: readonly string[], tenant: string) {
  const runs = (state: "pending" | "running" | "dead") => sql`
    hookwell_private.runs where state = ${state} and handler = h.name and tenant = ${tenant} and tenant <> ''`;
  return withCustomPlan(
    sql,
    sql<Omit<HandlerBacklog, "source" | "paused" | "workers">[]>`
      select h.name as handler, pending.*,
        (select count(*)::int from ${runs("running")}) as running, (select count(*)::int from ${runs("dead")}) as dead
      from hookwell_private.handlers h
      cross join lateral (
        select count(*) filter (where due_at <= now())::int as backlog,
          count(*) filter (where due_at > now())::int as delayed,
          greatest(extract(epoch from now() - min(due_at)), 0)::float8 as "oldestSeconds"
        from ${runs("pending")}
      ) pending
      where h.source = any (${sources}::text[]) order by h.name`,
  );
}

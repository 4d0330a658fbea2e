import type { EventId } from "@hookwell/core";
import {
  AWAITS_RETRY,
  allOf,
  COUNT,
  columnsOf,
  countRuns,
  countScheduledRuns,
  countWhere,
  e,
  fields,
  fragment,
  h,
  IS_UNRECOVERED,
  i,
  isAnswerOrigin,
  isAnyOf,
  listOf,
  onlyRow,
  pick,
  type Queryable,
  type RowOf,
  r,
  rejections,
  runsOfHandler,
  withCustomPlan,
} from "@hookwell/db";
import { type Column, desc, eq } from "drizzle-orm";

/** The second condition is that of the partial indexes on tenants. */
const isTenant = (column: Column, tenant: string) => fragment`${column} = ${tenant} and ${column} <> ''`;

/** The id of the tenant's newest event in a source, and how many of its events await dispatch. */
export async function readTenantTraffic(sql: Queryable, source: string, tenant: string) {
  const traffic = fields({
    backlog: fragment<number>`(select ${COUNT} from ${i} where ${isTenant(i.tenant, tenant)} and ${i.source} = ${source})`,
    lastEventId: fragment<EventId | null>`(
      select ${e.id} from ${e}
      where ${isTenant(e.tenant, tenant)} and ${e.source} = ${source} and ${e.type} <> 'seeded' and not ${isAnswerOrigin(e)}
      order by ${e.id} desc limit 1
    )`,
  });
  return onlyRow(await withCustomPlan(sql, sql`select ${traffic}`));
}

const REJECTED = {
  ...pick(rejections, "source", "code"),
  count: COUNT,
  latestId: fragment<string>`max(${rejections.id})`,
  lastAt: fragment<Date>`max(${rejections.receivedAt})`,
};

export type TenantRejections = RowOf<typeof REJECTED>;

/** The tenant's kept rejections by source and code, latest first, without those that a retry has recovered. */
export async function countTenantRejections(sql: Queryable, tenant: string): Promise<TenantRejections[]> {
  return sql
    .select(REJECTED)
    .from(rejections)
    .where(allOf(eq(rejections.tenant, tenant), IS_UNRECOVERED))
    .groupBy(rejections.source, rejections.code)
    .orderBy(desc(REJECTED.latestId));
}

/** The tenant's share of the backlog of each task, and each handler of these sources. */
export async function readTenantBacklogs(sql: Queryable, sources: readonly string[], tenant: string) {
  const isOwn = isTenant(r.tenant, tenant);
  const pending = {
    backlog: countWhere(fragment`${r.dueAt} <= now()`),
    delayed: countWhere(AWAITS_RETRY),
    oldestSeconds: fragment<number>`greatest(extract(epoch from now() - min(${r.dueAt})), 0)::float8`,
  };
  const backlog = fields({
    handler: h.name,
    ...columnsOf("pending", pending),
    scheduled: countScheduledRuns(isOwn),
    running: countRuns("running", isOwn),
    dead: countRuns("dead", isOwn),
  });
  return withCustomPlan(
    sql,
    sql`
      select ${backlog} from ${h}, lateral (select ${listOf(pending)} from ${runsOfHandler("pending", isOwn)}) pending
      where ${isAnyOf(h.source, [...sources, ""])} order by ${h.name}`,
  );
}

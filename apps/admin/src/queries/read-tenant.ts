import { ALIAS_TYPE, type EventId } from "@hookwell/core";
import {
  AWAITS_RETRY,
  allOf,
  COUNT,
  columnsOf,
  countRuns,
  countScheduledRuns,
  countWhere,
  e,
  type Fragment,
  fields,
  fragment,
  h,
  IS_STRANDED,
  IS_SUBSCRIBED,
  IS_UNRECOVERED,
  i,
  isAnswerOrigin,
  isAnyOf,
  isIn,
  LIVE_SUBSCRIPTIONS,
  listOf,
  onlyRow,
  pick,
  type Queryable,
  type RowOf,
  r,
  rejections,
  runsOfHandler,
  tenantDeliveries,
  withCustomPlan,
} from "@hookwell/db";
import { type Column, desc, eq } from "drizzle-orm";

/** The second condition is that of the partial indexes on tenants. */
const isTenant = (column: Column, tenant: string) => fragment`${column} = ${tenant} and ${column} <> ''`;

/** A retried rejection gets a new id and keeps its time, so the newest id is not always the latest delivery. */
const RECENT_DELIVERIES = 200;

/** The tenant's newest event in a source, its last authentic delivery, and how many of its events await dispatch. */
export async function readTenantTraffic(sql: Queryable, source: string, tenant: string) {
  const newest = (condition: Fragment) => fragment`
    from ${e} where ${isTenant(e.tenant, tenant)} and ${e.source} = ${source} and ${e.type} not in ('seeded', ${ALIAS_TYPE})
      and ${condition} order by ${e.id} desc`;
  const traffic = fields({
    backlog: fragment<number>`(select ${COUNT} from ${i} where ${isTenant(i.tenant, tenant)} and ${i.source} = ${source})`,
    lastEventId: fragment<EventId | null>`(select ${e.id} ${newest(fragment`not ${isAnswerOrigin(e)}`)} limit 1)`,
    /** Events from a catch-up, an import or the vendor's API say nothing about the tenant's secret. */
    lastDeliveryAt: fragment<Date | null>`greatest(
      (select max(${e.receivedAt}) from (select ${e.receivedAt} ${newest(isIn(e.origin, "delivery"))} limit ${RECENT_DELIVERIES}) e),
      (select ${tenantDeliveries.receivedAt} from ${tenantDeliveries}
        where ${tenantDeliveries.source} = ${source} and ${tenantDeliveries.tenant} = ${tenant})
    )`,
    hasEvents: fragment<boolean>`exists (select from ${e} where ${isTenant(e.tenant, tenant)} and ${e.source} = ${source})`,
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

/**
 * The tenant's kept rejections by source and code, latest first, without those that a retry has recovered. Those of a
 * source with one secret for all have the empty tenant.
 */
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
    stranded: countRuns("pending", IS_STRANDED, isOwn),
  });
  return withCustomPlan(
    sql,
    sql`
      select ${backlog} from ${h}, ${LIVE_SUBSCRIPTIONS},
        lateral (select ${listOf(pending)} from ${runsOfHandler("pending", IS_SUBSCRIBED, isOwn)}) pending
      where ${isAnyOf(h.source, [...sources, ""])} order by ${h.name}`,
  );
}

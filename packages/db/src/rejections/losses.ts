// A refused delivery is *lost* if only its signature or its time failed, and yet no retry can recover it. The vendor has
// to send it again, so the operator must hear of it. Whatever drops a rejection counts it here.

import { counted, type RefusalCode } from "@hookwell/core";
import { eq, type SQL } from "drizzle-orm";
import { rejectionLosses as losses, rejections } from "../schema/operations.ts";
import { allOf, fromNow, isIn } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { columnsOf, fields, insertSelect, list, listOf, pick, type RowOf, rowsAs } from "../sql/lists.ts";
import type { Queryable } from "../sql/queryable.ts";

/** The refusals that a change of secret, `publicUrl` or `toleranceSeconds` can undo. */
export const RETRYABLE_CODES: RefusalCode[] = ["signature_mismatch", "timestamp_outside_window"];

/** A condition on `rejections`: no retry has stored the delivery, or found that nothing of it needs storing. */
export const IS_UNRECOVERED = fragment`((${isIn(rejections.retryState, "accepted", "duplicate", "skipped")}) is not true)`;

/** Unknown tenants count as one. Otherwise invented ids could use up the room of real tenants. */
export const REJECTION_OWNER = fragment<string>`
  case when ${isIn(rejections.code, "unknown_tenant")} then '' else ${rejections.tenant} end`;

/** Beyond this, a source's losses are counted without their tenants, because a lookup may accept any id. */
const MAX_ROWS_WITH_TENANTS = 10_000;

const LOSS = pick(losses, "source", "tenant", "code", "deliveries", "firstReceivedAt", "lastReceivedAt");
const lost = columnsOf("lost", LOSS);

/** Adds the rows of `from`, which is a table that is called `lost` and has the columns of `LOSS`. */
function addLosses(reason: typeof losses.$inferSelect.reason, from: SQL) {
  const { source, tenant, code, receivedHour, deliveries, firstReceivedAt, lastReceivedAt, lostAt } = losses;
  const isCrowded = fragment`${lost.source} in (
    select ${source} from ${losses} group by 1 having count(*) >= ${MAX_ROWS_WITH_TENANTS})`;
  const insert = insertSelect(losses, {
    source: lost.source,
    tenant: fragment`case when ${isCrowded} then '' else ${lost.tenant} end`,
    code: lost.code,
    receivedHour: fragment`date_trunc('hour', ${lost.firstReceivedAt})`,
    reason,
    deliveries: fragment`sum(${lost.deliveries})`,
    firstReceivedAt: fragment`min(${lost.firstReceivedAt})`,
    lastReceivedAt: fragment`max(${lost.lastReceivedAt})`,
  });
  return fragment`
    ${insert} from ${from} group by 1, 2, 3, 4 order by 1, 2, 3, 4
    on conflict (${list(source, tenant, code, losses.reason, receivedHour)}) do update set
      ${deliveries} = ${losses}.${deliveries} + excluded.${deliveries},
      ${firstReceivedAt} = least(${losses}.${firstReceivedAt}, excluded.${firstReceivedAt}),
      ${lastReceivedAt} = greatest(${losses}.${lastReceivedAt}, excluded.${lastReceivedAt}),
      ${lostAt} = now()`;
}

/** Refused deliveries for which ingest had no room. */
export interface NotKept extends Omit<RowOf<typeof LOSS>, "firstReceivedAt" | "lastReceivedAt"> {
  firstAtMs: number;
  lastAtMs: number;
}

export async function countNotKept(sql: Queryable, groups: readonly NotKept[]): Promise<void> {
  const rows = groups.map(({ firstAtMs, lastAtMs, ...group }) => ({
    ...group,
    firstReceivedAt: new Date(firstAtMs).toISOString(),
    lastReceivedAt: new Date(lastAtMs).toISOString(),
  }));
  const times = { firstReceivedAt: "timestamptz", lastReceivedAt: "timestamptz" };
  await sql`${addLosses("not_kept", rowsAs("lost", rows, { ...LOSS, ...times }))}`;
}

/** One rejection with the columns of `LOSS`. */
const AS_LOSS = {
  source: rejections.source,
  tenant: REJECTION_OWNER,
  code: rejections.code,
  deliveries: fragment<number>`1`,
  firstReceivedAt: rejections.receivedAt,
  lastReceivedAt: rejections.receivedAt,
};

/** Deletes rejections, and counts those that were not recovered. */
export function dropRejections(sql: Queryable, reason: "evicted" | "expired", condition: SQL) {
  return sql`
    with dropped as (
      delete from ${rejections} where ${condition} returning ${listOf(AS_LOSS)}, ${IS_UNRECOVERED} as is_lost
    )
    ${addLosses(reason, fragment`(select * from dropped where is_lost) lost`)}`;
}

const LOSS_KEPT_MS = 7 * 24 * 3_600_000;

/** Deletes the rejections that are older than `days`, which may depend on their source, and the old counts of losses. */
export async function expireRejections(sql: Queryable, days: SQL): Promise<void> {
  await dropRejections(sql, "expired", fragment`${rejections.receivedAt} < now() - interval '1 day' * ${days}`);
  await sql`delete from ${losses} where ${losses.lostAt} < ${fromNow(-LOSS_KEPT_MS)}`;
}

export const forgetTenantLosses = (tx: Queryable, tenant: string) => tx.delete(losses).where(eq(losses.tenant, tenant));

const REASONS = {
  not_kept: "not kept in a flood",
  no_body: "kept without a body, which was over 1 MiB",
  evicted: "deleted to make room for newer ones",
  expired: "expired",
};

const STORED = { ...LOSS, reason: fragment<keyof typeof REASONS>`${losses.reason}`, lostAt: losses.lostAt };
const any = columnsOf("any_loss", STORED);

const GROUP = {
  source: any.source,
  tenant: fragment<string | null>`nullif(${any.tenant}, '')`,
  reason: any.reason,
  count: fragment<number>`sum(${any.deliveries})::int`,
  firstAt: fragment<Date>`min(${any.firstReceivedAt})`,
  lastAt: fragment<Date>`max(${any.lastReceivedAt})`,
};

export type LostDeliveries = RowOf<typeof GROUP>;

interface LossFilter {
  source?: string;
  tenant?: string;
  /** Only those that were lost this recently. */
  withinMs?: number;
}

/** The lost deliveries by source, tenant and reason, the largest group first. */
export async function readLostDeliveries(
  sql: Queryable,
  { source, tenant, withinMs = LOSS_KEPT_MS }: LossFilter,
): Promise<LostDeliveries[]> {
  const withoutBody = { ...AS_LOSS, reason: fragment`'no_body'`, lostAt: rejections.receivedAt };
  const wanted = allOf(
    fragment`${any.code} = any (${RETRYABLE_CODES}::text[]) and ${any.lostAt} > ${fromNow(-withinMs)}`,
    source && fragment`${any.source} = ${source}`,
    tenant && fragment`${any.tenant} = ${tenant}`,
  );
  return sql`
    select ${fields(GROUP)} from (
      select ${listOf(STORED)} from ${losses}
      union all
      select ${listOf(withoutBody)} from ${rejections} where not ${rejections.retryable} and ${IS_UNRECOVERED}
    ) any_loss
    where ${wanted} group by 1, 2, 3 order by 4 desc, 1, 2, 3`;
}

export const totalLost = (groups: readonly LostDeliveries[]) => groups.reduce((sum, { count }) => sum + count, 0);

/** What doctor and a retry both say about one source's losses. It names no tenant, because the audit keeps it. */
export function describeLostDeliveries(source: string, groups: readonly LostDeliveries[]) {
  const byReason = Object.entries(REASONS).flatMap(([reason, words]) => {
    const count = totalLost(groups.filter((group) => group.reason === reason));
    return count > 0 ? `${count.toLocaleString("en-US")} ${words}` : [];
  });
  const firstMs = Math.min(...groups.map(({ firstAt }) => firstAt.getTime()));
  const lastMs = Math.max(...groups.map(({ lastAt }) => lastAt.getTime()));
  const time = (ms: number) => `${new Date(ms).toISOString().slice(0, 19)}Z`;
  // An event is older than its delivery.
  const since = time(firstMs - 3_600_000);
  const perTenant = groups.some(({ tenant }) => tenant) ? " with `--tenant` for each tenant" : "";
  return {
    detail:
      `No retry can recover ${counted(totalLost(groups), "delivery", "deliveries")} that ${source} refused ` +
      `between ${time(firstMs)} and ${time(lastMs + 999)}: ${byReason.join("; ")}.`,
    remedy:
      "Resend that period's events from the vendor's dashboard. " +
      `If the source has a catch-up, you can instead run \`hookwell catch-up --source ${source} --since ${since}\`${perTenant}.`,
  };
}

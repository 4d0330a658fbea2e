// Reports the deliveries that a source refused. Anyone can cause a rejection, so these are never more than warnings.

import { consoleLink, counted, duration, type Finding, warning } from "@hookwell/core";
import {
  columnsOf,
  describeLostDeliveries,
  fields,
  fragment,
  IS_UNRECOVERED,
  type LostDeliveries,
  listOf,
  type Queryable,
  type RowOf,
  readLostDeliveries,
  rejectionLosses,
  rejections,
  secretMatches,
  totalLost,
} from "@hookwell/db";

/** Nothing shows whether the vendor has sent a lost delivery again, so a loss is reported for this long. */
const LOSS_REPORTED_MS = 24 * 3_600_000;

const NAMED_TENANTS = 10;

const KEPT = {
  id: fragment<string | null>`${rejections.id}`,
  source: rejections.source,
  code: rejections.code,
  count: fragment<number>`1`,
  firstAt: rejections.receivedAt,
  lastAt: rejections.receivedAt,
  isUnrecovered: IS_UNRECOVERED,
};

const DROPPED: Record<keyof typeof KEPT, Parameters<typeof listOf>[0][string]> = {
  id: fragment`null`,
  source: rejectionLosses.source,
  code: rejectionLosses.code,
  count: rejectionLosses.deliveries,
  firstAt: rejectionLosses.firstReceivedAt,
  lastAt: rejectionLosses.lastReceivedAt,
  isUnrecovered: fragment`true`,
};

const any = columnsOf("refusals", KEPT);

const RECENT = {
  source: any.source,
  count: fragment<number>`sum(${any.count})::int`,
  /** Those of them that a retry has since accepted. */
  recovered: fragment<number>`count(*) filter (where not ${any.isUnrecovered})::int`,
  codes: fragment<string[]>`array_agg(distinct ${any.code})`,
  firstAt: fragment<Date>`min(${any.firstAt})`,
  /** Null if all that are still kept have been recovered. */
  latestId: fragment<string | null>`max(${any.id}) filter (where ${any.isUnrecovered})`,
  /** The latest one that was refused for its timestamp. */
  latestUntimelyId: fragment<string | null>`
    max(${any.id}) filter (where ${any.isUnrecovered} and ${any.code} = 'timestamp_outside_window')`,
  /** Whether any delivery was authentic since `firstAt`. */
  acceptedSince: fragment<boolean>`coalesce(last_at >= min(${any.firstAt}), false)`,
};

type RecentRefusals = RowOf<typeof RECENT>;

export interface RefusedDeliveries {
  source: string;
  /**
   * Those of the last hour, or all if the source has never had an authentic delivery. A wrong signature also counts until
   * the next authentic delivery, because the secret may still be wrong. Absent once all are recovered.
   */
  recent?: RecentRefusals;
  /** Those that were lost in the last day, whenever they arrived. */
  lost: LostDeliveries[];
}

function readRecentRefusals(sql: Queryable) {
  return sql`
    select ${fields(RECENT)} from (
      select ${listOf(KEPT)} from ${rejections} union all select ${listOf(DROPPED)} from ${rejectionLosses}
    ) refusals
    left join (
      select ${secretMatches.source} as its_source, max(${secretMatches.matchedAt}) as last_at from ${secretMatches} group by 1
    ) matched on its_source = ${any.source}
    where ${any.lastAt} > now() - interval '1 hour' or last_at is null
      or (${any.lastAt} > last_at and ${any.code} = 'signature_mismatch')
    group by ${any.source}, last_at having bool_or(${any.isUnrecovered})`;
}

/** One entry for each source that has something to report. */
export async function readRefusedDeliveries(sql: Queryable): Promise<RefusedDeliveries[]> {
  const [recent, lost] = await Promise.all([
    readRecentRefusals(sql),
    readLostDeliveries(sql, { withinMs: LOSS_REPORTED_MS }),
  ]);
  return [...new Set([...recent, ...lost].map(({ source }) => source))].sort().map((source) => ({
    source,
    recent: recent.find((row) => row.source === source),
    lost: lost.filter((row) => row.source === source),
  }));
}

function checkRecent(refused: RecentRefusals): Finding[] {
  const { source, count, recovered, codes, firstAt, latestId, latestUntimelyId, acceptedSince } = refused;
  const since = firstAt.toISOString();
  const age = duration(Math.max(Date.now() - firstAt.getTime(), 1000) / 1000);
  const sentences = [
    `${source} refused ${counted(count, "delivery", "deliveries")} in the last ${age} with ${codes.join(", ")}.`,
    ...(recovered > 0 ? [`A retry recovered ${recovered.toLocaleString("en-US")} of them.`] : []),
    ...(acceptedSince ? [] : ["It accepted none in that time."]),
  ];
  const remedy = latestId
    ? `Run \`hookwell rejections explain ${latestId}\`.`
    : "None is left to retry. Have the vendor send the missing ones again.";
  const rejections = warning("rejections", sentences.join(" "), remedy, {
    code: acceptedSince ? "rejections" : "only_rejections",
    about: source,
    link: consoleLink("rejections", { source, since }),
    count,
  });
  if (latestUntimelyId === null) return [rejections];
  const clock = warning(
    "clock",
    `${source} refused a delivery with timestamp_outside_window. A wrong clock on ingest's machine can cause that.`,
    `Run \`hookwell rejections explain ${latestUntimelyId}\`.`,
    { code: "timestamp_refused", about: source, link: `rejections/${latestUntimelyId}` },
  );
  return [rejections, clock];
}

function nameTenants(lost: readonly LostDeliveries[]): string {
  const tenants = [...new Set(lost.flatMap(({ tenant }) => tenant ?? []))];
  if (tenants.length === 0) return "";
  const others = tenants.length - NAMED_TENANTS;
  return ` Tenants: ${tenants.slice(0, NAMED_TENANTS).join(", ")}${others > 0 ? `, and ${counted(others, "other")}` : ""}.`;
}

function checkLost(source: string, lost: readonly LostDeliveries[]): Finding {
  const { detail, remedy } = describeLostDeliveries(source, lost);
  return warning("rejections", detail + nameTenants(lost), `${remedy} This warning ends a day after the last loss.`, {
    code: "rejections_lost",
    about: source,
    link: consoleLink("rejections", { source }),
    count: totalLost(lost),
  });
}

export function checkRejections({ source, recent, lost }: RefusedDeliveries): Finding[] {
  return [...(recent ? checkRecent(recent) : []), ...(lost.length > 0 ? [checkLost(source, lost)] : [])];
}

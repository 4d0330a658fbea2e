// Checks that each source still gets authentic deliveries. A vendor that has disabled an endpoint sends nothing, so
// silence is the only sign. Some sources are rarely used, so without a configured limit, a silence is compared with the
// source's history.

import { consoleLink, duration, type Finding, problem, warning } from "@hookwell/core";
import {
  COUNT,
  deliveryCounts,
  e,
  type Fragment,
  fields,
  fragment,
  h,
  isIn,
  type Queryable,
  secretMatches,
  withCustomPlan,
} from "@hookwell/db";
import { type ActiveHour, longestUsualSilenceMs, SHORTEST_QUIET_MS } from "./usual-gap.ts";

export interface SourceSilence {
  source: string;
  /** Since its last authentic delivery, or if there was none, since its first handler was registered. */
  silentSeconds: number;
  /** Undefined if it has had no delivery, or has not been silent for long enough to matter. */
  history?: ActiveHour[];
}

/** Bounds the work for a busy tenant. */
const TENANT_EVENTS = 20_000;

/** `minutes` selects each minute that had a delivery. */
async function readActiveHours(sql: Queryable, minutes: Fragment): Promise<ActiveHour[]> {
  const { minute } = deliveryCounts;
  const hour = fields({
    atMs: fragment<number>`floor(date_part('epoch', ${minute}) / 3600) * 3600000`,
    minutes: COUNT,
    gapMs: fragment<number>`coalesce(date_part('epoch', max(gap)), 0) * 1000`,
  });
  const query = sql`
    select ${hour} from (
      select ${minute}, lead(${minute}) over (order by ${minute}) - ${minute} as gap from (${minutes}) active (${minute})
    ) gaps group by 1 order by 1`;
  return withCustomPlan(sql, query);
}

/** Of the month for which counts are kept. */
function minutesOfSource(source: string): Fragment {
  const { minute, accepted, duplicate, skipped } = deliveryCounts;
  return fragment`
    select ${minute} from ${deliveryCounts}
    where ${deliveryCounts.source} = ${source} and ${accepted} + ${duplicate} + ${skipped} > 0`;
}

const minutesOfTenant = (source: string, tenant: string) => fragment`
  select distinct date_trunc('minute', ${e.receivedAt}) from (
    select * from ${e} where ${e.tenant} = ${tenant} and ${e.tenant} <> '' order by ${e.id} desc limit ${TENANT_EVENTS}
  ) e where ${e.source} = ${source} and ${isIn(e.origin, "delivery")}`;

export async function readSourceSilences(sql: Queryable, sources: readonly string[]): Promise<SourceSilence[]> {
  const silence = fields({
    source: fragment<string>`asked`,
    hadDelivery: fragment<boolean>`last_at is not null`,
    silentSeconds: fragment<number>`coalesce(extract(epoch from now() - coalesce(last_at, first_at)), 0)::float8`,
  });
  const rows = await sql`
    select ${silence} from unnest(${sources}::text[]) as asked,
      lateral (
        select max(${secretMatches.matchedAt}) as last_at from ${secretMatches} where ${secretMatches.source} = asked
      ) matched,
      lateral (select min(${h.registeredAt}) as first_at from ${h} where ${h.source} = asked) registered`;
  const silences: SourceSilence[] = [];
  for (const { source, hadDelivery, silentSeconds } of rows) {
    const mayBeUnusual = hadDelivery && silentSeconds * 1000 > SHORTEST_QUIET_MS;
    silences.push({
      source,
      silentSeconds,
      history: mayBeUnusual ? await readActiveHours(sql, minutesOfSource(source)) : undefined,
    });
  }
  return silences;
}

const CHECK_THE_VENDOR = "Check in the vendor's dashboard that the endpoint is enabled and its deliveries succeed.";

export function checkSilence(
  { source, silentSeconds, history }: SourceSilence,
  limitMs: number | undefined,
): Finding[] {
  if (silentSeconds * 1000 <= (limitMs ?? (history ? longestUsualSilenceMs(history) : Infinity))) return [];
  const detail = `${source} has had no authentic delivery for ${duration(silentSeconds)}.`;
  const place = { about: source, link: consoleLink("events", { source }) };
  return limitMs === undefined
    ? [warning("sources", detail, CHECK_THE_VENDOR, { code: "source_quiet", ...place })]
    : [problem("sources", detail, CHECK_THE_VENDOR, { code: "source_silent", ...place })];
}

/** A vendor may disable one tenant's endpoint while the others go on delivering. */
export async function checkTenantSilence(
  sql: Queryable,
  source: string,
  tenant: string,
  lastAt: string | null,
): Promise<Finding[]> {
  const silentMs = lastAt ? Date.now() - Date.parse(lastAt) : 0;
  if (silentMs <= SHORTEST_QUIET_MS) return [];
  if (silentMs <= longestUsualSilenceMs(await readActiveHours(sql, minutesOfTenant(source, tenant)))) return [];
  const detail = `${source} has had no delivery from this tenant for ${duration(silentMs / 1000)}, which is unusual.`;
  const place = { about: source, link: consoleLink("events", { source, tenant }) };
  return [warning("connection", detail, CHECK_THE_VENDOR, { code: "tenant_quiet", ...place })];
}

// Checks that each source still gets authentic deliveries. A vendor that has disabled an endpoint sends nothing, so
// silence is the only sign. Some sources are rarely used, so without a configured limit, a silence is compared with the
// source's history.

import { consoleLink, duration, type Finding, problem, warning } from "@hookwell/core";
import { COUNT, deliveryCounts, fields, fragment, h, type Queryable, secretMatches } from "@hookwell/db";
import { type ActiveHour, longestUsualSilenceMs, SHORTEST_QUIET_MS } from "./usual-gap.ts";

export interface SourceSilence {
  source: string;
  /** Since its last authentic delivery, or if there was none, since its first handler was registered. */
  silentSeconds: number;
  /** Undefined if it has had no delivery, or has not been silent for long enough to matter. */
  history?: ActiveHour[];
}

/** Of the month for which counts are kept. */
async function readActiveHours(sql: Queryable, source: string): Promise<ActiveHour[]> {
  const { minute, accepted, duplicate, skipped } = deliveryCounts;
  const hour = fields({
    atMs: fragment<number>`floor(date_part('epoch', ${minute}) / 3600) * 3600000`,
    minutes: COUNT,
    gapMs: fragment<number>`coalesce(date_part('epoch', max(gap)), 0) * 1000`,
  });
  return sql`
    select ${hour} from (
      select ${minute}, lead(${minute}) over (order by ${minute}) - ${minute} as gap from ${deliveryCounts}
      where ${deliveryCounts.source} = ${source} and ${accepted} + ${duplicate} + ${skipped} > 0
    ) gaps group by 1 order by 1`;
}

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
    silences.push({ source, silentSeconds, history: mayBeUnusual ? await readActiveHours(sql, source) : undefined });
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

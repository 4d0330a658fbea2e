import { deliveryCounts, fields, fragment, h, type Queryable, type RowOf, secretMatches } from "@hookwell/db";

const SILENCE = {
  source: fragment<string>`asked`,
  hadDelivery: fragment<boolean>`last_at is not null`,
  /** Since its last authentic delivery, or if there was none, since its first handler was registered. */
  silentSeconds: fragment<number>`coalesce(extract(epoch from now() - coalesce(last_at, first_at)), 0)::float8`,
  /** From its first to its last delivery, within the month for which counts are kept. */
  historySeconds: fragment<number>`coalesce(extract(epoch from span), 0)::float8`,
  longestGapSeconds: fragment<number>`coalesce(extract(epoch from longest), 0)::float8`,
};

export type SourceSilence = RowOf<typeof SILENCE>;

/** The history is read only for a source that has been silent for over `afterSeconds`. It is 0 for the others. */
export async function readSourceSilences(
  sql: Queryable,
  sources: readonly string[],
  afterSeconds: number,
): Promise<SourceSilence[]> {
  const { minute, accepted, duplicate, skipped } = deliveryCounts;
  return sql`
    select ${fields(SILENCE)} from unnest(${sources}::text[]) as asked,
      lateral (
        select max(${secretMatches.matchedAt}) as last_at from ${secretMatches} where ${secretMatches.source} = asked
      ) matched,
      lateral (select min(${h.registeredAt}) as first_at from ${h} where ${h.source} = asked) registered,
      lateral (
        select sum(gap) as span, max(gap) as longest from (
          select ${minute} - lag(${minute}) over (order by ${minute}) as gap from ${deliveryCounts}
          where ${deliveryCounts.source} = asked and ${accepted} + ${duplicate} + ${skipped} > 0
            and last_at < now() - ${afterSeconds}::float8 * interval '1 second'
        ) gaps
      ) past`;
}

import type { Queryable } from "@hookwell/db";

export interface SourceSilence {
  source: string;
  hadDelivery: boolean;
  /** Since its last authentic delivery, or if there was none, since its first handler was registered. */
  silentSeconds: number;
  /** From its first to its last delivery, within the month for which counts are kept. */
  historySeconds: number;
  longestGapSeconds: number;
}

/** The history is read only for a source that has been silent for over `afterSeconds`. It is 0 for the others. */
export async function readSourceSilences(
  sql: Queryable,
  sources: readonly string[],
  afterSeconds: number,
): Promise<SourceSilence[]> {
  return sql<SourceSilence[]>`
    select s.source, m.last_at is not null as "hadDelivery",
      coalesce(extract(epoch from now() - coalesce(m.last_at, h.first_at)), 0)::float8 as "silentSeconds",
      coalesce(extract(epoch from past.span), 0)::float8 as "historySeconds",
      coalesce(extract(epoch from past.longest), 0)::float8 as "longestGapSeconds"
    from unnest(${sources}::text[]) as s (source),
      lateral (select max(matched_at) as last_at from hookwell_private.secret_matches where source = s.source) m,
      lateral (select min(registered_at) as first_at from hookwell_private.handlers where source = s.source) h,
      lateral (
        select sum(gap) as span, max(gap) as longest from (
          select minute - lag(minute) over (order by minute) as gap from hookwell_private.delivery_counts
          where source = s.source and accepted + duplicate > 0
            and m.last_at < now() - ${afterSeconds}::float8 * interval '1 second'
        ) gaps
      ) past`;
}

export interface RefusedDeliveries {
  source: string;
  count: number;
  /** Those of them that a retry has since accepted. */
  recovered: number;
  codes: string[];
  firstAt: Date;
  latestId: string;
  /** The latest one that was refused for its timestamp. */
  latestUntimelyId: string | null;
  /** Whether any delivery was authentic since `firstAt`. */
  acceptedSince: boolean;
}

/**
 * Each source's kept rejections of the last hour, or all of them if it has never had an authentic delivery. A source
 * whose rejections have all been recovered is left out.
 */
export async function readRefusedDeliveries(sql: Queryable): Promise<RefusedDeliveries[]> {
  const isOpen = sql`coalesce(r.retry_state, '') not in ('accepted', 'duplicate')`;
  return sql<RefusedDeliveries[]>`
    select r.source, count(*)::int, count(*) filter (where not ${isOpen})::int as recovered,
      array_agg(distinct r.code) as codes, min(r.received_at) as "firstAt",
      max(r.id) filter (where ${isOpen}) as "latestId",
      max(r.id) filter (where ${isOpen} and r.code = 'timestamp_outside_window') as "latestUntimelyId",
      coalesce(m.last_at >= min(r.received_at), false) as "acceptedSince"
    from hookwell_private.rejections r
    left join (select source, max(matched_at) as last_at from hookwell_private.secret_matches group by 1) m using (source)
    where r.received_at > now() - interval '1 hour' or m.last_at is null
    group by r.source, m.last_at having bool_or(${isOpen}) order by r.source`;
}

// Each ingest process regularly updates a row, so that doctor and alerts can tell a quiet vendor from a stopped ingest.
// The row of the last process to stop is kept, because it shows what kind of ingest this deployment expects.
import type { Queryable } from "../connect.ts";
import { FORMAT } from "../format.ts";

/** Deliveries that got 503 because of a fault in their source's set-up. */
export interface SourceFault {
  source: string;
  cause: "keys" | "provider" | "body_consumed";
  count: number;
}

export interface IngestHeartbeat {
  id: string;
  host: string;
  sources: readonly string[];
  /** Whether it is mounted in an app, where it starts only when a delivery arrives. */
  onDemand: boolean;
  /** How long it counts as running if no further heartbeat comes. */
  validMs: number;
  faults: SourceFault[];
}

export async function recordHeartbeat(sql: Queryable, beat: IngestHeartbeat): Promise<void> {
  await sql`
    with forgotten as (
      delete from hookwell_private.ingests where id in (
        select id from hookwell_private.ingests
        where expires_at < now() - interval '1 hour' and id <> ${beat.id} for update skip locked
      )
    )
    insert into hookwell_private.ingests (id, format, host, sources, on_demand, faults, seen_at, expires_at)
    values (
      ${beat.id}, ${FORMAT}, ${beat.host}, ${beat.sources}::text[], ${beat.onDemand},
      ${JSON.stringify(beat.faults)}::text::jsonb,
      now(), now() + ${beat.validMs}::float8 * interval '1 millisecond'
    )
    on conflict (id) do update set faults = excluded.faults, seen_at = excluded.seen_at, expires_at = excluded.expires_at`;
}

export async function endHeartbeat(sql: Queryable, id: string): Promise<void> {
  await sql`update hookwell_private.ingests set seen_at = now(), expires_at = now() where id = ${id}`;
}

/** Notes that an app may receive deliveries later. It counts only until a real ingest has been seen. */
export async function expectMountedIngest(sql: Queryable, host: string): Promise<void> {
  await sql`
    insert into hookwell_private.ingests (id, host, sources, on_demand, seen_at, expires_at)
    select gen_random_uuid(), ${host}, '{}', true, 'epoch', 'epoch'
    where not exists (select from hookwell_private.ingests)`;
}

export interface IngestStatus {
  live: number;
  /** The sources that at least one live ingest has. */
  liveSources: string[];
  /** The recent faults of every live ingest. */
  faults: SourceFault[];
  /** The ingest that was seen most recently. */
  last: { host: string; onDemand: boolean; secondsAgo: number } | null;
}

export async function readIngestStatus(sql: Queryable): Promise<IngestStatus> {
  const [status] = await sql<[IngestStatus]>`
    select (select count(*)::int from hookwell_private.ingests where expires_at > now()) as live,
      array(select distinct unnest(sources) from hookwell_private.ingests where expires_at > now()) as "liveSources",
      (
        select coalesce(jsonb_agg(fault), '[]')
        from hookwell_private.ingests, jsonb_array_elements(faults) as fault where expires_at > now()
      ) as faults,
      (
        select json_build_object('host', host, 'onDemand', on_demand, 'secondsAgo', extract(epoch from now() - seen_at))
        from hookwell_private.ingests order by seen_at desc limit 1
      ) as last`;
  return status;
}

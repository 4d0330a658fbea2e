// During a deploy, two workers may read the same event differently. If both dispatched, one thing would become two
// entities, and an older status could win. So Postgres records the reading that was deployed last, and only the workers
// that have it may dispatch, once the stored events agree with it.
//
// A dispatch holds a shared lock while it relies on that record. The reindex takes the same lock exclusively, so it sees
// every event that was dispatched with the reading before.
import { readingOf, type Source } from "@hookwell/core";
import type { Queryable } from "../connect.ts";

export interface DeployedReading {
  source: string;
  reading: string | null;
  deploy: number;
  indexedReading: string | null;
  toleratedUntilId: string;
  isStopped: boolean;
  /** Whether a live worker has this deploy. */
  isHeld: boolean;
}

export async function readReadings(sql: Queryable, sources: readonly string[]): Promise<DeployedReading[]> {
  return sql<DeployedReading[]>`
    select name as source, reading, deploy, indexed_reading as "indexedReading", tolerated_until_id as "toleratedUntilId",
      stopped_at_event_id is not null as "isStopped",
      exists (
        select from hookwell_private.workers w where w.expires_at > now() and (w.deploys ->> s.name)::int = s.deploy
      ) as "isHeld"
    from hookwell_private.sources s where name = any (${sources}::text[])`;
}

/**
 * Makes the source's reading the newest, and returns the number of its deploy. `readsDifferently` says that stored events
 * disagree with it although the fingerprint is the same. A reindex that had stopped is tried again.
 */
export async function deployReading(sql: Queryable, source: Source, readsDifferently: boolean): Promise<number> {
  const reading = readingOf(source);
  const isNew = sql`(reading is distinct from ${reading} or ${readsDifferently} or stopped_at_event_id is not null)`;
  const isUnused = sql`reading is null and not exists (select from hookwell_private.events where source = ${source.name})`;
  const [{ deploy }] = await sql<[{ deploy: number }]>`
    update hookwell_private.sources set
      deploy = deploy + ${isNew}::int,
      reading = ${reading},
      indexed_reading = case when ${isUnused} then ${reading} when not ${readsDifferently} then indexed_reading end,
      reindex = case when not ${isNew} then reindex end,
      stopped_at_event_id = null
    where name = ${source.name} returning deploy`;
  return deploy;
}

const lockOf = (sql: Queryable, source: string) => sql`hashtextextended('hookwell source ' || ${source}, 0)`;

/** A select-list item. It must be in an earlier statement than `mayDispatch`, which then holds until the commit. */
export const lockForDispatch = (tx: Queryable, source: string) =>
  tx`pg_advisory_xact_lock_shared(${lockOf(tx, source)})`;

/** It never waits, because a waiting lock would hold up a dispatch that another dispatch is waiting for. */
export const tryLockForReindex = (tx: Queryable, source: string) =>
  tx`pg_try_advisory_xact_lock(${lockOf(tx, source)})`;

export const mayDispatch = (tx: Queryable, source: string, deploy: number) => tx`exists (
  select from hookwell_private.sources where name = ${source} and deploy = ${deploy} and indexed_reading = reading
)`;

/** `current`: the stored events agree with the reading. `reindexing`: a worker is making them. `other`: it has another. */
export type ReadingStanding = "current" | "reindexing" | "other" | "unused";

/** For admin, which has a config of its own. The result holds until `tx` ends. It is `unused` if no worker is at work. */
export async function holdReading(tx: Queryable, source: Source): Promise<ReadingStanding> {
  await tx`select ${lockForDispatch(tx, source.name)}`;
  const [row] = await readReadings(tx, [source.name]);
  const reading = readingOf(source);
  if (row?.reading === reading && row.indexedReading === reading) return "current";
  if (!row?.isHeld) return "unused";
  if (row.reading !== reading) return "other";
  return row.isStopped ? "unused" : "reindexing";
}

/** Call it after recording events outside a worker. Unless they agree with the source's others, workers read all again. */
export async function noteForeignReading(tx: Queryable, source: Source): Promise<void> {
  const reading = readingOf(source);
  await tx`
    update hookwell_private.sources set indexed_reading = null, reindex = null
    where name = ${source.name} and (indexed_reading is distinct from ${reading} or reading <> ${reading})`;
}

/** Lets the workers' reindex pass over an unreadable event, and those before it. */
export async function tolerateUnreadable(tx: Queryable, source: string, eventId: string): Promise<void> {
  await tx`
    update hookwell_private.sources set tolerated_until_id = greatest(tolerated_until_id, ${eventId}::bigint)
    where name = ${source}`;
}

export async function resumeStoppedReindex(tx: Queryable, source: string): Promise<void> {
  await tx`update hookwell_private.sources set stopped_at_event_id = null where name = ${source}`;
}

// During a deploy, two workers may read the same event differently. If both dispatched, one thing would become two
// entities, and an older status could win. So Postgres records the reading that was deployed last, and only the workers
// that have it may dispatch, once the stored events agree with it.
//
// A dispatch holds a shared lock while it relies on that record. The reindex takes the same lock exclusively, so it sees
// every event that was dispatched with the reading before.

import { NO_EVENT, readingOf, type Source } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Queryable } from "../connect.ts";
import { isDeployed } from "../processes/presence.ts";
import { e, p, s } from "../sql/aliases.ts";
import { allOf, isAnyOf, isIn } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { pick, type RowOf } from "../sql/lists.ts";
import { onlyRow } from "../sql/queryable.ts";

const DEPLOYED = {
  ...pick(s, "reading", "deploy", "indexedReading", "toleratedUntilId"),
  source: s.name,
  isStopped: fragment<boolean>`${s.stoppedAtEventId} is not null`,
  /** Whether a live worker has this deploy. */
  isHeld: fragment<boolean>`exists (select from ${p} where ${isIn(p.role, "worker")} and ${isDeployed} and (${p.deploys} ->> ${s.name})::int = ${s.deploy})`,
};

export type DeployedReading = RowOf<typeof DEPLOYED>;

export async function readReadings(sql: Queryable, names: readonly string[]): Promise<DeployedReading[]> {
  return sql.select(DEPLOYED).from(s).where(isAnyOf(s.name, names));
}

/**
 * Makes the source's reading the newest, and returns the number of its deploy. `readsDifferently` says that stored events
 * disagree with it although the fingerprint is the same. A reindex that had stopped is tried again.
 */
export async function deployReading(sql: Queryable, source: Source, readsDifferently: boolean): Promise<number> {
  const reading = readingOf(source);
  const isNew = fragment`(${s.reading} is distinct from ${reading} or ${readsDifferently} or ${s.stoppedAtEventId} is not null)`;
  const isUnused = fragment`${s.reading} is null and not exists (select from ${e} where ${e.source} = ${source.name})`;
  const rows = await sql
    .update(s)
    .set({
      deploy: fragment`${s.deploy} + ${isNew}::int`,
      reading,
      indexedReading: fragment`case when ${isUnused} then ${reading} when not ${readsDifferently} then ${s.indexedReading} end`,
      reindex: fragment`case when not ${isNew} then ${s.reindex} end`,
      stoppedAtEventId: null,
    })
    .where(eq(s.name, source.name))
    .returning({ deploy: s.deploy });
  return onlyRow(rows).deploy;
}

const lockOf = (source: string) => fragment`hashtextextended('hookwell source ' || ${source}, 0)`;

/** A select-list item. It must be in an earlier statement than `mayDispatch`, which then holds until the commit. */
export const lockForDispatch = (source: string) => fragment`pg_advisory_xact_lock_shared(${lockOf(source)})`;

/** It never waits, because a waiting lock would hold up a dispatch that another dispatch is waiting for. */
export const tryLockForReindex = (source: string) => fragment<boolean>`pg_try_advisory_xact_lock(${lockOf(source)})`;

export const mayDispatch = (source: string, deploy: number) => fragment<boolean>`exists (
  select from ${s} where ${s.name} = ${source} and ${s.deploy} = ${deploy} and ${s.indexedReading} = ${s.reading}
)`;

/** Whether the source's entities may be about to get other names. Like `mayDispatch`, it follows `lockForDispatch`. */
export const awaitsReindex = (source: string) => fragment<boolean>`exists (
  select from ${s} where ${s.name} = ${source} and ${s.reading} is not null and ${s.indexedReading} is distinct from ${s.reading}
)`;

/** `current`: the stored events agree with the reading. `reindexing`: a worker is making them. `other`: it has another. */
export type ReadingStanding = "current" | "reindexing" | "other" | "unused";

/** For admin, which has a config of its own. The result holds until `tx` ends. It is `unused` if no worker is at work. */
export async function holdReading(tx: Queryable, source: Source): Promise<ReadingStanding> {
  await tx`select ${lockForDispatch(source.name)}`;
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
  const disagrees = fragment`${s.indexedReading} is distinct from ${reading} or ${s.reading} <> ${reading}`;
  await tx
    .update(s)
    .set({ indexedReading: null, reindex: null })
    .where(allOf(eq(s.name, source.name), disagrees));
}

/** Lets the workers' reindex go on, and pass over the unreadable events up to this one. */
export async function resumeStoppedReindex(tx: Queryable, source: string, lastUnreadableId = NO_EVENT): Promise<void> {
  const toleratedUntilId = fragment`greatest(${s.toleratedUntilId}, ${lastUnreadableId}::bigint)`;
  await tx.update(s).set({ toleratedUntilId, stoppedAtEventId: null }).where(eq(s.name, source));
}

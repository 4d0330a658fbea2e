// The reindex that workers run when a deploy has changed a source's reading. Its position commits with each batch, so
// any worker of that deploy can continue it. Ingest goes on storing meanwhile, and the source's dispatch waits.

import { type Source } from "@hookwell/core";
import { type Database, type Keyring, type Queryable, retryingConflicts, tryLockForReindex } from "@hookwell/db";
import { addCounts, type Counts, recordFinishedChange } from "@hookwell/operations";
import { applyReindex } from "./apply-corrections.ts";
import { rereadPage, sampleEventIds } from "./kept-events.ts";
import { hasChanged, type Reindexing } from "./rules/reread.ts";
import { scanForReindex } from "./scan-events.ts";

/** The first pass has yet to read the ids between `after` and `last`. */
interface Progress {
  after: string;
  last: string;
  queued: number;
  lastUnreadableId: string;
  counts: Counts;
}

export type ReindexStep =
  { state: "more" | "elsewhere" } | { state: "stopped"; eventId: string } | { state: "done"; counts: Counts };

/** About 500 events, so that a worker starts quickly however many are stored. */
const SAMPLE = { ends: 100, run: 15 };

/** Whether a sample of the source's events has another type, subject, tenant or entity than was recorded. */
export async function readsDifferently(
  sql: Queryable,
  keyring: Keyring,
  source: Source,
  toleratedUntilId: string,
): Promise<boolean> {
  const ids = await sampleEventIds(sql, source.name, SAMPLE);
  const { events } = await rereadPage(sql, keyring, { source, dropsEvents: false }, ids);
  return events.some((event) => {
    // The other failures need not mean a change: a key may be missing, or the tenant in a header that is not stored.
    const fails = event.unreadable === "entity" && BigInt(event.eventId) > BigInt(toleratedUntilId);
    return fails || event.relabelled || hasChanged(event);
  });
}

async function stop(tx: Queryable, source: string, eventId: string): Promise<ReindexStep> {
  await tx`update hookwell_private.sources set reindex = null, stopped_at_event_id = ${eventId} where name = ${source}`;
  return { state: "stopped", eventId };
}

async function finish(
  tx: Queryable,
  source: string,
  { queued, lastUnreadableId, counts }: Progress,
): Promise<ReindexStep> {
  await tx`
    update hookwell_private.sources
    set indexed_reading = reading, reindex = null, tolerated_until_id = ${lastUnreadableId}
    where name = ${source}`;
  if (queued > 0) {
    await recordFinishedChange(
      tx,
      { actor: "worker", action: "reindex", request: { source }, total: counts.read ?? 0 },
      counts,
    );
  }
  return { state: "done", counts };
}

async function step(tx: Queryable, keyring: Keyring, source: Source, deploy: number): Promise<ReindexStep> {
  const { name } = source;
  const [{ isLocked }] = await tx<[{ isLocked: boolean }]>`
    select ${tryLockForReindex(name)} as "isLocked", set_config('idle_in_transaction_session_timeout', '10s', true)`;
  if (!isLocked) return { state: "elsewhere" };
  // The row's lock makes a deploy wait, so no batch commits for a reading that has been replaced.
  const [row] = await tx<{ progress: Progress | null; lastId: string; toleratedUntilId: string }[]>`
    select reindex as progress, tolerated_until_id as "toleratedUntilId",
      coalesce((select id from hookwell_private.events where source = ${name} order by source desc, id desc limit 1), 0) as "lastId"
    from hookwell_private.sources
    where name = ${name} and deploy = ${deploy} and indexed_reading is distinct from reading and stopped_at_event_id is null
    for no key update`;
  if (!row) return { state: "elsewhere" };

  const reindexing: Reindexing = { source, dropsEvents: false };
  const progress = row.progress ?? { after: "0", last: row.lastId, queued: 0, lastUnreadableId: "0", counts: {} };
  const isScanning = progress.after !== progress.last;
  if (isScanning) {
    const { read, queued, unreadableIds, after } = await scanForReindex(tx, keyring, reindexing, progress);
    const failedId = unreadableIds.find((id) => BigInt(id) > BigInt(row.toleratedUntilId));
    if (failedId) return stop(tx, name, failedId);
    const counts = addCounts(progress.counts, { read, unreadable: unreadableIds.length });
    const lastUnreadableId = unreadableIds.at(-1) ?? progress.lastUnreadableId;
    Object.assign(progress, { after, counts, lastUnreadableId, queued: progress.queued + queued });
  } else {
    const { taken, counts } = await applyReindex(tx, keyring, reindexing);
    if (taken === 0) return finish(tx, name, progress);
    progress.counts = addCounts(progress.counts, counts);
  }
  // Until the second pass has changed something, a rollback to the reading before needs no reindex.
  await tx`
    update hookwell_private.sources
    set reindex = ${JSON.stringify(progress)}::text::jsonb, indexed_reading = case when ${isScanning} then indexed_reading end
    where name = ${name}`;
  return { state: "more" };
}

/** Does one batch of the reindex that the deploy needs. It is `elsewhere` if this worker has nothing to do just now. */
export function continueReindex(sql: Database, keyring: Keyring, source: Source, deploy: number): Promise<ReindexStep> {
  return retryingConflicts(() => sql.transaction((tx) => step(tx, keyring, source, deploy)));
}

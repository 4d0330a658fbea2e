// The reindex that workers run when a deploy has changed a source's reading. Its position commits with each batch, so
// any worker of that deploy can continue it. Ingest goes on storing meanwhile, and the source's dispatch waits.

import { type EventId, NO_EVENT, type Source } from "@hookwell/core";
import {
  assignments,
  type Changes,
  type Database,
  e,
  fields,
  fragment,
  type IdRange,
  jsonb,
  type Keyring,
  limitIdleTime,
  onlyRow,
  type Queryable,
  retryingConflicts,
  s,
  sources,
  tryLockForReindex,
} from "@hookwell/db";
import { addCounts, type Counts, recordFinishedChange } from "@hookwell/operations";
import { applyReindex } from "./apply-corrections.ts";
import type { Reindexing } from "./rules/reread.ts";
import { scanForReindex } from "./scan-events.ts";

/** The range is what the first pass has yet to read. */
interface Progress extends IdRange {
  queued: number;
  lastUnreadableId: EventId;
  counts: Counts;
}

type ReindexStep =
  { state: "more" | "elsewhere" } | { state: "stopped"; eventId: EventId } | { state: "done"; counts: Counts };

const updateSource = (tx: Queryable, source: string, changes: Changes<typeof sources>) =>
  tx`update ${s} set ${assignments(sources, changes)} where ${s.name} = ${source}`;

async function stop(tx: Queryable, source: string, eventId: EventId): Promise<ReindexStep> {
  await updateSource(tx, source, { reindex: null, stoppedAtEventId: eventId });
  return { state: "stopped", eventId };
}

async function finish(
  tx: Queryable,
  source: string,
  { queued, lastUnreadableId, counts }: Progress,
): Promise<ReindexStep> {
  await updateSource(tx, source, { indexedReading: s.reading, reindex: null, toleratedUntilId: lastUnreadableId });
  if (queued > 0) {
    await recordFinishedChange(
      tx,
      { actor: "worker", action: "reindex", request: { source }, total: counts.read ?? 0 },
      counts,
    );
  }
  return { state: "done", counts };
}

/** Returns nothing unless the deploy's reindex is due, and no one else is at work on the source. */
async function lockSource(tx: Queryable, name: string, deploy: number) {
  const { isLocked } = onlyRow(await tx`select ${fields({ isLocked: tryLockForReindex(name) })}, ${limitIdleTime()}`);
  if (!isLocked) return undefined;
  const standing = fields({
    progress: fragment<Progress | null>`${s.reindex}`,
    toleratedUntilId: s.toleratedUntilId,
    lastId: fragment<EventId>`coalesce(
      (select ${e.id} from ${e} where ${e.source} = ${name} order by ${e.source} desc, ${e.id} desc limit 1), 0
    )`,
  });
  // The row's lock makes a deploy wait, so no batch commits for a reading that has been replaced.
  const [row] = await tx`
    select ${standing} from ${s}
    where ${s.name} = ${name} and ${s.deploy} = ${deploy}
      and ${s.indexedReading} is distinct from ${s.reading} and ${s.stoppedAtEventId} is null
    for no key update`;
  return row;
}

async function step(tx: Queryable, keyring: Keyring, source: Source, deploy: number): Promise<ReindexStep> {
  const { name } = source;
  const row = await lockSource(tx, name, deploy);
  if (!row) return { state: "elsewhere" };

  const reindexing: Reindexing = { source, dropsEvents: false, toleratedUntilId: row.toleratedUntilId };
  const progress: Progress = row.progress ?? {
    after: NO_EVENT,
    last: row.lastId,
    queued: 0,
    lastUnreadableId: NO_EVENT,
    counts: {},
  };
  const isScanning = progress.after !== progress.last;
  if (isScanning) {
    const { read, queued, failing, unreadableIds, after } = await scanForReindex(tx, keyring, reindexing, progress);
    const failedId = unreadableIds.find((id) => BigInt(id) > BigInt(row.toleratedUntilId));
    if (failedId) return stop(tx, name, failedId);
    const counts = addCounts(progress.counts, { read, unreadable: failing });
    const lastUnreadableId = unreadableIds.at(-1) ?? progress.lastUnreadableId;
    Object.assign(progress, { after, counts, lastUnreadableId, queued: progress.queued + queued });
  } else {
    const { taken, counts } = await applyReindex(tx, keyring, reindexing);
    if (taken === 0) return finish(tx, name, progress);
    progress.counts = addCounts(progress.counts, counts);
  }
  // Until the second pass has changed something, a rollback to the reading before needs no reindex.
  await updateSource(tx, name, { reindex: jsonb(progress), indexedReading: isScanning ? undefined : null });
  return { state: "more" };
}

/** Does one batch of the reindex that the deploy needs. It is `elsewhere` if this worker has nothing to do just now. */
export function continueReindex(sql: Database, keyring: Keyring, source: Source, deploy: number): Promise<ReindexStep> {
  return retryingConflicts(() => sql.transaction((tx) => step(tx, keyring, source, deploy)));
}

// Reads a source's kept events again with today's provider, `entity` and `subject`. A first pass finds what differs, and
// a second corrects it. Each batch commits with the audit record, so an interrupted reindex continues where it stopped.
import { isSetupError, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import { OperationError, parseInput } from "../operation-error.ts";
import { requireSource } from "../parts.ts";
import { type ReindexRequest, reindexRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import type { ChangeKind } from "./change-kind.ts";

/** The ids that the first pass has yet to read. */
interface Position {
  after: string;
  last: string;
}

export interface SampleSize {
  ends: number;
  run: number;
  /** How many pages of a few megabytes may be read. */
  pages: number;
}

/** A preview must answer within a request, so it compares every event only if the source has up to 4,000. */
const PREVIEW: SampleSize = { ends: 2000, run: 50, pages: 10 };

/** Compares some of a source's events with what is recorded about them. */
export async function compareSample(sql: db.Database, source: Source, size: SampleSize) {
  const found = { read: 0, changed: 0, relabelled: 0, unreadable: 0, different: 0 };
  let ids = await db.sampleEventIds(sql, source.name, size);
  for (let page = 0; page < size.pages && ids.length > 0; page++) {
    const kept = await db.readKept(sql, ids.slice(0, 1000));
    const { outdated, relabelled, unreadable } = await db.findDifferences(sql, source, kept.events);
    found.read += kept.events.length;
    found.changed += outdated.length;
    found.relabelled += relabelled.length;
    found.unreadable += unreadable.length;
    found.different += new Set([...outdated, ...relabelled]).size;
    ids = ids.slice(kept.ids.length);
  }
  return found;
}

const unreadableNote = (count: number) =>
  `${counted(count, "event")} had an entity and cannot be put in order with this config, and will be left unchanged. Check the source's entity function.`;

async function describeHandlers(sql: db.Database, source: string): Promise<string> {
  const handlers = (await db.listRegisteredHandlers(sql)).filter((one) => one.source === source && one.entityKind);
  if (handlers.length === 0) return `No handler will run, because ${source} has no onLatest handler.`;
  const names = handlers.map(({ handler }) => handler).join(", ");
  return `Each entity whose state changes is queued once for: ${names}. No onEvery handler runs.`;
}

async function refuseOldWorkers(sql: db.Database): Promise<void> {
  const hosts = await db.findOldWorkers(sql);
  if (hosts.length === 0) return;
  const detail = `Workers of version 0.1 are live on ${hosts.join(", ")}, and read events the old way. Finish the upgrade first.`;
  throw new OperationError("conflict", detail);
}

function correctNext(source: Source) {
  return async (tx: db.Queryable) => {
    const { taken, entities, runs } = await db.applyReindex(tx, source).catch((error) => {
      throw isSetupError(error) ? new OperationError("conflict", error.message) : error;
    });
    return { done: taken, counts: { changed: taken, entities, queued: runs } };
  };
}

function scanNext(source: Source) {
  return async (tx: db.Queryable, position: Position) => {
    const { read, outdated, relabelled, unreadable, after } = await db.scanForReindex(tx, source, position);
    const counts = { read, relabelled: relabelled.length, unreadable: unreadable.length };
    // An event that is queued counts as done once the second pass has corrected it.
    return { done: read - outdated.length, counts, position: { ...position, after } };
  };
}

export const reindexChange: ChangeKind<ReindexRequest, ReindexRequest, Position> = {
  action: "reindex",
  continuesUnfinished: true,

  async count({ sql, config }, input) {
    const source = requireSource(config, parseInput(reindexRequest, input).source);
    const request = { source: source.name };
    await refuseOldWorkers(sql);
    const { count, ...position } = await db.countKept(sql, source.name);
    const { read, different, ...counts } = await compareSample(sql, source, PREVIEW);
    const among = read < count ? ` In a sample of ${counted(read, "event")}, ` : " ";
    return {
      request,
      terms: request,
      position,
      preview: {
        count,
        summary: `Read ${counted(count, "kept event")} of ${source.name} again.${among}${counted(different, "reads", "read")} differently.`,
        counts,
        notes: [
          ...(counts.unreadable > 0 ? [unreadableNote(counts.unreadable)] : []),
          await describeHandlers(sql, source.name),
          "Admin reads with its own config, so give workers and admin the same one first. Events without a body are not read.",
        ],
      },
    };
  },

  async apply({ sql, config }, { terms, batch }) {
    const source = requireSource(config, terms.source);
    await refuseOldWorkers(sql);
    for (;;) {
      const { position } = await batch(scanNext(source));
      if (position.after === position.last) break;
    }
    while ((await batch(correctNext(source))).done > 0);
    return [];
  },
};

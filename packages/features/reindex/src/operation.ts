// The reindex that an operator asks for. It has the same two passes as the one that workers run after a deploy, and does
// what that one may not: it takes events out of their entities, and passes over those that it cannot read. Each batch
// commits with the audit record, so an interrupted reindex continues where it stopped.

import { setTimeout as sleep } from "node:timers/promises";
import { counted, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  type Batch,
  type Counted,
  defineChange,
  name,
  OperationError,
  type Progress,
  requireSource,
} from "@hookwell/operations";
import { z } from "zod";
import { applyReindex } from "./apply-corrections.ts";
import { countKept } from "./kept-events.ts";
import { byOperator, compareSample, type SampleSize } from "./samples.ts";
import { scanForReindex } from "./scan-events.ts";

/** What the first pass has yet to read. */
type Position = db.IdRange;

/** A preview must answer within a request, so it compares every event only if the source has up to 4,000. */
const PREVIEW: SampleSize = { ends: 2000, run: 50, pages: 10 };

const unreadableNote = (count: number) =>
  `${counted(count, "event")} could be read before and cannot with this config, and will be left unchanged. Check the source's entity function, tenants.from and encryption keys.`;

async function describeHandlers(sql: db.Database, source: string): Promise<string> {
  const handlers = (await db.listRegisteredHandlers(sql)).filter(
    (one) => one.source === source && one.entityKind && !one.timer,
  );
  if (handlers.length === 0) return `No handler will run, because ${source} has no onLatest handler.`;
  const names = handlers.map(({ handler }) => handler).join(", ");
  return `Each entity whose state changes is queued once for: ${names}. No onEvery handler runs.`;
}

async function requireSameReading(tx: db.Queryable, source: Source): Promise<db.ReadingStanding> {
  const standing = await db.holdReading(tx, source);
  if (standing !== "other") return standing;
  const detail = `The workers read ${source.name} with another preset or other functions than admin. Deploy the same build and config to both.`;
  throw new OperationError("conflict", detail);
}

type Step = (tx: db.Queryable, position: Position) => Promise<Progress<Position> & { more: boolean }>;

/** Repeats a step while it has more to do. It waits while a worker is reindexing, because the two share a queue. */
async function repeat(batch: Batch<Position>, source: Source, step: Step): Promise<void> {
  for (;;) {
    const { more, standing } = await batch(async (tx, position) => {
      const standing = await requireSameReading(tx, source);
      if (standing === "reindexing") return { done: 0, counts: {}, more: true, standing };
      return { ...(await step(tx, position)), standing };
    });
    if (!more) return;
    if (standing === "reindexing") await sleep(500);
  }
}

function scanNext(keyring: db.Keyring, source: Source): Step {
  return async (tx, position) => {
    const { read, queued, rehashed, unreadableIds, after } = await scanForReindex(
      tx,
      keyring,
      byOperator(source),
      position,
    );
    const lastUnreadableId = unreadableIds.at(-1);
    if (lastUnreadableId) await db.tolerateUnreadable(tx, source.name, lastUnreadableId);
    const counts = { read, unreadable: unreadableIds.length, ...(rehashed > 0 && { relabelled: rehashed }) };
    // An event that is queued counts as done once the second pass has corrected it.
    return { done: read - queued, counts, position: { ...position, after }, more: after !== position.last };
  };
}

function correctNext(keyring: db.Keyring, source: Source): Step {
  return async (tx) => {
    const { taken, counts } = await applyReindex(tx, keyring, byOperator(source));
    await (taken > 0 ? db.noteForeignReading(tx, source) : db.resumeStoppedReindex(tx, source.name));
    return { done: taken, counts, more: taken > 0 };
  };
}

export const reindexChange = defineChange({
  action: "reindex",
  path: "/reindex",
  summary: "Read a source's kept events again",
  input: z.strictObject({ source: name }),
  command: {
    usage: "reindex",
    description: "read a source's kept events again with today's preset, entity and subject",
    flags: { "--source <name>": "the source" },
  },
  summarize: ({ source }, { read = 0, entities = 0, relabelled = 0, queued = 0, unreadable = 0, retries = 0 }) =>
    `Read ${counted(read, "event")} of ${source} again: corrected ${counted(entities, "entity", "entities")} and the ` +
    `type or subject of ${counted(relabelled, "event")}, and queued ${counted(queued, "run")}.` +
    (retries > 0 ? ` Dropped ${counted(retries, "retry", "retries")} that had arrived under a new key.` : "") +
    (unreadable > 0 ? ` Left ${counted(unreadable, "event")} that this config cannot read.` : ""),
  continuesUnfinished: true,

  async count({ sql, keyring, config }, request): Promise<Counted<{ source: string }, Position>> {
    const source = requireSource(config, request.source);
    await sql.transaction((tx) => requireSameReading(tx, source));
    const { count, ...position } = await countKept(sql, source.name);
    const { read, different, ...counts } = await compareSample(sql, keyring, source, PREVIEW);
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
          "Events without a body are not read.",
        ],
      },
    };
  },

  async apply({ keyring, config }, { terms, batch }) {
    const source = requireSource(config, terms.source);
    await repeat(batch, source, scanNext(keyring, source));
    await repeat(batch, source, correctNext(keyring, source));
    return [];
  },
});

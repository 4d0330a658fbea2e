// The reindex that an operator asks for. It has the same two passes as the one that workers run after a deploy, and does
// what that one may not: it takes events out of their entities, and passes over those that it cannot read. Each batch
// commits with the audit record, so an interrupted reindex continues where it stopped.
//
// It does not pass over an event whose encryption key is missing. That event is sound, and if its state stayed under an
// old name, an older status could win under the new one.

import { setTimeout as sleep } from "node:timers/promises";
import { counted, type EventId, readingOf, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  type Batch,
  type Counted,
  defineChange,
  name,
  OperationError,
  type Progress,
  readAudit,
  requireSource,
  withoutZeros,
} from "@hookwell/operations";
import { z } from "zod";
import { applyReindex } from "./apply-corrections.ts";
import { describeLosses } from "./describe-losses.ts";
import { foresee, listLatestHandlers } from "./foresee.ts";
import { countKept } from "./kept-events.ts";
import { byOperator, compareSample, type SampleSize } from "./samples.ts";
import { scanForReindex } from "./scan-events.ts";
import { chooseWitnesses, readTheSame, type Witnesses } from "./witnesses.ts";

interface Terms {
  source: string;
  /** The reading that the preview tried. */
  reading: string;
  witnesses: Witnesses;
}

/** The range is what the first pass has yet to read. */
interface Position extends db.IdRange {
  /** Whether it has read any without a failure. */
  hasReadWebhook?: boolean;
  lastUnreadableId?: EventId;
}

/** A preview must answer within a request, so it compares every event only if the source has up to 4,000. */
const PREVIEW: SampleSize = { ends: 2000, run: 50, pages: 10 };

async function describeHandlers(sql: db.Database, source: string): Promise<string> {
  const handlers = await listLatestHandlers(sql, source);
  if (handlers.length === 0) return `No handler will run, because ${source} has no onLatest handler.`;
  const names = handlers.map(({ handler }) => handler).join(", ");
  return `Each entity whose state changes is queued once for: ${names}. No onEvery handler runs.`;
}

async function requireSameReading(tx: db.Queryable, source: Source): Promise<void> {
  if ((await db.holdReading(tx, source)) !== "other") return;
  const detail = `The workers read ${source.name} with another preset or other functions than admin. Deploy the same build and config to both.`;
  throw new OperationError("conflict", detail);
}

type Step = (tx: db.Queryable, position: Position) => Promise<Progress<Position> & { more: boolean }>;

/** Repeats a step while it has more to do. It waits while a worker is reindexing, because the two share a queue. */
async function repeat(batch: Batch<Position>, source: Source, step: Step): Promise<void> {
  for (;;) {
    const { more, standing } = await batch(async (tx, position) => {
      const standing = await db.holdReading(tx, source);
      if (standing === "reindexing") return { done: 0, counts: {}, more: true, standing };
      return { ...(await step(tx, position)), standing };
    });
    if (!more) return;
    if (standing === "reindexing") await sleep(500);
  }
}

function scanNext(keyring: db.Keyring, source: Source): Step {
  return async (tx, position) => {
    const scanned = await scanForReindex(tx, keyring, byOperator(source), position);
    if (scanned.missingKeyError) throw scanned.missingKeyError;
    const { read, queued, rehashed, failing, unreadableIds, after } = scanned;
    const hasReadWebhook = position.hasReadWebhook || scanned.hasReadWebhook;
    const lastUnreadableId = unreadableIds.at(-1) ?? position.lastUnreadableId;
    const counts = { read, unreadable: failing, ...(rehashed > 0 && { relabelled: rehashed }) };
    // An event that is queued counts as done once the second pass has corrected it.
    return {
      done: read - queued,
      counts,
      position: { ...position, after, hasReadWebhook, lastUnreadableId },
      more: after !== position.last,
    };
  };
}

function correctNext(keyring: db.Keyring, source: Source): Step {
  return async (tx) => {
    const { taken, counts } = await applyReindex(tx, keyring, byOperator(source));
    if (taken > 0) await db.noteForeignReading(tx, source);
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
    (unreadable > 0 ? ` This config failed on ${counted(unreadable, "event")}.` : ""),
  continuesUnfinished: true,

  async count({ sql, keyring, config }, request): Promise<Counted<Terms, Position>> {
    const source = requireSource(config, request.source);
    await sql.transaction((tx) => requireSameReading(tx, source));
    const { count, ...position } = await countKept(sql, source.name);
    const { events, different, relabelled, outdated } = await compareSample(sql, keyring, source, PREVIEW);
    for (const { missingKeyError } of events) if (missingKeyError) throw missingKeyError;
    const read = events.length;
    const failing = events.filter(({ failures }) => failures.length > 0);
    const { entities, queued } = await foresee(sql, keyring, source, outdated);
    const { notes, examples } = describeLosses(events);
    const among = read < count ? ` In a sample of ${counted(read, "event")}, ` : " ";
    return {
      request,
      terms: { ...request, reading: readingOf(source), witnesses: chooseWitnesses(events) },
      position,
      preview: {
        count,
        summary:
          `Read ${counted(count, "kept event")} of ${source.name} again.${among}${counted(different, "reads", "read")} differently.` +
          (failing.length > 0 ? ` This config fails on ${counted(failing.length, "event")}.` : "") +
          ` ${read < count ? "The sample alone" : "That"} corrects ${counted(entities, "entity", "entities")} and queues ${counted(queued, "run")}.`,
        counts: { changed: outdated.length, relabelled, unreadable: failing.length, entities, queued },
        examples,
        notes: [...notes, await describeHandlers(sql, source.name), "Events without a body are not read."],
      },
    };
  },

  async check({ config, keyring }, tx, terms) {
    const source = requireSource(config, terms.source);
    await requireSameReading(tx, source);
    if (readingOf(source) === terms.reading && (await readTheSame(tx, keyring, source, terms.witnesses))) return;
    const detail = `The preset or the functions of ${source.name} have changed since the preview. Count again.`;
    throw new OperationError("conflict", detail);
  },

  async apply({ sql, keyring, config }, { id, terms, batch }) {
    const source = requireSource(config, terms.source);
    await repeat(batch, source, scanNext(keyring, source));
    await repeat(batch, source, correctNext(keyring, source));
    const { unreadable = 0, failed = 0 } = (await readAudit(sql, id))?.counts ?? {};
    const { hasFailed } = await batch(async (tx, { hasReadWebhook, lastUnreadableId }) => {
      // Passing over some events is what an operator's reindex is for. A config that fails on all keeps the workers stopped.
      const hasFailed = unreadable > 0 && !hasReadWebhook;
      if (!hasFailed) await db.resumeStoppedReindex(tx, source.name, lastUnreadableId);
      return { done: 0, counts: withoutZeros({ failed: hasFailed ? unreadable - failed : 0 }), hasFailed };
    });
    const advice = `\`hookwell reindex --source ${source.name}\` shows the cause, with examples.`;
    if (hasFailed) return [`This config fails on every webhook. ${advice}`];
    return unreadable > 0 ? [advice] : [];
  },
});

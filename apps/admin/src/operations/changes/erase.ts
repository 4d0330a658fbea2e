import { entityKey, indexableId, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import { parseInput } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import { type EraseRequest, eraseRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import { audited, type Batch, type Plan } from "./changes.ts";
import { findRejections, findUndispatched } from "./find-subject.ts";
import { describeErasure } from "./summaries.ts";

/** How many undispatched events of a source a preview reads. The erasure itself reads them all. */
const PREVIEW_READS = 2000;

const KEPT =
  "Event keys, entity ids and times are kept, so a vendor's retry is a duplicate. " +
  "What handlers wrote elsewhere, and backups, are not touched.";

async function knownEntities(sql: db.Database, source: Source, subject: string): Promise<Set<string>> {
  const all = await db.readSubjectEntities(sql, subject);
  return new Set(all.filter((entity) => entity.source === source.name).map(entityKey));
}

async function countUndispatched(sql: db.Database, source: Source, subject: string) {
  let [events, reads] = [0, 0];
  for await (const { found, read } of findUndispatched(
    sql,
    source,
    subject,
    await knownEntities(sql, source, subject),
  )) {
    events += found.length;
    reads += read;
    if (reads >= PREVIEW_READS) return { events, partial: true };
  }
  return { events, partial: false };
}

async function withdrawUndispatched(sql: db.Database, source: Source, subject: string, batch: Batch): Promise<void> {
  const entities = await knownEntities(sql, source, subject);
  // An entity that comes to light may have had an event, naming nobody, earlier in the pass.
  for (let known = -1; known < entities.size; ) {
    known = entities.size;
    for await (const { found } of findUndispatched(sql, source, subject, entities)) {
      await batch(async (tx) => {
        await db.withdrawEvents(tx, { source: source.name, subject }, found);
        return { done: 0, counts: {} };
      });
    }
  }
}

export async function planErase({ sql, config }: Parts, input: EraseRequest): Promise<Plan> {
  const typed = parseInput(eraseRequest, input).subject;
  const subject = indexableId(typed);
  const counts = { ...(await db.countErasable(sql, subject)), rejections: 0 };
  for await (const ids of findRejections(sql, typed)) counts.rejections += ids.length;

  const [uncounted, notes]: [string[], string[]] = [[], []];
  for (const { source: name, backlog } of await db.readSourceBacklogs(sql)) {
    const waiting = `${name} has ${counted(backlog, "event")} awaiting dispatch`;
    const source = config.sources.find((one) => one.name === name);
    if (source) {
      const { events, partial } = await countUndispatched(sql, source, subject);
      counts.events += events;
      if (partial) uncounted.push(`${waiting}. This count covers the first of them; the erasure reads them all.`);
    } else {
      notes.push(`${waiting}, which admin cannot read since its config lacks that source. Erase again after dispatch.`);
    }
  }
  const blind = config.sources.filter((source) => !(source.options.subject ?? source.provider.subject));
  if (blind.length > 0) {
    notes.push(
      `These sources have no subject option, so their events are not found: ${blind.map((one) => one.name).join(", ")}.`,
    );
  }
  notes.push(KEPT);

  return {
    action: "erase",
    request: audited({ subject: typed }),
    preview: {
      count: counts.events + counts.rejections,
      summary: `Erase ${describeErasure(counts)}. This cannot be undone.`,
      counts,
      notes: [...uncounted, ...notes],
    },
    // In the order that data moves, so that nothing can slip from a place yet to be cleared into one that has been.
    async run(batch) {
      for await (const ids of findRejections(sql, typed)) {
        await batch(async (tx) => {
          const rejections = await db.deleteRejections(tx, ids);
          return { done: rejections, counts: { rejections } };
        });
      }
      for (const source of config.sources) await withdrawUndispatched(sql, source, subject, batch);
      for (;;) {
        const { done } = await batch(async (tx) => {
          const erased = await db.eraseBatch(tx, subject);
          return { done: erased.events, counts: { ...erased, rejections: 0 } };
        });
        if (done === 0) return notes;
      }
    },
  };
}

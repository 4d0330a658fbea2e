// Stores the lines of an export. No signature is checked, so an import trusts the operator who gives it. Lines are read
// and committed a batch at a time, so memory stays flat. Events keep their keys, so an import that stopped can simply be
// run again.

import {
  type Config,
  counted,
  type ExportedEvent,
  groupBy,
  MAX_EXPORT_LINE_BYTES,
  MIB,
  splitLines,
} from "@hookwell/core";
import type { Database } from "@hookwell/db";
import {
  addCounts,
  asOperationError,
  auditBatch,
  audited,
  type Counts,
  change,
  closeAudit,
  defineOperation,
  OperationError,
  openAudit,
  readAudit,
  requireSource,
  type Upload,
} from "@hookwell/operations";
import { importCommand } from "./commands.ts";
import { type Ages, handlerRule, isBefore, readAges, refuseDuringDeploy } from "./import-rules.ts";
import { NDJSON, readLine } from "./line-format.ts";
import { importPreview, importQuery, previewOf } from "./schemas.ts";
import { findNewEvents, importEvents, raiseAuditTotal, withoutErased } from "./store-imported.ts";

/** Ingest waits on a key that a batch holds, and dispatch on an entity, so a batch must be brief. */
const BATCH = { events: 500, bytes: 4 * MIB };

/** The events of each source among the next lines. At a damaged line, it yields all that came before and then throws. */
async function* readBatches(config: Config, lines: Upload, firstLine = 1) {
  let events: ExportedEvent[] = [];
  let [bytes, number] = [0, firstLine];
  function* flush() {
    const batch = events;
    [events, bytes] = [[], 0];
    for (const [name, own] of groupBy(batch, (event) => event.source)) {
      yield { source: requireSource(config, name), events: own };
    }
  }
  for await (const line of splitLines(lines, MAX_EXPORT_LINE_BYTES)) {
    try {
      const event = readLine(config, line, number++);
      if (event) events.push(event);
    } catch (error) {
      yield* flush();
      throw error;
    }
    bytes += line.length;
    if (events.length >= BATCH.events || bytes >= BATCH.bytes) yield* flush();
  }
  yield* flush();
}

function countBatch(
  { bodiesFrom, keysFrom }: Ages,
  offered: number,
  erased: number,
  fresh: readonly ExportedEvent[],
): Counts {
  const withBody = fresh.filter((event) => event.content);
  return {
    imported: fresh.length,
    duplicate: offered - erased - fresh.length,
    ...(erased > 0 && { erased }),
    pastBodyDays: withBody.filter(isBefore(bodiesFrom)).length,
    pastKeyDays: withBody.filter(isBefore(keysFrom)).length,
  };
}

function notesFor(
  { imported, duplicate, erased, pastBodyDays, pastKeyDays }: Counts,
  runHandlers: boolean | undefined,
): string[] {
  const notes = [
    imported &&
      (runHandlers
        ? "Handlers run for the new events, even if another Hookwell has handled them."
        : "No handler runs, and a later delivery of an imported event is a duplicate. `hookwell replay` runs a handler for them."),
    duplicate && runHandlers && "No handler runs for an event that is stored already. `hookwell replay` runs one.",
    erased && "Some events are left out, because they arrived before their subject or tenant was erased.",
    pastBodyDays &&
      "Some events are older than retention.bodyDays, so workers will prune them within the hour. To keep them, raise it first.",
    pastKeyDays &&
      runHandlers &&
      "Events older than the stored keys (retention.keyDays) run no handler, because they may have been handled here before their keys were pruned.",
  ];
  return notes.filter((note) => typeof note === "string");
}

/** The parts of one file share one audit record. */
async function openRecord(
  sql: Database,
  actor: string,
  change: string | undefined,
  runHandlers = false,
): Promise<string> {
  if (change === undefined)
    return openAudit(sql, { actor, action: "import", request: audited({ runHandlers }), total: 0 });
  const record = await readAudit(sql, change);
  if (
    record?.action === "import" &&
    record.actor === actor &&
    record.state !== "done" &&
    Boolean(record.request.runHandlers) === runHandlers
  )
    return change;
  throw new OperationError(
    "conflict",
    `Change ${change} is not an open import of yours with the same runHandlers. Leave change out to start one.`,
  );
}

const upload = {
  ...NDJSON,
  // A form on another site cannot send this type, so a cookie alone never starts an import.
  check(contentType: string) {
    if (/^application\/(x-ndjson|jsonl)\s*(;|$)/i.test(contentType)) return;
    throw new OperationError("invalid_request", `Send the lines of an export, with Content-Type: ${NDJSON.mediaType}.`);
  },
};

/** Checks every line and counts. It stores nothing. */
export const importPreviewOperation = defineOperation({
  role: "operator",
  route: "POST /events/import/preview",
  summary: "Import events: check and count only",
  input: importQuery,
  upload,
  output: importPreview,

  async run({ sql, keyring, config }, { runHandlers, firstLine }, lines) {
    let counts: Counts = { imported: 0, duplicate: 0 };
    for await (const { source, events } of readBatches(config, lines, firstLine)) {
      const unknown = await findNewEvents(sql, keyring, source, events);
      const fresh = await withoutErased(sql, source, unknown);
      counts = addCounts(
        counts,
        countBatch(await readAges(sql, config, source), events.length, unknown.length - fresh.length, fresh),
      );
    }
    return previewOf(counts, notesFor(counts, runHandlers));
  },
});

/** It ends when the lines do, so it needs no stored preview. */
export const importOperation = defineOperation({
  role: "operator",
  route: "POST /events/import",
  summary: "Import events",
  input: importQuery,
  upload,
  output: change,
  command: importCommand(importPreviewOperation),
  action: "import",
  summarize: (_, { imported = 0, duplicate = 0, queued = 0 }) =>
    `Imported ${counted(imported, "event")}; ${counted(duplicate, "was", "were")} stored already.` +
    (queued > 0 ? ` Queued ${counted(queued, "run")}.` : ""),

  async run({ sql, keyring, queues, config, log, actor, changes }, { runHandlers, firstLine, more, change }, lines) {
    const id = await openRecord(sql, actor, change, runHandlers);
    try {
      for await (const { source, events } of readBatches(config, lines, firstLine)) {
        const { runs } = await auditBatch(sql, id, async (tx) => {
          await refuseDuringDeploy(tx, source, runHandlers);
          const ages = await readAges(tx, config, source);
          const allowed = await withoutErased(tx, source, events);
          const isAllowed = new Set(allowed);
          // As in the preview, one whose key is still stored counts as a duplicate.
          const erased = await findNewEvents(
            tx,
            keyring,
            source,
            events.filter((event) => !isAllowed.has(event)),
          );
          const runsHandlers = handlerRule(ages, runHandlers);
          const { stored, runs } = await importEvents(tx, keyring, source, allowed, { runsHandlers });
          const fresh = stored.map(({ event }) => event);
          await raiseAuditTotal(tx, id, events.length);
          const counts = { ...countBatch(ages, events.length, erased.length, fresh), queued: runs.length };
          return { done: events.length, counts, runs };
        });
        queues.wakeHandlers(runs);
      }
    } catch (error) {
      const known = asOperationError(error);
      if (!known) log?.warn({ error, change: id, action: "import" }, "change interrupted");
      await closeAudit(sql, id, "interrupted", [
        known?.message ?? "The upload was interrupted, or admin failed with an error.",
      ]).catch(() => {});
      if (known?.code !== "invalid_request") throw error;
      throw new OperationError(known.code, `${known.message} The lines before it are imported, and may be sent again.`);
    }
    if (!more) await closeAudit(sql, id, "done", notesFor((await readAudit(sql, id))?.counts ?? {}, runHandlers));
    return changes.get(id);
  },
});

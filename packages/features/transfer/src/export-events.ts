// Streams events out as lines. A page is read only when the receiver has taken the one before, so memory stays flat.
// Each page commits with the audit record before it is sent, so no event leaves unrecorded.

import { countEventRange, type IdRange, listEventIds } from "@hookwell/db";
import {
  asOperationError,
  auditBatch,
  audited,
  closeAudit,
  type EventFilter,
  type EventFilters,
  eventFilters,
  matches,
  openAudit,
  type Parts,
  parseInput,
  readFilter,
  requireSource,
} from "@hookwell/operations";
import { formatLine } from "./line-format.ts";
import { readForExport } from "./read-for-export.ts";

export interface Export {
  /** Its audit record, which is `done` only if every line was sent. */
  changeId: string;
  /** Several whole lines at a time. Call `return` to stop early. */
  chunks: AsyncGenerator<Buffer, void>;
}

async function* readChunks({ sql, keyring, log }: Parts, changeId: string, filter: EventFilter, range: IdRange) {
  let interruption: string | undefined = "The receiver stopped reading.";
  try {
    for (let { after } = range; after !== range.last; ) {
      let ids = await listEventIds(sql, matches(sql, filter), { ...range, after });
      after = ids.at(-1) ?? range.last;
      while (ids.length > 0) {
        const { events, rest } = await auditBatch(sql, changeId, async (tx) => {
          const page = await readForExport(tx, keyring, ids);
          const withoutBody = page.events.filter((event) => !event.content).length;
          return { ...page, done: page.events.length, counts: { exported: page.events.length, withoutBody } };
        });
        ids = rest;
        yield Buffer.from(events.map(formatLine).join(""));
      }
    }
    interruption = undefined;
  } catch (error) {
    log?.warn({ error, change: changeId, action: "export" }, "change interrupted");
    interruption =
      asOperationError(error)?.message ?? "Admin failed with an unexpected error. Its log has the details.";
    throw error;
  } finally {
    // If this fails too, the export is shown as interrupted after a minute without progress.
    if (interruption) await closeAudit(sql, changeId, "interrupted", [interruption]).catch(() => {});
  }
  await closeAudit(sql, changeId, "done", []);
}

/** Exports the events that match, oldest first. Those that arrive during the export are left out. */
export async function exportEvents(parts: Parts, actor: string, input: EventFilters = {}): Promise<Export> {
  const { sql } = parts;
  const typed = parseInput(eventFilters, input);
  const filter = await readFilter(sql, typed);
  const { count, ...range } = await countEventRange(sql, matches(sql, filter));
  // A source that has left the config may still have events. A misspelt one must not pass for an empty archive.
  if (count === 0 && typed.source) requireSource(parts.config, typed.source);
  const changeId = await openAudit(sql, { actor, action: "export", request: audited(typed), total: count });
  return { changeId, chunks: readChunks(parts, changeId, filter, range) };
}

// Streams events out as lines. A page is read only when the receiver has taken the one before, so memory stays flat.
// Each page commits with the audit record before it is sent, so no event leaves unrecorded.

import { counted } from "@hookwell/core";
import { countEventRange, type IdRange, listEventIds } from "@hookwell/db";
import {
  allTenantsInQuery,
  asOperationError,
  auditBatch,
  auditedFilters,
  closeAudit,
  defineOperation,
  type EventFilter,
  eventFilters,
  filterHints,
  matches,
  openAudit,
  type Parts,
  readFilter,
  requireOneTenant,
  requireSource,
  UNEXPECTED_ERROR,
} from "@hookwell/operations";
import { exportCommand } from "./commands.ts";
import { formatLine, NDJSON } from "./line-format.ts";
import { readForExport } from "./read-for-export.ts";

async function* readChunks(
  { sql, keyring, config, log }: Parts,
  changeId: string,
  filter: EventFilter,
  range: IdRange,
  hints: string[],
) {
  let interruption: string | undefined = "The receiver stopped reading.";
  try {
    for (let { after } = range; after !== range.last; ) {
      let ids = await listEventIds(sql, matches(filter), { ...range, after });
      after = ids.at(-1) ?? range.last;
      while (ids.length > 0) {
        const { events, rest } = await auditBatch(sql, changeId, async (tx) => {
          const page = await readForExport(tx, { keyring, config }, ids);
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
    interruption = asOperationError(error)?.message ?? UNEXPECTED_ERROR;
    throw error;
  } finally {
    // If this fails too, the export is shown as interrupted after a minute without progress.
    if (interruption) await closeAudit(sql, changeId, "interrupted", [interruption]).catch(() => {});
  }
  await closeAudit(sql, changeId, "done", hints);
}

/** The server prints a stream's error, whose message could quote a payload. The cause is in admin's log. */
function hideCause(): never {
  throw new Error("The export was interrupted.");
}

/** Reads the first chunk before the reply starts, so that most failures can still get an error status. */
async function toStream(chunks: AsyncGenerator<Buffer, void>): Promise<ReadableStream> {
  let first: IteratorResult<Buffer, void> | undefined = await chunks.next();
  return new ReadableStream(
    {
      async pull(controller) {
        const next: IteratorResult<Buffer, void> = first ?? (await chunks.next().catch(hideCause));
        first = undefined;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await chunks.return()),
    },
    { highWaterMark: 0 },
  );
}

/** Events that arrive during the export are left out. It keeps its own audit record, which counts events as they leave. */
export const exportOperation = defineOperation({
  role: "operator",
  route: "GET /events/export",
  summary: "Export events, one on each line, oldest first",
  input: eventFilters.extend({ allTenants: allTenantsInQuery }),
  output: {
    ...NDJSON,
    description: "The header Hookwell-Change names a change, which is `done` if every line was sent",
  },
  command: exportCommand,
  action: "export",
  summarize: (_, { exported = 0, withoutBody = 0 }) =>
    `Exported ${counted(exported, "event")}.` +
    (withoutBody > 0 ? ` ${counted(withoutBody, "has", "have")} no body: pruned, erased or seeded.` : ""),

  async run(parts, typed) {
    const { sql, actor } = parts;
    const filter = await readFilter(sql, typed);
    // A request for a person's data must get all that an erasure would remove.
    if (filter.subject) filter.subject.withEntities = true;
    await requireOneTenant(sql, filter, typed.allTenants);
    const { count, ...range } = await countEventRange(sql, matches(filter));
    // A source that has left the config may still have events. A misspelt one must not pass for an empty archive.
    if (count === 0 && typed.source) requireSource(parts.config, typed.source);
    const changeId = await openAudit(sql, {
      actor,
      action: "export",
      request: await auditedFilters(sql, typed),
      total: count,
    });
    return {
      body: await toStream(readChunks(parts, changeId, filter, range, await filterHints(parts, typed, count))),
      headers: {
        "content-disposition": `attachment; filename="events-${changeId}.ndjson"`,
        "hookwell-change": changeId,
      },
    };
  },
});

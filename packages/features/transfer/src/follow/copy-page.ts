// Stores a page of another Hookwell's events, as an import that runs handlers would.
import {
  type DispatchRecord,
  type EventId,
  type ExportedEvent,
  groupBy,
  isAnswer,
  isSkipped,
  readContent,
  SetupError,
  type Source,
} from "@hookwell/core";
import { holdReading, retryingConflicts } from "@hookwell/db";
import { type Parts, requireSource } from "@hookwell/operations";
import { handlerRule, readAges } from "../import-rules.ts";
import { readParsedLine } from "../line-format.ts";
import { importEvents, withoutErased } from "../store-imported.ts";
import type { ReceivedPage } from "./schemas.ts";

export type CopyParts = Pick<Parts, "sql" | "keyring" | "config">;

type Offered = ExportedEvent & { idThere: string };

/** What became of one event. */
export interface Copy extends Pick<Offered, "idThere" | "source" | "type" | "key"> {
  outcome: "copied" | "duplicate" | "skipped";
  id?: EventId;
  note?: string;
}

export interface CopiedPage {
  source: string;
  copies: Copy[];
  records: DispatchRecord[];
}

/** A handler should not get an event that its own config keeps from it once it is deployed. */
function isFilteredOut(source: Source, { origin, content, tenant, key, type, receivedAt }: ExportedEvent): boolean {
  if (!source.options.filter || !content || isAnswer(origin)) return false;
  const event = { ...readContent(source, content), tenant: tenant || undefined, key, type, receivedAt };
  return isSkipped(source, event, origin === "catch_up" ? origin : "delivery");
}

function copyEvents({ sql, keyring, config }: CopyParts, source: Source, events: Offered[]): Promise<CopiedPage> {
  const wanted = events.filter((event) => !isFilteredOut(source, event));
  return sql.transaction(async (tx) => {
    const standing = await holdReading(tx, source);
    if (standing === "reindexing") throw new SetupError(`Copies wait until ${source.name} is reindexed.`);
    if (standing === "other") {
      throw new SetupError(
        `Another worker on this database reads ${source.name} differently. Stop it, and save the config.`,
      );
    }
    const mayRun = handlerRule(await readAges(tx, config, source), true);
    function whyNoHandler(event: ExportedEvent): string | undefined {
      if (!event.content) return "its body was pruned or erased, or its key was seeded";
      if (event.origin === "backfill") return "a backfill runs only the handlers that it names";
      return mayRun(event) ? undefined : "it is older than retention.keyDays";
    }
    const allowed = await withoutErased(tx, source, wanted);
    // The other Hookwell asks the vendor, and its answers arrive as events.
    const rules = { runsHandlers: (event: ExportedEvent) => !whyNoHandler(event), asksVendor: false };
    const { stored, records } = await importEvents(tx, keyring, source, allowed, rules);

    function fateOf(event: Offered): Pick<Copy, "outcome" | "id" | "note"> {
      if (!wanted.includes(event)) return { outcome: "skipped", note: "by the source's filter" };
      if (!allowed.includes(event)) return { outcome: "skipped", note: "its subject or tenant was erased here" };
      const id = stored.find((one) => one.event === event)?.id;
      if (!id) return { outcome: "duplicate" };
      const why = whyNoHandler(event);
      return { outcome: "copied", id, note: why && `runs no handler: ${why}` };
    }
    const copies = events.map((event) => {
      const { idThere, type, key } = event;
      return { idThere, source: source.name, type, key, ...fateOf(event) };
    });
    return { source: source.name, copies, records };
  });
}

/** Commits the events of each source together. An event that the config has no place for goes to `onUnreadable`. */
export async function* copyPage(
  parts: CopyParts,
  items: ReceivedPage["items"],
  onUnreadable: (idThere: string, problem: string) => void,
): AsyncGenerator<CopiedPage> {
  const events: Offered[] = [];
  for (const { id, line } of items) {
    const read = readParsedLine(parts.config, line);
    if ("problem" in read) onUnreadable(id, read.problem);
    else events.push({ ...read, idThere: id });
  }
  for (const [name, own] of groupBy(events, (event) => event.source)) {
    yield await retryingConflicts(() => copyEvents(parts, requireSource(parts.config, name), own));
  }
}

// What admin offers to `hookwell dev --follow`: an export in short pages, each of which says where the next one starts.

import { counted, type EventId } from "@hookwell/core";
import { countEventRange } from "@hookwell/db";
import {
  auditedFilters,
  type Counts,
  defineOperation,
  type EventFilter,
  filterHints,
  matches,
  type Parts,
  readFilter,
  readPeriod,
  recordOngoingRead,
  requireOneTenant,
} from "@hookwell/operations";
import type { z } from "zod";
import { toLine } from "../line-format.ts";
import { cursorAt, formatCursor, parseCursor } from "./cursor.ts";
import { nameDatabase } from "./name-database.ts";
import { readPage } from "./read-page.ts";
import { followPage, followQuery } from "./schemas.ts";

type Typed = Omit<z.output<typeof followQuery>, "cursor" | "lookBackMs">;

const asksForPast = ({ id, key, since, until }: Typed) => (id ?? key ?? since ?? until) !== undefined;

function startOf(typed: Typed, lookBackMs: number): number {
  if (!asksForPast(typed)) return Math.max(Math.floor(Date.now() - lookBackMs), 0);
  const { since } = readPeriod(typed);
  return since ? Date.parse(since) : 0;
}

/** A misspelt filter would look like a quiet server. */
async function firstHints(parts: Parts, typed: Typed, filter: EventFilter, found: number): Promise<string[]> {
  const isEmpty = found === 0 && asksForPast(typed) && (await countEventRange(parts.sql, matches(filter))).count === 0;
  return [...(isEmpty ? ["No stored event matches the filters."] : []), ...(await filterHints(parts, typed, found))];
}

function withEvents(before: Counts, events: readonly { id: EventId }[]): Counts {
  const { exported = 0, firstEvent = Number.POSITIVE_INFINITY, lastEvent = 0 } = before;
  const ids = events.map(({ id }) => Number(id));
  if (ids.length === 0) return before;
  return {
    exported: exported + ids.length,
    firstEvent: Math.min(firstEvent, ...ids),
    lastEvent: Math.max(lastEvent, ...ids),
  };
}

export const followOperation = defineOperation({
  role: "operator",
  route: "GET /events/follow",
  summary: "The next events after a cursor, as the lines of an export",
  input: followQuery,
  output: followPage,
  action: "follow",
  summarize(_, { exported = 0, firstEvent, lastEvent }) {
    if (exported === 0) return "Started to follow events.";
    if (firstEvent === lastEvent) return `Copied event ${firstEvent} to a follower.`;
    return `Copied ${counted(exported, "event")} to a follower, with ids from ${firstEvent} to ${lastEvent}.`;
  },

  async run(parts, { cursor: text, lookBackMs = 0, ...typed }) {
    const { sql, actor } = parts;
    const isFirst = text === undefined;
    const given = isFirst ? cursorAt(startOf(typed, lookBackMs)) : parseCursor(text);
    const { filter, events, cursor, more, hints } = await readPage(parts, given, () => readFilter(sql, typed));
    // A request that finds nothing leaves no record. Any other is recorded before its events leave.
    if (isFirst || events.length > 0) {
      await requireOneTenant(sql, filter, typed.allTenants);
      const read = { actor, action: "follow", request: await auditedFilters(sql, typed) } as const;
      await recordOngoingRead(sql, read, events.length, (before) => withEvents(before, events));
    }
    return {
      items: events.map((event) => ({ id: event.id, line: toLine(event) })),
      cursor: formatCursor(cursor),
      more,
      hints: [...(isFirst ? await firstHints(parts, typed, filter, events.length) : []), ...hints],
      database: await nameDatabase(sql),
    };
  },
});

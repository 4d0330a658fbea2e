// Finds the events that come after a cursor. Two things could make it miss one. Ids commit out of order, so it reads only
// up to an id below which no more can appear. And an event has no entity, mode or outcome until workers have dealt with
// it, so such an event waits in the cursor while later ones pass.

import { type EventId, NO_EVENT } from "@hookwell/core";
import {
  allOf,
  countEventRange,
  e,
  type Fragment,
  fields,
  findSettledEventId,
  fragment,
  IS_IN_INBOX,
  isAnyOf,
  listEventIds,
  pick,
  type Queryable,
} from "@hookwell/db";
import { countAwaitingDispatch, type EventFilter, matches, type Parts } from "@hookwell/operations";
import { readForExport } from "../read-for-export.ts";
import { type Cursor, MAX_WAITING } from "./cursor.ts";

/** A serverless host limits the size of a reply. With `MAX_WAITING`, it must stay below what `listEventIds` returns. */
const PAGE_EVENTS = 200;

/** An event may get its id this long after a later arrival. */
const OVERLAP_MS = 60_000;

const HINTS = {
  lost: "Its database was reset, restored or pruned since the last copy. Following goes on from the time of that copy.",
  unsettled: "A long transaction is writing events. Copying goes on when it ends.",
  undispatched:
    "Some events are not dispatched yet, and are copied once they are. If this lasts, check its workers or drains.",
  full: `${MAX_WAITING} events are still pending, and later ones wait behind them. Narrower filters may avoid that.`,
};

const isUpTo = (last: EventId) => (id: EventId) => BigInt(id) <= BigInt(last);
const later = (one: EventId, other = NO_EVENT) => (isUpTo(one)(other) ? one : other);

/** The last event up to this id. */
async function readAnchor(sql: Queryable, id: EventId): Promise<Pick<Cursor, "after" | "afterMs">> {
  const [row] = await sql`
    select ${fields(pick(e, "id", "receivedAt"))} from ${e} where ${e.id} <= ${id} order by ${e.id} desc limit 1`;
  return { after: row?.id ?? NO_EVENT, afterMs: row?.receivedAt.getTime() ?? 0 };
}

/** Dispatch can change none of these. */
const fixedPartOf = (filter: EventFilter) => matches(pick(filter, "source", "id", "since", "until"));

/** The id before the first event that arrived at the cursor's time or later. */
async function findByTime(sql: Queryable, filter: EventFilter, { fromMs }: Cursor, last: EventId): Promise<EventId> {
  if (fromMs === 0) return NO_EVENT;
  const since = new Date(fromMs).toISOString();
  const { count, after } = await countEventRange(sql, allOf(fixedPartOf(filter), matches({ since })));
  return count > 0 && isUpTo(last)(after) ? after : last;
}

function isUndecided(filter: EventFilter): Fragment {
  const awaitsDispatch = allOf(fixedPartOf(filter), IS_IN_INBOX);
  if (filter.state === undefined || filter.state === "pending") return awaitsDispatch;
  return fragment`(${awaitsDispatch}) or (${matches({ ...filter, state: "pending" })})`;
}

async function listIds(sql: Queryable, condition: Fragment, { after, waiting }: Cursor, last: EventId) {
  const stillWaits = allOf(isAnyOf(e.id, waiting), fragment`(${condition})`);
  return [
    ...(waiting.length > 0 ? await listEventIds(sql, stillWaits, { after: NO_EVENT, last: after }) : []),
    ...(after === last ? [] : await listEventIds(sql, condition, { after, last })),
  ];
}

/** `readFilter` is called once the range is fixed, because a prefix of types stands for those that are stored by then. */
export async function readPage(parts: Parts, given: Cursor, readFilter: () => Promise<EventFilter>) {
  const { sql } = parts;
  const settled = await findSettledEventId(sql);
  const filter = await readFilter();
  if (settled === undefined) return { filter, events: [], cursor: given, more: false, hints: [HINTS.unsettled] };

  const anchor = await readAnchor(sql, given.after);
  const isLost = anchor.after !== given.after || anchor.afterMs !== given.afterMs;
  const after = isLost || given.after === NO_EVENT ? await findByTime(sql, filter, given, settled) : given.after;
  const start = { ...given, after };

  // These are read first. An event that is decided between the two queries then waits for the next request.
  const undecided = await listIds(sql, isUndecided(filter), start, settled);
  const isFull = undecided.length > MAX_WAITING;
  const last = later(after, isFull ? undecided[MAX_WAITING - 1] : settled);
  const ready = (await listIds(sql, matches(filter), start, last)).filter((id) => !undecided.includes(id));

  const asked = ready.slice(0, PAGE_EVENTS);
  const { events, rest } = asked.length > 0 ? await readForExport(sql, parts, asked) : { events: [], rest: [] };
  const sent = asked.length - rest.length;
  const more = sent < ready.length;
  const reached = more ? later(after, ready[sent - 1]) : last;
  const next = reached === anchor.after ? anchor : await readAnchor(sql, reached);
  const waiting = [...undecided, ...ready.slice(sent)].filter(isUpTo(next.after));
  const fromMs = Math.max(given.fromMs, Math.min(next.afterMs, Date.now()) - OVERLAP_MS);

  const hasWaited = waiting.some((id) => given.waiting.includes(id));
  const hints = [
    isLost && HINTS.lost,
    hasWaited && (await countAwaitingDispatch(sql, filter.source)) > 0 && HINTS.undispatched,
    hasWaited && isFull && HINTS.full,
  ].filter((hint) => hint !== false);
  return { filter, events, cursor: { ...next, fromMs, waiting }, more, hints };
}

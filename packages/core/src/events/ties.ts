// Puts events with the same time in order by what their payloads show. An event that says "this field was false" comes
// after an event that shows it as false. The result depends only on the set of events, never on their arrival.
import { isDeepStrictEqual } from "node:util";

/** An entity as one event shows it. Events with the same time are put in order by comparing these. */
export interface Revision {
  /** The entity's fields after the event. Leave out any that differ between events about the same state. */
  object: unknown;
  /** The earlier values of the fields that the event changed, if the vendor sends them. */
  previous?: Readonly<Record<string, unknown>> | null;
}

/** Every pair of tied events is compared, and their bodies are read again, so larger ties are settled without them. */
export const MAX_TIED_EVENTS = 16;

interface TiedEvent {
  status: string | null;
  rank: number;
  revision: Revision;
}

/** Whether `value` contains all of `part`. Vendors list only the nested fields that changed, with null for new ones. */
export function containsAll(value: unknown, part: unknown): boolean {
  if (typeof part !== "object" || part === null) return (value ?? null) === (part ?? null);
  if (Array.isArray(part) && !(Array.isArray(value) && value.length === part.length)) return false;
  return Object.entries(part).every(([field, inner]) => containsAll(Object(value)[field], inner));
}

export function showSameState(one: TiedEvent, other: TiedEvent): boolean {
  return one.status === other.status && isDeepStrictEqual(one.revision.object, other.revision.object);
}

const changedFields = ({ revision }: TiedEvent) => Object.keys(revision.previous ?? {});

function follows(later: TiedEvent, earlier: TiedEvent): boolean {
  const changed = changedFields(later);
  if (changed.length === 0 || showSameState(later, earlier)) return false;
  if (!containsAll(earlier.revision.object, later.revision.previous)) return false;
  if (later.rank >= earlier.rank) return true;
  // To overrule the rank, the change must be the only difference between the two.
  const unchanged = ({ revision }: TiedEvent) =>
    Object.fromEntries(Object.entries(Object(revision.object)).filter(([field]) => !changed.includes(field)));
  return later.status === earlier.status && isDeepStrictEqual(unchanged(later), unchanged(earlier));
}

/**
 * Whether `event` may have come after `last`, although its rank is lower. Either it says that it changed the state which
 * `last` shows, and no further event changed that back. Or both changed one field, and the event between them is missing.
 */
function contests(event: TiedEvent, last: TiedEvent, events: readonly TiedEvent[], isFollowed: boolean): boolean {
  const leavesLast = (one: TiedEvent) =>
    changedFields(one).length > 0 &&
    !showSameState(one, last) &&
    containsAll(last.revision.object, one.revision.previous);
  if (leavesLast(event)) {
    const returns = events.filter((one) => showSameState(one, last) && changedFields(one).length > 0);
    return returns.length > 0 && events.filter(leavesLast).length >= returns.length;
  }
  return (
    !isFollowed && !showSameState(event, last) && changedFields(event).some((one) => changedFields(last).includes(one))
  );
}

/**
 * Returns the `open` events, which no other is known to follow, and those of them that are highest in rank and so could
 * be the `last`. The tie is in doubt if the payloads show that the rank may be wrong.
 */
export function lastOfTie<Event extends TiedEvent>(events: readonly Event[]) {
  const followers = events.map((earlier) => events.filter((later) => follows(later, earlier)));
  // A field that was changed and changed back makes two events follow each other, which proves nothing.
  const isUndone = (later: Event, earlier: Event) =>
    followers[events.indexOf(later)]?.some((next) => showSameState(next, earlier));
  const unfollowed = events.filter((earlier, index) => followers[index]?.every((later) => isUndone(later, earlier)));
  const open = unfollowed.length > 0 ? unfollowed : events;
  const highest = Math.max(...open.map((event) => event.rank));
  const last = open.filter((event) => event.rank === highest);
  const isInDoubt = last.some((one) => events.some((event) => contests(event, one, events, !open.includes(event))));
  return { open, last, isInDoubt };
}

// A *stay* is the time for which an entity has had only the statuses that a timer lists. It is read from the entity's
// history in the order of the ordering rule, so it does not depend on the order in which the events arrived.
import { lesser } from "../collections.ts";
import type { EventId } from "../ids.ts";
import { msNotBefore } from "../instant.ts";
import { happenedAtNs } from "./rank-times.ts";

export interface PastEvent {
  eventId: EventId;
  status: string | null;
  changedAtNs: bigint;
  receivedAtMs: number;
}

export interface Stay<Event> {
  /** Never empty. */
  events: Event[];
  /** The position of its first event, and of the event that ended the stay before, if one is known. */
  firstPosition: bigint;
  breakPosition: bigint | undefined;
  beganAtMs: number;
}

/** A number that puts an entity's events in order. A provisional status comes before any other, whatever its time. */
export function positionOf(
  { status, changedAtNs }: Pick<PastEvent, "status" | "changedAtNs">,
  provisionalStatuses: readonly string[] = [],
): bigint {
  return provisionalStatuses.includes(status ?? "") ? changedAtNs - 2n ** 64n : changedAtNs;
}

export interface StayRules<Event> {
  statuses: readonly string[];
  provisionalStatuses: readonly string[] | undefined;
  /** Returns the last of several events with the same time. It is asked only if they disagree about the stay. */
  lastOf(tied: Event[]): Promise<Event | undefined> | Event | undefined;
}

const earliest = <Value>(values: Value[]) => values.reduce(lesser);

/** Returns the stay with which the history ends, or undefined if it ends with another status. */
export async function findStay<Event extends PastEvent>(
  history: readonly Event[],
  { statuses, provisionalStatuses, lastOf }: StayRules<Event>,
): Promise<Stay<Event> | undefined> {
  const isListed = ({ status }: Event) => status !== null && statuses.includes(status);
  const position = (event: Event) => positionOf(event, provisionalStatuses);
  const breaks = history.filter((event) => !isListed(event)).map((event) => -position(event));
  const breakPosition = breaks.length > 0 ? -earliest(breaks) : undefined;
  const events = history.filter((event) => breakPosition === undefined || position(event) > breakPosition);
  const tied = history.filter((event) => position(event) === breakPosition);
  const last = tied.some(isListed) ? await lastOf(tied) : undefined;
  if (last && isListed(last)) events.push(last);
  if (events.length === 0) return undefined;
  // The arrival counts too, because a vendor's clock may be ahead.
  const times = events.map(({ changedAtNs, receivedAtMs }) =>
    Math.min(msNotBefore(happenedAtNs(changedAtNs, receivedAtMs)), receivedAtMs),
  );
  return {
    events,
    breakPosition,
    firstPosition: earliest(events.map(position)),
    beganAtMs: Math.max(earliest(times), 0),
  };
}

/** Whether this is the stay whose first event was at that position. Retention may have deleted that event since. */
export const continuesStay = (stay: Stay<unknown>, firstPosition: bigint): boolean =>
  stay.breakPosition === undefined || stay.breakPosition < firstPosition || stay.firstPosition <= firstPosition;

// Works out an entity's state again from the events that describe it today. The risk is an old status coming back: an
// event whose body is gone cannot be read again, and may have been newer than every event that can. So such an event
// still counts, with the time that was recorded for it.

import {
  advanceEntity,
  type Candidate,
  type EntityState,
  entityKey,
  entityOf,
  type HeldEntity,
  newestOf,
} from "@hookwell/core";
import type { Rereading } from "./reread.ts";

/** An entity, with the events that decide its state. */
export interface EntityHistory extends HeldEntity {
  /** Its newest events that have a body and stay with it. */
  events: Rereading[];
  /** Whether its winner has a body that can be read again. */
  winnerIsKept: boolean;
  /** Its newest event that has no such body. */
  newestLost: Candidate | undefined;
  /** Its newest event that a later batch will move or correct. */
  newestQueued: Candidate | undefined;
  /** Whether a later batch will give it events. */
  awaitsEvents: boolean;
}

export interface Rebuilt {
  /** Its version has no meaning yet. */
  state: EntityState;
  /** Undefined if the winner cannot be read again, and so cannot be given to a handler. */
  winner: Rereading | undefined;
}

export function asCandidate({ eventId, eventKey, update, before }: Rereading): Candidate {
  if (update) return { ...update, eventId, eventKey };
  const { status = null, changedAtNs = 0n } = before.entity ?? {};
  return { eventId, eventKey, status, changedAtNs, rank: 0 };
}

/** The entity that an event is recorded under. */
export function formerEntity(event: Rereading, histories: ReadonlyMap<string, EntityHistory>) {
  const name = entityOf(event.before);
  return name && histories.get(entityKey(name));
}

/** The lost or unreadable events that the best readable event must still be compared with. */
function findRivals(entity: EntityHistory, winner: Rereading | undefined, former: EntityHistory | undefined) {
  const { state, events, newestLost } = entity;
  const unreadable = events.filter((event) => !event.update);
  const rivals: Candidate[] = [];
  if (state && (!entity.winnerIsKept || unreadable.some(({ eventId }) => eventId === state.eventId)))
    rivals.push(state);
  // The current winner has beaten these already. They could beat it now only because their times cannot be corrected.
  else if (events.length > 0 && (!winner || winner.eventId !== state?.eventId)) {
    rivals.push(...unreadable.map(asCandidate), ...(newestLost ? [newestLost] : []));
  }
  // A newer event of the former entity is lost. It may have belonged to this entity, so the status is unknown.
  const lost = former === entity ? undefined : former?.newestLost;
  if (lost && lost.changedAtNs > (winner?.before.entity?.changedAtNs as bigint)) rivals.push({ ...lost, status: null });
  return rivals;
}

function beats(event: Rereading, rival: EntityState, { state }: EntityHistory): boolean {
  // A lost winner may have won its tie by what its payload showed, which cannot be looked at again.
  if (rival.eventId === state?.eventId && rival.changedAtNs === event.update?.changedAtNs) return false;
  return advanceEntity(rival, asCandidate(event)).ordering === "applied";
}

/** Returns undefined if no event that has a body describes the entity, and its winner is not a lost event. */
export function rebuildEntity(
  entity: EntityHistory,
  histories: ReadonlyMap<string, EntityHistory>,
): Rebuilt | undefined {
  const readable = entity.events.filter((event) => event.update);
  const best = newestOf(readable.map(asCandidate));
  const winner = readable.find((event) => event.eventId === best?.eventId);
  const former = winner && formerEntity(winner, histories);
  const rival = newestOf(findRivals(entity, winner, former));

  if (best && winner && (!rival || beats(winner, rival, entity))) {
    // A conflict with a lost event cannot be looked at again, so it stands.
    const isInDoubt = former?.state?.conflict === true && former.newestLost?.changedAtNs === best.changedAtNs;
    return { state: { ...best, conflict: best.conflict || isInDoubt }, winner };
  }
  return rival && { state: rival.eventId === entity.state?.eventId ? entity.state : rival, winner: undefined };
}

/** Whether an event with an unchanged record may still deserve another place, because its rank is read differently. */
export function mayChangeState(event: Rereading, state: EntityState): boolean {
  if (!event.update) return false;
  if (event.eventId === state.eventId) return event.update.rank !== state.rank;
  return (
    event.update.changedAtNs === state.changedAtNs || advanceEntity(state, asCandidate(event)).ordering === "applied"
  );
}

/** Whether handlers would see a difference. A corrected time or rank alone is not worth running them again. */
export const looksTheSame = (one: EntityState, other: EntityState) =>
  one.eventKey === other.eventKey && one.status === other.status && one.conflict === other.conflict;

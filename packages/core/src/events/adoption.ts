// When a provider starts to give an entity a scope or another id, the entity's history is still stored under its former
// name. If the new name began with no state, a late old event would count as the first and revive an old status.
//
// One former entity may have mixed several real things, such as two accounts' plans with the same id. So its events are
// read again with today's provider, and only those of the new entity are taken over.
import type { Source } from "../config/source.ts";
import { readTenant } from "../config/tenants.ts";
import { type EntityName, entityKey } from "./entity-name.ts";
import { type ReadEvent, readEvent, type StoredEvent } from "./facts.ts";
import { type Candidate, type EntityState, newestOf } from "./ordering.ts";
import { parsePayload } from "./payload.ts";
import { REFRESH_RANK } from "./refresh.ts";

/** Whether only this version of Hookwell can dispatch the event correctly. */
export function usesNewIdentity({ tenant, observation }: ReadEvent): boolean {
  return (
    tenant !== "" ||
    (observation.kind === "update" && (observation.update.scope !== "" || observation.update.formerly.length > 0))
  );
}

/** The event as version 0.1 reads it, so that both versions agree on its entity while they run side by side. */
export function withFormerIdentity(event: ReadEvent): ReadEvent {
  if (event.observation.kind !== "update") return event;
  const { update } = event.observation;
  return {
    ...event,
    observation: { kind: "update", update: { ...update, ...update.formerly[0], scope: "", formerly: [] } },
  };
}

export interface FormerEvent extends Omit<Candidate, "rank"> {
  /** Whether it was stale on arrival, so that no `onLatest` handler has seen it. */
  wasStale: boolean;
  isRefresh?: boolean;
  stored: StoredEvent;
}

export interface FormerEntity {
  ref: string;
  name: EntityName;
  state: EntityState;
  /** Its newest events that still have a body. */
  events: readonly FormerEvent[];
}

/** What moves from one former entity to the new one. */
export interface Handover {
  former: FormerEntity;
  /** The events that move to the new name. */
  eventIds: string[] | "all";
  /** Whether its winning event moves. The state in its row then no longer belongs to it. */
  vacated: boolean;
  /** The state of the events that stay, if it is vacated and any do. */
  remainder: EntityState | undefined;
}

export interface Adoption {
  /** The state that the new entity starts from. */
  state: EntityState;
  /** The row to rename, so that its runs and each handler's `previousStatus` carry over. */
  renamed: FormerEntity | undefined;
  handovers: Handover[];
  /** True if `onLatest` handlers have not seen that state, because another entity's event made it look stale. */
  unseen: boolean;
}

function readAgain(source: Source, stored: StoredEvent) {
  const tenant = stored.tenant ?? readTenant(source, { ...stored, payload: parsePayload(stored.body, stored.headers) });
  const { observation } = readEvent(source, { ...stored, tenant });
  return observation.kind === "update" ? observation.update : undefined;
}

function sortEvents(source: Source, name: EntityName, former: FormerEntity) {
  const own: Candidate[] = [];
  const others: Candidate[] = [];
  const vendorsEvents = former.events
    .filter((event) => !event.isRefresh)
    .sort((a, b) => Number(b.changedAtNs - a.changedAtNs));
  for (const { stored, wasStale: _, isRefresh, ...event } of former.events) {
    // A refresh's payload is not a webhook. It belongs where the vendor's event before it belongs.
    const basis = isRefresh ? vendorsEvents.find((one) => one.changedAtNs <= event.changedAtNs)?.stored : stored;
    if (!basis) continue;
    const update = readAgain(source, basis);
    const isOwn = update !== undefined && entityKey(update) === entityKey(name);
    (isOwn ? own : others).push({ ...event, rank: isRefresh ? REFRESH_RANK : (update?.rank ?? 0) });
  }
  const hasWinner = (events: Candidate[]) => events.some((event) => event.eventId === former.state.eventId);
  // Without its body, the winner's entity is unknown. Keeping it may hide an event, but never restores an old status.
  return { former, own, others, vacated: hasWinner(own), unknownWinner: !hasWinner(own) && !hasWinner(others) };
}

/** Decides what a new entity takes over from the former ones. Undefined if none of their events is its own. */
export function planAdoption(source: Source, name: EntityName, formers: readonly FormerEntity[]): Adoption | undefined {
  const sorted = formers.map((former) => sortEvents(source, name, former));
  const newest = newestOf(
    sorted.flatMap(({ former, own, vacated, unknownWinner }) => (vacated || unknownWinner ? [former.state] : own)),
  );
  if (!newest) return undefined;

  const vacated = sorted.filter((one) => one.vacated).map((one) => one.former);
  const renamed = vacated.find((former) => former.state.eventId === newest.eventId);
  return {
    state: renamed?.state ?? { ...newest, version: 1 },
    renamed,
    handovers: sorted
      .filter(({ own }) => own.length > 0)
      .map(({ former, own, others, vacated }) => ({
        former,
        eventIds: vacated && others.length === 0 ? "all" : own.map((event) => event.eventId),
        vacated,
        remainder: vacated ? newestOf(others) : undefined,
      })),
    unseen: formers.some(({ events }) => events.some((event) => event.eventId === newest.eventId && event.wasStale)),
  };
}

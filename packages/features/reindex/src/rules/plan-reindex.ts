// Decides what one batch of a reindex changes. A batch has each of its entities' newest events first, so an entity goes
// straight to its final state and `onLatest` handlers never see its history played again.

import {
  advanceEntity,
  type EntityName,
  type EntityState,
  type EventRecord,
  emptyPlan,
  entityKey,
  entityOf,
  type ReindexPlan,
} from "@hookwell/core";
import {
  asCandidate,
  type EntityHistory,
  formerEntity,
  looksTheSame,
  type Rebuilt,
  rebuildEntity,
} from "./rebuild-entity.ts";
import { hasChanged, type Rereading } from "./reread.ts";

/** The histories by `entityKey`, each with those events of the batch that describe it today. */
export function withBatch(histories: readonly EntityHistory[], batch: readonly Rereading[]) {
  const byKey = new Map(histories.map((entity) => [entityKey(entity), { ...entity, events: [...entity.events] }]));
  for (const event of batch) {
    const name = entityOf(event.after);
    if (name) byKey.get(entityKey(name))?.events.push(event);
  }
  return byKey;
}

class Planner {
  readonly plan = emptyPlan();
  readonly #histories: ReadonlyMap<string, EntityHistory>;
  readonly #batch: ReadonlyMap<string, Rereading>;
  readonly #finalStates = new Map<string, EntityState>();
  readonly #renamed = new Set<EntityHistory>();

  constructor(batch: readonly Rereading[], histories: readonly EntityHistory[]) {
    this.#histories = withBatch(histories, batch);
    this.#batch = new Map(batch.map((event) => [event.eventId, event]));
    const emptied: EntityHistory[] = [];
    for (const entity of this.#histories.values()) {
      // Its newest event may be among those still to come. It is rebuilt with them.
      if (entity.awaitsEvents && !entity.events.some(({ eventId }) => this.#batch.has(eventId))) {
        if (!entity.state) this.plan.removals.push({ name: entity, successor: undefined });
        continue;
      }
      const rebuilt = rebuildEntity(entity, this.#histories);
      if (rebuilt) this.#settle(entity, rebuilt);
      else emptied.push(entity);
    }
    for (const entity of emptied) this.#vacate(entity);
    for (const event of batch) if (hasChanged(event)) this.#record(event);
  }

  /** Finds the entity that a new one replaces: its winner has moved to the new one, and it has no other events. */
  #findPredecessor(winner: Rereading | undefined): EntityHistory | undefined {
    const former = winner && formerEntity(winner, this.#histories);
    const isEmptied = former && former.events.length === 0 && !former.awaitsEvents;
    return isEmptied && former.state?.eventId === winner?.eventId ? former : undefined;
  }

  /** A new scope or tenant only separates entities. A new id makes one that handlers have not seen, unless it is declared. */
  #isKnownAs(former: EntityName, entity: EntityName, winner: Rereading | undefined): boolean {
    if (former.kind === entity.kind && former.id === entity.id) return true;
    return (winner?.update?.formerly ?? []).some((name) => entityKey(name) === entityKey(former));
  }

  /** Whether the state changes only because a winner has come from another entity, or has left for one. */
  #isRegrouped(entity: EntityHistory, winner: Rereading): boolean {
    const left = entity.state && this.#batch.get(entity.state.eventId);
    const others = [entityOf(winner.before), left && entityOf(left.after)];
    return others.some((other) => other && entityKey(other) !== entityKey(entity));
  }

  #settle(entity: EntityHistory, { state: found, winner }: Rebuilt): void {
    const predecessor = entity.state ? undefined : this.#findPredecessor(winner);
    if (predecessor) {
      this.plan.renames.push({ from: predecessor, to: entity });
      this.#renamed.add(predecessor);
    }
    const former = predecessor ?? entity;
    const before = former.state;
    // Another kind has other handlers.
    const isSame =
      before !== undefined &&
      looksTheSame(before, found) &&
      former.kind === entity.kind &&
      this.#isKnownAs(former, entity, winner);
    // A higher version supersedes the runs that are waiting to deliver the earlier state.
    const state = { ...found, version: (before?.version ?? 0) + (isSame ? 0 : 1) };
    this.plan.states.push({ name: entity, state });
    this.#finalStates.set(entityKey(entity), state);
    if (!isSame || predecessor) this.plan.changed++;
    if (isSame || !winner) return;

    const recorded = entityOf(winner.before);
    const isRegrouped = this.#isRegrouped(entity, winner);
    // A handler that has committed this event needs it again only if there is something new to tell.
    const hasNews =
      recorded !== undefined &&
      (!isRegrouped ||
        recorded.status !== state.status ||
        (state.conflict && !formerEntity(winner, this.#histories)?.state?.conflict));
    const hasNewId = recorded !== undefined && !this.#isKnownAs(recorded, entity, winner);
    this.plan.announcements.push({
      name: entity,
      state,
      to: hasNews ? "all" : hasNewId ? "unseen_under_id" : "unseen",
    });
    if (isRegrouped) this.plan.regrouped.push({ name: entity, eventIds: entity.events.map(({ eventId }) => eventId) });
    if (!hasChanged(winner) && winner.before.ordering !== "applied") this.#record(winner);
  }

  #vacate(entity: EntityHistory): void {
    const { state, newestQueued, newestLost } = entity;
    const movedWinner = state && this.#batch.get(state.eventId);
    const successor = movedWinner && entityOf(movedWinner.after);
    // Until its last events have moved, it must keep a state, so that a late old event is still found to be stale.
    // Handlers are not given that state, so it has no key, and does not look the same as the one that replaces it.
    const remainder = newestQueued ? { ...newestQueued, eventKey: "" } : successor ? undefined : newestLost;
    if (remainder && state) {
      const version = state.version + 1;
      this.plan.states.push({ name: entity, state: { ...remainder, conflict: false, version } });
    } else {
      this.plan.removals.push({ name: entity, successor });
    }
    if (state && !newestQueued && !this.#renamed.has(entity)) this.plan.changed++;
  }

  /** An event keeps the ordering that it had on arrival, unless it had none or is now the winner. */
  #record(event: Rereading): void {
    const { eventId, before, after } = event;
    const state = event.update && this.#finalStates.get(entityKey(event.update));
    let verdict: Pick<EventRecord, "ordering" | "reason"> = state ? before : after;
    if (state?.eventId === eventId) {
      if (before.ordering !== "applied") verdict = { ordering: "applied", reason: "reindexed" };
    } else if (state && !entityOf(before)) {
      const { ordering, reason } = advanceEntity(state, asCandidate(event));
      verdict = { ordering: "stale", reason: ordering === "stale" ? reason : "tie_payload_lost" };
    }
    this.plan.records.push({ ...after, eventId, ordering: verdict.ordering, reason: verdict.reason });
  }
}

/** `histories` has every entity that an event of the batch described before, or describes today. */
export function planReindex(batch: readonly Rereading[], histories: readonly EntityHistory[]): ReindexPlan {
  return new Planner(batch, histories).plan;
}

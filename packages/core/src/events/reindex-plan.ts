// The changes that correct stored entities. A reindex plans them, and so does a dispatch that meets a former name.
import type { EventId } from "../ids.ts";
import type { EntityName } from "./entity-name.ts";
import { type EntityState, newestOf, type Ordering, type OrderingReason } from "./ordering.ts";
import type { HeldEntity } from "./plan-dispatch.ts";

/** What is recorded about an event's entity. */
export interface EventRecord {
  /** Empty for none. */
  tenant: string;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  /** `changedAtNs` is set if the event could be put in order. */
  entity: (EntityName & { status: string | null; changedAtNs?: bigint }) | undefined;
}

/** The entity that a record takes part in. An unordered event may name an entity, but is not part of its state. */
export const entityOf = ({ entity }: EventRecord) => (entity?.changedAtNs === undefined ? undefined : entity);

export interface ReindexPlan {
  /** Entities that keep their row under a new name, so that their runs and `previousStatus` carry over. */
  renames: { from: HeldEntity; to: HeldEntity }[];
  states: { name: EntityName; state: EntityState }[];
  /** Names that no event describes any more. `successor` takes over their events that have no body. */
  removals: { name: EntityName; successor: EntityName | undefined }[];
  records: (EventRecord & { eventId: EventId })[];
  /**
   * States to give to `onLatest` handlers: to all, to those that have no run for the event, or to those that have not
   * committed it under the entity's id. After a rollback, some have.
   */
  announcements: { name: EntityName; state: EntityState; to: "all" | "unseen" | "unseen_under_id" }[];
  /** Entities that were joined or split, with their newest events. Each handler's `previousStatus` is found among them. */
  regrouped: { name: EntityName; eventIds: EventId[] }[];
  /** How many entities have another name or state, or are gone. */
  changed: number;
}

export const emptyPlan = (): ReindexPlan => ({
  renames: [],
  states: [],
  removals: [],
  records: [],
  announcements: [],
  regrouped: [],
  changed: 0,
});

/** Lets new entities take over from the ones that `formerly` names. Each former entity goes to the first that names it. */
export function planTakeovers(takeovers: readonly { to: HeldEntity; formers: readonly HeldEntity[] }[]): ReindexPlan {
  const plan = emptyPlan();
  const taken = new Set<string>();
  for (const { to, formers } of takeovers) {
    const free = [...new Set(formers)].filter(({ ref, state }) => state && !taken.has(ref));
    const newest = newestOf(free.flatMap(({ state }) => state ?? []));
    const from = free.find(({ state }) => state?.eventId === newest?.eventId);
    if (!from?.state) continue;
    plan.renames.push({ from, to });
    // A higher version keeps waiting runs from giving the entity to the handlers of its former kind.
    plan.states.push({
      name: to,
      state: { ...from.state, version: from.state.version + Number(from.kind !== to.kind) },
    });
    for (const former of free) {
      taken.add(former.ref);
      plan.removals.push({ name: former, successor: to });
    }
    plan.changed++;
  }
  return plan;
}

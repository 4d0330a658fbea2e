import { matchesType, type Subscription } from "../handlers/subscription.ts";
import { type EntityName, entityKey } from "./entity-name.ts";
import { candidateOf, type ReadEvent } from "./facts.ts";
import { advanceEntity, type EntityState, type Ordering, type OrderingReason } from "./ordering.ts";

export interface HeldEntity extends EntityName {
  /** Our own id for the entity. */
  ref: string;
  /** Undefined until its first event applies. */
  state: EntityState | undefined;
  /** Set if `onLatest` handlers have not had a run for that state. */
  unseen?: boolean;
}

export interface DispatchRecord {
  eventId: string;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  entity: (EntityName & { status: string | null; changedAtNs?: bigint }) | undefined;
  /** Set if the event could be put in order. */
  entityRef?: string;
  subject: string | null;
}

export interface PlannedRun {
  eventId: string;
  handler: string;
  tenant: string;
  state: "pending" | "superseded";
  /** For `onLatest`: the entity, and the version of it that the run is to deliver. */
  entity?: { ref: string; version: number };
}

export interface DispatchPlan {
  records: DispatchRecord[];
  entities: { ref: string; state: EntityState }[];
  runs: PlannedRun[];
}

/** Returns a function from a type or kind to the handlers that want it. A batch asks about the same few many times. */
function handlerLookup(
  subscriptions: readonly Subscription[],
  wants: (subscription: Subscription, name: string) => boolean,
) {
  const known = new Map<string, Set<string>>();
  return (name: string): Set<string> => {
    const handlers =
      known.get(name) ?? new Set(subscriptions.filter((one) => wants(one, name)).map((one) => one.handler));
    known.set(name, handlers);
    return handlers;
  };
}

/**
 * During a deploy, one name can be an `onLatest` in one worker and an `onEvery` in another. An event then gets only the
 * `onLatest` run, which either worker may take, because two runs would be two effects.
 */
function withoutDoubleRuns(runs: PlannedRun[], subscriptions: readonly Subscription[]): PlannedRun[] {
  if (new Set(subscriptions.map(({ handler }) => handler)).size === subscriptions.length) return runs;
  const nameOf = ({ eventId, handler }: PlannedRun) => `${eventId} ${handler}`;
  const latest = new Set(runs.filter((run) => run.entity && run.state === "pending").map(nameOf));
  return runs.filter((run) => run.entity || !latest.has(nameOf(run)));
}

/** Works out everything that dispatching these events changes. `held` must have every entity that they update. */
export function planDispatch(
  events: readonly ReadEvent[],
  held: readonly HeldEntity[],
  subscriptions: readonly Subscription[],
): DispatchPlan {
  const entities = new Map(held.map((entity) => [entityKey(entity), { before: entity.state, ...entity }]));
  const handlersOfType = handlerLookup(subscriptions, ({ patterns }, type) => matchesType(patterns, type));
  const handlersOfKind = handlerLookup(subscriptions, ({ entityKind }, kind) => entityKind === kind);
  const plan: DispatchPlan = { records: [], entities: [], runs: [] };
  const updates: { eventId: string; entity: HeldEntity & { before: EntityState | undefined } }[] = [];

  for (const event of events) {
    const { id: eventId, tenant, type, observation, subject } = event;
    for (const handler of handlersOfType(type)) {
      plan.runs.push({ eventId, handler, tenant, state: "pending" });
    }
    if (observation.kind === "nothing") {
      plan.records.push({ eventId, subject, ordering: null, reason: null, entity: undefined });
    } else if (observation.kind === "unordered") {
      plan.records.push({
        eventId,
        subject,
        ordering: "unordered",
        reason: observation.reason,
        entity: observation.entity,
      });
    } else {
      const entity = entities.get(entityKey(observation.update));
      if (!entity) throw new Error("An entity was not held for dispatch.");
      const { state, ordering, reason } = advanceEntity(entity.state, candidateOf(event, observation.update));
      entity.state = state;
      plan.records.push({ eventId, subject, ordering, reason, entity: observation.update, entityRef: entity.ref });
      updates.push({ eventId, entity });
    }
  }

  const addLatestRuns = (
    { tenant, kind, ref }: HeldEntity,
    eventId: string,
    state: PlannedRun["state"],
    version: number,
  ) => {
    for (const handler of handlersOfKind(kind)) {
      plan.runs.push({ eventId, handler, tenant, state, entity: { ref, version } });
    }
  };
  for (const { eventId, entity } of updates) {
    if (entity.state?.eventId !== eventId) addLatestRuns(entity, eventId, "superseded", 0);
  }
  // The run belongs to the winner, even if it was an event that lost a tie that caused the conflict.
  for (const entity of entities.values()) {
    if (!entity.state || (entity.state.version === entity.before?.version && !entity.unseen)) continue;
    plan.entities.push({ ref: entity.ref, state: entity.state });
    addLatestRuns(entity, entity.state.eventId, "pending", entity.state.version);
  }
  return { ...plan, runs: withoutDoubleRuns(plan.runs, subscriptions) };
}

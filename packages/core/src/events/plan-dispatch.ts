import { matchesType, type Subscription } from "../handlers/subscription.ts";
import type { EntityName, ReadEvent } from "./facts.ts";
import { advanceEntity, type EntityState, type Ordering, type OrderingReason } from "./ordering.ts";

export interface HeldEntity extends EntityName {
  /** Our own id for the entity. */
  ref: string;
  /** Undefined until its first event applies. */
  state: EntityState | undefined;
}

export interface DispatchRecord {
  eventId: string;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  entity: (EntityName & { status: string | null; changedAtNs?: bigint }) | undefined;
  subject: string | null;
}

export interface PlannedRun {
  eventId: string;
  handler: string;
  state: "pending" | "superseded";
  /** For `onLatest`: the entity, and the version of it that the run is to deliver. */
  entity?: { ref: string; version: number };
}

export interface DispatchPlan {
  records: DispatchRecord[];
  entities: { ref: string; state: EntityState }[];
  runs: PlannedRun[];
}

export function entityKey({ kind, id }: EntityName): string {
  return `${kind}\0${id}`;
}

/** Everything that dispatching these events of one source changes. `held` has every entity that they update. */
export function planDispatch(
  events: readonly ReadEvent[],
  held: readonly HeldEntity[],
  subscriptions: readonly Subscription[],
): DispatchPlan {
  const entities = new Map(held.map((entity) => [entityKey(entity), { ...entity, before: entity.state }]));
  const handlersWhere = (wants: (subscription: Subscription) => boolean) =>
    new Set(subscriptions.filter(wants).map((subscription) => subscription.handler));
  const plan: DispatchPlan = { records: [], entities: [], runs: [] };
  const updates: { eventId: string; entity: HeldEntity & { before: EntityState | undefined } }[] = [];

  for (const { id: eventId, key: eventKey, type, saying, subject } of events) {
    for (const handler of handlersWhere(({ patterns }) => matchesType(patterns, type))) {
      plan.runs.push({ eventId, handler, state: "pending" });
    }
    if (saying.kind === "nothing") {
      plan.records.push({ eventId, subject, ordering: null, reason: null, entity: undefined });
    } else if (saying.kind === "unordered") {
      plan.records.push({ eventId, subject, ordering: "unordered", reason: saying.reason, entity: saying.entity });
    } else {
      const entity = entities.get(entityKey(saying.update));
      if (!entity) throw new Error("An entity was not held for dispatch.");
      const { status, changedAtNs, rank } = saying.update;
      const { state, ordering, reason } = advanceEntity(entity.state, { eventId, eventKey, status, changedAtNs, rank });
      entity.state = state;
      plan.records.push({ eventId, subject, ordering, reason, entity: saying.update });
      updates.push({ eventId, entity });
    }
  }

  const addLatestRuns = ({ kind, ref }: HeldEntity, eventId: string, state: PlannedRun["state"], version: number) => {
    for (const handler of handlersWhere(({ entityKind }) => entityKind === kind)) {
      plan.runs.push({ eventId, handler, state, entity: { ref, version } });
    }
  };
  for (const { eventId, entity } of updates) {
    if (entity.state?.eventId !== eventId) addLatestRuns(entity, eventId, "superseded", 0);
  }
  // The run belongs to the winner even where a lost tie raised the conflict.
  for (const entity of entities.values()) {
    if (!entity.state || entity.state === entity.before) continue;
    plan.entities.push({ ref: entity.ref, state: entity.state });
    addLatestRuns(entity, entity.state.eventId, "pending", entity.state.version);
  }
  return plan;
}

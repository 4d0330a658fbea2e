// Compares what dispatch recorded about an event with what today's provider and source read in it.
import type { Source } from "../config/source.ts";
import { readTenant } from "../config/tenants.ts";
import { type EntityName, entityKey } from "../events/entity-name.ts";
import { readEvent, type StatusUpdate, type StoredEvent } from "../events/facts.ts";
import type { Ordering, OrderingReason, UnorderedReason } from "../events/ordering.ts";
import { parsePayload } from "../events/payload.ts";
import { refreshUpdate } from "../events/refresh.ts";
import { scalarText, storableText, tryRead } from "../events/storable.ts";

/** What is recorded about an event's entity. */
export interface EventRecord {
  /** Empty for none. */
  tenant: string;
  ordering: Ordering | null;
  reason: OrderingReason | null;
  /** `changedAtNs` is set if the event could be put in order. */
  entity: (EntityName & { status: string | null; changedAtNs?: bigint }) | undefined;
}

/** A dispatched event that still has its body. */
export interface KeptEvent {
  stored: StoredEvent;
  origin: string;
  subject: string | null;
  record: EventRecord;
  /** For a refresh: the vendor's event before it, if that is kept. */
  basis?: KeptEvent;
}

export interface Rereading {
  eventId: string;
  eventKey: string;
  type: string;
  subject: string | null;
  /** Whether the type or the subject is not the recorded one. */
  relabelled: boolean;
  before: EventRecord;
  /** The same object as `before` if nothing about the entity has changed. */
  after: EventRecord;
  update: StatusUpdate | undefined;
  /** Set if the event was in order once and cannot be put in order today. Its record is then left as it is. */
  unreadable: UnorderedReason | undefined;
}

/** The entity that a record takes part in. An unordered event may name an entity, but is not part of its state. */
export const entityOf = ({ entity }: EventRecord) => (entity?.changedAtNs === undefined ? undefined : entity);

export const hasChanged = ({ before, after }: Rereading) => before !== after;

function describe({ tenant, ordering, reason, entity }: EventRecord): string {
  const name = entity && entityKey(entity);
  return JSON.stringify([
    tenant,
    name,
    entity?.status,
    String(entity?.changedAtNs),
    ordering === "unordered" && reason,
  ]);
}

/** Only a delivery has the vendor's headers, in which the type may be. */
function readType({ provider }: Source, { stored, origin }: KeptEvent, payload: unknown): string {
  const type = origin === "delivery" ? scalarText(tryRead(() => provider.type?.({ ...stored, payload }))) : undefined;
  return type === undefined ? stored.type : storableText(type);
}

/** A refresh keeps its status and time, which are not in a form that `entity` reads. It goes where its basis goes. */
function rereadRefresh(source: Source, { stored, record: before, basis, subject: recorded }: KeptEvent): Rereading {
  const followed = basis && reread(source, basis);
  const place = followed?.after ?? before;
  const [name, said] = [entityOf(place), entityOf(before)];
  const update =
    name && said && refreshUpdate(source, name, { status: said.status, changedAtNs: said.changedAtNs as bigint });
  const today: EventRecord = { tenant: place.tenant, ordering: null, reason: null, entity: update };
  const after = describe(today) === describe(before) ? before : today;
  const subject = followed?.subject ?? recorded;
  const { id: eventId, key: eventKey, type } = stored;
  return {
    eventId,
    eventKey,
    type,
    subject,
    relabelled: subject !== recorded,
    before,
    after,
    update,
    unreadable: undefined,
  };
}

export function reread(source: Source, kept: KeptEvent): Rereading {
  if (kept.origin === "refresh") return rereadRefresh(source, kept);
  const { stored, record: before } = kept;
  const payload = parsePayload(stored.body, stored.headers);
  const type = readType(source, kept, payload);
  const tenant = before.tenant || (readTenant(source, { ...stored, payload }) ?? "");
  const { observation, subject: found } = readEvent(source, { ...stored, type, tenant: tenant || undefined });
  // A subject is never removed, because erasure finds events by it.
  const subject = found ?? kept.subject;

  const update = observation.kind === "update" ? observation.update : undefined;
  const isUnordered = observation.kind === "unordered";
  const today: EventRecord = isUnordered
    ? { tenant, ordering: "unordered", reason: observation.reason, entity: observation.entity }
    : { tenant, ordering: null, reason: null, entity: update };
  // A mistake in an `entity` function must not wipe the states that protect against late events.
  const unreadable = isUnordered && entityOf(before) ? observation.reason : undefined;
  const after = unreadable || describe(today) === describe(before) ? before : today;
  const relabelled = type !== stored.type || subject !== kept.subject;
  return { eventId: stored.id, eventKey: stored.key, type, subject, relabelled, before, after, update, unreadable };
}

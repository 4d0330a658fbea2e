import { canAsk } from "../config/can-ask.ts";
import type { EntityUpdate, IdentifiedContent, Mode } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { isTenantUnreadable } from "../config/tenants.ts";
import { type EventId, type EventKey, NO_EVENT } from "../ids.ts";
import { nsFromMs, parseInstant } from "../instant.ts";
import { readContent, readMode } from "./content.ts";
import { type EntityName, readEntityName, readFormerNames } from "./entity-name.ts";
import type { Candidate, UnorderedReason } from "./ordering.ts";
import { EARLIEST_NS, timeOfRank } from "./rank-times.ts";
import { scalarText, storableText, tryRead } from "./storable.ts";
import { readSubjects, type Subjects } from "./subjects.ts";

export const MAX_AHEAD_MS = 24 * 60 * 60 * 1000;

export interface StatusUpdate extends EntityName, Omit<Candidate, "eventId" | "eventKey"> {
  /** The names under which the entity may already be stored. */
  formerly: readonly EntityName[];
}

/** What one event says about an entity: nothing, an update, or something that cannot be put in order. */
export type EntityObservation =
  | { kind: "nothing" }
  | { kind: "update"; update: StatusUpdate }
  | { kind: "unordered"; reason: UnorderedReason; entity?: EntityName & { status: string | null } };

/** Whether a time is between `startedMs` and now. A clock may be read in whole seconds. */
const isSince = (startedMs: number, ns: bigint | undefined) =>
  ns !== undefined && ns >= nsFromMs(startedMs - (startedMs % 1000)) && ns <= nsFromMs(Date.now());

/** A form has its numbers as text. */
function finite(rank: unknown): number | undefined {
  const number = typeof rank === "string" && rank.trim() !== "" ? Number(rank) : rank;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** The time by which an event is ordered, or the reason why it has none. */
function readTime(
  { changedAt, rank }: EntityUpdate,
  receivedAt: Date,
  recorded: { ns: bigint; startedMs: number } | undefined,
): bigint | UnorderedReason {
  if ((changedAt ?? "") === "") {
    const place = finite(rank);
    return place === undefined ? "time_missing" : timeOfRank(place);
  }
  const ns = parseInstant(changedAt);
  // A function that falls back on the clock would give a stored event a new time whenever it is read again.
  if (recorded && isSince(recorded.startedMs, ns)) return recorded.ns;
  if (ns === undefined || ns < EARLIEST_NS) return "time_unreadable";
  // A time far in the future would beat every real update, so the entity could never change again.
  return ns > nsFromMs(receivedAt.getTime() + MAX_AHEAD_MS) ? "time_ahead" : ns;
}

function readUpdate(source: Source, event: IdentifiedContent, recordedNs?: bigint): EntityObservation {
  const recorded = recordedNs === undefined ? undefined : { ns: recordedNs, startedMs: Date.now() };
  const described = (source.options.entity ?? source.provider.entity)?.(event);
  if (!described || (described.fetch && !canAsk(source))) return { kind: "nothing" };
  const name = readEntityName(described, event.tenant ?? "");
  if (!name) return { kind: "unordered", reason: "entity_incomplete" };
  const status = scalarText(described.status);
  const entity = { status: status ? storableText(status) : null, ...name };

  const changedAtNs = described.fetch ? "notice" : readTime(described, event.receivedAt, recorded);
  if (typeof changedAtNs === "string") return { kind: "unordered", reason: changedAtNs, entity };
  const rank = finite(described.rank) ?? finite(tryRead(() => source.provider.rank?.(event))) ?? 0;
  const formerly = readFormerNames(described, name);
  // In Node 20, a field after a leading spread gives each object its own shape, which slows down all that reads it.
  const update: StatusUpdate = { changedAtNs, rank, formerly, ...entity };
  // These describe the provider's entities, and a source's own `entity` may name other things.
  if (!source.options.entity) {
    update.revision = tryRead(() => source.provider.revision?.(event));
    update.provisionalStatuses = source.provider.provisionalStatuses;
  }
  return { kind: "update", update };
}

export function readObservation(source: Source, event: IdentifiedContent, recordedNs?: bigint): EntityObservation {
  // Two tenants may have the same entity id, so an event that could be anyone's must change neither.
  if (!event.tenant && isTenantUnreadable(source, event)) return { kind: "unordered", reason: "tenant_threw" };
  return tryRead(() => readUpdate(source, event, recordedNs)) ?? { kind: "unordered", reason: "entity_threw" };
}

export interface StoredEvent extends Omit<IdentifiedContent, "source" | "payload"> {
  id: EventId;
}

/** A stored event, with what its source reads in it. */
export interface ReadEvent extends Subjects {
  id: EventId;
  /** Empty for none. */
  tenant: string;
  key: EventKey;
  type: string;
  /** Undefined if the provider cannot tell. */
  mode?: Mode;
  observation: EntityObservation;
}

export const hasReason = ({ observation }: Pick<ReadEvent, "observation">, reason: UnorderedReason): boolean =>
  observation.kind === "unordered" && observation.reason === reason;

/** Returns the event as a candidate for its entity's newest state. */
export function candidateOf(event: Pick<ReadEvent, "id" | "key">, update: StatusUpdate): Candidate {
  const { status, changedAtNs, rank, revision, provisionalStatuses } = update;
  return { eventId: event.id, eventKey: event.key, status, changedAtNs, rank, revision, provisionalStatuses };
}

export function readEvent(
  source: Source,
  { id, tenant, key, type, body, headers, receivedAt }: StoredEvent,
): ReadEvent {
  const { payload } = readContent(source, { body, headers });
  const event = { source: source.name, tenant, key, type, body, headers, receivedAt, payload };
  return {
    id,
    tenant: tenant ?? "",
    key,
    type,
    mode: readMode(source, event),
    observation: readObservation(source, event),
    ...readSubjects(source, event),
  };
}

/** The `changedAt` for which an event was given `reason`. Undefined if its source no longer finds that fault in it. */
export function readFaultyTime(source: Source, stored: Omit<StoredEvent, "id">, reason: UnorderedReason): unknown {
  const event = { ...stored, source: source.name, payload: readContent(source, stored).payload };
  return tryRead(() => {
    const described = (source.options.entity ?? source.provider.entity)?.(event);
    return described && readTime(described, event.receivedAt, undefined) === reason ? described.changedAt : undefined;
  });
}

/** Reads an event that is not stored, as dispatch would if it were. */
export function readOffered(source: Source, event: Omit<StoredEvent, "id" | "receivedAt">): ReadEvent {
  return readEvent(source, { ...event, tenant: event.tenant || undefined, id: NO_EVENT, receivedAt: new Date() });
}

/** The entity that an event names, whether or not it can be put in order. */
export function entityNamedBy({ observation }: ReadEvent): EntityName | undefined {
  if (observation.kind === "nothing") return undefined;
  return observation.kind === "update" ? observation.update : observation.entity;
}

/** A source's own `entity` function has its own statuses, so the provider's list does not apply to them. */
export const provisionalStatusesOf = (source: Source | undefined) =>
  source?.options.entity ? undefined : source?.provider.provisionalStatuses;

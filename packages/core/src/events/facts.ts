import type { IdentifiedContent } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { nsFromMs, parseInstant } from "../instant.ts";
import { parsePayload } from "./payload.ts";
import { indexableId, scalarText, storableText, tryRead } from "./storable.ts";

const MAX_AHEAD_MS = 24 * 60 * 60 * 1000;

// The least that a Postgres bigint holds: the year 1677. Earlier times are placeholders, such as Go's year 1.
const EARLIEST_NS = -(2n ** 63n);

export type UnorderedReason = "entity_threw" | "entity_incomplete" | "time_missing" | "time_unreadable" | "time_ahead";

export interface EntityName {
  kind: string;
  id: string;
}

export interface StatusUpdate extends EntityName {
  status: string | null;
  changedAtNs: bigint;
  rank: number;
}

/** What one event says about an entity: nothing, an update, or something that cannot be put in order. */
export type Saying =
  | { kind: "nothing" }
  | { kind: "update"; update: StatusUpdate }
  | { kind: "unordered"; reason: UnorderedReason; entity?: EntityName & { status: string | null } };

function readUpdate(source: Source, event: IdentifiedContent): Saying {
  const said = (source.options.entity ?? source.provider.entity)?.(event);
  if (!said) return { kind: "nothing" };
  const [kind, id, status] = [scalarText(said.kind), scalarText(said.id), scalarText(said.status)];
  if (kind === undefined || id === undefined) return { kind: "unordered", reason: "entity_incomplete" };
  const entity = { kind: storableText(kind), id: indexableId(id), status: status ? storableText(status) : null };

  if ((said.changedAt ?? "") === "") return { kind: "unordered", reason: "time_missing", entity };
  const changedAtNs = parseInstant(said.changedAt);
  if (changedAtNs === undefined || changedAtNs < EARLIEST_NS) {
    return { kind: "unordered", reason: "time_unreadable", entity };
  }
  // A time far ahead would win against every real update, and so freeze the entity.
  if (changedAtNs > nsFromMs(event.receivedAt.getTime() + MAX_AHEAD_MS)) {
    return { kind: "unordered", reason: "time_ahead", entity };
  }
  const rank = tryRead(() => source.provider.rank?.(event)) ?? 0;
  return { kind: "update", update: { ...entity, changedAtNs, rank: Number.isFinite(rank) ? rank : 0 } };
}

export function readSaying(source: Source, event: IdentifiedContent): Saying {
  return tryRead(() => readUpdate(source, event)) ?? { kind: "unordered", reason: "entity_threw" };
}

function readSubject(source: Source, event: IdentifiedContent): string | null {
  const subject = scalarText(tryRead(() => (source.options.subject ?? source.provider.subject)?.(event)));
  return subject === undefined ? null : indexableId(subject);
}

export interface StoredEvent extends Omit<IdentifiedContent, "source" | "payload"> {
  id: string;
}

/** A stored event, with what its source reads in it. */
export interface ReadEvent {
  id: string;
  key: string;
  type: string;
  saying: Saying;
  subject: string | null;
}

export function readEvent(source: Source, { id, key, type, body, headers, receivedAt }: StoredEvent): ReadEvent {
  const event = { source: source.name, key, type, body, headers, receivedAt, payload: parsePayload(body, headers) };
  return { id, key, type, saying: readSaying(source, event), subject: readSubject(source, event) };
}

// Compares what dispatch recorded about an event with what today's provider and source read in it.

import {
  answerUpdate,
  asOtherMode,
  correctPlace,
  correctTenant,
  correctType,
  DAY_MS,
  type EventId,
  type EventKey,
  type EventRecord,
  entityKey,
  entityOf,
  FAILED_SUBJECT,
  findCorrectedKeys,
  hasReason,
  isAnswer,
  NO_EVENT,
  parsePayload,
  type RecordedSubjects,
  readAnswer,
  readContent,
  readMode,
  readObservation,
  readSubjects,
  type Source,
  type StatusUpdate,
  type StoredEvent,
  type Subjects,
  subjectsToHash,
  tryRead,
} from "@hookwell/core";

/** A source, and the rules under which its events are read again. */
export interface Reindexing {
  source: Source;
  /**
   * Whether an event that describes no entity today leaves the one that it had. Only an operator decides that: after a
   * rollback to a config that ignores the newest event, an older status would otherwise win.
   */
  dropsEvents: boolean;
  /** Events up to this id are known not to be readable by the reading before. */
  toleratedUntilId?: EventId;
}

/** A dispatched event that still has its body. */
export interface KeptEvent extends RecordedSubjects {
  stored: StoredEvent;
  /** Set if the body cannot be decrypted. `stored` then has an empty one. */
  decryptionError?: Error & { missingKeyId: number | undefined };
  keyTenant: string;
  origin: string;
  hashSubject(subject: string): string;
  record: EventRecord;
  /** For an answer: the vendor's event before it, if that is kept. */
  basis?: KeptEvent;
}

export type ReadingFailure = "entity" | "tenant" | "subject" | "key" | "decryption";

export interface Rereading extends RecordedSubjects {
  eventId: EventId;
  eventKey: EventKey;
  type: string;
  /** Whether the type or the subject is not the recorded one. */
  relabelled: boolean;
  /** Set if that is only because of the subjects' hashes, which nothing but an erasure or a search reads. */
  hasOnlyNewHashes?: boolean;
  before: EventRecord;
  /** The same object as `before` if nothing about the entity has changed. */
  after: EventRecord;
  update: StatusUpdate | undefined;
  /** The keys that a retry would have today, unless ingest recognises it by a former key. */
  correctedKeys: EventKey[];
  keyTenant: string;
  isLive?: boolean;
  /** What fails today on the event, whether or not it did before. */
  failures: ReadingFailure[];
  /** The one among them that would take from the event what could be read before. Its record is then left as it is. */
  unreadable: ReadingFailure | undefined;
  /** Set if the body cannot be decrypted only because this process lacks its key. */
  missingKeyError?: Error;
  /** An answer of the vendor's API is mostly read through its basis, so it shows little about the reading. */
  isAnswer: boolean;
}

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

/** The result for an event in which nothing is to be corrected. */
function unchanged({ stored, keyTenant, origin, subject, subjectHashes, record }: KeptEvent): Rereading {
  return {
    eventId: stored.id,
    eventKey: stored.key,
    type: stored.type,
    subject,
    subjectHashes,
    relabelled: false,
    before: record,
    after: record,
    update: undefined,
    correctedKeys: [],
    keyTenant,
    failures: [],
    unreadable: undefined,
    isAnswer: isAnswer(origin),
  };
}

/** An answer keeps its status and time. It goes where its basis goes, and without one, where its own body says. */
function rereadAnswer(reindexing: Reindexing, kept: KeptEvent): Rereading {
  const { source } = reindexing;
  const { record: before, basis, stored } = kept;
  if (before.reason === "other_mode") return unchanged(kept);
  const said = entityOf(before);
  const changedAtNs = said?.changedAtNs as bigint;
  const followed = basis && reread(reindexing, basis);
  const own =
    said && !basis && !kept.decryptionError
      ? readAnswer(source, parsePayload(stored.body, stored.headers), stored.body, { ...said, changedAtNs })
      : undefined;
  const noticed = basis?.record.reason === "notice" ? (followed?.after.entity ?? said) : undefined;
  const name = own?.name ?? noticed ?? entityOf(followed?.after ?? before);
  const update = name && said && answerUpdate(source, name, { status: said.status, changedAtNs });
  const today: EventRecord = {
    tenant: name?.tenant ?? (followed?.after ?? before).tenant,
    ordering: null,
    reason: null,
    entity: update,
  };
  const after = describe(today) === describe(before) ? before : today;
  const subject = followed?.subject ?? kept.subject ?? own?.subject ?? null;
  const formerly = followed?.update?.formerly ?? [];
  const relabelled = subject !== kept.subject;
  return Object.assign(unchanged(kept), { subject, relabelled, after, update: update && { ...update, formerly } });
}

/** Reading blocks the event loop, and a small compressed body can take long. */
const MAX_READ_MS = 250;

/** Reads the first events again, as many as there is time for. */
export function rereadSome(reindexing: Reindexing, kept: readonly KeptEvent[]): Rereading[] {
  const deadline = performance.now() + MAX_READ_MS;
  const events: Rereading[] = [];
  for (const event of kept) {
    events.push(reread(reindexing, event));
    if (performance.now() > deadline) break;
  }
  return events;
}

/** Undefined if the recorded ones stay. Only a new first subject removes any, because erasure finds events by them. */
function correctSubjects(kept: KeptEvent, today: Subjects): RecordedSubjects | undefined {
  const failed = kept.subjectHashes.length > 0 && !today.hasSubjectFailed && kept.hashSubject(FAILED_SUBJECT);
  const staying = today.subject === null ? kept.subjectHashes.filter((hash) => hash !== failed) : [];
  const subjectHashes = [...new Set([...staying, ...subjectsToHash(today).map(kept.hashSubject)])];
  const subject = today.subject ?? kept.subject;
  const isSame = subject === kept.subject && subjectHashes.join() === kept.subjectHashes.join();
  return isSame ? undefined : { subject, subjectHashes };
}

/**
 * Ingest recognises a retry by its former key. But a copy from a second subscription had another former key, so a recent
 * event needs its new key recorded too.
 */
const COPIES_ARRIVE_MS = 3 * DAY_MS;

export function reread(reindexing: Reindexing, kept: KeptEvent): Rereading {
  if (isAnswer(kept.origin)) return rereadAnswer(reindexing, kept);
  const { source, dropsEvents, toleratedUntilId = NO_EVENT } = reindexing;
  const { stored, keyTenant, origin, record: before } = kept;
  const { key, body, headers, receivedAt } = stored;
  const result = unchanged(kept);
  const leave = (unreadable: ReadingFailure) =>
    Object.assign(result, { unreadable, failures: [...result.failures, unreadable] });
  if (kept.decryptionError?.missingKeyId !== undefined) result.missingKeyError = kept.decryptionError;
  if (kept.decryptionError) return leave("decryption");

  const content = readContent(source, { body, headers });
  const labels = { key, type: stored.type, tenant: before.tenant, keyTenant, origin };
  const tenant = correctTenant(source, labels, content);
  if (tenant === undefined) return leave("tenant");
  const type = correctType(source, labels, content);
  const event = { source: source.name, tenant: tenant || undefined, key, type, receivedAt, ...content };
  const named = readSubjects(source, event);
  if (named.hasSubjectFailed) result.failures.push("subject");
  if (tryRead(() => source.options.key?.(event) ?? null) === undefined) result.failures.push("key");
  const subjects = correctSubjects(kept, named);
  const correctedKeys = findCorrectedKeys(source, labels, content).flatMap((one) =>
    one.formerKeys?.includes(key) && Date.now() - receivedAt.getTime() > COPIES_ARRIVE_MS ? [] : one.key,
  );
  Object.assign(result, subjects, correctPlace(labels, tenant, correctedKeys), {
    type,
    isLive: readMode(source, content) === "live",
    relabelled: type !== stored.type || subjects !== undefined,
    hasOnlyNewHashes: type === stored.type && subjects?.subject === kept.subject,
  });

  // The mode was decided once, at dispatch. A later change of it neither undoes an effect nor releases a test event.
  const read = readObservation(source, event, before.entity?.changedAtNs);
  const observation = before.reason === "other_mode" ? asOtherMode(read) : read;
  const isUnordered = observation.kind === "unordered";
  const holdsNoState = observation.kind === "nothing" || hasReason({ observation }, "notice");
  if (entityOf(before) && isUnordered && !holdsNoState) {
    // A mistake in a function must not wipe the states that protect against late events. But if `tenants.from` has always
    // failed on this event, its entity may be a mix of several tenants'.
    const hasNoOwner = observation.reason === "tenant_threw";
    const hasAlwaysFailed = dropsEvents || BigInt(stored.id) <= BigInt(toleratedUntilId);
    if (!(hasNoOwner && hasAlwaysFailed)) return leave(hasNoOwner ? "tenant" : "entity");
  }
  if (isUnordered && !holdsNoState && observation.reason !== "other_mode") {
    result.failures.push(observation.reason === "tenant_threw" ? "tenant" : "entity");
  }
  if (entityOf(before) && holdsNoState && !dropsEvents) return result;
  const update = observation.kind === "update" ? observation.update : undefined;
  const today: EventRecord = isUnordered
    ? { tenant, ordering: "unordered", reason: observation.reason, entity: observation.entity }
    : { tenant, ordering: null, reason: null, entity: update };
  return Object.assign(result, { update, after: describe(today) === describe(before) ? before : today });
}

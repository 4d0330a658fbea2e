// Finds a person's events where the recorded subject does not lead to them: those that await dispatch, and those that
// were dispatched before their source had today's `subject`. Both are read with the source's own rules, as dispatch would.

import {
  type EntityName,
  type EventId,
  entityKey,
  MIB,
  NO_EVENT,
  type ReadEvent,
  readEvent,
  type Source,
  type SourcedEntityName,
  type StoredEvent,
} from "@hookwell/core";
import {
  CONTENT,
  type Content,
  type Database,
  decodeContent,
  e,
  fields,
  i,
  type Keyring,
  pick,
  withCustomPlan,
} from "@hookwell/db";
import { type KeptEvent, readKept, sampleEventIds } from "@hookwell/reindex";
import { type Person, readCutoff } from "./person-events.ts";

export const hasSubjectRule = (source: Source) => Boolean(source.options.subject ?? source.provider.subject);

function entityOf({ observation }: ReadEvent): EntityName | undefined {
  return observation.kind === "update"
    ? observation.update
    : observation.kind === "unordered"
      ? observation.entity
      : undefined;
}

const isUnderTenant = ({ tenant }: Person, event: ReadEvent) => tenant === undefined || tenant === event.tenant;

/** Decides which of one source's events are a person's: those that name them, and those of their entities that name nobody. */
export class Ownership {
  readonly #person: Person;
  readonly #entities = new Set<string>();

  constructor(person: Person, source: string, known: readonly SourcedEntityName[]) {
    this.#person = person;
    for (const entity of known) if (entity.source === source) this.#entities.add(entityKey(entity));
  }

  get entityCount(): number {
    return this.#entities.size;
  }

  #isNamedBy(event: ReadEvent): boolean {
    return event.subject === this.#person.subject && isUnderTenant(this.#person, event);
  }

  /** Remembers the entities of the events that name the person, and returns those that are new. */
  learn(events: readonly ReadEvent[]): EntityName[] {
    return events.flatMap((event) => {
      const entity = this.#isNamedBy(event) && entityOf(event);
      if (!entity || this.#entities.has(entityKey(entity))) return [];
      this.#entities.add(entityKey(entity));
      return [entity];
    });
  }

  owns(event: ReadEvent): boolean {
    if (event.subject !== null) return this.#isNamedBy(event);
    const entity = entityOf(event);
    return entity !== undefined && this.#entities.has(entityKey(entity));
  }
}

/** The next events of a source that await dispatch, up to a few megabytes of them. */
async function readWaiting(sql: Database, keyring: Keyring, source: string, after: EventId, storedBy: Date) {
  const rows = await withCustomPlan(
    sql,
    sql`
      select ${fields({ ...pick(e, "id", "tenant", "key", "type", "receivedAt"), ...CONTENT })}
      from (
        select ${i.eventId}, sum(${i.bytes}) over (order by ${i.eventId}) - ${i.bytes} as before from ${i}
        where ${i.source} = ${source} and ${i.eventId} > ${after} and ${i.storedAt} <= ${storedBy}
        order by ${i.eventId} limit 500
      ) i
      join ${e} on ${e.id} = ${i.eventId}
      where before < ${4 * MIB} and ${e.body} is not null order by ${e.id}`,
  );
  return rows.map(
    (row): StoredEvent => ({
      ...pick(row, "id", "key", "type", "receivedAt"),
      tenant: row.tenant || undefined,
      ...(decodeContent(keyring, row) as Content),
    }),
  );
}

/** Reads a source's events that await dispatch, a page at a time, up to the person's cutoff. */
export async function* readUndispatched(sql: Database, keyring: Keyring, source: Source, { cutoff }: Person) {
  const now = new Date((await readCutoff(sql)).time);
  for (let after = NO_EVENT; ; ) {
    const stored = await readWaiting(sql, keyring, source.name, after, now);
    const last = stored.at(-1);
    if (!last) return;
    yield stored
      .filter(
        ({ id, receivedAt }) => !cutoff || BigInt(id) <= BigInt(cutoff.lastId) || receivedAt <= new Date(cutoff.time),
      )
      .map((event) => readEvent(source, event));
    after = last.id;
  }
}

/** `subject` cannot read a refresh, which is not a webhook. It names whoever the vendor's event before it names. */
function subjectToday(source: Source, { stored, record, origin, basis, decryptionError }: KeptEvent): string | null {
  if (decryptionError) throw decryptionError;
  if (origin === "refresh") return basis ? subjectToday(source, basis) : null;
  return readEvent(source, { ...stored, tenant: record.tenant || undefined }).subject;
}

/** Reads dispatched events again, a page at a time. `recorded` is the subject that dispatch found. */
async function* readAgain(sql: Database, keyring: Keyring, source: Source, ids: readonly EventId[]) {
  for (let at = 0; at < ids.length; ) {
    const page = await readKept(sql, keyring, ids.slice(at, at + 1000));
    at += page.ids.length;
    yield page.events.map((kept) => ({
      recorded: kept.subject,
      event: { id: kept.stored.id, subject: subjectToday(source, kept) },
    }));
  }
}

/** A preview must answer within a request, so it reads every event again only if the source has fewer than 4,000. */
const SAMPLE = { ends: 2000, run: 50 };

interface Unlabelled {
  /** The events that name the subject today, although another subject or none is recorded. */
  ids: EventId[];
  isComplete: boolean;
  /** Whether any event, of any person, names a subject that is not the recorded one. */
  isOutdated: boolean;
}

export async function findUnlabelled(
  sql: Database,
  keyring: Keyring,
  source: Source,
  subject: string,
  deadline: number,
) {
  const sample = await sampleEventIds(sql, source.name, SAMPLE);
  const found: Unlabelled = { ids: [], isComplete: sample.length < 2 * SAMPLE.ends, isOutdated: false };
  if (Date.now() > deadline) return { ...found, isComplete: sample.length === 0 };
  for await (const page of readAgain(sql, keyring, source, sample)) {
    const outdated = page.filter(({ event, recorded }) => event.subject !== null && event.subject !== recorded);
    found.isOutdated ||= outdated.length > 0;
    found.ids.push(...outdated.filter(({ event }) => event.subject === subject).map(({ event }) => event.id));
    if (Date.now() > deadline) return { ...found, isComplete: false };
  }
  return found;
}

/** Among events with no recorded subject, finds those that name someone else today. */
export async function findEventsOfOthers(
  sql: Database,
  keyring: Keyring,
  source: Source,
  subject: string,
  ids: readonly EventId[],
) {
  const found: EventId[] = [];
  for await (const page of readAgain(sql, keyring, source, ids)) {
    for (const { event } of page) if (event.subject !== null && event.subject !== subject) found.push(event.id);
  }
  return found;
}

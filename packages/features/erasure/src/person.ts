// Says whose data an erasure is about.
import {
  allSubjects,
  type EntityName,
  type EventId,
  entityKey,
  entityNamedBy,
  isDistinctive,
  type ReadEvent,
  type SourcedEntityName,
} from "@hookwell/core";
import {
  ERASED,
  e,
  type Fragment,
  fragment,
  type Hasher,
  LAST_EVENT_ID,
  onlyRow,
  type Queryable,
  readHasher,
} from "@hookwell/db";
import { KEYED } from "@hookwell/operations";

/** A moment in the stream of events. It needs a time as well, because a recovered rejection is an old event with a new id. */
export interface Cutoff {
  lastId: EventId;
  time: string;
}

export async function readCutoff(sql: Queryable): Promise<Cutoff> {
  const moment = { lastId: LAST_EVENT_ID, now: fragment<Date>`clock_timestamp()` };
  const { lastId, now } = onlyRow(await sql.select(moment).from(e));
  return { lastId, time: now.toISOString() };
}

/** What a preview stores. The same subject under two tenants may be two people. */
export interface PersonTerms {
  /** Empty if the whole tenant is erased. One that is known only as its hash starts with `KEYED`. */
  subjects: readonly string[];
  /** Empty for the events that have no tenant, and undefined for all events. */
  tenant?: string;
  /** Events that are the person's by today's config, although dispatch recorded something else. */
  unlabelled?: readonly EventId[];
  /** Events that name someone else by today's config, although dispatch recorded no subject. */
  spared?: readonly EventId[];
  /** The other subjects of her events that lead to nobody else. They find no event, but no record may keep them. */
  otherNames?: readonly string[];
  /** Leaves out the deliveries that arrived after it. */
  cutoff?: Cutoff;
}

export interface Person extends PersonTerms {
  hasher: Hasher;
  /** One for each subject. */
  hashes: readonly string[];
}

const KEYED_SUBJECT = new RegExp(`^${KEYED}([\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12})$`);

export async function readPerson(sql: Queryable, terms: PersonTerms): Promise<Person> {
  const hasher = await readHasher(sql);
  const hashes = terms.subjects.map((subject) => KEYED_SUBJECT.exec(subject)?.[1] ?? hasher.subject(subject));
  return { ...terms, hasher, hashes };
}

export const isWholeTenant = ({ subjects }: PersonTerms) => subjects.length === 0;

/** The texts that must not stay in a key, an id or a record. */
export const namesOf = (person: PersonTerms): readonly string[] =>
  isWholeTenant(person) ? [person.tenant as string] : [...person.subjects, ...(person.otherNames ?? [])];

/** The names that are distinctive enough to search for in a request, as they are and as a form or a URL spells them. */
export const spellingsOf = (person: PersonTerms): string[] =>
  namesOf(person)
    .filter(isDistinctive)
    .flatMap((name) => [name, encodeURIComponent(name)]);

/** A condition: the text holds one of the distinctive names, in any letter case. */
export function holdsNameOf(person: PersonTerms, text: Fragment) {
  const names = namesOf(person)
    .filter(isDistinctive)
    .map((name) => name.toLowerCase());
  return fragment`exists (select from unnest(${names}::text[]) one where strpos(lower(${text}), one) > 0)`;
}

export const isUnderTenant = ({ tenant }: PersonTerms, other: string) => tenant === undefined || tenant === other;

/** Whether the event names one of the subjects, under any tenant. Every event passes if there are no subjects. */
export function hasSubjectOf(person: Person, event: ReadEvent): boolean {
  return isWholeTenant(person) || allSubjects(event).some((one) => person.hashes.includes(person.hasher.subject(one)));
}

/** Decides which of one source's events are a person's: those that name them, and the unnamed ones of their entities. */
export class Ownership {
  readonly #person: Person;
  readonly #source: string;
  readonly #entities = new Set<string>();

  constructor(person: Person, source: string, known: readonly SourcedEntityName[]) {
    this.#person = person;
    this.#source = source;
    for (const entity of known) if (entity.source === source) this.#entities.add(entityKey(entity));
  }

  get entityCount(): number {
    return this.#entities.size;
  }

  #isNamedBy(event: ReadEvent): boolean {
    const person = this.#person;
    return (
      (isUnderTenant(person, event.tenant) && hasSubjectOf(person, event)) ||
      Boolean(person.unlabelled?.includes(event.id))
    );
  }

  #has(entity: EntityName): boolean {
    const hidden = {
      ...entity,
      scope: "",
      id: ERASED + this.#person.hasher.entity({ ...entity, source: this.#source }),
    };
    return this.#entities.has(entityKey(entity)) || this.#entities.has(entityKey(hidden));
  }

  /** Remembers the entities of the events that name the person, and returns those that are new. */
  learn(events: readonly ReadEvent[]): SourcedEntityName[] {
    return events.flatMap((event) => {
      const entity = this.#isNamedBy(event) && entityNamedBy(event);
      if (!entity || this.#entities.has(entityKey(entity))) return [];
      this.#entities.add(entityKey(entity));
      return [{ ...entity, source: this.#source }];
    });
  }

  owns(event: ReadEvent): boolean {
    if (this.#isNamedBy(event)) return true;
    const entity = event.subject === null && entityNamedBy(event);
    return Boolean(entity && this.#has(entity));
  }
}

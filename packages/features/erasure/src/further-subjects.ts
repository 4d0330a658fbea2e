// A person's events may list other subjects: her address beside her customer id, but also another recipient of the same
// email. Only the operator can tell which. So those that lead to further events are offered, and never erased unasked.
import {
  allSubjects,
  type EntityName,
  type EventId,
  FAILED_SUBJECT,
  isContact,
  NO_EVENT,
  type ReadEvent,
} from "@hookwell/core";
import {
  COUNT,
  d,
  dispatchedAmong,
  dispatches,
  fields,
  fragment,
  isErasedName,
  literal,
  rowsAs,
  withCustomPlan,
} from "@hookwell/db";
import { KEYED, type Parts } from "@hookwell/operations";
import { isUnderTenant, isWholeTenant, type Person } from "./person.ts";
import { eventsOf, isOfTenant, namingPerson } from "./person-events.ts";
import { readSubjectTexts } from "./subject-texts.ts";

export interface FurtherSubject {
  /** As its hash, if no kept body spells it. */
  subject: string;
  hash: string;
  /** How many events and kept rejections have it, and are not the person's so far. */
  count: number;
  /** One of those events. Undefined if none is stored. */
  eventId: EventId | undefined;
}

interface Candidate {
  hash: string;
  text: string | undefined;
  /** Whether it is the first subject of an event. */
  isFirst: boolean;
  /** An entity's id links only the events that have no first subject. Any other may mean something else by that id. */
  isEntity: boolean;
}

const HASH = literal<string>("one");

const IS_FIRST = fragment<boolean>`bool_or(${d.subject} is not null and one = ${d.subjectHashes}[1])`;

/** Each hash in the person's dispatched events, with the newest event that has it and is not erased. */
function listHashes({ sql }: Parts, person: Person) {
  const ids = fragment`array(select ${d.eventId} from ${namingPerson(person)} union ${eventsOf(person)})`;
  const eventId = fragment<EventId | null>`max(${d.eventId}) filter (where not ${d.erased})`;
  return withCustomPlan(
    sql,
    sql`
      select ${fields({ hash: HASH, eventId, isFirst: IS_FIRST })} from unnest(${ids}) wanted,
        lateral (select * from ${d} where ${d.eventId} = wanted limit 1) d, unnest(${d.subjectHashes}) one
      group by 1`,
  );
}

/** For each subject that has dispatched events besides the person's, their count and the newest. */
function countOthers({ sql }: Parts, person: Person, asked: readonly Candidate[]) {
  const given = rowsAs("given", asked, { hash: "uuid", text: dispatches.subject, isEntity: "bool" });
  const naming = fragment`array(
    select ${dispatches.eventId} from ${dispatches}
    where ${dispatches.subject} = ${given.text} or ${dispatches.subjectHashes} && array[${given.hash}]
  )`;
  const found = { hash: fragment<string>`${given.hash}`, count: COUNT, eventId: fragment<EventId>`max(${d.eventId})` };
  return withCustomPlan(
    sql,
    sql`
      select ${fields(found)} from ${given},
        lateral (select ${d.eventId} from ${dispatchedAmong(naming)} and not ${d.erased} and ${isOfTenant(person)}
          and (${d.subject} is null or not ${given.isEntity}) offset 0) d
      where ${d.eventId} not in (${eventsOf(person)}) group by 1`,
  );
}

/** The events that await dispatch or are in rejections: the person's, and other people's. */
type Unstored = Record<"events" | "others", readonly ReadEvent[]>;

/** The other subjects in the person's events, and the ids of her entities, by their hashes. */
async function listCandidates(parts: Parts, person: Person, unstored: Unstored, entities: readonly EntityName[]) {
  const { hasher } = person;
  const candidates = new Map<string, Candidate>();
  function add(hash: string, text: string | undefined, isFirst: boolean) {
    const known = candidates.get(hash);
    candidates.set(hash, {
      hash,
      text: text ?? known?.text,
      isFirst: isFirst || Boolean(known?.isFirst),
      isEntity: false,
    });
  }
  const stored = (await listHashes(parts, person)).filter(({ hash }) => !person.hashes.includes(hash));
  const texts = await readSubjectTexts(parts, hasher, [...new Set(stored.flatMap(({ eventId }) => eventId ?? []))]);
  for (const { hash, isFirst } of stored) add(hash, texts.get(hash), isFirst);
  for (const event of unstored.events) {
    for (const text of allSubjects(event)) add(hasher.subject(text), text, text === event.subject);
  }
  for (const { id } of entities.filter(({ id }) => !isErasedName(id))) {
    const hash = hasher.subject(id);
    if (!candidates.has(hash)) candidates.set(hash, { hash, text: id, isFirst: false, isEntity: true });
  }
  for (const hash of [...person.hashes, hasher.subject(FAILED_SUBJECT)]) candidates.delete(hash);
  return candidates;
}

/** `linkedHashes` in the result are the other subjects that lead to nothing else, and so are the person's alone. */
export async function findFurtherSubjects(
  parts: Parts,
  whose: Person,
  unstored: Unstored,
  entities: readonly EntityName[],
) {
  if (isWholeTenant(whose)) return { offered: [], linkedHashes: [], otherNames: [] };
  // The person's later events are reported as such.
  const person = { ...whose, cutoff: undefined };
  const { hasher } = person;
  const candidates = await listCandidates(parts, person, unstored, entities);
  const others = await countOthers(parts, person, [...candidates.values()]);
  const texts = await readSubjectTexts(
    parts,
    hasher,
    others.map(({ eventId }) => eventId),
  );
  const found = new Map<string, Pick<FurtherSubject, "count" | "eventId">>(others.map((row) => [row.hash, row]));

  for (const event of unstored.others.filter(({ tenant }) => isUnderTenant(person, tenant))) {
    for (const text of allSubjects(event)) {
      const candidate = candidates.get(hasher.subject(text));
      if (!candidate || (candidate.isEntity && event.subject !== null)) continue;
      const { count = 0, eventId = event.id === NO_EVENT ? undefined : event.id } = found.get(candidate.hash) ?? {};
      found.set(candidate.hash, { count: count + 1, eventId });
      texts.set(candidate.hash, text);
    }
  }

  // A first subject may be someone else, so it is never taken for the person's. But a catch-up could find events of it.
  const hasCatchUp = parts.config.sources.some(({ options }) => options.catchUp);
  const [offered, linkedHashes, otherNames]: [FurtherSubject[], string[], string[]] = [[], [], []];
  for (const { hash, text, isFirst } of candidates.values()) {
    const { count = 0, eventId } = found.get(hash) ?? {};
    if (count > 0 || (isFirst && hasCatchUp))
      offered.push({ subject: text ?? texts.get(hash) ?? KEYED + hash, hash, count, eventId });
    else linkedHashes.push(hash);
    if (count === 0 && text !== undefined && (isFirst || isContact(text))) otherNames.push(text);
  }
  offered.sort((left, right) => right.count - left.count || left.subject.localeCompare(right.subject));
  return { offered, linkedHashes, otherNames };
}

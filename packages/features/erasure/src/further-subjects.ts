// A person's events may list other subjects: her address beside her customer id, but also another recipient of the same
// email. Only the operator can tell which. So those that lead to further events are offered, and never erased unasked.
import { allSubjects, type EntityName, type EventId, groupBy, NO_EVENT, type ReadEvent } from "@hookwell/core";
import {
  COUNT,
  d,
  dispatchedAmong,
  dispatches,
  ERASED,
  e,
  fields,
  fragment,
  literal,
  rowsAs,
  withCustomPlan,
} from "@hookwell/db";
import { KEYED, type Parts } from "@hookwell/operations";
import { isUnderTenant, isWholeTenant, type Person } from "./person.ts";
import { eventsOf, isOfTenant, namingPerson } from "./person-events.ts";
import { readAgain } from "./read-again.ts";

export interface FurtherSubject {
  /** As its hash, if no kept body spells it. */
  subject: string;
  hash: string;
  /** How many events and kept rejections have it, and are not the person's so far. */
  count: number;
  /** One of those events. Undefined if none is stored. */
  eventId: EventId | undefined;
}

const HASH = literal<string>("one");

/** Adds to `texts` the subjects of the events, by their hashes. */
async function learnTexts(parts: Parts, { hasher }: Person, texts: Map<string, string>, ids: readonly EventId[]) {
  const { sql, config } = parts;
  const stored = await withCustomPlan(
    sql,
    sql`select ${fields({ id: e.id, source: e.source, subject: d.subject })} from ${dispatchedAmong(fragment`${ids}::bigint[]`)}`,
  );
  const learn = (subject: string) => texts.set(hasher.subject(subject), subject);
  for (const { subject } of stored) if (subject !== null) learn(subject);
  for (const [name, own] of groupBy(stored, (row) => row.source)) {
    const source = config.sources.find((one) => one.name === name);
    const ownIds = own.map(({ id }) => id);
    for await (const { event } of source ? readAgain(parts, source, ownIds) : []) allSubjects(event).forEach(learn);
  }
}

const IS_FIRST = fragment<boolean>`bool_or(${d.subject} is not null and one = ${d.subjectHashes}[1])`;

/** Each hash in the person's dispatched events, with the newest event that has it and is not erased. */
function listHashes({ sql }: Parts, person: Person) {
  const ids = fragment`array(select ${d.eventId} from ${namingPerson(person)} union ${eventsOf(person)})`;
  const eventId = fragment<EventId | null>`max(${d.eventId}) filter (where not ${d.erased})`;
  return withCustomPlan(
    sql,
    sql`
      select ${fields({ hash: HASH, eventId, isFirst: IS_FIRST })} from ${d}, unnest(${d.subjectHashes}) one
      where ${d.eventId} = any (${ids}) group by 1`,
  );
}

/** For each subject that has dispatched events besides the person's, their count and the newest. */
function countOthers(
  { sql }: Parts,
  person: Person,
  asked: readonly { hash: string; text: string | undefined; isEntity: boolean }[],
) {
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

/**
 * `unstored` are the events that await dispatch or are in rejections. `linkedHashes` in the result are the other
 * subjects that lead to nothing else, and so are the person's alone.
 */
export async function findFurtherSubjects(
  parts: Parts,
  whose: Person,
  unstored: { events: readonly ReadEvent[]; others: readonly ReadEvent[] },
  entities: readonly EntityName[],
) {
  if (isWholeTenant(whose)) return { offered: [], linkedHashes: [] };
  // The person's later events are reported as such.
  const person = { ...whose, cutoff: undefined };
  const { hasher } = person;
  const texts = new Map(unstored.events.flatMap(allSubjects).map((text) => [hasher.subject(text), text]));
  const stored = (await listHashes(parts, person)).filter(({ hash }) => !person.hashes.includes(hash));
  const hashes = new Set([...texts.keys(), ...stored.map(({ hash }) => hash)]);
  // An event with no first subject may list the id of one of her entities. Any other may mean something else by that id.
  const entityIds = new Map(entities.map(({ id }) => [hasher.subject(id), id]));
  for (const [hash, id] of entityIds) {
    if (hashes.has(hash) || id.startsWith(ERASED)) entityIds.delete(hash);
    else texts.set(hash, id);
  }
  for (const hash of entityIds.keys()) hashes.add(hash);
  for (const hash of person.hashes) hashes.delete(hash);
  if (hashes.size === 0) return { offered: [], linkedHashes: [] };

  await learnTexts(parts, person, texts, [...new Set(stored.flatMap(({ eventId }) => eventId ?? []))]);
  const asked = [...hashes].map((hash) => ({ hash, text: texts.get(hash), isEntity: entityIds.has(hash) }));
  const others = await countOthers(parts, person, asked);
  await learnTexts(
    parts,
    person,
    texts,
    others.flatMap(({ hash, eventId }) => (texts.has(hash) ? [] : eventId)),
  );
  const found = new Map<string, Pick<FurtherSubject, "count" | "eventId">>(
    others.map(({ hash, ...rest }) => [hash, rest]),
  );
  for (const event of unstored.others.filter(({ tenant }) => isUnderTenant(person, tenant))) {
    for (const text of allSubjects(event)) {
      const hash = hasher.subject(text);
      if (!hashes.has(hash) || (entityIds.has(hash) && event.subject !== null)) continue;
      const { count = 0, eventId = event.id === NO_EVENT ? undefined : event.id } = found.get(hash) ?? {};
      found.set(hash, { count: count + 1, eventId });
      texts.set(hash, text);
    }
  }
  // A first subject may be someone else, so it is never taken for the person's. But a catch-up could find events of it.
  if (parts.config.sources.some(({ options }) => options.catchUp)) {
    const firsts = [
      ...stored.flatMap(({ hash, isFirst }) => (isFirst ? hash : [])),
      ...unstored.events.flatMap(({ subject }) => (subject === null ? [] : hasher.subject(subject))),
    ];
    for (const hash of firsts)
      if (hashes.has(hash) && !found.has(hash)) found.set(hash, { count: 0, eventId: undefined });
  }
  const offered: FurtherSubject[] = [...found].map(([hash, one]) => ({
    subject: texts.get(hash) ?? KEYED + hash,
    hash,
    ...one,
  }));
  return {
    offered: offered.sort((left, right) => right.count - left.count || left.subject.localeCompare(right.subject)),
    linkedHashes: [...hashes].filter((hash) => !found.has(hash)),
  };
}

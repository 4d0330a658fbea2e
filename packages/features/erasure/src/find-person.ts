// The search behind an erasure's preview. Besides what it finds, it returns what it could not search or must leave,
// because a receipt that looks clean must not hide data that is still there.

import { type EventId, hasSubjectRule, type Source } from "@hookwell/core";
import type { Parts } from "@hookwell/operations";
import { findDoubtfulEvents } from "./doubtful-events.ts";
import { findRejections } from "./find-rejections.ts";
import { findFurtherSubjects } from "./further-subjects.ts";
import { describeKeptRejections, describeOutdated, describeStayingEvents, describeUnsearchedSources } from "./gaps.ts";
import { isWholeTenant, type Person, readCutoff } from "./person.ts";
import { listUnnamedEvents, readEntities } from "./person-events.ts";
import { findEventsOfOthers, findOutdatedSources, readAgain, searchOutdated } from "./read-again.ts";
import { searchUndispatched } from "./undispatched.ts";
import { attributeEvent, listWithUnknownTenant } from "./unknown-tenants.ts";

/** Searches the places that need no second reading: recorded subjects, the events that await dispatch, and rejections. */
export async function searchCurrent(parts: Parts, person: Person) {
  const known = await readEntities(parts.sql, person);
  const undispatched = await searchUndispatched(parts, person, known);
  const rejections = await findRejections(parts, person, [...known, ...undispatched.entities]);
  return { undispatched, rejections, entities: [...known, ...undispatched.entities, ...rejections.entities] };
}

/** Like `searchCurrent`, and also finds the further subjects that the person's events name. */
export async function searchWithFurtherSubjects(parts: Parts, person: Person) {
  const { undispatched, rejections, entities } = await searchCurrent(parts, person);
  const unstored = {
    events: [...undispatched.events, ...rejections.events],
    others: [...undispatched.others, ...rejections.others],
  };
  return { undispatched, rejections, entities, ...(await findFurtherSubjects(parts, person, unstored, entities)) };
}

/** How many events with no known tenant a preview reads for each source. The others are reported. */
const MAX_UNKNOWN_TENANTS = 10_000;

async function searchUnknownTenants(parts: Parts, person: Person, more: readonly EventId[]) {
  const found = { ids: [] as EventId[], unattributed: [] as EventId[] };
  const { tenant } = person;
  if (!tenant) return found;
  for (const source of parts.config.sources.filter(({ options }) => options.tenants?.from)) {
    const ids = [...new Set([...(await listWithUnknownTenant(parts.sql, source.name)), ...more])];
    found.unattributed = found.unattributed.concat(ids.splice(MAX_UNKNOWN_TENANTS));
    for await (const { kept, event } of readAgain(parts, source, ids)) {
      const whose = attributeEvent(person, tenant, event, kept.stored);
      if (whose === "own") found.ids.push(event.id);
      else if (whose === "unattributed") found.unattributed.push(event.id);
    }
  }
  return found;
}

export async function findPerson(parts: Parts, asked: Person) {
  const cutoff = await readCutoff(parts.sql);
  const canRead = (source: Source) => (isWholeTenant(asked) ? source.options.tenants?.from : hasSubjectRule(source));
  const outdatedSources = (await findOutdatedSources(parts)).filter(canRead);
  const outdated = await searchOutdated(parts, outdatedSources, asked);
  const unknown = await searchUnknownTenants(parts, asked, outdated.withUnknownTenant);
  const named = { ...asked, cutoff, unlabelled: [...outdated.ids, ...unknown.ids] };
  const found = await searchWithFurtherSubjects(parts, named);
  const { undispatched, otherNames } = found;
  // Her other names were learned in part from the rejections, whose text may hold them too.
  const rejections =
    otherNames.length > 0 ? await findRejections(parts, { ...named, otherNames }, found.entities) : found.rejections;

  const spared: EventId[] = [];
  const unnamed = outdatedSources.length > 0 ? await listUnnamedEvents(parts.sql, named, undispatched.entities) : [];
  for (const source of outdatedSources) {
    const ids = unnamed.filter((event) => event.source === source.name).map(({ id }) => id);
    spared.push(...(await findEventsOfOthers(parts, source, named, ids)));
  }
  const doubtful = await findDoubtfulEvents(parts, { ...named, otherNames }, found);
  const gaps = [
    ...outdated.unfinished.map(describeOutdated),
    ...describeStayingEvents({ ...doubtful, unknownTenant: [...unknown.unattributed, ...undispatched.unattributed] }),
    ...(isWholeTenant(asked) ? [] : await describeUnsearchedSources(parts)),
    ...undispatched.gaps,
    ...describeKeptRejections(rejections),
  ];
  return {
    ...found,
    rejections,
    gaps,
    person: { ...named, unlabelled: [...named.unlabelled, ...undispatched.unlabelled], spared, otherNames },
  };
}

// The search behind an erasure's preview. Besides what it finds, it returns what it could not search or must leave,
// because a receipt that looks clean must not hide data that is still there.

import { counted, type EventId, firstFew, hasSubjectRule, type Source } from "@hookwell/core";
import { REJECTION_CAPS, s } from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { findRejections, type RejectionSearch } from "./find-rejections.ts";
import { findFurtherSubjects } from "./further-subjects.ts";
import { hasSubjectOf, isWholeTenant, type Person, readCutoff } from "./person.ts";
import { listUnnamedEvents, readEntities } from "./person-events.ts";
import { findEventsOfOthers, findOutdatedSources, readAgain, searchOutdated } from "./read-again.ts";
import { searchUndispatched } from "./undispatched.ts";
import { listWithUnknownTenant, namesTenant } from "./unknown-tenants.ts";

/** Searches the places that need no second reading: recorded subjects, the events that await dispatch, and rejections. */
export async function searchCurrent(parts: Parts, person: Person) {
  const known = await readEntities(parts.sql, person);
  const undispatched = await searchUndispatched(parts, person, known);
  const rejections = await findRejections(parts, person, [...known, ...undispatched.entities]);
  const entities = [...known, ...undispatched.entities, ...rejections.entities];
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
      const isNamed = hasSubjectOf(person, event);
      if (isNamed && namesTenant(kept.stored, tenant)) found.ids.push(event.id);
      else if (isNamed || event.subject === null) found.unattributed.push(event.id);
    }
  }
  return found;
}

async function describeUnsearchedSources({ sql, config }: Parts): Promise<string[]> {
  const withoutRule = config.sources.filter((source) => !hasSubjectRule(source)).map(({ name }) => name);
  const recorded = (await sql.select({ name: s.name }).from(s).orderBy(s.name)).map(({ name }) => name);
  const removed = recorded.filter((name) => !config.sources.some((source) => source.name === name));
  return [
    withoutRule.length > 0 &&
      `Not searched, because they have no subject option: ${withoutRule.join(", ")}. Add one to each, and erase again.`,
    removed.length > 0 &&
      `Searched only by the subjects that were recorded, because admin's config lacks them: ${removed.join(", ")}. ` +
        "Add them to it and erase again, or delete their data with `hookwell sources retire`.",
  ].filter((note) => note !== false);
}

function describeKeptRejections({ shared, doubtful, unsearched }: RejectionSearch): string[] {
  const ids = firstFew(shared.map(({ id }) => id));
  const expiry = `expire within ${REJECTION_CAPS.days} days`;
  return [
    shared.length > 0 &&
      `Not erased: ${counted(shared.length, "rejected batch", "rejected batches")} (${ids}) with other people's events. ` +
        `\`hookwell rejections retry\` recovers those and drops the erased ones. Otherwise they ${expiry}.`,
    doubtful.length > 0 &&
      `Not erased: ${counted(doubtful.length, "rejection")} (${firstFew(doubtful)}) with this text, where the source's ` +
        `subject option finds nobody. Make it find the subject and erase again, or let them ${expiry}.`,
    unsearched.length > 0 &&
      `Not searched: ${counted(unsearched.length, "rejection")} (${firstFew(unsearched)}) whose body is too large. They ${expiry}.`,
  ].filter((note) => note !== false);
}

const describeOutdated = (source: string) =>
  `Not searched in full: ${source}, whose events were recorded by other rules than admin's config has. Erase again once ` +
  `a worker with this config has reindexed it, or after \`hookwell reindex --source ${source}\`.`;

const describeUnattributed = (ids: readonly EventId[]) =>
  `Not erased: ${counted(ids.length, "event")} (${firstFew(ids)}) on which tenants.from failed, and which may be this ` +
  "tenant's. Fix that function, and erase again once the workers have reindexed.";

export async function findPerson(parts: Parts, asked: Person) {
  const cutoff = await readCutoff(parts.sql);
  const canRead = (source: Source) => (isWholeTenant(asked) ? source.options.tenants?.from : hasSubjectRule(source));
  const outdatedSources = (await findOutdatedSources(parts)).filter(canRead);
  const outdated = await searchOutdated(parts, outdatedSources, asked);
  const unknown = await searchUnknownTenants(parts, asked, outdated.withUnknownTenant);
  const named = { ...asked, cutoff, unlabelled: [...outdated.ids, ...unknown.ids] };
  const found = await searchCurrent(parts, named);
  const { undispatched, rejections } = found;

  const spared: EventId[] = [];
  const unnamed = outdatedSources.length > 0 ? await listUnnamedEvents(parts.sql, named, undispatched.entities) : [];
  for (const source of outdatedSources) {
    const ids = unnamed.filter((event) => event.source === source.name).map(({ id }) => id);
    spared.push(...(await findEventsOfOthers(parts, source, named, ids)));
  }
  const unattributed = [...unknown.unattributed, ...undispatched.unattributed];
  const gaps = [
    ...outdated.unfinished.map(describeOutdated),
    ...(unattributed.length > 0 ? [describeUnattributed(unattributed)] : []),
    ...(isWholeTenant(asked) ? [] : await describeUnsearchedSources(parts)),
    ...undispatched.gaps,
    ...describeKeptRejections(rejections),
  ];
  return {
    ...found,
    gaps,
    person: { ...named, unlabelled: [...named.unlabelled, ...undispatched.unlabelled], spared },
  };
}

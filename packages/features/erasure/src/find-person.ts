// The search behind an erasure's preview. Besides what it finds, it returns what it could not search, because a receipt
// that looks clean must not hide data that is still there.

import { counted, type EventId, firstFew, type ReadEvent, type Source, type SourcedEntityName } from "@hookwell/core";
import { type Database, type Keyring, readSourceBacklogs } from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { findEventsOfOthers, findUnlabelled, hasSubjectRule, Ownership, readUndispatched } from "./find-events.ts";
import { findRejections, type RejectionSearch } from "./find-rejections.ts";
import { listUnnamedEvents, type Person, readCutoff, readSubjectEntities } from "./person-events.ts";

/** How many undispatched events of a source a preview reads. The erasure itself reads them all. */
const MAX_UNDISPATCHED = 10_000;

/** How long a preview may spend on reading dispatched events again. */
const READ_AGAIN_MS = 10_000;

async function searchUnlabelled({ sql, keyring, config }: Parts, subject: string) {
  const deadline = Date.now() + READ_AGAIN_MS;
  const [ids, gaps, unchecked]: [EventId[], string[], string[]] = [[], [], []];
  for (const source of config.sources.filter(hasSubjectRule)) {
    const found = await findUnlabelled(sql, keyring, source, subject, deadline);
    ids.push(...found.ids);
    if (found.isComplete) continue;
    if (!found.isOutdated) unchecked.push(source.name);
    else {
      gaps.push(
        `Some events of ${source.name} are older than its subject option, and only a sample of them could be searched. ` +
          `Run \`hookwell reindex --source ${source.name}\`, and erase after that.`,
      );
    }
  }
  if (unchecked.length > 0) {
    gaps.push(
      `Most events of ${firstFew(unchecked)} were searched by the subject that was recorded on arrival. ` +
        "If the subject option has changed since, reindex first.",
    );
  }
  const withoutSubjectRule = config.sources.filter((source) => !hasSubjectRule(source)).map(({ name }) => name);
  if (withoutSubjectRule.length > 0) {
    gaps.push(
      `These sources have no subject option, so their events and rejections are not found: ${withoutSubjectRule.join(", ")}.`,
    );
  }
  return { ids, gaps };
}

async function readBacklog(sql: Database, keyring: Keyring, source: Source, person: Person) {
  const events: ReadEvent[] = [];
  for await (const page of readUndispatched(sql, keyring, source, person)) {
    if (events.length >= MAX_UNDISPATCHED) return { events, isComplete: false };
    events.push(...page);
  }
  return { events, isComplete: true };
}

async function searchUndispatched({ sql, keyring, config }: Parts, person: Person, known: SourcedEntityName[]) {
  const found = { events: [] as ReadEvent[], entities: [] as SourcedEntityName[] };
  const [uncounted, gaps]: [string[], string[]] = [[], []];
  for (const { source: name, backlog } of await readSourceBacklogs(sql)) {
    const waiting = `${name} has ${counted(backlog, "event")} awaiting dispatch`;
    const source = config.sources.find((one) => one.name === name);
    if (!source) {
      gaps.push(`${waiting}, which admin cannot read since its config lacks that source. Erase again after dispatch.`);
      continue;
    }
    const { events, isComplete } = await readBacklog(sql, keyring, source, person);
    const ownership = new Ownership(person, name, known);
    found.entities.push(...ownership.learn(events).map((entity) => ({ ...entity, source: name })));
    found.events.push(...events.filter((event) => ownership.owns(event)));
    if (!isComplete) uncounted.push(`${waiting}. This count covers the first of them; the erasure reads them all.`);
  }
  return { ...found, uncounted, gaps };
}

function describeKeptRejections({ shared, doubtful, unsearched }: RejectionSearch): string[] {
  const ids = firstFew(shared.map(({ id }) => id));
  return [
    shared.length > 0 &&
      `Not erased: ${counted(shared.length, "rejected batch", "rejected batches")} (${ids}) with other events besides ` +
        "this subject's. Retry the rejections and erase again, or let them expire.",
    doubtful.length > 0 &&
      `Not erased: ${counted(doubtful.length, "rejection")} (${firstFew(doubtful)}) with this text in the body, ` +
        "where the source's subject option finds nobody.",
    unsearched > 0 &&
      `Not searched: ${counted(unsearched, "rejection")} whose body is too large, or whose source is not in the config.`,
  ].filter((note) => note !== false);
}

/** Searches the places that need no second reading: recorded subjects, the events that await dispatch, and rejections. */
export async function searchCurrent(parts: Parts, person: Person) {
  const known = await readSubjectEntities(parts.sql, person);
  const undispatched = await searchUndispatched(parts, person, known);
  const entities = [...known, ...undispatched.entities];
  const rejections = await findRejections(parts.sql, parts.keyring, parts.config.sources, person, entities);
  return { undispatched, rejections };
}

export async function findPerson(parts: Parts, { subject, tenant }: Person) {
  const { sql, keyring, config } = parts;
  const cutoff = await readCutoff(sql);
  const unlabelled = await searchUnlabelled(parts, subject);
  const named = { subject, tenant, cutoff, unlabelled: unlabelled.ids };
  const { undispatched, rejections } = await searchCurrent(parts, named);

  const unnamed = await listUnnamedEvents(sql, named, undispatched.entities);
  const spared: EventId[] = [];
  for (const source of config.sources) {
    const ids = unnamed.filter((event) => event.source === source.name).map(({ id }) => id);
    spared.push(...(await findEventsOfOthers(sql, keyring, source, subject, ids)));
  }
  return {
    person: { ...named, spared },
    undispatched,
    rejections,
    gaps: [...unlabelled.gaps, ...undispatched.gaps, ...describeKeptRejections(rejections)],
  };
}

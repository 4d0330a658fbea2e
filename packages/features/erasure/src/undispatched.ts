// Events that await dispatch have no recorded subject yet. They are read with the source's own rules, as dispatch would.

import {
  counted,
  type EventId,
  MIB,
  NO_EVENT,
  type ReadEvent,
  readEvent,
  type Source,
  type SourcedEntityName,
} from "@hookwell/core";
import {
  CONTENT,
  type Content,
  decodeContent,
  e,
  fields,
  i,
  pick,
  readSourceBacklogs,
  withCustomPlan,
} from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { doubtfulTest } from "./doubtful-events.ts";
import { isWholeTenant, Ownership, type Person, readCutoff } from "./person.ts";
import { attributeEvent, hasUnknownTenant } from "./unknown-tenants.ts";

/** How many of a source's events a search reads. The erasure itself reads them all. */
const MAX_SEARCHED = 10_000;

/** The next events of a source that await dispatch, up to a few megabytes of them. */
function readWaiting({ sql }: Parts, source: string, after: EventId, storedBy: Date) {
  return withCustomPlan(
    sql,
    sql`
      select ${fields({ ...pick(e, "id", "tenant", "key", "type", "origin", "receivedAt"), ...CONTENT })}
      from (
        select ${i.eventId}, sum(${i.bytes}) over (order by ${i.eventId}) - ${i.bytes} as before from ${i}
        where ${i.source} = ${source} and ${i.eventId} > ${after} and ${i.storedAt} <= ${storedBy}
        order by ${i.eventId} limit 500
      ) i
      join ${e} on ${e.id} = ${i.eventId}
      where before < ${4 * MIB} and ${e.body} is not null order by ${e.id}`,
  );
}

/** Reads a source's events that await dispatch, a page at a time, up to the person's cutoff. */
export async function* readUndispatched(parts: Parts, source: Source, { cutoff }: Person) {
  const now = new Date((await readCutoff(parts.sql)).time);
  for (let after = NO_EVENT; ; ) {
    const rows = await readWaiting(parts, source.name, after, now);
    const last = rows.at(-1);
    if (!last) return;
    const isBefore = ({ id, receivedAt, origin }: typeof last) =>
      !cutoff || BigInt(id) <= BigInt(cutoff.lastId) || receivedAt <= new Date(cutoff.time) || origin !== "delivery";
    yield rows.filter(isBefore).map((row) => {
      const content = decodeContent(parts.keyring, row) as Content;
      const labels = { ...pick(row, "id", "key", "type", "receivedAt"), tenant: row.tenant || undefined };
      return { event: readEvent(source, { ...labels, ...content }), content };
    });
    after = last.id;
  }
}

/** `known` are the entities of the person's dispatched events. */
export async function searchUndispatched(parts: Parts, person: Person, known: readonly SourcedEntityName[]) {
  const found = {
    events: [] as ReadEvent[],
    entities: [] as SourcedEntityName[],
    others: [] as ReadEvent[],
    /** Those of `events` that have no tenant, because `tenants.from` failed on them. */
    unlabelled: [] as EventId[],
    /** Other such events that may be the person's. */
    unattributed: [] as EventId[],
    /** Those on which `subject` failed, and whose text holds one of the person's. */
    doubtful: [] as EventId[],
    uncounted: [] as string[],
    gaps: [] as string[],
  };
  const isDoubtful = doubtfulTest(person);
  for (const { source: name, backlog } of await readSourceBacklogs(parts.sql)) {
    const waiting = `${name} has ${counted(backlog, "event")} awaiting dispatch`;
    const source = parts.config.sources.find((one) => one.name === name);
    if (!source) {
      if (!isWholeTenant(person))
        found.gaps.push(`Not searched: ${waiting}, and admin's config lacks that source. Erase again after dispatch.`);
      continue;
    }
    const events: ReadEvent[] = [];
    for await (const page of readUndispatched(parts, source, person)) {
      if (events.length >= MAX_SEARCHED) {
        found.uncounted.push(`${waiting}. This count covers the first of them; the erasure reads them all.`);
        break;
      }
      for (const { event, content } of page) {
        events.push(event);
        if (isDoubtful(event, content)) found.doubtful.push(event.id);
        if (!person.tenant || !hasUnknownTenant(event)) continue;
        const whose = attributeEvent(person, person.tenant, event, content);
        if (whose === "own") found.unlabelled.push(event.id);
        else if (whose === "unattributed") found.unattributed.push(event.id);
      }
    }
    const ownership = new Ownership({ ...person, unlabelled: found.unlabelled }, name, known);
    found.entities.push(...ownership.learn(events));
    for (const event of events) (ownership.owns(event) ? found.events : found.others).push(event);
  }
  const owned = new Set(found.events.map(({ id }) => id));
  return { ...found, doubtful: found.doubtful.filter((id) => !owned.has(id)) };
}

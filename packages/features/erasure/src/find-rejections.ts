// Finds a person's kept rejections. Deleting one loses a delivery permanently, so a text match is never enough. Each
// rejection is read as the events that a retry would store, with the source's own `subject` and entity rules.

import {
  identifyDelivery,
  inflate,
  isRefusal,
  NO_EVENT,
  type ReadEvent,
  readEvent,
  type Source,
  type SourcedEntityName,
} from "@hookwell/core";
import {
  type Database,
  isRecovered,
  type KeptRejection,
  type Keyring,
  type RejectionRow,
  readRejectionsAfter,
} from "@hookwell/db";
import { Ownership } from "./find-events.ts";
import type { Person } from "./person-events.ts";

export interface FoundRejection extends Pick<RejectionRow, "id" | "source" | "code" | "receivedAt"> {
  /** Those of the person's events in it. Empty text stands for no tenant. */
  tenants: string[];
}

export interface RejectionSearch {
  /** They hold only the person's events. */
  own: FoundRejection[];
  /** Batches that also hold events that are not the person's. Signed bytes cannot be edited, so they stay whole. */
  shared: FoundRejection[];
  /** The ids of those in which the rules find no subject, although their text contains this one. */
  doubtful: string[];
  /** How many could not be read: their body is too large, or their source is not in the config. */
  unsearched: number;
}

interface ReadRejection extends Omit<FoundRejection, "tenants"> {
  events: ReadEvent[];
  containsSubject: boolean;
}

function readRejection(source: Source, rejection: KeptRejection, subject: string): ReadRejection | undefined {
  const { id, code, method, query, body, receivedAt } = rejection;
  if (!body) return undefined;
  const headers = JSON.parse(rejection.headers);
  const identified = identifyDelivery(source, { method, query, body, headers }, "");
  if (isRefusal(identified)) return undefined;
  const events = identified.events.map(({ key, type, body, tenant }) =>
    readEvent(source, { id: NO_EVENT, key, type, body, headers, receivedAt, tenant: rejection.tenant ?? tenant }),
  );
  const namesNobody = events.every((event) => event.subject === null);
  const containsSubject =
    namesNobody && Boolean(inflate(body, headers, source.options.maxBodyBytes)?.includes(subject));
  return { id, source: source.name, code, receivedAt, events, containsSubject };
}

/** `entities` are the person's, as far as stored events tell. The caps on rejections bound what this reads. */
export async function findRejections(
  sql: Database,
  keyring: Keyring,
  sources: readonly Source[],
  person: Person,
  entities: readonly SourcedEntityName[],
): Promise<RejectionSearch> {
  const search: RejectionSearch = { own: [], shared: [], doubtful: [], unsearched: 0 };
  const all: ReadRejection[] = [];
  for (let rows = await readRejectionsAfter(sql, keyring, "0"); rows.length > 0; ) {
    // A recovered rejection has no body, because its events have taken that over.
    for (const row of rows.filter((one) => !isRecovered(one.retryState))) {
      const source = sources.find(({ name }) => name === row.source);
      const read = source && readRejection(source, row, person.subject);
      if (read) all.push(read);
      else search.unsearched++;
    }
    rows = await readRejectionsAfter(sql, keyring, (rows.at(-1) as KeptRejection).id);
  }

  for (const { name } of sources) {
    // Anyone can forge a rejection, so the entities that are learned here lead only to other rejections.
    const ownership = new Ownership(person, name, entities);
    const rejections = all.filter(({ source }) => source === name);
    for (const { events } of rejections) ownership.learn(events);
    for (const { events, containsSubject, ...rejection } of rejections) {
      const owned = events.filter((event) => ownership.owns(event));
      const found = { ...rejection, tenants: [...new Set(owned.map((event) => event.tenant))] };
      if (owned.length > 0) (owned.length === events.length ? search.own : search.shared).push(found);
      else if (containsSubject) search.doubtful.push(rejection.id);
    }
  }
  return search;
}

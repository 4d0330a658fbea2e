// Finds a person's kept rejections. Deleting one that a retry could recover loses a delivery for good, so a text match is
// not enough for that. Each rejection is read as the events that a retry would store, with the source's own rules.

import {
  allSubjects,
  HIGHEST_MAX_BODY_BYTES,
  identifyDelivery,
  inflate,
  isRefusal,
  memoize,
  mentionsAnyOf,
  type ReadEvent,
  readOffered,
  type Source,
  type SourcedEntityName,
} from "@hookwell/core";
import { type KeptRejection, type RejectionRow, readRejectionsAfter } from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { isUnderTenant, isWholeTenant, Ownership, type Person, spellingsOf } from "./person.ts";
import { resolveSpelling } from "./tenant-spellings.ts";

export interface FoundRejection extends Pick<RejectionRow, "id" | "source" | "code" | "receivedAt" | "retryable"> {
  /** The tenant in its URL, or empty text. */
  tenant: string;
  events: ReadEvent[];
}

export interface RejectionSearch {
  /** They hold only the person's events, or no retry could recover them. */
  own: FoundRejection[];
  /** Batches from which a retry could still recover other people's events. Signed bytes cannot be edited, so they stay. */
  shared: FoundRejection[];
  /** The ids of those in which the rules find nobody, although their text contains a subject. */
  doubtful: string[];
  /** The ids of those whose body inflates to more than can be read. */
  unsearched: string[];
  /** The person's events in all of them, with their entities, and the events of other people. */
  events: ReadEvent[];
  entities: SourcedEntityName[];
  others: ReadEvent[];
}

function readEvents(source: Source | undefined, { method, query, body, tenant, ...row }: KeptRejection): ReadEvent[] {
  const headers = JSON.parse(row.headers);
  const identified = source && body && identifyDelivery(source, { method, query, body, headers }, "");
  if (!identified || isRefusal(identified)) return [];
  return identified.events.map((event) => readOffered(source, { ...event, headers, tenant: tenant ?? event.tenant }));
}

/** Undefined if the body cannot be read. */
function textOf({ body, headers, query }: KeptRejection): string | undefined {
  const inflated = body ? inflate(body, JSON.parse(headers), HIGHEST_MAX_BODY_BYTES) : "";
  return inflated === undefined ? undefined : `${query}\n${headers}\n${inflated.toString()}`;
}

/** `entities` are the person's, as far as stored events tell. The caps on rejections bound what this reads. */
export async function findRejections(
  { sql, keyring, config }: Parts,
  person: Person,
  entities: readonly SourcedEntityName[],
): Promise<RejectionSearch> {
  const search: RejectionSearch = {
    own: [],
    shared: [],
    doubtful: [],
    unsearched: [],
    events: [],
    entities: [],
    others: [],
  };
  const spellings = spellingsOf(person);
  const mentionsPerson = mentionsAnyOf(spellings);
  const tenantInUrl = memoize((source: Source) =>
    memoize((id: string) => resolveSpelling(sql, source, id, person.tenant)),
  );
  const all: (FoundRejection & { isMentioned: boolean })[] = [];
  for (let rows = await readRejectionsAfter(sql, keyring, "0"); rows.length > 0; ) {
    for (const row of rows) {
      const { id, source, code, receivedAt, retryable } = row;
      const configured = config.sources.find(({ name }) => name === source);
      const tenant = row.tenant && configured ? await tenantInUrl(configured)(row.tenant) : (row.tenant ?? "");
      const events = readEvents(configured, { ...row, tenant: tenant || null });
      const isOwner = (owner: string) => !owner || isUnderTenant(person, owner);
      const isUnnamed = (event: ReadEvent) =>
        isOwner(event.tenant) && (isWholeTenant(person) || allSubjects(event).length === 0);
      const text = spellings.length > 0 && isOwner(tenant) && events.every(isUnnamed) ? textOf(row) : "";
      if (text === undefined) search.unsearched.push(id);
      all.push({ id, source, code, receivedAt, retryable, tenant, events, isMentioned: mentionsPerson(text ?? "") });
    }
    rows = await readRejectionsAfter(sql, keyring, (rows.at(-1) as KeptRejection).id);
  }

  for (const name of new Set(all.map(({ source }) => source))) {
    // Anyone can forge a rejection, so the entities that are learned here lead to no stored event.
    const ownership = new Ownership(person, name, entities);
    const rejections = all.filter(({ source }) => source === name);
    for (const { events } of rejections) search.entities.push(...ownership.learn(events));
    for (const rejection of rejections) {
      const { events, retryable, isMentioned, tenant } = rejection;
      const owned = events.filter((event) => ownership.owns(event));
      search.events.push(...owned);
      search.others.push(...events.filter((event) => !ownership.owns(event)));
      const isOfTenant = isWholeTenant(person) && tenant === person.tenant;
      if (!isOfTenant && !isMentioned && owned.length === 0) continue;
      if (isOfTenant || !retryable || (owned.length > 0 && owned.length === events.length)) search.own.push(rejection);
      else if (owned.length > 0) search.shared.push(rejection);
      else search.doubtful.push(rejection.id);
    }
  }
  return search;
}

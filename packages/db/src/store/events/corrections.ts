// Records an event's corrected type, subject, tenant and key. A stored key never changes, because handlers have seen it
// and encryption is bound to it. A corrected key becomes an *alias*: a row with that key and no body, so that the unique
// index makes a retry a duplicate under either key.

import { ALIAS_TYPE, type Correction, type EventId, type RecordedSubjects } from "@hookwell/core";
import { hashesAsText } from "../../keyed-hash.ts";
import { withCustomPlan } from "../../planner.ts";
import { dispatches, events } from "../../schema/events.ts";
import { d, e, i } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, insertSelect, nullable, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { idOfErased } from "../erased/keys.ts";
import { removeFromInbox } from "./inbox.ts";
import { eventWithId } from "./look-up.ts";

type Rekeyed = Pick<Correction, "eventId" | "keyTenant" | "correctedKeys">;

function keyRows(rekeyed: readonly Rekeyed[]) {
  const rows = rekeyed.flatMap((event) => event.correctedKeys.map((key) => ({ ...event, key })));
  return rowsAs("given", rows, { eventId: events.id, ...pick(events, "keyTenant", "key") });
}

const hasCorrectedKey = ({ correctedKeys }: Rekeyed) => correctedKeys.length > 0;

/** For each corrected key, the row that has it, if any does. */
async function findHolders(sql: Queryable, source: string, rekeyed: readonly Rekeyed[]) {
  if (!rekeyed.some(hasCorrectedKey)) return [];
  const given = keyRows(rekeyed);
  const holder = fields({
    eventId: given.eventId,
    holderId: nullable(e.id),
    isAlias: fragment<boolean>`${e.type} = ${ALIAS_TYPE}`,
    isWaiting: fragment<boolean>`exists (select from ${i} where ${i.source} = ${source} and ${i.eventId} = ${e.id} offset 0)`,
  });
  return withCustomPlan(
    sql,
    sql`
      select ${holder} from ${given} left join lateral (
        select ${e.id}, ${e.type} from ${e}
        where ${e.key} = ${given.key} and ${e.source} = ${source} and ${e.keyTenant} = ${given.keyTenant} limit 1
      ) e on true`,
  );
}

/** The events with a corrected key that is free, or that an event awaiting dispatch has. */
export async function findMissingAliases<Event extends Rekeyed>(
  sql: Queryable,
  source: string,
  rekeyed: readonly Event[],
) {
  const holders = await findHolders(sql, source, rekeyed);
  const ids = new Set(holders.filter((one) => !one.holderId || one.isWaiting).map(({ eventId }) => eventId));
  return rekeyed.filter(({ eventId }) => ids.has(eventId));
}

/** Adds the aliases whose keys are free, and returns the rows that have the keys afterwards. */
async function addAliases(tx: Queryable, source: string, rekeyed: readonly Rekeyed[]) {
  if (!rekeyed.some(hasCorrectedKey)) return [];
  const given = keyRows(rekeyed);
  const alias = { ...pick(e, "source", "tenant", "receivedAt"), ...pick(given, "keyTenant", "key"), type: ALIAS_TYPE };
  await tx`
    ${insertSelect(events, alias)} from ${given}, ${eventWithId(given.eventId)}
    where ${idOfErased(alias)} is null
    order by ${given.key} collate "C"
    on conflict do nothing`;
  return findHolders(tx, source, rekeyed);
}

/** Turns retries that are out of the inbox into aliases. */
async function dropRetries(tx: Queryable, ids: readonly EventId[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.update(events).set({ type: ALIAS_TYPE, body: null, headers: null }).where(isAnyOf(events.id, ids));
}

/** For events that were dispatched. Returns how many waiting events it dropped as retries of them. */
export async function recordCorrectedKeys(tx: Queryable, source: string, rekeyed: readonly Rekeyed[]): Promise<number> {
  const waiting = (await addAliases(tx, source, rekeyed)).flatMap((one) => (one.isWaiting && one.holderId) || []);
  if (waiting.length === 0) return 0;
  const taken = (await removeFromInbox(tx, source, waiting)).map(({ id }) => id);
  await dropRetries(tx, taken);
  return taken.length;
}

interface Labels extends RecordedSubjects {
  eventId: EventId;
  type: string;
}

/** It leaves out an event that was erased since it was read. */
export async function recordSubjectHashes(tx: Queryable, labels: readonly Labels[]): Promise<void> {
  if (labels.length === 0) return;
  const ids = labels.map(({ eventId }) => eventId);
  const rows = labels.map(({ eventId, subjectHashes }) => ({ eventId, hashes: hashesAsText(subjectHashes) }));
  const given = rowsAs("given", rows, { eventId: events.id, hashes: "text" });
  await withCustomPlan(
    tx,
    tx`
    update ${d} set ${dispatches.subjectHashes} = ${given.hashes}::uuid[]
    from ${given} where ${isAnyOf(d.eventId, ids)} and ${d.eventId} = ${given.eventId} and not ${d.erased}`,
  );
}

export async function recordLabels(tx: Queryable, labels: readonly Labels[]): Promise<void> {
  if (labels.length === 0) return;
  const ids = labels.map(({ eventId }) => eventId);
  const rows = labels.map((one) => ({ ...one, hashes: hashesAsText(one.subjectHashes) }));
  const given = rowsAs("given", rows, {
    eventId: events.id,
    type: events.type,
    subject: dispatches.subject,
    hashes: "text",
  });
  await tx.batch([
    tx`
      update ${e} set ${events.type} = ${given.type}
      from ${given} where ${isAnyOf(e.id, ids)} and ${e.id} = ${given.eventId} and ${e.type} <> ${given.type}`,
    tx`
      update ${d} set ${dispatches.subject} = ${given.subject}, ${dispatches.subjectHashes} = ${given.hashes}::uuid[]
      from ${given} where ${isAnyOf(d.eventId, ids)} and ${d.eventId} = ${given.eventId}`,
  ]);
}

/**
 * Records what `identifyAgain` found in events that dispatch has taken, and returns the ids of those that are retries. An
 * alias does not make one a retry, because the ingest that stored both events told them apart.
 */
export async function correctWaitingEvents(tx: Queryable, source: string, corrections: readonly Correction[]) {
  if (corrections.length === 0) return new Set<EventId>();
  const given = rowsAs("given", corrections, { eventId: events.id, ...pick(events, "type", "tenant") });
  await tx`
    update ${e} set ${assignments(events, pick(given, "type", "tenant"))} from ${given}
    where ${e.id} = any (array[${given.eventId}]) and (${e.type}, ${e.tenant}) <> (${given.type}, ${given.tenant})`;
  const holders = await addAliases(tx, source, corrections);
  const retries = new Set(holders.map(({ eventId }) => eventId));
  for (const { eventId, holderId, isAlias } of holders) if (!holderId || isAlias) retries.delete(eventId);
  await dropRetries(tx, [...retries]);
  return retries;
}

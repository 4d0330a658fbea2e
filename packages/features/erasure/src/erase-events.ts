// The steps of an erasure that change events and entities. Each finds what is still left, so any of them can be repeated.

import {
  ALIAS_TYPE,
  counted,
  type EventId,
  firstFew,
  looksPersonal,
  mentionsAnyOf,
  SEEDED_TYPE,
  type Source,
  type SourcedEntityName,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import { d, e, fields, fragment, isAnyOf } from "@hookwell/db";
import type { Batch, Parts } from "@hookwell/operations";
import { holdsNameOf, isWholeTenant, namesOf, Ownership, type Person } from "./person.ts";
import { listErasable, listOfTenant, namingPerson, readEntities } from "./person-events.ts";
import { readUndispatched } from "./undispatched.ts";

const BATCH_SIZE = 1000;
const NO_PROGRESS = { done: 0, counts: {} };

function* inBatches<Item>(items: readonly Item[]) {
  for (let at = 0; at < items.length; at += BATCH_SIZE) yield items.slice(at, at + BATCH_SIZE);
}

/** Returns a test of whether a key, an entity's id or a scope may be kept only as a hash. */
function personalTest(person: Person): (id: string) => boolean {
  const mentionsPerson = mentionsAnyOf(namesOf(person));
  return (id) => !db.isErasedName(id) && (looksPersonal(id) || mentionsPerson(id));
}

/**
 * Dispatches the person's waiting events without creating runs. Their entities are still updated, so that an older event
 * which arrives later is stale. If a worker is dispatching one of the events, this waits for it.
 */
export async function withdrawUndispatched(parts: Parts, source: Source, person: Person, batch: Batch<object>) {
  const ownership = new Ownership(person, source.name, await readEntities(parts.sql, person));
  // Repeat while new entities are found, because one may have had an event without a subject earlier in the pass.
  for (let known = -1; known < ownership.entityCount; ) {
    known = ownership.entityCount;
    for await (const page of readUndispatched(parts, source, person)) {
      const events = page.map(({ event }) => event);
      if (!isWholeTenant(person)) ownership.learn(events);
      const owned = events.filter((event) => ownership.owns(event));
      const ids = owned.map(({ id }) => id);
      await batch(async (tx) => {
        const taken = new Set((await db.removeFromInbox(tx, source.name, ids)).map(({ id }) => id));
        const withdrawn = owned.filter(({ id }) => taken.has(id));
        if (withdrawn.length > 0) await db.dispatchEvents(tx, parts.keyring, source, withdrawn, []);
        return NO_PROGRESS;
      });
    }
  }
}

const KEY = fields({ id: e.id, key: e.key });

/** The keys of the events, and of their aliases, which have the time of their event. */
function readKeys(sql: db.Queryable, ids: readonly EventId[]) {
  const times = fragment`array(select ${e.receivedAt} from ${e} where ${isAnyOf(e.id, ids)})`;
  return db.withCustomPlan(
    sql,
    sql`
      select ${KEY} from ${e} where ${isAnyOf(e.id, ids)}
      union all select ${KEY} from ${e} where ${e.receivedAt} = any (${times}) and ${e.type} = ${ALIAS_TYPE}`,
  );
}

/** Returns how many of the cancelled runs had started, and are not known to have ended. */
async function eraseBatch(sql: db.Database, erasure: db.EventErasure, batch: Batch<object>): Promise<number> {
  await db.rememberKeys(sql, erasure.withPersonalKeys);
  const { counts } = await batch(async (tx) => {
    const counts = await db.eraseEvents(tx, erasure);
    return { done: counts.events, counts };
  });
  return counts.runs > 0 ? db.waitForCancelledAttempts(sql, { eventIds: erasure.ids }) : 0;
}

/** A seeded key and an alias name nobody, so only their text shows whose they are. An erased key may hold a new subject. */
async function hideLoneKeys(sql: db.Database, person: Person, batch: Batch<object>): Promise<void> {
  const hasSubject = holdsNameOf(person, fragment`${e.key}`);
  const isOfTenant = db.allOf(person.tenant !== undefined && fragment`${e.tenant} in ('', ${person.tenant})`);
  const query = sql`
    select ${KEY} from ${e} where ${isAnyOf(e.type, [ALIAS_TYPE, SEEDED_TYPE])} and ${e.body} is null and ${isOfTenant} and ${hasSubject}
    union select ${KEY} from ${namingPerson(person)} and ${d.erased} and ${hasSubject}`;
  for (const rows of inBatches(await db.withCustomPlan(sql, query))) {
    await eraseBatch(sql, { ids: [], withPersonalKeys: rows.map(({ id }) => id) }, batch);
  }
}

/** Returns the entities that keep their names. */
async function hideNames(
  person: Person,
  names: readonly SourcedEntityName[],
  hideTenant: boolean,
  batch: Batch<object>,
) {
  const { kept } = await batch(async (tx) => {
    await db.lockAgainstReindex(tx);
    return { ...NO_PROGRESS, kept: await db.hideEntityNames(tx, person.hasher, names, { hideTenant }) };
  });
  return kept;
}

/** Every key and entity of a tenant is hidden, because the tenant's id is part of them. */
async function eraseTenant(sql: db.Database, person: Person, batch: Batch<object>): Promise<number> {
  const erasedTenant = person.hasher.erasedTenant(person.tenant as string);
  let unconfirmed = 0;
  for await (const ids of listOfTenant(sql, person, BATCH_SIZE)) {
    unconfirmed += await eraseBatch(sql, { ids, withPersonalKeys: ids }, batch);
    await batch((tx) => db.hideTenantOfEvents(tx, ids, erasedTenant).then(() => NO_PROGRESS));
  }
  for await (const ids of listOfTenant(sql, person, BATCH_SIZE)) {
    const query = sql`select distinct ${db.RECORDED_NAME} from ${db.dispatchedAmong(db.idsOf(ids))} and ${d.entityId} is not null`;
    await hideNames(person, await db.withCustomPlan(sql, query), true, batch);
  }
  return unconfirmed;
}

/** Erases the dispatched events, and then the personal names of their entities. Returns notes on what remains. */
export async function eraseDispatched(sql: db.Database, person: Person, batch: Batch<object>): Promise<string[]> {
  const isPersonal = personalTest(person);
  await db.addSubjectHashes(sql, person.unlabelled ?? [], person.hashes);
  let unconfirmed = isWholeTenant(person) ? await eraseTenant(sql, person, batch) : 0;
  // Finding the events takes time in proportion to their number, so one search serves many batches.
  for (let left = await listErasable(sql, person); left.length > 0; left = await listErasable(sql, person)) {
    for (const ids of inBatches(left)) {
      const withPersonalKeys = (await readKeys(sql, ids)).filter(({ key }) => isPersonal(key)).map(({ id }) => id);
      unconfirmed += await eraseBatch(sql, { ids, withPersonalKeys }, batch);
    }
  }
  await hideLoneKeys(sql, person, batch);

  const entities = await readEntities(sql, person);
  const kept: SourcedEntityName[] = [];
  for (const names of inBatches(entities.filter(({ id, scope }) => isPersonal(id) || isPersonal(scope)))) {
    kept.push(...(await hideNames(person, names, false, batch)));
  }
  const mentionsPerson = mentionsAnyOf(person.subjects);
  const telling = kept.filter(({ id, scope }) => mentionsPerson(id) || mentionsPerson(scope));
  const kinds = firstFew([...new Set(telling.map(({ source, kind }) => `${source} ${kind}`))]);
  return [
    unconfirmed > 0 &&
      `No worker has confirmed the end of ${counted(unconfirmed, "cancelled run")} that had started. One that was already committing will show as done, and its writes stay.`,
    telling.length > 0 &&
      `Not erased: the subject in the id or scope of ${counted(telling.length, "entity", "entities")} (${kinds}) with events ` +
        "that are later or another subject's. Erase those too, and then this subject again.",
  ].filter((note) => note !== false);
}

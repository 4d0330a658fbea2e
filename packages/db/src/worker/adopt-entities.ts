// Stores what `planAdoption` decides: a new entity takes over the row, state and events that it had under a former name.
// This happens once for each entity, when its new name is first used, so it may take a few queries.
import {
  type Adoption,
  type EntityName,
  type EntityState,
  entityKey,
  type FormerEntity,
  type Handover,
  type HeldEntity,
  MIB,
  planAdoption,
  type Source,
} from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { type ContentRow, contentColumns, decodeContent } from "../encryption/codec.ts";
import { setAsideDependents } from "../encryption/set-aside.ts";
import { type EntityStateRow, namedRows, refOfNamed, stateOf } from "./hold-entities.ts";

/** How much of a former entity's history is read again, newest first. The winner comes first. */
const HISTORY = { events: 100, bytes: 8 * MIB };

/** Conditions on `dispatches d` and `events e`. */
const isEventOf = (tx: Queryable, source: string, { tenant, kind, scope, id }: EntityName) => tx`
  (d.entity_id, d.entity_kind, d.entity_scope) = (${id}, ${kind}, ${scope})
  and e.id = d.event_id and (e.source, e.tenant) = (${source}, ${tenant})`;

interface HistoryRow extends ContentRow, Record<"id" | "key" | "type" | "tenant" | "changed_at_ns", string> {
  body: Buffer;
  received_at: Date;
  status: string | null;
  ordering: string;
  origin: string;
}

async function readFormer(tx: Queryable, source: string, row: EntityStateRow): Promise<FormerEntity> {
  const rows = await tx<HistoryRow[]>`
    select * from (
      select e.id, e.key, e.type, e.tenant, e.origin, ${contentColumns(tx)}, e.received_at,
        d.status, d.changed_at_ns, d.ordering,
        sum(octet_length(e.body)) over newest - octet_length(e.body) as bytes_before, row_number() over newest as place
      from hookwell_private.dispatches d, hookwell_private.events e
      where ${isEventOf(tx, source, row)} and d.changed_at_ns is not null and e.body is not null
      window newest as (order by e.id = ${row.event_id} desc, d.changed_at_ns desc, e.id desc)
    ) history
    where place <= ${HISTORY.events} and bytes_before < ${HISTORY.bytes}`;
  const events = rows.map(({ id, key, type, tenant, received_at, status, changed_at_ns, ordering, ...content }) => ({
    eventId: id,
    eventKey: key,
    status,
    changedAtNs: BigInt(changed_at_ns),
    wasStale: ordering === "stale",
    isRefresh: content.origin === "refresh",
    stored: { id, key, type, tenant: tenant || undefined, receivedAt: received_at, ...decodeContent(tx, content) },
  }));
  return { ref: row.ref, name: row, state: stateOf(row), events };
}

async function lockFormers(tx: Queryable, source: string, names: readonly EntityName[]): Promise<FormerEntity[]> {
  const rows = await tx<EntityStateRow[]>`
    select * from hookwell_private.entities
    where ref = any (array(select ${refOfNamed(tx, source)} from ${namedRows(tx, names)})) and version > 0
    order by ref for update`;
  // Another transaction may have adopted a row while this one waited for its lock, and left a new row in its place.
  const wanted = new Set(names.map(entityKey));
  if (rows.some((row) => !wanted.has(entityKey(row)))) return lockFormers(tx, source, names);
  const formers: FormerEntity[] = [];
  for (const row of rows) formers.push(await readFormer(tx, source, row));
  return formers;
}

function writeEntity(tx: Queryable, ref: string, { tenant, kind, scope, id }: EntityName, state: EntityState) {
  const { eventId, eventKey, status, changedAtNs, rank, conflict, version } = state;
  return tx`
    update hookwell_private.entities
    set (tenant, kind, scope, id) = (${tenant}, ${kind}, ${scope}, ${id}),
      (event_id, event_key, status, changed_at_ns, rank, conflict, version) =
      (${eventId}, ${eventKey}, ${status}, ${String(changedAtNs)}, ${rank}, ${conflict}, ${version})
    where ref = ${ref}`;
}

async function moveEvents(tx: Queryable, source: string, { former, eventIds }: Handover, to: HeldEntity) {
  await tx`
    with moved as (
      update hookwell_private.dispatches d
      set (entity_ref, entity_kind, entity_scope, entity_id) = (${to.ref}, ${to.kind}, ${to.scope}, ${to.id})
      from hookwell_private.events e
      where ${isEventOf(tx, source, former.name)} ${eventIds === "all" ? tx`` : tx`and e.id = any (${eventIds}::bigint[])`}
      returning d.event_id
    ), given_tenant as (
      update hookwell_private.events set tenant = ${to.tenant}
      where id = any (array(select event_id from moved)) and tenant <> ${to.tenant} returning id
    )
    update hookwell_private.runs set tenant = ${to.tenant}
    where event_id = any (array(select id from given_tenant)) and state || '' in ('pending', 'dead')`;
}

/** Removes a row whose winner has moved to another row. Its waiting runs are then superseded instead of run. */
async function retireRow(tx: Queryable, former: FormerEntity, successorRef: string): Promise<void> {
  const ofFormer = tx`entity_ref = ${former.ref} and event_id = any (${former.events.map((one) => one.eventId)}::bigint[])`;
  await tx.batch([
    tx`update hookwell_private.entities set version = version + 1 where ref = ${former.ref}`,
    tx`
      update hookwell_private.runs set entity_ref = ${successorRef}, entity_version = 0
      where ${ofFormer} and state <> 'running'`,
    // A run that is in progress needs the row if it fails and is claimed again.
    tx`
      with deleted as (
        delete from hookwell_private.entities where ref = ${former.ref}
          and not exists (select from hookwell_private.runs where entity_ref = ${former.ref} and state = 'running')
          and not exists (select from hookwell_private.runs where entity_ref = ${former.ref} and state = 'pending')
        returning ref
      )
      delete from hookwell_private.committed_statuses where entity_ref in (select ref from deleted)`,
  ]);
}

/** Sets each handler's `previousStatus` to the last status that it committed among the entity's own events. */
async function restoreCommittedStatuses(tx: Queryable, source: string, ref: string, name: EntityName): Promise<void> {
  await tx.batch([
    tx`delete from hookwell_private.committed_statuses where entity_ref = ${ref}`,
    tx`
      insert into hookwell_private.committed_statuses (entity_ref, handler, status)
      select distinct on (r.handler) ${ref}::bigint, r.handler, d.status
      from hookwell_private.dispatches d, hookwell_private.events e, hookwell_private.runs r
      where ${isEventOf(tx, source, name)} and r.event_id = e.id and r.state = 'done' and r.entity_ref is not null
      order by r.handler, r.ended_at desc, r.id desc
      on conflict do nothing`,
  ]);
}

/** Keeps the events that belong to other entities under the former name, for those entities to find later. */
async function leaveRemainder(tx: Queryable, source: string, name: EntityName, state: EntityState): Promise<void> {
  const [row] = await tx<{ ref: string }[]>`
    insert into hookwell_private.entities (source, tenant, kind, scope, id)
    values (${source}, ${name.tenant}, ${name.kind}, ${name.scope}, ${name.id})
    on conflict do nothing returning ref`;
  if (!row) return;
  await tx.batch([
    writeEntity(tx, row.ref, name, state),
    tx`
      update hookwell_private.dispatches d set entity_ref = ${row.ref}
      from hookwell_private.events e where ${isEventOf(tx, source, name)}`,
  ]);
  await restoreCommittedStatuses(tx, source, row.ref, name);
}

async function adopt(tx: Queryable, source: string, blank: HeldEntity, { state, renamed, handovers }: Adoption) {
  const entity = { ...blank, ref: renamed?.ref ?? blank.ref };
  if (renamed) await tx`delete from hookwell_private.entities where ref = ${blank.ref}`;
  await writeEntity(tx, entity.ref, entity, state);
  for (const handover of handovers) {
    const { former, vacated, remainder } = handover;
    await moveEvents(tx, source, handover, entity);
    if (vacated && former !== renamed) await retireRow(tx, former, entity.ref);
    if (remainder) await leaveRemainder(tx, source, former.name, remainder);
  }
  const isOnlyRenamed = handovers.every(({ former, eventIds }) => former === renamed && eventIds === "all");
  if (!renamed || !isOnlyRenamed) await restoreCommittedStatuses(tx, source, entity.ref, entity);
}

export interface NewEntity extends HeldEntity {
  formerly: EntityName[];
  /** The events being dispatched that name it. They wait if its former events cannot be decrypted. */
  eventIds: string[];
}

/**
 * Lets entities that `tx` has just created continue from their former names. Returns what was adopted, by `entityKey`.
 * If that is anything, rows have changed and the caller must read its entities again.
 */
export async function adoptEntities(tx: Queryable, source: Source, created: readonly NewEntity[]) {
  const adopted = new Map<string, Adoption["unseen"]>();
  const otherNames = (entity: NewEntity) => entity.formerly.filter((name) => entityKey(name) !== entityKey(entity));
  const asked = created.flatMap(otherNames);
  if (asked.length === 0) return adopted;

  // One query settles the usual case, in which there is no former row.
  const rows = await tx<
    EntityName[]
  >`select * from ${namedRows(tx, asked)} where ${refOfNamed(tx, source.name)} is not null`;
  const stored = new Set(rows.map(entityKey));
  let unreadable: Error | undefined;
  for (const entity of created) {
    const names = otherNames(entity).filter((name) => stored.has(entityKey(name)));
    if (names.length === 0) continue;
    const formers = await lockFormers(tx, source.name, names).catch((error) => {
      unreadable = setAsideDependents(tx, entity.eventIds, error);
    });
    const adoption = formers && planAdoption(source, entity, formers);
    if (!adoption) continue;
    await adopt(tx, source.name, entity, adoption);
    adopted.set(entityKey(entity), adoption.unseen);
  }
  if (unreadable) throw unreadable;
  return adopted;
}

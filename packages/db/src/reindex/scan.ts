// The first pass of a reindex. It reads every kept event, corrects types and subjects, and queues the events whose
// entity must be corrected. No entity changes yet, because its newest event may be further on.
import {
  type EntityName,
  entityKey,
  entityOf,
  hasChanged,
  type KeptEvent,
  looksTheSame,
  mayChangeState,
  type Rereading,
  rebuildEntity,
  reread,
  type Source,
  withBatch,
} from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { lockAgainstErasure } from "./erasure-lock.ts";
import { readEntities, readHistories, targetOf } from "./histories.ts";
import { listEventIds, readKept } from "./kept-events.ts";

/** The entities that the events described before, or describe today. */
export function entitiesNamedBy(events: readonly Rereading[]): EntityName[] {
  const names = events.flatMap(({ before, after }) => [entityOf(before) ?? [], entityOf(after) ?? []].flat());
  return [...new Map(names.map((name) => [entityKey(name), name])).values()];
}

/** Among events whose records are right, finds those that change their entity's state by today's ranks. */
async function findMisplaced(sql: Queryable, source: Source, events: readonly Rereading[]): Promise<Rereading[]> {
  const entities = await readEntities(sql, source.name, entitiesNamedBy(events));
  const states = new Map(entities.map((entity) => [entityKey(entity), entity.state]));
  const suspects = events.filter((event) => {
    const state = event.update && states.get(entityKey(event.update));
    return state && mayChangeState(event, state);
  });
  if (suspects.length === 0) return [];

  const suspected = new Set(entitiesNamedBy(suspects).map(entityKey));
  const contested = entities.filter((entity) => suspected.has(entityKey(entity)));
  const ids = suspects.map(({ eventId }) => eventId);
  const histories = withBatch(await readHistories(sql, source, contested, ids), suspects);
  const wrong = new Set<string>();
  for (const [key, entity] of histories) {
    const [before, after] = [entity.state, rebuildEntity(entity, histories)?.state];
    if (before && after && !(looksTheSame(before, after) && before.rank === after.rank)) wrong.add(key);
  }
  return suspects.filter(({ update }) => update && wrong.has(entityKey(update)));
}

export interface Differences {
  /** The events whose entity, or whose place in it, must be corrected. */
  outdated: Rereading[];
  relabelled: Rereading[];
  unreadable: Rereading[];
}

/** Compares events with what is recorded about them. It changes nothing. */
export async function findDifferences(
  sql: Queryable,
  source: Source,
  kept: readonly KeptEvent[],
): Promise<Differences> {
  const events = kept.map((event) => reread(source, event));
  const unchanged = events.filter((event) => event.update && !hasChanged(event));
  return {
    outdated: [...events.filter(hasChanged), ...(await findMisplaced(sql, source, unchanged))],
    relabelled: events.filter((event) => event.relabelled),
    unreadable: events.filter((event) => event.unreadable),
  };
}

/** Scans the next page of the range. `after` in the result is where the next page starts. */
export async function scanForReindex(tx: Queryable, source: Source, range: { after: string; last: string }) {
  await lockAgainstErasure(tx);
  const { events, ids } = await readKept(tx, await listEventIds(tx, source.name, range));
  // An earlier reindex may have been abandoned, and its config may have been different.
  await tx`delete from hookwell_private.reindex_queue where event_id = any (${ids}::bigint[])`;
  const differences = await findDifferences(tx, source, events);
  const { outdated, relabelled } = differences;
  const relabelledIds = relabelled.map(({ eventId }) => eventId);
  await tx.batch([
    tx`
      insert into hookwell_private.reindex_queue (source, event_id, target, changed_at_ns)
      select ${source.name}, * from unnest(
        ${outdated.map(({ eventId }) => eventId)}::bigint[],
        ${outdated.map(({ update }) => targetOf(update))}::text[],
        ${outdated.map(({ update }) => String(update?.changedAtNs ?? 0n))}::bigint[]
      )`,
    tx`
      update hookwell_private.events e set type = given.type
      from unnest(${relabelledIds}::bigint[], ${relabelled.map(({ type }) => type)}::text[]) as given (id, type)
      where e.id = any (${relabelledIds}::bigint[]) and e.id = given.id and e.type <> given.type`,
    tx`
      update hookwell_private.dispatches d set subject = given.subject
      from unnest(${relabelledIds}::bigint[], ${relabelled.map(({ subject }) => subject)}::text[]) as given (id, subject)
      where d.event_id = any (${relabelledIds}::bigint[]) and d.event_id = given.id`,
  ]);
  return { ...differences, read: events.length, after: ids.at(-1) ?? range.last };
}

/** The sources that have a reindex left unfinished. One that is running updates its record with every batch. */
export async function findAbandonedReindexes(sql: Queryable): Promise<string[]> {
  const rows = await sql<{ source: string }[]>`
    select source from (
      select distinct on (request->>'source') request->>'source' as source, state, updated_at
      from hookwell_private.audit where action = 'reindex' order by request->>'source', id desc
    ) latest
    where state = 'interrupted' or (state = 'running' and updated_at < now() - interval '1 minute')`;
  return rows.map((row) => row.source);
}

// The first pass of a reindex. It reads every kept event, and queues those that must be corrected. Nothing else changes
// yet, because an entity's newest event may be further on, and so may an event on which the reading fails.

import { type EntityName, entityKey, entityOf } from "@hookwell/core";
import type { Keyring, Queryable } from "@hookwell/db";
import { findMissingAliases } from "@hookwell/db";
import { readEntities, readHistories, targetOf } from "./histories.ts";
import { listEventIds, rereadPage } from "./kept-events.ts";
import { withBatch } from "./rules/plan-reindex.ts";
import { looksTheSame, mayChangeState, rebuildEntity } from "./rules/rebuild-entity.ts";
import { hasChanged, type Reindexing, type Rereading } from "./rules/reread.ts";

/** The entities that the events described before, or describe today. */
export function entitiesNamedBy(events: readonly Rereading[]): EntityName[] {
  const names = events.flatMap(({ before, after }) => [entityOf(before) ?? [], entityOf(after) ?? []].flat());
  return [...new Map(names.map((name) => [entityKey(name), name])).values()];
}

/** Among events whose records are right, finds those that change their entity's state by today's ranks. */
async function findMisplaced(
  sql: Queryable,
  keyring: Keyring,
  reindexing: Reindexing,
  events: readonly Rereading[],
): Promise<Rereading[]> {
  const entities = await readEntities(sql, reindexing.source.name, entitiesNamedBy(events));
  const states = new Map(entities.map((entity) => [entityKey(entity), entity.state]));
  const suspects = events.filter((event) => {
    const state = event.update && states.get(entityKey(event.update));
    return state && mayChangeState(event, state);
  });
  if (suspects.length === 0) return [];

  const suspected = new Set(entitiesNamedBy(suspects).map(entityKey));
  const contested = entities.filter((entity) => suspected.has(entityKey(entity)));
  const ids = suspects.map(({ eventId }) => eventId);
  const histories = withBatch(await readHistories(sql, keyring, reindexing, contested, ids), suspects);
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
  /** The events whose retries would now have a key that is not recorded. */
  rekeyed: Rereading[];
  unreadable: Rereading[];
}

/** Compares events with what is recorded about them. It changes nothing. */
export async function findDifferences(
  sql: Queryable,
  keyring: Keyring,
  reindexing: Reindexing,
  events: readonly Rereading[],
): Promise<Differences> {
  const unchanged = events.filter((event) => event.update && !hasChanged(event));
  return {
    outdated: [...events.filter(hasChanged), ...(await findMisplaced(sql, keyring, reindexing, unchanged))],
    relabelled: events.filter((event) => event.relabelled),
    rekeyed: await findMissingAliases(sql, reindexing.source.name, events),
    unreadable: events.filter((event) => event.unreadable),
  };
}

/** Scans the next page of the range. `after` in the result is where the next page starts. */
export async function scanForReindex(
  tx: Queryable,
  keyring: Keyring,
  reindexing: Reindexing,
  range: { after: string; last: string },
) {
  const source = reindexing.source.name;
  const { events, ids } = await rereadPage(tx, keyring, reindexing, await listEventIds(tx, source, range));
  // An earlier reindex may have been abandoned, and its config may have been different.
  await tx`delete from hookwell_private.reindex_queue where event_id = any (${ids}::bigint[])`;
  const { outdated, relabelled, rekeyed, unreadable } = await findDifferences(tx, keyring, reindexing, events);
  const queued = [...new Set([...outdated, ...relabelled, ...rekeyed])];
  await tx`
    insert into hookwell_private.reindex_queue (source, event_id, target, changed_at_ns)
    select ${source}, * from unnest(
      ${queued.map(({ eventId }) => eventId)}::bigint[],
      ${queued.map(({ after }) => targetOf(entityOf(after)))}::text[],
      ${queued.map(({ after }) => String(after.entity?.changedAtNs ?? 0n))}::bigint[]
    )`;
  return {
    read: events.length,
    queued: queued.length,
    unreadableIds: unreadable.map(({ eventId }) => eventId),
    after: ids.at(-1) ?? range.last,
  };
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

// The first pass of a reindex. It reads every kept event, and queues those that must be corrected. No entity changes
// yet, because an entity's newest event may be further on, and so may an event on which the reading fails.

import { type EntityName, entityKey, entityOf } from "@hookwell/core";
import {
  ENTITY_STATE,
  e,
  findMissingAliases,
  fragment,
  heldEntityOf,
  type IdRange,
  isAmongNamed,
  type Keyring,
  listEventIds,
  n,
  noteLiveEvent,
  type Queryable,
  recordSubjectHashes,
} from "@hookwell/db";
import { readHistories } from "./histories.ts";
import { rereadPage } from "./kept-events.ts";
import { addToQueue, removeFromQueue } from "./reindex-queue.ts";
import { withBatch } from "./rules/plan-reindex.ts";
import { looksTheSame, mayChangeState, rebuildEntity } from "./rules/rebuild-entity.ts";
import { hasChanged, type Reindexing, type Rereading } from "./rules/reread.ts";

/** The entities that the events described before, or describe today. */
export function entitiesNamedBy(events: readonly Rereading[]): EntityName[] {
  const names = events.flatMap(({ before, after }) => [entityOf(before) ?? [], entityOf(after) ?? []].flat());
  return [...new Map(names.map((name) => [entityKey(name), name])).values()];
}

/** Reads entities without locking or creating them. */
export async function readEntities(sql: Queryable, source: string, names: readonly EntityName[]) {
  const isWanted = fragment`${isAmongNamed(source, names)} and ${n.version} > 0`;
  return (await sql.select(ENTITY_STATE).from(n).where(isWanted)).map(heldEntityOf);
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

interface Differences {
  /** The events whose entity, or whose place in it, must be corrected. */
  outdated: Rereading[];
  relabelled: Rereading[];
  /** The events whose retries would now have a key that is not recorded. */
  rekeyed: Rereading[];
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
  };
}

/** Scans the next page of the range. `after` in the result is where the next page starts. */
export async function scanForReindex(tx: Queryable, keyring: Keyring, reindexing: Reindexing, range: IdRange) {
  const source = reindexing.source.name;
  // Pruned events are listed too, so that the query's work is bounded however many there are.
  const listed = await listEventIds(tx, fragment`${e.source} = ${source}`, range);
  const { events, ids } = await rereadPage(tx, keyring, reindexing, listed);
  // The events may be from before the provider could tell their mode.
  if (events.some(({ isLive }) => isLive)) await noteLiveEvent(tx, source);
  // An earlier reindex may have been abandoned, and its config may have been different.
  await removeFromQueue(tx, ids);
  const { outdated, relabelled, rekeyed } = await findDifferences(tx, keyring, reindexing, events);
  // A preset that lists more subjects changes every event, and the second pass would make dispatch wait far longer.
  const rehashed = relabelled.filter((event) => event.hasOnlyNewHashes);
  await recordSubjectHashes(tx, rehashed);
  const queued = [...new Set([...outdated, ...relabelled.filter((event) => !event.hasOnlyNewHashes), ...rekeyed])];
  await addToQueue(tx, source, queued);
  return {
    read: events.length,
    queued: queued.length,
    rehashed: rehashed.length,
    failing: events.filter(({ failures }) => failures.length > 0).length,
    missingKeyError: events.find((event) => event.missingKeyError)?.missingKeyError,
    hasReadWebhook: events.some(({ failures, isAnswer }) => failures.length === 0 && !isAnswer),
    unreadableIds: events.filter(({ unreadable }) => unreadable).map(({ eventId }) => eventId),
    after: ids.at(-1) ?? range.last,
  };
}

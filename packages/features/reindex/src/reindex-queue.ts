// The events that the first pass has found to read differently, and that the second has yet to correct.
import { hash } from "node:crypto";
import { type EntityName, type EventId, entityKey, entityOf } from "@hookwell/core";
import { fields, insertSelect, isAnyOf, pick, pickLike, type Queryable, reindexQueue, rowsAs } from "@hookwell/db";
import type { Rereading } from "./rules/reread.ts";

/** How the queue names an entity. */
export const targetOf = (name: EntityName | undefined) => (name ? hash("sha256", entityKey(name), "base64") : "");

export async function addToQueue(tx: Queryable, source: string, events: readonly Rereading[]): Promise<void> {
  const rows = events.map(({ eventId, after }) => ({
    eventId,
    target: targetOf(entityOf(after)),
    changedAtNs: String(after.entity?.changedAtNs ?? 0n),
  }));
  const columns = pick(reindexQueue, "eventId", "target", "changedAtNs");
  const given = rowsAs("given", rows, columns);
  await tx`${insertSelect(reindexQueue, { source, ...pickLike(given, columns) })} from ${given}`;
}

/** An entity's events are together, with the newest first. */
export function listQueued(tx: Queryable, source: string, limit: number) {
  const { eventId, target, changedAtNs } = reindexQueue;
  return tx`
    select ${fields({ id: eventId, target })} from ${reindexQueue} where ${reindexQueue.source} = ${source}
    order by ${target} desc, ${changedAtNs} desc limit ${limit}`;
}

export const removeFromQueue = (tx: Queryable, ids: readonly EventId[]) =>
  tx.delete(reindexQueue).where(isAnyOf(reindexQueue.eventId, ids));

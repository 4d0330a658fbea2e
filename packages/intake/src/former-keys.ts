// Stores events whose key was corrected, so that a vendor's retry across the upgrade is a duplicate in both directions.
//
// Backwards: an event that is already stored under its former key is a duplicate. A former key may have been shared by
// distinct events, so the stored body is read again to see which of them it is.
//
// Forwards: version 0.1 looks only for former keys. While any of its processes is live, an event is stored under its
// former key if that is free. Its digest column holds the hash of its corrected key, so that either key finds it.
import { hash } from "node:crypto";
import { identifyDelivery, isRefusal, type NewEvent, type Source } from "@hookwell/core";
import { canUseCorrectedKeys, type Database, findKeyHolders, type KeyHolder, type NewDelivery } from "@hookwell/db";

type Ids = (string | null)[] | undefined;

export const hasFormerKey = (event: NewEvent) => event.formerKey !== undefined;

/** Returns a test of whether an event is the one that was stored under a former key, or is part of that batch. */
function recognizerFor(source: Source, { digest, content }: KeyHolder): (event: NewEvent) => boolean {
  // This version stored the event, so the unique index on the digest detects a duplicate.
  if (digest !== null && !source.provider.distinctBodies) return () => false;
  const identified = content && identifyDelivery(source, { method: "POST", query: "", ...content }, "");
  // With no body to compare, the key alone decides, as it did when the event was stored.
  if (!identified || isRefusal(identified)) return () => true;
  const keys = new Set(identified.events.map((event) => event.key));
  return (event) => keys.has(event.key);
}

/** Chooses the key under which each event is offered. `borrowers` are the positions of those given a free former key. */
async function chooseKeys(sql: Database, source: Source, delivery: NewDelivery, mayBorrow: boolean) {
  const formerKeys = [...new Set(delivery.events.flatMap((event) => event.formerKey ?? []))];
  const holders = await findKeyHolders(sql, delivery, formerKeys);
  const recognizers = new Map(holders.map((holder) => [holder.key, recognizerFor(source, holder)]));
  const free = new Set(mayBorrow ? formerKeys.filter((key) => !recognizers.has(key)) : []);
  const borrowers: number[] = [];
  const events = delivery.events.map((event, position) => {
    const { key, formerKey } = event;
    if (formerKey === undefined) return event;
    const borrows = free.delete(formerKey);
    if (borrows) borrowers.push(position);
    const usesFormerKey = borrows || recognizers.get(formerKey)?.(event);
    return { ...event, key: usesFormerKey ? formerKey : key, digest: event.digest ?? hash("sha256", key) };
  });
  return { events, borrowers };
}

/** Commits a delivery in which some events have a former key. Throws if Postgres cannot be asked about those keys. */
export async function commitWithFormerKeys(
  sql: Database,
  source: Source,
  delivery: NewDelivery,
  commit: (delivery: NewDelivery) => Promise<Ids>,
): Promise<Ids> {
  const { events, borrowers } = await chooseKeys(sql, source, delivery, !(await canUseCorrectedKeys(sql)));
  const ids = await commit({ ...delivery, events });
  const refused = borrowers.filter((position) => ids?.[position] === null);
  if (!ids || refused.length === 0) return ids;

  // A different event may have taken the former key in the meantime. These would then be lost as false duplicates.
  const again = { ...delivery, events: refused.map((position) => delivery.events[position] as NewEvent) };
  const laterIds = await commit({ ...again, events: (await chooseKeys(sql, source, again, false)).events });
  if (!laterIds) return undefined;
  for (const [index, position] of refused.entries()) ids[position] = laterIds[index] ?? null;
  return ids;
}

// A vendor may retry an event after its key was corrected. If the event is stored under its former key, it is offered
// under that key again, and so is a duplicate. Distinct events may have shared a former key, so the stored body is read
// again to see which of them it is.

import { identifyStored, type NewEvent, type Source } from "@hookwell/core";
import type { Keyring } from "@hookwell/db";
import { findKeyHolders, type KeyHolder, type NewDelivery, type Queryable } from "@hookwell/db";

export const hasFormerKey = (event: NewEvent) => event.formerKey !== undefined;

/** Returns a test of whether an event is the one that was stored under a former key, or is part of that batch. */
function recognizerFor(source: Source, { content }: KeyHolder): (event: NewEvent) => boolean {
  const keys = new Set(content ? identifyStored(source, content).map((event) => event.key) : []);
  // With no body to compare, the key alone decides, as it did when the event was stored.
  return (event) => keys.size === 0 || keys.has(event.key);
}

/** Returns the delivery with the keys under which to offer its events. Throws if Postgres cannot be asked. */
export async function withFormerKeys(
  sql: Queryable,
  keyring: Keyring,
  source: Source,
  delivery: NewDelivery,
): Promise<NewDelivery> {
  const formerKeys = [...new Set(delivery.events.flatMap((event) => event.formerKey ?? []))];
  if (formerKeys.length === 0) return delivery;
  const holders = await findKeyHolders(sql, keyring, delivery, formerKeys);
  const recognizers = new Map(holders.map((holder) => [holder.key, recognizerFor(source, holder)]));
  const events = delivery.events.map((event) =>
    event.formerKey !== undefined && recognizers.get(event.formerKey)?.(event)
      ? { ...event, key: event.formerKey }
      : event,
  );
  return { ...delivery, events };
}

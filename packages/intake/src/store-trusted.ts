// Stores events that did not arrive as deliveries, such as those of a catch-up. They have no signature, so the caller
// is responsible for their authenticity. They use the same unique keys as deliveries, so an event that arrives both
// ways is stored once.
import {
  type EventOrigin,
  type HeaderMap,
  keyTenantOf,
  type NewEvent,
  type Source,
  withoutCredentials,
} from "@hookwell/core";
import { type Database, type NewDelivery, storeDeliveries } from "@hookwell/db";
import { commitWithFormerKeys, hasFormerKey } from "./former-keys.ts";

type TrustedOrigin = Exclude<EventOrigin, "delivery">;

export interface TrustedEvent extends NewEvent {
  headers: HeaderMap;
  /** Now by default. */
  receivedAtMs?: number;
}

/** For each event its new id, or null if it was stored already. */
type Ids = (string | null)[];

function asDelivery(source: Source, origin: TrustedOrigin, event: TrustedEvent): NewDelivery {
  return {
    source: source.name,
    keyTenant: keyTenantOf(source, event.tenant),
    receivedAtMs: event.receivedAtMs ?? Date.now(),
    headers: JSON.stringify(withoutCredentials(source, event.headers)),
    trace: null,
    origin,
    events: [event],
  };
}

/**
 * Stores events that need no verification, and returns each one's new id, or null if it was stored already. Throws if
 * Postgres cannot be used. The workers' sweep finds the new events within a few seconds. Pass a few MiB at most.
 *
 * @example
 * const [id] = await storeTrusted(sql, source, "import", [{ key, type, digest: null, body, headers, receivedAtMs }]);
 */
export async function storeTrusted(
  sql: Database,
  source: Source,
  origin: TrustedOrigin,
  events: readonly TrustedEvent[],
): Promise<Ids> {
  if (events.length === 0) return [];
  const deliveries = events.map((event) => asDelivery(source, origin, event));
  if (!events.some(hasFormerKey)) return (await storeDeliveries(sql, deliveries)).flat();
  const commit = async (delivery: NewDelivery) => (await storeDeliveries(sql, [delivery])).flat();
  const ids: Ids = [];
  for (const delivery of deliveries) ids.push((await commitWithFormerKeys(sql, source, delivery, commit))?.[0] ?? null);
  return ids;
}

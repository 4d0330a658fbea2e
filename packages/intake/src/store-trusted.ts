// Stores events that did not arrive as deliveries, such as those of a catch-up. They have no signature, so the caller
// is responsible for their authenticity. They use the same unique keys as deliveries, so an event that arrives both
// ways is stored once.

import {
  type EventOrigin,
  type HeaderMap,
  keyTenantOf,
  type NewEvent,
  readingOf,
  readOffered,
  type Source,
  withoutCredentials,
} from "@hookwell/core";
import {
  type Database,
  insertDeliveries,
  type Keyring,
  leaveOutErased,
  limitIdleTime,
  type NewDelivery,
  type Queryable,
  retryingConflicts,
} from "@hookwell/db";
import { withFormerKeys } from "./former-keys.ts";
import { storeForEachTenant } from "./tenants/shared-keys.ts";

type TrustedOrigin = Exclude<EventOrigin, "delivery">;

export interface TrustedEvent extends NewEvent {
  headers: HeaderMap;
  /** Now by default. */
  receivedAtMs?: number;
  /** When the vendor says that it happened. It is not stored if its person or tenant was erased after that. */
  happenedAtMs?: number;
}

/** For each event its new id, or null if it was stored already or is erased. */
type Ids = (string | null)[];

function asDelivery(source: Source, origin: TrustedOrigin, event: TrustedEvent): NewDelivery {
  return {
    source: source.name,
    keyTenant: keyTenantOf(source, event.tenant),
    reading: readingOf(source),
    receivedAtMs: event.receivedAtMs ?? Date.now(),
    headers: JSON.stringify(withoutCredentials(source, event.headers)),
    trace: null,
    origin,
    events: [event],
  };
}

export function withoutErased<Item>(
  sql: Queryable,
  source: Source,
  items: readonly Item[],
  eventOf: (item: Item) => TrustedEvent | undefined,
) {
  return leaveOutErased(sql, source.name, items, (item) => {
    const event = eventOf(item);
    return event && { event: readOffered(source, event), atMs: event.happenedAtMs ?? event.receivedAtMs ?? Date.now() };
  });
}

/**
 * Stores events that need no verification, and returns each one's new id, or null if it was stored already. Throws if
 * Postgres cannot be used. The workers' sweep finds the new events within a few seconds. Pass a few MiB at most.
 *
 * @example
 * const [id] = await storeTrusted(sql, keyring, source, "import", [{ key, type, digest: null, body, headers, receivedAtMs }]);
 */
export async function storeTrusted(
  sql: Database,
  keyring: Keyring,
  source: Source,
  origin: TrustedOrigin,
  events: readonly TrustedEvent[],
): Promise<Ids> {
  if (events.length === 0) return [];
  const store = async (tx: Queryable) => {
    await tx`select ${limitIdleTime()}`;
    const allowed = await withoutErased(tx, source, events, (event) => event);
    const given = allowed.map((event) => ({ source, delivery: asDelivery(source, origin, event) }));
    const offered = await withFormerKeys(tx, keyring, given);
    const insert = (some: NewDelivery[]) => insertDeliveries(tx, keyring, some, { awaitDispatch: true });
    const ids = (await storeForEachTenant(tx, keyring, offered, insert)).flat();
    const idOf = new Map(allowed.map((event, index) => [event, ids[index]]));
    return events.map((event) => idOf.get(event) ?? null);
  };
  return retryingConflicts(() => sql.transaction(store));
}

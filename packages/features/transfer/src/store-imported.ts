// Imported events are stored and dispatched in one transaction. They never enter the inbox, because a worker that took
// them from there would run their handlers.

import { type ExportedEvent, keyTenantOf, type ReadEvent, readImported, type Source } from "@hookwell/core";
import type { Keyring, Queryable } from "@hookwell/db";
import {
  dispatchEvents,
  insertDeliveries,
  type NewDelivery,
  type QueuedRun,
  readSubscriptions,
  withCustomPlan,
} from "@hookwell/db";

function asDelivery(source: Source, event: ExportedEvent): NewDelivery {
  const { tenant, key, digest, type, content } = event;
  return {
    source: source.name,
    keyTenant: keyTenantOf(source, tenant),
    receivedAtMs: event.receivedAt.getTime(),
    headers: JSON.stringify(content?.headers ?? {}),
    trace: null,
    // A refresh stays one, because that is how every reader knows that its payload is not a webhook.
    origin: event.origin === "refresh" ? "refresh" : "import",
    events: [{ tenant, key, digest, type, body: content?.body ?? Buffer.alloc(0) }],
  };
}

/** Returns the events that an import would store: those that are neither stored already nor repeats in the list. */
export async function findNewEvents(sql: Queryable, source: Source, events: readonly ExportedEvent[]) {
  const rows = await withCustomPlan(
    sql,
    sql<{ position: number }[]>`
      select min(position)::int as position
      from unnest(
        ${events.map((event) => keyTenantOf(source, event.tenant))}::text[],
        ${events.map((event) => event.key)}::text[], ${events.map((event) => event.digest)}::text[]
      ) with ordinality as given (key_tenant, key, digest, position)
      where coalesce(
        (select id from hookwell_private.events e
          where (e.key, e.source, e.key_tenant) = (given.key, ${source.name}, given.key_tenant)),
        (select id from hookwell_private.events e
          where (e.digest, e.source, e.key_tenant) = (decode(given.digest, 'hex'), ${source.name}, given.key_tenant))
      ) is null
      group by key_tenant, key`,
  );
  return rows.map(({ position }) => events[position - 1] as ExportedEvent);
}

/**
 * Stores the events that are new, and advances their entities. Only those for which `runsHandlers` holds get runs.
 * Returns the stored events and their pending runs.
 */
export async function importEvents(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  events: readonly ExportedEvent[],
  runsHandlers: (event: ExportedEvent) => boolean,
): Promise<{ stored: ExportedEvent[]; runs: QueuedRun[] }> {
  const deliveries = events.map((event) => asDelivery(source, event));
  const ids = (await insertDeliveries(tx, keyring, deliveries, { awaitDispatch: false })).flat();
  const fresh = events.flatMap((event, index) => (ids[index] ? [{ event, id: ids[index] }] : []));
  const withoutBody = fresh.filter(({ event }) => !event.content).map(({ id }) => id);
  if (withoutBody.length > 0) {
    await tx`update hookwell_private.events set body = null, headers = null where id = any (${withoutBody}::bigint[])`;
  }

  const [silent, handled]: [ReadEvent[], ReadEvent[]] = [[], []];
  for (const { event, id } of fresh) (runsHandlers(event) ? handled : silent).push(readImported(source, id, event));
  // These go first, so that no handler is given a state that one of them has replaced.
  if (silent.length > 0) await dispatchEvents(tx, keyring, source, silent, []);
  const stored = fresh.map(({ event }) => event);
  if (handled.length === 0) return { stored, runs: [] };
  const { runs } = await dispatchEvents(tx, keyring, source, handled, await readSubscriptions(tx, source.name));
  return { stored, runs };
}

/** An import learns its size only as it reads its lines. */
export async function raiseAuditTotal(tx: Queryable, id: string, by: number): Promise<void> {
  await tx`update hookwell_private.audit set total = total + ${by} where id = ${id}`;
}

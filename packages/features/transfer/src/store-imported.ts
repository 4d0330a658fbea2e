// Imported events are stored and dispatched in one transaction. They never enter the inbox, because a worker that took
// them from there would run their handlers.

import {
  type ExportedEvent,
  isAnswer,
  keyTenantOf,
  NO_EVENT,
  type ReadEvent,
  readImported,
  type Source,
} from "@hookwell/core";
import {
  audit,
  clearBodies,
  type DispatchOptions,
  dispatchEvents,
  e,
  fields,
  fragment,
  idOfOriginal,
  insertDeliveries,
  type Keyring,
  keepSpellings,
  leaveOutErased,
  type NewDelivery,
  noteForeignReading,
  type Queryable,
  readSubscriptions,
  rowsAs,
  withCustomPlan,
} from "@hookwell/db";
import { findTakenByOthers, storeForEachTenant } from "@hookwell/intake";

const bodyOf = ({ content }: ExportedEvent) => content?.body ?? Buffer.alloc(0);

function asDelivery(source: Source, event: ExportedEvent): NewDelivery {
  const { tenant, key, digest, type, content } = event;
  return {
    source: source.name,
    keyTenant: keyTenantOf(source, tenant),
    receivedAtMs: event.receivedAt.getTime(),
    headers: JSON.stringify(content?.headers ?? {}),
    trace: null,
    // An answer keeps its origin, because that is how every reader knows that its payload is not a webhook.
    origin: isAnswer(event.origin) ? event.origin : "import",
    events: [{ tenant, key, digest, type, body: bodyOf(event) }],
  };
}

/** Leaves out the events that arrived before their person or tenant was erased here. */
export function withoutErased(sql: Queryable, source: Source, events: readonly ExportedEvent[]) {
  return leaveOutErased(sql, source.name, events, (event) => ({
    event: readImported(source, NO_EVENT, event),
    atMs: event.receivedAt.getTime(),
  }));
}

/** Returns the events that an import would store: those that are neither stored already nor repeats in the list. */
export async function findNewEvents(
  sql: Queryable,
  keyring: Keyring,
  source: Source,
  events: readonly ExportedEvent[],
) {
  if (events.length === 0) return [];
  const keys = events.map(({ tenant, key, digest }) => ({
    keyTenant: keyTenantOf(source, tenant),
    tenant,
    key,
    digest,
  }));
  const given = rowsAs(
    "given",
    keys,
    { keyTenant: e.keyTenant, tenant: e.tenant, key: e.key, digest: "text" },
    { numbered: true },
  );
  const rows = await withCustomPlan(
    sql,
    sql`
      select ${fields({ place: fragment<number>`min(${given.place})::int` })} from ${given}
      where ${idOfOriginal({ ...given, source: source.name })} is null
      group by ${given.tenant}, ${given.key}`,
  );
  const fresh = new Set(rows.map(({ place }) => events[place - 1] as ExportedEvent));
  const taken = events.flatMap((event) => (fresh.has(event) ? [] : { ...event, body: bodyOf(event), event }));
  return [...fresh, ...(await findTakenByOthers(sql, keyring, source, taken)).map(({ event }) => event)];
}

export interface ImportRules extends Pick<DispatchOptions, "asksVendor"> {
  runsHandlers(event: ExportedEvent): boolean;
}

/** Stores the events that are new, and advances their entities. Returns them with their ids, and their pending runs. */
export async function importEvents(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  events: readonly ExportedEvent[],
  { runsHandlers, asksVendor }: ImportRules,
) {
  const deliveries = events.map((event) => asDelivery(source, event));
  const keyTenants = deliveries.map(({ keyTenant = "" }) => keyTenant);
  await keepSpellings(tx, source.name, keyTenants);
  const offered = deliveries.map((delivery) => ({ source, delivery }));
  const insert = (some: NewDelivery[]) => insertDeliveries(tx, keyring, some, { awaitDispatch: false });
  const ids = (await storeForEachTenant(tx, keyring, offered, insert)).flat();
  const fresh = events.flatMap((event, index) => (ids[index] ? [{ event, id: ids[index] }] : []));
  const withoutBody = fresh.filter(({ event }) => !event.content).map(({ id }) => id);
  if (withoutBody.length > 0) await clearBodies(tx, withoutBody);

  const [silent, handled]: [ReadEvent[], ReadEvent[]] = [[], []];
  for (const { event, id } of fresh) (runsHandlers(event) ? handled : silent).push(readImported(source, id, event));
  const subscriptions = await readSubscriptions(tx, source.name);
  const dispatch = async (some: ReadEvent[], options: DispatchOptions) =>
    some.length > 0
      ? dispatchEvents(tx, keyring, source, some, subscriptions, { ...options, asksVendor })
      : { records: [], runs: [] };
  // These go first, so that no handler is given a state that one of them has replaced.
  const first = await dispatch(silent, { only: [] });
  const { records, runs } = await dispatch(handled, { background: true });
  if (fresh.length > 0) await noteForeignReading(tx, source);
  return { stored: fresh, records: [...first.records, ...records], runs };
}

/** An import learns its size only as it reads its lines. */
export async function raiseAuditTotal(tx: Queryable, id: string, by: number): Promise<void> {
  await tx`update ${audit} set ${audit.total} = ${audit.total} + ${by} where ${audit.id} = ${id}`;
}

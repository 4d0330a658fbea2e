// Records an event's corrected type, subject, tenant and key. A stored key never changes, because handlers have seen it
// and encryption is bound to it. A corrected key becomes an *alias*: a row with that key and no body, so that the unique
// index makes a retry a duplicate under either key.
import { ALIAS_TYPE, type Correction } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";

type Rekeyed = Pick<Correction, "eventId" | "keyTenant" | "correctedKeys">;

interface KeyHolder {
  eventId: string;
  /** The row that has the corrected key, if any does. */
  holderId: string | null;
  isAlias: boolean;
  isWaiting: boolean;
}

function keyRows(sql: Queryable, events: readonly Rekeyed[]) {
  const rows = events.flatMap((event) => event.correctedKeys.map((key) => ({ ...event, key })));
  return sql`
    unnest(
      ${rows.map(({ eventId }) => eventId)}::bigint[], ${rows.map(({ keyTenant }) => keyTenant)}::text[],
      ${rows.map(({ key }) => key)}::text[]
    ) as given (event_id, key_tenant, key)`;
}

const hasCorrectedKey = ({ correctedKeys }: Rekeyed) => correctedKeys.length > 0;

async function findHolders(sql: Queryable, source: string, events: readonly Rekeyed[]): Promise<KeyHolder[]> {
  if (!events.some(hasCorrectedKey)) return [];
  return withCustomPlan(
    sql,
    sql<KeyHolder[]>`
      select given.event_id as "eventId", e.id as "holderId", e.type = ${ALIAS_TYPE} as "isAlias",
        exists (select from hookwell_private.inbox where source = ${source} and event_id = e.id offset 0) as "isWaiting"
      from ${keyRows(sql, events)} left join lateral (
        select id, type from hookwell_private.events
        where (key, source, key_tenant) = (given.key, ${source}, given.key_tenant) limit 1
      ) e on true`,
  );
}

/** The events with a corrected key that is free, or that an event awaiting dispatch has. */
export async function findMissingAliases<Event extends Rekeyed>(
  sql: Queryable,
  source: string,
  events: readonly Event[],
) {
  const holders = await findHolders(sql, source, events);
  const ids = new Set(holders.filter((one) => !one.holderId || one.isWaiting).map(({ eventId }) => eventId));
  return events.filter(({ eventId }) => ids.has(eventId));
}

/** Adds the aliases whose keys are free, and returns the rows that have the keys afterwards. */
async function addAliases(tx: Queryable, source: string, events: readonly Rekeyed[]): Promise<KeyHolder[]> {
  if (!events.some(hasCorrectedKey)) return [];
  await tx`
    insert into hookwell_private.events (source, tenant, key_tenant, key, type, received_at)
    select e.source, e.tenant, e.key_tenant, given.key, ${ALIAS_TYPE}, e.received_at
    from ${keyRows(tx, events)}, lateral (select * from hookwell_private.events where id = given.event_id limit 1) e
    order by given.key collate "C"
    on conflict do nothing`;
  return findHolders(tx, source, events);
}

/** Turns retries that are out of the inbox into aliases. */
async function dropRetries(tx: Queryable, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx`
    update hookwell_private.events set type = ${ALIAS_TYPE}, body = null, headers = null where id = any (${ids}::bigint[])`;
}

/** For events that were dispatched. Returns how many waiting events it dropped as retries of them. */
export async function recordCorrectedKeys(tx: Queryable, source: string, events: readonly Rekeyed[]): Promise<number> {
  const waiting = (await addAliases(tx, source, events)).flatMap((one) => (one.isWaiting && one.holderId) || []);
  if (waiting.length === 0) return 0;
  const taken = await tx<{ id: string }[]>`
    delete from hookwell_private.inbox where source = ${source} and event_id = any (${waiting}::bigint[])
    returning event_id as id`;
  await dropRetries(
    tx,
    taken.map(({ id }) => id),
  );
  return taken.length;
}

interface Labels {
  eventId: string;
  type: string;
  subject: string | null;
}

export async function recordLabels(tx: Queryable, events: readonly Labels[]): Promise<void> {
  if (events.length === 0) return;
  const ids = events.map(({ eventId }) => eventId);
  await tx.batch([
    tx`
      update hookwell_private.events e set type = given.type
      from unnest(${ids}::bigint[], ${events.map(({ type }) => type)}::text[]) as given (id, type)
      where e.id = any (${ids}::bigint[]) and e.id = given.id and e.type <> given.type`,
    tx`
      update hookwell_private.dispatches d set subject = given.subject
      from unnest(${ids}::bigint[], ${events.map(({ subject }) => subject)}::text[]) as given (id, subject)
      where d.event_id = any (${ids}::bigint[]) and d.event_id = given.id`,
  ]);
}

/**
 * Records what `identifyAgain` found in events that dispatch has taken, and returns the ids of those that are retries. An
 * alias does not make one a retry, because the ingest that stored both events told them apart.
 */
export async function correctWaitingEvents(tx: Queryable, source: string, corrections: readonly Correction[]) {
  if (corrections.length === 0) return new Set<string>();
  const labels = corrections.map(({ eventId, type, tenant }) => ({ id: eventId, type, tenant }));
  await tx`
    update hookwell_private.events e set type = given.type, tenant = given.tenant
    from json_to_recordset(${JSON.stringify(labels)}::text::json) as given (id bigint, type text, tenant text)
    where e.id = any (array[given.id]) and (e.type, e.tenant) <> (given.type, given.tenant)`;
  const holders = await addAliases(tx, source, corrections);
  const retries = new Set(holders.map(({ eventId }) => eventId));
  for (const { eventId, holderId, isAlias } of holders) if (!holderId || isAlias) retries.delete(eventId);
  await dropRetries(tx, [...retries]);
  return retries;
}

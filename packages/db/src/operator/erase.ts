import { MIB, type ReadEvent, type StoredEvent } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { dispatchEvents } from "../worker/dispatch-events.ts";
import { planned } from "./planned.ts";
import type { SourcedEntityName } from "./read-entities.ts";

const entitiesOf = (sql: Queryable, subject: string) => sql`
  select distinct e.source, d.entity_kind as kind, d.entity_id as id
  from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
  where d.subject = ${subject} and d.entity_id is not null`;

export async function readSubjectEntities(sql: Queryable, subject: string): Promise<SourcedEntityName[]> {
  return planned(sql, sql<SourcedEntityName[]>`${entitiesOf(sql, subject)}`);
}

/** The events that name the subject, and those of its entities that name nobody and still hold something. */
const eventsOf = (sql: Queryable, subject: string) => sql`
  select event_id, true as named from hookwell_private.dispatches where subject = ${subject}
  union all
  select d.event_id, false from (${entitiesOf(sql, subject)}) n
  join hookwell_private.dispatches d on d.entity_id = n.id and d.entity_kind = n.kind and d.subject is null
  join hookwell_private.events e on e.id = d.event_id and e.source = n.source
  where e.body is not null or d.status is not null`;

/** The entities whose winner is one of the events. */
const wonBy = (sql: Queryable, ids: readonly string[]) => sql`
  select n.ref from hookwell_private.dispatches d
  join hookwell_private.entities n on n.id = d.entity_id and n.kind = d.entity_kind and n.event_id = d.event_id
  where d.event_id = any (${ids}::bigint[])`;

export async function countErasable(sql: Queryable, subject: string) {
  const [row] = await planned(
    sql,
    sql<[{ events: number; entities: number; runs: number }]>`
      with found as (${eventsOf(sql, subject)})
      select (select count(*)::int from found) as events,
        (select count(*)::int from found join hookwell_private.dispatches d using (event_id)
          join hookwell_private.entities n on n.id = d.entity_id and n.kind = d.entity_kind and n.event_id = d.event_id
        ) as entities,
        (select count(*)::int from found join hookwell_private.runs using (event_id)
          where state in ('pending', 'running', 'dead')) as runs`,
  );
  return row;
}

/** Erases one batch. The events that name the subject go last, since only they lead to the others. */
export async function eraseBatch(tx: Queryable, subject: string) {
  const found = await planned(tx, tx`select event_id from (${eventsOf(tx, subject)}) found order by named limit 1000`);
  const ids: string[] = found.map((row) => row.event_id);
  const won = await planned(
    tx,
    tx`
      select ref from hookwell_private.entities
      where ref = any (array(${wonBy(tx, ids)})) and event_id = any (${ids}::bigint[]) order by ref for no key update`,
  );
  const refs: string[] = won.map((row) => row.ref);
  // Runs come before `committed_statuses`: once their claims are gone, no attempt can write a status or error back.
  const [, , , cancelled] = await tx.batch([
    tx`select from hookwell_private.events where id = any (${ids}::bigint[]) order by id for update`,
    tx`update hookwell_private.events set body = null, headers = null where id = any (${ids}::bigint[])`,
    tx`update hookwell_private.dispatches set status = null, subject = null where event_id = any (${ids}::bigint[])`,
    tx`
      update hookwell_private.runs set state = 'cancelled', claim = null, ended_at = now()
      where event_id = any (${ids}::bigint[]) and state in ('pending', 'running', 'dead') returning id`,
    tx`
      update hookwell_private.runs set error = null, failures = null
      where event_id = any (${ids}::bigint[]) and (error is not null or failures is not null)`,
    tx`update hookwell_private.entities set status = null, conflict = false where ref = any (${refs}::bigint[])`,
    tx`update hookwell_private.committed_statuses set status = null where entity_ref = any (${refs}::bigint[])`,
  ]);
  return { events: ids.length, entities: refs.length, runs: cancelled.length };
}

/** The next events of a source that await dispatch, up to a few megabytes of them. */
export async function readUndispatched(sql: Queryable, source: string, afterId: string, storedBy: Date) {
  const rows = await planned(
    sql,
    sql<(Omit<StoredEvent, "headers"> & { headers: string })[]>`
      select e.id, e.key, e.type, e.body, e.headers, e.received_at as "receivedAt"
      from (
        select event_id, sum(bytes) over (order by event_id) - bytes as before from hookwell_private.inbox
        where source = ${source} and event_id > ${afterId} and stored_at <= ${storedBy} order by event_id limit 500
      ) sized
      join hookwell_private.events e on e.id = sized.event_id
      where before < ${4 * MIB} and e.body is not null order by e.id`,
  );
  return rows.map((row): StoredEvent => ({ ...row, headers: JSON.parse(row.headers) }));
}

/**
 * Dispatches events to no handler and files them under the subject, for `eraseBatch` to find. Their entities advance,
 * so that an older event which comes later is stale. One that a worker holds is waited for, and is then filed already.
 */
export async function withdrawEvents(
  tx: Queryable,
  { source, subject }: { source: string; subject: string },
  events: readonly ReadEvent[],
): Promise<void> {
  if (events.length === 0) return;
  const taken = await tx`
    delete from hookwell_private.inbox
    where source = ${source} and event_id = any (${events.map((event) => event.id)}::bigint[]) returning event_id`;
  const takenIds = new Set(taken.map((row) => row.event_id));
  const filed = events.filter((event) => takenIds.has(event.id)).map((event) => ({ ...event, subject }));
  await dispatchEvents(tx, source, filed, []);
}

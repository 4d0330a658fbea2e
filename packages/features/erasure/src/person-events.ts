import {
  type EventId,
  MIB,
  type ReadEvent,
  type Source,
  type SourcedEntityName,
  type StoredEvent,
} from "@hookwell/core";
import {
  CONTENT,
  type ContentRow,
  decodeContent,
  deleteUnusedHeaders,
  dispatchEvents,
  fragment,
  type Keyring,
  listOf,
  lockAgainstReindex,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import { describeTargets } from "@hookwell/operations";

/** Whose data to erase. The same subject under two tenants may be two people. */
export interface Person {
  subject: string;
  /** Empty for the events that have no tenant, and undefined for all events. */
  tenant: string | undefined;
  /** Events that name the person by today's config, although dispatch recorded no subject or another one. */
  unlabelled?: readonly string[];
  /** Events that name someone else by today's config, although dispatch recorded no subject. */
  spared?: readonly string[];
  /** Leaves out the events that arrived after it. */
  cutoff?: Cutoff;
}

/** A moment in the stream of events. It needs a time as well, because a recovered rejection is an old event with a new id. */
export interface Cutoff {
  lastId: string;
  time: string;
}

export async function readCutoff(sql: Queryable): Promise<Cutoff> {
  const [row] = await sql<[{ lastId: string; now: Date }]>`
    select coalesce(max(id), 0) as "lastId", clock_timestamp() as now from hookwell_private.events`;
  return { lastId: row.lastId, time: row.now.toISOString() };
}

/** A condition on `events e`. */
const isBefore = (sql: Queryable, cutoff: Cutoff | undefined) =>
  cutoff ? sql`(e.id <= ${cutoff.lastId} or e.received_at <= ${cutoff.time}::text::timestamptz)` : sql`true`;

/** The events `e` that name the person, with their dispatches `d`. An erased one has no subject and no body. */
const eventsNamingPerson = (sql: Queryable, { subject, tenant, unlabelled = [], cutoff }: Person) => sql`
  hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
  where (d.subject = ${subject} or d.event_id = any (${unlabelled}::bigint[]))
    and (d.subject = ${subject} or e.body is not null)
    and ${isBefore(sql, cutoff)} ${tenant === undefined ? sql`` : sql`and e.tenant = ${tenant}`}`;

const entitiesOf = (sql: Queryable, person: Person) => sql`
  select distinct e.source, e.tenant, d.entity_kind as kind, d.entity_scope as scope, d.entity_id as id
  from ${eventsNamingPerson(sql, person)} and d.entity_id is not null`;

export async function readSubjectEntities(sql: Queryable, person: Person): Promise<SourcedEntityName[]> {
  return withCustomPlan(sql, sql<SourcedEntityName[]>`${entitiesOf(sql, person)}`);
}

/** The tenants of the dispatched events that name the person. Empty text stands for no tenant. */
export async function readSubjectTenants(sql: Queryable, person: Person): Promise<string[]> {
  const rows = await withCustomPlan(
    sql,
    sql<{ tenant: string }[]>`select distinct e.tenant from ${eventsNamingPerson(sql, person)}`,
  );
  return rows.map((row) => row.tenant);
}

/** The events of the person's entities that name nobody and still hold something. */
const unnamedEventsOf = (sql: Queryable, person: Person, moreEntities: readonly SourcedEntityName[] = []) => {
  const column = (name: keyof SourcedEntityName) => sql`${moreEntities.map((entity) => entity[name])}::text[]`;
  return sql`
    select d.event_id, e.source from (
      ${entitiesOf(sql, person)}
      union select * from unnest(${column("source")}, ${column("tenant")}, ${column("kind")}, ${column("scope")}, ${column("id")})
    ) n
    join hookwell_private.dispatches d
      on d.entity_id = n.id and d.entity_kind = n.kind and d.entity_scope = n.scope and d.subject is null
    join hookwell_private.events e on e.id = d.event_id and e.source = n.source and e.tenant = n.tenant
    where (e.body is not null or d.status is not null) and ${isBefore(sql, person.cutoff)}
      and e.id <> all (${[...(person.unlabelled ?? []), ...(person.spared ?? [])]}::bigint[])`;
};

/** `moreEntities` are the person's entities that only events awaiting dispatch reveal. */
export async function listUnnamedEvents(sql: Queryable, person: Person, moreEntities: readonly SourcedEntityName[]) {
  const events = unnamedEventsOf(sql, person, moreEntities);
  return withCustomPlan(
    sql,
    sql<{ id: string; source: string }[]>`select event_id as id, source from (${events}) unnamed`,
  );
}

const eventsOf = (sql: Queryable, person: Person, moreEntities?: readonly SourcedEntityName[]) => sql`
  select d.event_id, true as named from ${eventsNamingPerson(sql, person)}
  union all
  select event_id, false from (${unnamedEventsOf(sql, person, moreEntities)}) unnamed`;

/**
 * Records the subject on later events of the person's entities that have no subject. An erasure removes the only link
 * between the person and those entities, so a second erasure could not find these events otherwise.
 */
export async function fileLaterEvents(tx: Queryable, person: Person): Promise<void> {
  await withCustomPlan(
    tx,
    tx`
      update hookwell_private.dispatches set subject = ${person.subject}
      where event_id = any (array(
        select event_id from (${unnamedEventsOf(tx, { ...person, cutoff: undefined })}) at_present
        except select event_id from (${unnamedEventsOf(tx, person)}) at_cutoff
      ))`,
  );
}

/** The entities whose winner is one of the events. */
const wonBy = (sql: Queryable, ids: readonly string[]) => sql`
  select n.ref from hookwell_private.dispatches d
  join hookwell_private.entities n on n.id = d.entity_id and n.kind = d.entity_kind and n.event_id = d.event_id
  where d.event_id = any (${ids}::bigint[])`;

/** Counts and describes the dispatched events that an erasure would blank, and the given ones that await dispatch. */
export async function previewErasure(
  sql: Queryable,
  person: Person,
  undispatched: { ids: readonly string[]; entities: readonly SourcedEntityName[] },
) {
  const found = () => sql`
    select event_id from (${eventsOf(sql, person, undispatched.entities)}) dispatched
    union select unnest(${undispatched.ids}::bigint[])`;
  const [row] = await withCustomPlan(
    sql,
    sql<[{ events: number; entities: number; runs: number }]>`
      with found as (${found()})
      select (select count(*)::int from found) as events,
        (select count(*)::int from found join hookwell_private.dispatches d using (event_id)
          join hookwell_private.entities n on n.id = d.entity_id and n.kind = d.entity_kind and n.event_id = d.event_id
        ) as entities,
        (select count(*)::int from found join hookwell_private.runs using (event_id)
          where state in ('pending', 'running', 'dead')) as runs`,
  );
  const targets = fragment`select event_id, null::text as state from (${found()}) found`;
  return { counts: row, ...(await describeTargets(sql, targets)) };
}

/** The events to erase next. Those that name the subject come last, since only they lead to the others. */
export async function listErasable(sql: Queryable, person: Person): Promise<string[]> {
  const rows = await withCustomPlan(
    sql,
    sql<{ event_id: string }[]>`
      with found as (${eventsOf(sql, person)})
      select event_id from found where named = (select bool_and(named) from found) order by event_id`,
  );
  return rows.map((row) => row.event_id);
}

/** Erases some of the events that `listErasable` returned. Another admin may have erased some of them meanwhile. */
export async function eraseBatch(tx: Queryable, listed: readonly string[]) {
  await lockAgainstReindex(tx);
  const found = await withCustomPlan(
    tx,
    tx<{ id: EventId }[]>`
      select e.id from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id
      where e.id = any (${listed}::bigint[]) and (e.body is not null or d.status is not null or d.subject is not null)`,
  );
  const ids = found.map((row) => row.id);
  const won = await withCustomPlan(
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
    deleteUnusedHeaders(tx, ids),
  ]);
  return { events: ids.length, entities: refs.length, runs: cancelled.length };
}

/** The next events of a source that await dispatch, up to a few megabytes of them. */
export async function readUndispatched(
  sql: Queryable,
  keyring: Keyring,
  source: string,
  afterId: string,
  storedBy: Date,
) {
  const rows = await withCustomPlan(
    sql,
    sql<(Omit<StoredEvent, "headers"> & ContentRow & { tenant: string })[]>`
      select e.id, e.tenant, e.key, e.type, ${listOf(CONTENT)}, e.received_at as "receivedAt"
      from (
        select event_id, sum(bytes) over (order by event_id) - bytes as before from hookwell_private.inbox
        where source = ${source} and event_id > ${afterId} and stored_at <= ${storedBy} order by event_id limit 500
      ) sized
      join hookwell_private.events e on e.id = sized.event_id
      where before < ${4 * MIB} and e.body is not null order by e.id`,
  );
  return rows.map(
    ({ id, tenant, key, type, receivedAt, ...content }): StoredEvent => ({
      id,
      tenant: tenant || undefined,
      key,
      type,
      receivedAt,
      ...decodeContent(keyring, content),
    }),
  );
}

/**
 * Dispatches events without creating runs, and records the subject on them so that `listErasable` finds them. Their
 * entities are still updated, so that an older event which arrives later is stale. If a worker is dispatching one of
 * the events, this waits for it, and that worker records the subject.
 */
export async function withdrawEvents(
  tx: Queryable,
  keyring: Keyring,
  { source, subject }: { source: Source; subject: string },
  events: readonly ReadEvent[],
): Promise<void> {
  if (events.length === 0) return;
  const taken = await tx`
    delete from hookwell_private.inbox
    where source = ${source.name} and event_id = any (${events.map((event) => event.id)}::bigint[]) returning event_id`;
  const takenIds = new Set(taken.map((row) => row.event_id));
  const filed = events.filter((event) => takenIds.has(event.id)).map((event) => ({ ...event, subject }));
  await dispatchEvents(tx, keyring, source, filed, []);
}

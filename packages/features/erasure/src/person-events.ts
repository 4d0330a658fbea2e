// The queries that find a person's dispatched events: those that name them, and those of their entities that name nobody.
import type { EventId, SourcedEntityName } from "@hookwell/core";
import {
  allOf,
  arrayOf,
  COUNT,
  d,
  dispatches,
  e,
  entities,
  events,
  exactTime,
  fields,
  fragment,
  IS_ENTITY_OF_EVENT,
  isAnyOf,
  isIn,
  LAST_EVENT_ID,
  n,
  onlyRow,
  pick,
  type Queryable,
  r,
  rowsAs,
  UNFINISHED,
  withCustomPlan,
} from "@hookwell/db";
import { describeTargets } from "@hookwell/operations";

/** Whose data to erase. The same subject under two tenants may be two people. */
export interface Person {
  subject: string;
  /** Empty for the events that have no tenant, and undefined for all events. */
  tenant: string | undefined;
  /** Events that name the person by today's config, although dispatch recorded no subject or another one. */
  unlabelled?: readonly EventId[];
  /** Events that name someone else by today's config, although dispatch recorded no subject. */
  spared?: readonly EventId[];
  /** Leaves out the events that arrived after it. */
  cutoff?: Cutoff;
}

/** A moment in the stream of events. It needs a time as well, because a recovered rejection is an old event with a new id. */
export interface Cutoff {
  lastId: EventId;
  time: string;
}

export async function readCutoff(sql: Queryable): Promise<Cutoff> {
  const moment = { lastId: LAST_EVENT_ID, now: fragment<Date>`clock_timestamp()` };
  const { lastId, now } = onlyRow(await sql.select(moment).from(e));
  return { lastId, time: now.toISOString() };
}

/** A condition on `e`. */
const isBefore = (cutoff: Cutoff | undefined) =>
  allOf(cutoff && fragment`${e.id} <= ${cutoff.lastId} or ${e.receivedAt} <= ${exactTime(cutoff.time)}`);

/** The events `e` that name the person, with their dispatches `d`. An erased one has no subject and no body. */
const eventsNamingPerson = ({ subject, tenant, unlabelled = [], cutoff }: Person) => fragment`
  ${d} join ${e} on ${e.id} = ${d.eventId}
  where (${d.subject} = ${subject} or ${isAnyOf(d.eventId, unlabelled)})
    and (${d.subject} = ${subject} or ${e.body} is not null)
    and ${isBefore(cutoff)} and ${allOf(tenant !== undefined && fragment`${e.tenant} = ${tenant}`)}`;

const NAME = pick(entities, "source", "tenant", "kind", "scope", "id");

/** The same columns as `NAME`, from `e` and `d`. */
const RECORDED_NAME = fields({
  ...pick(e, "source", "tenant"),
  kind: fragment<string>`${d.entityKind}`,
  scope: d.entityScope,
  id: fragment<string>`${d.entityId}`,
});

const eventsNamingEntities = (person: Person) => fragment`${eventsNamingPerson(person)} and ${d.entityId} is not null`;

export function readSubjectEntities(sql: Queryable, person: Person): Promise<SourcedEntityName[]> {
  return withCustomPlan(sql, sql`select distinct ${RECORDED_NAME} from ${eventsNamingEntities(person)}`);
}

/** The tenants of the dispatched events that name the person. Empty text stands for no tenant. */
export async function readSubjectTenants(sql: Queryable, person: Person): Promise<string[]> {
  const query = sql`select distinct ${fields({ tenant: e.tenant })} from ${eventsNamingPerson(person)}`;
  return (await withCustomPlan(sql, query)).map((row) => row.tenant);
}

/** The events `e` of the person's entities that name nobody and still hold something, with their dispatches `d`. */
export function unnamedEventsOf(person: Person, moreEntities: readonly SourcedEntityName[] = []) {
  const { cutoff, unlabelled = [], spared = [] } = person;
  return fragment`
    (
      select distinct ${RECORDED_NAME} from ${eventsNamingEntities(person)}
      union select * from ${rowsAs("more", moreEntities, NAME)}
    ) n, ${d} join ${e} on ${e.id} = ${d.eventId}
    where ${IS_ENTITY_OF_EVENT} and ${d.subject} is null and (${e.body} is not null or ${d.status} is not null)
      and ${isBefore(cutoff)} and ${e.id} <> all (${arrayOf(events.id, [...unlabelled, ...spared])})`;
}

/** `moreEntities` are the person's entities that only events awaiting dispatch reveal. */
export function listUnnamedEvents(sql: Queryable, person: Person, moreEntities: readonly SourcedEntityName[]) {
  const event = fields(pick(e, "id", "source"));
  return withCustomPlan(sql, sql`select ${event} from ${unnamedEventsOf(person, moreEntities)}`);
}

const eventsOf = (person: Person, moreEntities?: readonly SourcedEntityName[]) => fragment`
  select ${d.eventId}, true as named from ${eventsNamingPerson(person)}
  union all
  select ${d.eventId}, false from ${unnamedEventsOf(person, moreEntities)}`;

const { eventId } = dispatches;

/** A join condition: the event of dispatch `d` is the winner of entity `n`. */
export const IS_WINNER = fragment`${n.id} = ${d.entityId} and ${n.kind} = ${d.entityKind} and ${n.eventId} = ${d.eventId}`;

/** Counts and describes the dispatched events that an erasure would blank, and the given ones that await dispatch. */
export async function previewErasure(
  sql: Queryable,
  person: Person,
  undispatched: { ids: readonly EventId[]; entities: readonly SourcedEntityName[] },
) {
  const found = fragment`
    select ${eventId} from (${eventsOf(person, undispatched.entities)}) dispatched
    union select unnest(${arrayOf(eventId, undispatched.ids)})`;
  const counts = fields({
    events: fragment<number>`(select ${COUNT} from found)`,
    entities: fragment<number>`(select ${COUNT} from found join ${d} using (${eventId}) join ${n} on ${IS_WINNER})`,
    runs: fragment<number>`(select ${COUNT} from found join ${r} using (${eventId}) where ${isIn(r.state, ...UNFINISHED)})`,
  });
  const rows = await withCustomPlan(sql, sql`with found as (${found}) select ${counts}`);
  const targets = fragment`select ${eventId}, null::text from (${found}) found`;
  return { counts: onlyRow(rows), ...(await describeTargets(sql, targets)) };
}

/** The events to erase next. Those that name the subject come last, since only they lead to the others. */
export async function listErasable(sql: Queryable, person: Person): Promise<EventId[]> {
  const query = sql`
    with found as (${eventsOf(person)})
    select ${fields({ eventId })} from found where named = (select bool_and(named) from found) order by ${eventId}`;
  return (await withCustomPlan(sql, query)).map((row) => row.eventId);
}

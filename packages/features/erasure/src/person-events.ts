// The queries that find a person's dispatched events: those that name them, and the unnamed ones of their entities. Each
// takes time in proportion to what it finds.
import { type EventId, NO_EVENT, type SourcedEntityName } from "@hookwell/core";
import {
  allOf,
  COUNT,
  countWhere,
  d,
  dispatchedAmong,
  dispatches,
  e,
  exactTime,
  fields,
  fragment,
  IS_WINNER,
  idsNaming,
  idsOf,
  isAnyOf,
  isIn,
  isInUnindexed,
  n,
  onlyRow,
  pick,
  type Queryable,
  RECORDED_NAME,
  r,
  sharingEntityWith,
  UNFINISHED,
  withCustomPlan,
} from "@hookwell/db";
import { describeTargets } from "@hookwell/operations";
import { isWholeTenant, type Person } from "./person.ts";

/** A condition on `e`. Whatever is not a delivery tells of the past, so it counts however late it was stored. */
const isBefore = ({ cutoff }: Person) =>
  allOf(
    cutoff &&
      fragment`${e.id} <= ${cutoff.lastId} or ${e.receivedAt} <= ${exactTime(cutoff.time)} or not ${isIn(e.origin, "delivery")}`,
  );

/** A condition on `e`. */
export const isOfTenant = ({ tenant }: Person) => allOf(tenant !== undefined && fragment`${e.tenant} = ${tenant}`);

/** The events `e` that name the person, with their dispatches `d`. Erased ones are among them, and lead to their entities. */
export function namingPerson(person: Person) {
  const { unlabelled = [] } = person;
  return fragment`
    ${dispatchedAmong(fragment`${idsNaming(person)} || ${idsOf(unlabelled)}`)}
    and ${isBefore(person)} and (${isOfTenant(person)} or ${isAnyOf(e.id, unlabelled)})`;
}

/** `more` are the person's entities that only events awaiting dispatch reveal. */
const unnamedEventsOf = (person: Person, more?: readonly SourcedEntityName[]) => fragment`
  ${sharingEntityWith(namingPerson(person), more)}
  and not ${d.erased} and ${isBefore(person)} and not ${isAnyOf(e.id, person.spared ?? [])}`;

/** The second condition is that of the partial index. */
const ofWholeTenant = (person: Person) =>
  fragment`${e} where ${isOfTenant(person)} and ${e.tenant} <> '' and ${isBefore(person)}`;

/** A query for the events that are left to erase. Its one column is `event_id`. */
export const eventsOf = (person: Person, more?: readonly SourcedEntityName[]) => fragment`
  select ${d.eventId} from ${namingPerson(person)} and not ${d.erased}
  union ${
    isWholeTenant(person)
      ? fragment`select ${e.id} from ${ofWholeTenant(person)} and not exists (select from ${d} where ${d.eventId} = ${e.id} and ${d.erased})`
      : fragment`select ${d.eventId} from ${unnamedEventsOf(person, more)}`
  }`;

export function readEntities(sql: Queryable, person: Person): Promise<SourcedEntityName[]> {
  return withCustomPlan(
    sql,
    sql`select distinct ${RECORDED_NAME} from ${namingPerson(person)} and ${d.entityId} is not null`,
  );
}

/** The tenants of the events that are left to erase. Empty text stands for no tenant. */
export async function readTenants(sql: Queryable, person: Person): Promise<string[]> {
  const query = sql`select distinct ${fields({ tenant: e.tenant })} from ${dispatchedAmong(fragment`array(${eventsOf(person)})`)}`;
  return (await withCustomPlan(sql, query)).map((row) => row.tenant);
}

export function listUnnamedEvents(sql: Queryable, person: Person, more: readonly SourcedEntityName[]) {
  return withCustomPlan(sql, sql`select ${fields(pick(e, "id", "source"))} from ${unnamedEventsOf(person, more)}`);
}

const { eventId } = dispatches;

/** Counts and describes the dispatched events that an erasure would blank, and the given ones that await dispatch. */
export async function previewErasure(
  sql: Queryable,
  person: Person,
  undispatched: { ids: readonly EventId[]; entities: readonly SourcedEntityName[] },
) {
  const found = fragment`${eventsOf(person, undispatched.entities)} union select unnest(${idsOf(undispatched.ids)})`;
  // Each is looked up for itself, because a join could read a whole table for every event.
  const isWinner = fragment`(select true from ${d} join ${n} on ${IS_WINNER} where ${d.eventId} = found.${eventId} limit 1)`;
  const unfinished = fragment`(
    select count(*) from ${r} where ${r.eventId} = found.${eventId} and ${isInUnindexed(r.state, ...UNFINISHED)}
  )`;
  const counts = fields({
    events: COUNT,
    entities: countWhere(isWinner),
    runs: fragment<number>`coalesce(sum(${unfinished}), 0)::int`,
  });
  const rows = await withCustomPlan(sql, sql`select ${counts} from (${found}) found`);
  const targets = fragment`select ${eventId}, null::text from (${found}) found`;
  return { counts: onlyRow(rows), ...(await describeTargets(sql, targets)) };
}

/** The events of the person's subjects that are left to erase. */
export async function listErasable(sql: Queryable, person: Person): Promise<EventId[]> {
  const found = isWholeTenant(person)
    ? fragment`select ${d.eventId} from ${namingPerson(person)} and not ${d.erased}`
    : eventsOf(person);
  const query = sql`select ${fields({ eventId })} from (${found}) found order by ${eventId}`;
  return (await withCustomPlan(sql, query)).map((row) => row.eventId);
}

/** All of a tenant's events, a page at a time. */
export async function* listOfTenant(sql: Queryable, person: Person, limit: number): AsyncGenerator<EventId[]> {
  for (let after: EventId | undefined = NO_EVENT; after; ) {
    const query = sql`select ${fields({ id: e.id })} from ${ofWholeTenant(person)} and ${e.id} > ${after} order by ${e.id} limit ${limit}`;
    const ids: EventId[] = (await withCustomPlan(sql, query)).map(({ id }) => id);
    if (ids.length > 0) yield ids;
    after = ids.at(-1);
  }
}

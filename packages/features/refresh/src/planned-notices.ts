// A *notice* is an event that says only that its entity has changed. It stays planned until the vendor's API has been
// read for it, so a failed call or a crash delays the state and never loses it.
import type { EntityName, EntityState, EventId, RefreshOutcome } from "@hookwell/core";
import {
  aliasOf,
  allOf,
  COUNT,
  d,
  dispatches,
  ENTITY_STATE,
  e,
  events,
  eventWithId,
  fields,
  fragment,
  fromNow,
  isAnyOf,
  isEntityNamed,
  isIn,
  list,
  NOW,
  n,
  notices,
  onlyRow,
  pick,
  type Queryable,
  type RowOf,
  secondsSince,
  stateOf,
} from "@hookwell/db";
import { eq } from "drizzle-orm";
import { pause } from "./pauses.ts";

export const notice = aliasOf(notices, "notice");

const DUE_NOTICE = {
  ...pick(notice, "eventId", "source", "keyOwner", "account", "failures", "isRead"),
  /** These are null once retention has deleted the event. */
  ...pick(d, "entityKind", "entityId", "entityScope"),
  ...pick(e, "tenant", "receivedAt"),
  ageSeconds: secondsSince(e.receivedAt),
  isDropped: fragment<boolean>`${d.erased} is not false or ${d.reason} is distinct from 'notice' or ${d.entityId} is null`,
};

export type DueNotice = RowOf<typeof DUE_NOTICE>;

export const nameOf = ({ tenant, entityKind, entityScope, entityId }: DueNotice): EntityName => ({
  tenant,
  kind: entityKind as string,
  scope: entityScope,
  id: entityId as string,
});

/** The notices that have been due for longest, among those that are not paused. First reads go before the others. */
export const findDueNotices = (sql: Queryable, source: string, limit: number): Promise<DueNotice[]> => sql`
  select ${fields(DUE_NOTICE)} from (
    select notice.* from ${notice}
    where ${notice.source} = ${source} and ${notice.dueAt} <= now() and not exists (
      select from ${pause} where ${pause.source} = ${notice.source} and ${pause.pausedUntil} > now()
        and ${pause.keyOwner} in (${notice.keyOwner}, ${notice.account})
    )
    order by ${notice.isRead}, ${notice.dueAt} limit ${limit}
  ) notice
  left join ${eventWithId(notice.eventId)} on true
  left join lateral (select * from ${d} where ${d.eventId} = ${notice.eventId} limit 1) d on true`;

export async function readState(sql: Queryable, source: string, name: EntityName): Promise<EntityState | undefined> {
  const [row] = await sql
    .select(ENTITY_STATE)
    .from(n)
    .where(isEntityNamed({ source, ...name }));
  return row && stateOf(row);
}

/** A condition on `d` and `e`. */
const isNoticeOf = (source: string, name: EntityName) => fragment`
  (${list(d.entityId, d.entityKind, d.entityScope)}) = (${list(name.id, name.kind, name.scope)})
    and ${d.changedAtNs} is null and ${isIn(d.reason, "notice")} and not ${d.erased}
    and ${e.source} = ${source} and ${e.tenant} = ${name.tenant}`;

/** The entity's planned notices, newest first. A request that starts after this query serves them all. */
export const listNoticesOf = (sql: Queryable, source: string, name: EntityName): Promise<DueNotice[]> => sql`
  select ${fields(DUE_NOTICE)} from ${d}, ${eventWithId(d.eventId)},
    lateral (select * from ${notice} where ${notice.eventId} = ${d.eventId} limit 1) notice
  where ${isNoticeOf(source, name)} order by ${d.eventId} desc`;

/** The entity's latest notice, whether or not it is still planned. */
export async function findLatestNotice(sql: Queryable, source: string, name: EntityName) {
  const [row] = await sql`
    select ${fields({ eventId: d.eventId })} from ${d}, ${eventWithId(d.eventId)}
    where ${isNoticeOf(source, name)} order by ${d.eventId} + 0 desc limit 1`;
  return row?.eventId;
}

/** A notice whose entity an operator has asked for, with its failures until then. */
export type RequestedNotice = Pick<DueNotice, "eventId" | "failures">;

export async function readNoticeAgain(
  sql: Queryable,
  given: Pick<DueNotice, "eventId" | "source" | "keyOwner">,
): Promise<RequestedNotice> {
  const planned = await sql
    .insert(notices)
    .values({ ...given, dueAt: NOW })
    .onConflictDoUpdate({ target: notices.eventId, set: { dueAt: NOW, isRead: false } })
    .returning(pick(notices, "eventId", "failures"));
  return onlyRow(planned);
}

/** A condition on `notice` and its event `e`: its entity has a later state. An answer may have named another tenant. */
const hasLaterState = () => {
  const [later, itsEvent] = [aliasOf(dispatches, "later"), aliasOf(events, "its_event")];
  return fragment<boolean>`exists (
    select from ${d}, ${later}, ${itsEvent}
    where ${d.eventId} = ${e.id} and ${later.eventId} > ${e.id} and ${later.changedAtNs} is not null
      and (${list(later.entityId, later.entityKind, later.entityScope)}) = (${list(d.entityId, d.entityKind, d.entityScope)})
      and ${itsEvent.id} = ${later.eventId} and ${itsEvent.source} = ${e.source} and ${e.tenant} in ('', ${itsEvent.tenant})
  )`;
};

/** What came of `readNoticeAgain`. The last read of a notice deletes it, together with the cause of a failure. */
export async function readNoticeStanding(sql: Queryable, { eventId, failures }: RequestedNotice) {
  const [row] = await sql`
    select ${fields({ ...pick(notice, "isRead", "failures", "problem"), hasState: hasLaterState() })}
    from ${e} left join ${notice} on ${notice.eventId} = ${e.id} where ${e.id} = ${eventId}`;
  if (!row) return undefined;
  const problem = row.hasState ? null : (row.problem ?? "The vendor's API gave no state for this entity.");
  const outcome: RefreshOutcome = problem ? "failed" : "refreshed";
  return { isRequested: row.isRead === false && row.failures === failures, outcome, problem, retryAfter: null };
}

/** For an event's page: whether its entity has yet to be read, and why. */
export async function describeNotice(sql: Queryable, eventId: EventId): Promise<string | undefined> {
  const [row] = await sql.select().from(notices).where(eq(notices.eventId, eventId));
  if (!row || (row.isRead && !row.problem)) return undefined;
  return `${row.problem ?? "It has not been read yet."} The next read is due at ${row.dueAt.toISOString()}.`;
}

export const dropNotices = (sql: Queryable, dropped: readonly DueNotice[]) =>
  sql.delete(notices).where(
    isAnyOf(
      notices.eventId,
      dropped.map(({ eventId }) => eventId),
    ),
  );

export type NoticePlan = Partial<Pick<DueNotice, "account" | "failures" | "isRead">> & {
  problem?: string | null;
  inMs: number;
};

export const planNotice = (sql: Queryable, eventId: EventId, { inMs, ...changes }: NoticePlan) =>
  sql
    .update(notices)
    .set({ ...changes, dueAt: fromNow(inMs) })
    .where(eq(notices.eventId, eventId));

/**
 * The notices that have waited this long for their first answer, with the cause of the latest failure. Those that a
 * reindex found are old and marked as read from the start, so they count once their read has failed or is overdue.
 */
export async function countUnreadNotices(sql: Queryable, source: string, olderThanMs: number, tenant?: string) {
  const problem = fragment<
    string | null
  >`(array_agg(${notice.problem} order by ${notice.dueAt} desc) filter (where ${notice.problem} is not null))[1]`;
  const isHeldUp = fragment`(${notice.failures} > 0 or ${notice.dueAt} < ${fromNow(-olderThanMs)})`;
  const [row] = await sql`
    select ${fields({ count: COUNT, problem, firstId: fragment<EventId | null>`min(${notice.eventId})` })}
    from ${notice}, ${eventWithId(notice.eventId)}
    where ${notice.source} = ${source} and ${e.receivedAt} < ${fromNow(-olderThanMs)}
      and (not ${notice.isRead} or (${isHeldUp} and not ${hasLaterState()})) and ${allOf(tenant && eq(e.tenant, tenant))}`;
  return row?.count ? row : undefined;
}

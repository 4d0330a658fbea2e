import type { EventId, KeyedSubscription, Labels, StoredEvent } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Queryable } from "../../connect.ts";
import { lockForDispatch, mayDispatch } from "../../definitions/readings.ts";
import { limitIdleTime, PREFER_INDEXES } from "../../planner.ts";
import { SUBSCRIPTION, subscriptionsIn } from "../../processes/leases.ts";
import { isLiveWorker } from "../../processes/presence.ts";
import { inbox } from "../../schema/events.ts";
import { handlers } from "../../schema/runs.ts";
import { e, h, i, p } from "../../sql/aliases.ts";
import { allOf, fromNow } from "../../sql/conditions.ts";
import { fragment, literal } from "../../sql/fragment.ts";
import { arrayOf, columnsOf, fields, listOf, pick, type RowOf } from "../../sql/lists.ts";
import { CONTENT } from "../content/codec.ts";
import { type Keyring, UnreadableError } from "../content/keyring.ts";
import { decodeOrSetAside, isNotSetAside } from "../content/set-aside.ts";
import { IS_NOT_POSTPONED } from "./inbox.ts";
import { eventWithId } from "./look-up.ts";

export interface TakenEvent extends StoredEvent, Pick<Labels, "keyTenant" | "origin"> {
  /** The fingerprint of the reading that identified it, if that is known. */
  reading: string | null;
  /** Whether its key was seeded while it waited. */
  seeded: boolean;
}

export interface Taken {
  events: TakenEvent[];
  /** Whether a limit left events behind. */
  more: boolean;
  subscriptions: KeyedSubscription[];
  paused: Set<string>;
}

export interface TakeOptions {
  source: string;
  /** Nothing is taken unless this is the source's newest deploy, and its reindex is done. */
  deploy: number;
  /** The events that jobs name, or any that have waited too long for one. */
  which: { ids: readonly EventId[] } | { olderThanMs: number };
  maxEvents: number;
  maxBytes: number;
  /**
   * How long the transaction may be idle, for example in a frozen worker, before Postgres ends it and frees its locks.
   */
  idleMs: number;
  /** Hears which events were taken, before any of them can cause an error. */
  onTaken?(ids: EventId[]): void;
}

const subscribed = subscriptionsIn(p.subscriptions);

const NEWEST = { ...SUBSCRIPTION, paused: handlers.paused };
const version = columnsOf("versions", NEWEST);

/**
 * While two versions of a handler are live, it gets the events that either subscribes to, so that none is missed. The
 * newest comes first.
 */
export const readSubscriptions = (tx: Queryable, source: string) =>
  tx`
    select ${fields(version)} from (
      select ${listOf(NEWEST)}, timestamptz 'infinity' as since from ${h} where ${h.source} = ${source}
      union all
      select subscribed.*, ${h.paused}, ${p.startedAt} from ${p} cross join ${subscribed}
      join ${h} on ${h.name} = ${subscribed.handler} and ${h.subscription} <> ${subscribed.key}
      where ${isLiveWorker} and ${subscribed.source} = ${source}
    ) versions
    order by since desc, ${version.handler}`;

const TAKEN = {
  ...pick(e, "id", "tenant", "keyTenant", "key", "type", "origin", "receivedAt"),
  ...CONTENT,
  ...pick(i, "reading", "seeded"),
  found: literal<number>("(select count(*)::int from found)"),
};

/** Sets aside all the events that cannot be decrypted before it throws, so that one more attempt is enough. */
function decodeEvents(keyring: Keyring, rows: readonly RowOf<typeof TAKEN>[]): TakenEvent[] {
  const contents = rows.map((row) => decodeOrSetAside(keyring, row.id, row));
  return rows.map(({ id, tenant, keyTenant, key, type, origin, reading, seeded, receivedAt }, index) => {
    const content = contents[index] ?? { body: Buffer.alloc(0), headers: {} };
    if (content instanceof UnreadableError) throw content;
    const { body, headers } = content;
    return {
      id,
      tenant: tenant || undefined,
      keyTenant,
      key,
      type,
      origin,
      reading,
      seeded,
      body,
      headers,
      receivedAt,
    };
  });
}

/**
 * Takes events out of the inbox. They return to it unless `tx` commits. If it throws an UnreadableError, the next
 * call leaves those events in the inbox.
 */
export async function takeEvents(tx: Queryable, keyring: Keyring, options: TakeOptions): Promise<Taken> {
  const { source, deploy, which, maxEvents, maxBytes, idleMs } = options;
  const ready = fragment`
    select ctid, ${i.eventId}, ${i.bytes} from ${i}
    where ${i.source} = ${source} and ${mayDispatch(source, deploy)} and ${IS_NOT_POSTPONED}
      and ${isNotSetAside(keyring, i.eventId)}`;
  const found =
    "ids" in which
      ? fragment`
        select i.* from unnest(${arrayOf(i.eventId, which.ids)}) as named,
          lateral (${ready} and ${i.eventId} = named for update skip locked) i
        limit ${maxEvents}`
      : fragment`
        ${ready} and ${i.storedAt} <= ${fromNow(-which.olderThanMs)}
        order by ${i.eventId} limit ${maxEvents} for update skip locked`;
  // Looking rows up one by one and deleting by `ctid` leave Postgres no plan that reads the whole backlog.
  const [, events, subscriptions] = await tx.batch([
    tx`select ${PREFER_INDEXES}, ${lockForDispatch(source)}, ${limitIdleTime(idleMs)}`,
    tx`
      with found as (${found}), taken as (
        delete from ${i}
        where ctid = any (array(
          select ctid from (select ctid, sum(${i.bytes}) over (order by ${i.eventId}) - ${i.bytes} as before from found i) sized
          where before < ${maxBytes}
        ))
        returning ${i.eventId}, ${i.reading}, ${i.seeded}
      )
      select ${fields(TAKEN)} from taken i, ${eventWithId(i.eventId)} order by ${e.id}`,
    readSubscriptions(tx, source),
  ]);
  options.onTaken?.(events.map(({ id }) => id));
  const count = events[0]?.found ?? 0;
  return {
    events: decodeEvents(keyring, events),
    more: count === maxEvents || count > events.length,
    subscriptions,
    paused: new Set(subscriptions.filter((row) => row.paused).map((row) => row.handler)),
  };
}

/** Leaves an event out of dispatch for a second, and for twice as long after each further failure, up to a minute. */
export async function postponeEvent(sql: Queryable, source: string, eventId: EventId): Promise<void> {
  const retryAt = fromNow(fragment`(1000 * least(2 ^ least(${inbox.failures}, 6), 60))`);
  await sql
    .update(inbox)
    .set({ failures: fragment`${inbox.failures} + 1`, retryAt })
    .where(allOf(eq(inbox.source, source), eq(inbox.eventId, eventId)));
}

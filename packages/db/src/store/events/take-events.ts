import type { KeyedSubscription, Labels, StoredEvent } from "@hookwell/core";
import { type EventId } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { lockForDispatch, mayDispatch } from "../../definitions/readings.ts";
import { preferIndexes } from "../../planner.ts";
import { type ContentRow, contentColumns } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { UnreadableError } from "../content/keyring.ts";
import { decodeOrSetAside, isNotSetAside } from "../content/set-aside.ts";

export interface TakenEvent extends StoredEvent, Pick<Labels, "keyTenant" | "origin"> {
  /** The fingerprint of the reading that identified it, if that is known. */
  reading: string | null;
}

export interface Taken {
  events: TakenEvent[];
  /** Whether a limit left events behind. */
  more: boolean;
  subscriptions: KeyedSubscription[];
  paused: Set<string>;
}

interface TakenRow extends ContentRow, Pick<TakenEvent, "keyTenant" | "origin" | "reading"> {
  id: EventId;
  tenant: string;
  key: string;
  type: string;
  encryption_key: number | null;
  received_at: Date;
  found: number;
}

export interface TakeOptions {
  source: string;
  /** Nothing is taken unless this is the source's newest deploy, and its reindex is done. */
  deploy: number;
  /** The events that jobs name, or any that have waited too long for one. */
  which: { ids: readonly string[] } | { olderThanMs: number };
  maxEvents: number;
  maxBytes: number;
  /**
   * How long the transaction may be idle, for example in a frozen worker, before Postgres ends it and frees its locks.
   */
  idleMs: number;
  /** Hears which events were taken, before any of them can cause an error. */
  onTaken?(ids: string[]): void;
}

/**
 * While two versions of a handler are live, it gets the events that either subscribes to, so that none is missed. The
 * newest comes first.
 */
export const readSubscriptions = (tx: Queryable, source: string) =>
  tx<(KeyedSubscription & { paused: boolean })[]>`
    select handler, source, patterns, "entityKind", key, paused from (
      select name as handler, source, patterns, entity_kind as "entityKind", subscription as key, paused,
        timestamptz 'infinity' as started_at
      from hookwell_private.handlers where source = ${source}
      union all
      select s.*, h.paused, w.started_at
      from hookwell_private.workers w
      cross join jsonb_to_recordset(w.subscriptions)
        as s (handler text, source text, patterns text[], "entityKind" text, key text)
      join hookwell_private.handlers h on h.name = s.handler and h.subscription <> s.key
      where w.expires_at > now() and s.source = ${source}
    ) versions
    order by started_at desc, handler`;

/** Sets aside all the events that cannot be decrypted before it throws, so that one more attempt is enough. */
function decodeEvents(keyring: Keyring, rows: readonly TakenRow[]): TakenEvent[] {
  const contents = rows.map((row) => decodeOrSetAside(keyring, row.id, row));
  return rows.map(({ id, tenant, keyTenant, key, type, origin, reading, received_at: receivedAt }, index) => {
    const content = contents[index] ?? { body: Buffer.alloc(0), headers: {} };
    if (content instanceof UnreadableError) throw content;
    const { body, headers } = content;
    return { id, tenant: tenant || undefined, keyTenant, key, type, origin, reading, body, headers, receivedAt };
  });
}

/**
 * Takes events out of the inbox. They return to it unless `tx` commits. If it throws an UnreadableError, the next
 * call leaves those events in the inbox.
 */
export async function takeEvents(tx: Queryable, keyring: Keyring, options: TakeOptions): Promise<Taken> {
  const { source, deploy, which, maxEvents, maxBytes, idleMs } = options;
  const isReady = tx`
    ${mayDispatch(tx, source, deploy)} and (retry_at is null or retry_at <= now()) and ${isNotSetAside(tx, keyring, tx`event_id`)}`;
  const found =
    "ids" in which
      ? tx`
        select i.* from unnest(${which.ids}::bigint[]) as named (id), lateral (
          select ctid, event_id, bytes from hookwell_private.inbox
          where source = ${source} and event_id = named.id and ${isReady} for update skip locked
        ) i limit ${maxEvents}`
      : tx`
        select ctid, event_id, bytes from hookwell_private.inbox
        where source = ${source} and stored_at <= now() - ${which.olderThanMs}::float8 * interval '1 millisecond'
          and ${isReady}
        order by event_id limit ${maxEvents} for update skip locked`;
  // Looking rows up one by one and deleting by `ctid` leave Postgres no plan that reads the whole backlog.
  const [, events, subscriptions] = await tx.batch([
    tx`
      select ${preferIndexes(tx)}, ${lockForDispatch(tx, source)},
        set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, true)`,
    tx<TakenRow[]>`
      with found as (${found}), taken as (
        delete from hookwell_private.inbox
        where ctid = any (array(
          select ctid from (select ctid, sum(bytes) over (order by event_id) - bytes as before from found) sized
          where before < ${maxBytes}
        ))
        returning event_id, reading
      )
      select id, tenant, key_tenant as "keyTenant", key, type, origin, reading, ${contentColumns(tx)}, encryption_key,
        received_at, (select count(*)::int from found) as found
      from taken, lateral (select * from hookwell_private.events where id = taken.event_id limit 1) e order by id`,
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
export async function postponeEvent(sql: Queryable, source: string, eventId: string): Promise<void> {
  await sql`
    update hookwell_private.inbox
    set failures = failures + 1, retry_at = now() + least(2 ^ least(failures, 6), 60) * interval '1 second'
    where source = ${source} and event_id = ${eventId}`;
}

import type { StoredEvent, Subscription } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { type ContentRow, contentColumns } from "../encryption/codec.ts";
import { UnreadableError } from "../encryption/keyring.ts";
import { decodeOrSetAside, isNotSetAside } from "../encryption/set-aside.ts";
import { preferIndexes } from "../planner.ts";
import { declareProtocol, gateIsOpen } from "../upgrade-gate.ts";

export interface Taken {
  events: StoredEvent[];
  /** Whether a limit left events behind. */
  more: boolean;
  subscriptions: Subscription[];
  paused: Set<string>;
}

interface TakenRow extends ContentRow {
  id: string;
  tenant: string;
  key: string;
  type: string;
  encryption_key: number | null;
  received_at: Date;
  found: number;
}

export interface TakeOptions {
  source: string;
  /** The events that jobs name, or any that have waited too long for one. */
  which: { ids: readonly string[] } | { olderThanMs: number };
  maxEvents: number;
  maxBytes: number;
  /**
   * How long the transaction may be idle, for example in a frozen worker, before Postgres ends it and frees its locks.
   */
  idleMs: number;
}

/** While two versions of a handler are live, it gets the events that either subscribes to, so that none is missed. */
export const readSubscriptions = (tx: Queryable, source: string) =>
  tx<(Subscription & { paused: boolean })[]>`
    select name as handler, source, patterns, entity_kind as "entityKind", paused
    from hookwell_private.handlers where source = ${source}
    union
    select s.handler, s.source, s.patterns, s."entityKind", h.paused
    from hookwell_private.workers w
    cross join jsonb_to_recordset(w.subscriptions) as s (handler text, source text, patterns text[], "entityKind" text)
    join hookwell_private.handlers h on h.name = s.handler
    where w.expires_at > now() and s.source = ${source}`;

/** Sets aside all the events that cannot be decrypted before it throws, so that one more attempt is enough. */
function decodeEvents(tx: Queryable, rows: readonly TakenRow[]): StoredEvent[] {
  const contents = rows.map((row) => decodeOrSetAside(tx, row.id, row));
  return rows.map(({ id, tenant, key, type, received_at: receivedAt }, index) => {
    const content = contents[index] ?? { body: Buffer.alloc(0), headers: {} };
    if (content instanceof UnreadableError) throw content;
    return { id, tenant: tenant || undefined, key, type, body: content.body, headers: content.headers, receivedAt };
  });
}

/**
 * Takes events out of the inbox. They return to it unless `tx` commits. Tenants' events wait for the upgrade gate. If it
 * throws an UnreadableError, the next call leaves those events in the inbox.
 */
export async function takeEvents(tx: Queryable, options: TakeOptions): Promise<Taken> {
  const { source, which, maxEvents, maxBytes, idleMs } = options;
  const isReady = tx`(tenant = '' or ${gateIsOpen(tx)}) and ${isNotSetAside(tx, tx`event_id`)}`;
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
      select ${preferIndexes(tx)}, ${declareProtocol(tx)},
        set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, true)`,
    tx<TakenRow[]>`
      with found as (${found}), taken as (
        delete from hookwell_private.inbox
        where ctid = any (array(
          select ctid from (select ctid, sum(bytes) over (order by event_id) - bytes as before from found) sized
          where before < ${maxBytes}
        ))
        returning event_id
      )
      select id, tenant, key, type, ${contentColumns(tx)}, encryption_key, received_at,
        (select count(*)::int from found) as found
      from hookwell_private.events e where id = any (array(select event_id from taken)) order by id`,
    readSubscriptions(tx, source),
  ]);
  const count = events[0]?.found ?? 0;
  return {
    events: decodeEvents(tx, events),
    more: count === maxEvents || count > events.length,
    subscriptions,
    paused: new Set(subscriptions.filter((row) => row.paused).map((row) => row.handler)),
  };
}

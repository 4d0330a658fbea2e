import type { StoredEvent, Subscription } from "@hookwell/core";
import type { Queryable } from "../connect.ts";

export interface Taken {
  events: StoredEvent[];
  /** Whether a limit left events behind. */
  more: boolean;
  subscriptions: Subscription[];
  paused: Set<string>;
}

export interface TakeOptions {
  source: string;
  /** The events that jobs name, or any that have waited too long for one. */
  which: { ids: readonly string[] } | { olderThanMs: number };
  maxEvents: number;
  maxBytes: number;
  /** How long the transaction may stand idle, as in a frozen worker, before Postgres frees what it holds. */
  idleMs: number;
}

/** Takes events out of the inbox. They return to it unless `tx` commits. */
export async function takeEvents(tx: Queryable, options: TakeOptions): Promise<Taken> {
  const { source, which, maxEvents, maxBytes, idleMs } = options;
  const found =
    "ids" in which
      ? tx`
        select i.* from unnest(${which.ids}::bigint[]) as named (id), lateral (
          select ctid, event_id, bytes from hookwell_private.inbox
          where source = ${source} and event_id = named.id for update skip locked
        ) i limit ${maxEvents}`
      : tx`
        select ctid, event_id, bytes from hookwell_private.inbox
        where source = ${source} and stored_at <= now() - ${which.olderThanMs}::float8 * interval '1 millisecond'
        order by event_id limit ${maxEvents} for update skip locked`;
  // Postgres has mostly seen the inbox empty, so any plan looks cheap to it, even one that reads a whole backlog for
  // each batch. These settings, the lookups one by one and the delete by `ctid` leave it only good ones.
  const [, events, subscriptions] = await tx.batch([
    tx`
      select set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
        set_config('jit', 'off', true), set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, true)`,
    tx`
      with found as (${found}), taken as (
        delete from hookwell_private.inbox
        where ctid = any (array(
          select ctid from (select ctid, sum(bytes) over (order by event_id) - bytes as before from found) sized
          where before < ${maxBytes}
        ))
        returning event_id
      )
      select id, key, type, body, headers, received_at, (select count(*)::int from found) as found
      from hookwell_private.events where id = any (array(select event_id from taken)) order by id`,
    // While two versions of a handler are live it gets what either wants, so neither can make the other miss an event.
    tx<(Subscription & { paused: boolean })[]>`
      select name as handler, source, patterns, entity_kind as "entityKind", paused
      from hookwell_private.handlers where source = ${source}
      union
      select s.handler, s.source, s.patterns, s."entityKind", h.paused
      from hookwell_private.workers w
      cross join jsonb_to_recordset(w.subscriptions) as s (handler text, source text, patterns text[], "entityKind" text)
      join hookwell_private.handlers h on h.name = s.handler
      where w.expires_at > now() and s.source = ${source}`,
  ]);
  const count: number = events[0]?.found ?? 0;
  return {
    events: events.map(({ id, key, type, body, headers, received_at }) => ({
      id,
      key,
      type,
      body: body ?? Buffer.alloc(0),
      headers: JSON.parse(headers ?? "{}"),
      receivedAt: received_at,
    })),
    more: count === maxEvents || count > events.length,
    subscriptions,
    paused: new Set(subscriptions.filter((row) => row.paused).map((row) => row.handler)),
  };
}

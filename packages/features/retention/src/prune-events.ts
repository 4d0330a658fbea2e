// Removes what is past its retention: first an event's body, later the event with its key, and last its entity. Each
// step takes a page of old events, and spares those with work left. It skips locked rows, so it delays nothing.

import { clockMarginMs } from "@hookwell/core";
import {
  type Database,
  deleteUnusedHeaders,
  IS_ENTITY_OF_EVENT,
  pruneProcesses,
  type Queryable,
  REJECTION_CAPS,
} from "@hookwell/db";
import { prunePreviews } from "@hookwell/operations";

/** The position of a pruning pass. Events that must be kept stay among the oldest, and later batches skip them. */
export interface PruneCursor {
  receivedAt: string;
  id: string;
}

export interface OldEvent extends PruneCursor {
  source: string;
}

export interface OldEventsOptions {
  days: number;
  withBody: boolean;
  limit: number;
  after: PruneCursor | undefined;
}

const daysAgo = (sql: Queryable, days: number) => sql`now() - ${days}::float8 * interval '1 day'`;

/** The next events that are older than `days`, of all sources. A filter on the source could make one query read them all. */
export async function findOldEvents(sql: Database, options: OldEventsOptions): Promise<OldEvent[]> {
  const { days, withBody, limit, after: from = { receivedAt: "-infinity", id: "0" } } = options;
  return sql<OldEvent[]>`
    select id, source, received_at::text as "receivedAt" from hookwell_private.events
    where received_at < ${daysAgo(sql, days)} ${withBody ? sql`and body is not null` : sql``}
      and received_at >= ${from.receivedAt}::text::timestamptz
      and (received_at, id) > (${from.receivedAt}::text::timestamptz, ${from.id}::bigint)
    order by received_at, id limit ${limit}`;
}

function inPruneTransaction(sql: Database, work: (tx: Queryable) => Promise<number>): Promise<number> {
  return sql.transaction(async (tx) => {
    // A resend of a key that is being deleted waits for this transaction, so a frozen worker must not keep it open.
    await tx`set local idle_in_transaction_session_timeout = '10s'`;
    return work(tx);
  });
}

/** Whether event `e` awaits dispatch, or has a run that is not finished. */
const hasWorkLeft = (tx: Queryable) => tx`(
  exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id)
  or exists (select from hookwell_private.runs r where r.event_id = e.id and r.state in ('pending', 'running', 'dead'))
)`;

const isWinner = (tx: Queryable) => tx`exists (
  select from hookwell_private.dispatches d
  join hookwell_private.entities n on ${IS_ENTITY_OF_EVENT}
  where d.event_id = e.id and n.event_id = e.id
)`;

/** Locks the events that may be pruned. Those that are spared may stay for ever, so they are read but not locked. */
async function lockPrunable(tx: Queryable, ids: readonly string[], spareWinners: boolean): Promise<string[]> {
  async function lockAmong(among: readonly string[]): Promise<string[]> {
    const rows = await tx<{ id: string }[]>`
      select id from hookwell_private.events e
      where id = any (${among}::bigint[]) and not ${hasWorkLeft(tx)} ${spareWinners ? tx`and not ${isWinner(tx)}` : tx``}
      for update skip locked`;
    return rows.map((row) => row.id);
  }
  // The second query sees any run that a replay created before the first one took its locks.
  return lockAmong(await lockAmong(ids));
}

/** Blanks the bodies, headers and errors of old events, and returns how many. Their keys stay, to catch late retries. */
export function pruneBodies(sql: Database, oldIds: readonly string[], keepLatestBody: boolean): Promise<number> {
  return inPruneTransaction(sql, async (tx) => {
    const ids = await lockPrunable(tx, oldIds, keepLatestBody);
    await tx.batch([
      tx`update hookwell_private.events set body = null, headers = null where id = any (${ids}::bigint[])`,
      tx`
        update hookwell_private.runs set error = null, failures = null
        where event_id = any (${ids}::bigint[]) and (error is not null or failures is not null)`,
    ]);
    return ids.length;
  });
}

async function deleteEvents(tx: Queryable, oldIds: readonly string[], keyDays: number): Promise<number> {
  const ids = await lockPrunable(tx, oldIds, true);
  await tx.batch([
    tx`delete from hookwell_private.runs where event_id = any (${ids}::bigint[])`,
    // A winner without a subject inherits that of a deleted event, or erasure could no longer find it.
    tx`
      with deleted as (
        delete from hookwell_private.dispatches where event_id = any (${ids}::bigint[]) returning *
      )
      update hookwell_private.dispatches won set subject = d.subject
      from deleted d
      join hookwell_private.events e on e.id = d.event_id
      join hookwell_private.entities n on ${IS_ENTITY_OF_EVENT}
      where won.event_id = n.event_id and won.subject is null and d.subject is not null`,
    // If the retention is raised later, catch-up and import must still know which keys are gone.
    tx`
      with deleted as (delete from hookwell_private.events where id = any (${ids}::bigint[]) returning source, received_at)
      update hookwell_private.sources s
      set keys_pruned_until = greatest(keys_pruned_until, newest + ${clockMarginMs(keyDays)}::float8 * interval '1 millisecond')
      from (select source, max(received_at) as newest from deleted group by source) pruned where s.name = pruned.source`,
  ]);
  return ids.length;
}

/** Deletes old events, keys and runs included, and returns how many. A winner stays for as long as its entity. */
export function pruneKeys(sql: Database, oldIds: readonly string[], keyDays: number): Promise<number> {
  return inPruneTransaction(sql, (tx) => deleteEvents(tx, oldIds, keyDays));
}

/**
 * Whether entity `n` has had no event for that many days, and has no work left. An event that awaits dispatch may be
 * about this entity, and must not count as its first if it arrived in time. So the days end when the oldest one arrived.
 */
const isExpired = (tx: Queryable, days: number) => tx`not exists (
  select from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
  where ${IS_ENTITY_OF_EVENT} and (
    ${hasWorkLeft(tx)} or e.received_at + ${days}::float8 * interval '1 day' >= least(
      now(), (select stored_at from hookwell_private.inbox where source = n.source order by event_id limit 1)
    )
  )
  offset 0
)`;

/** Deletes the expired entities whose winners are among the old events, with those winners. Returns how many. */
export function pruneEntities(sql: Database, oldIds: readonly string[], days: number): Promise<number> {
  return inPruneTransaction(sql, async (tx) => {
    const locked = await tx<{ ref: string }[]>`
      select ref from hookwell_private.entities n
      where ref = any (array(
        select n.ref from hookwell_private.events e
        join hookwell_private.dispatches d on d.event_id = e.id
        join hookwell_private.entities n on ${IS_ENTITY_OF_EVENT} and n.event_id = e.id
        where e.id = any (${oldIds}::bigint[])
      )) and ${isExpired(tx, days)}
      for update skip locked`;
    // This statement sees every event and run that a dispatch or a replay added before the locks were taken.
    const deleted = await tx<{ ref: string; event_id: string }[]>`
      delete from hookwell_private.entities n
      where ref = any (${locked.map(({ ref }) => ref)}::bigint[]) and ${isExpired(tx, days)}
      returning ref, event_id`;
    await tx`
      delete from hookwell_private.committed_statuses where entity_ref = any (${deleted.map(({ ref }) => ref)}::bigint[])`;
    const winners = deleted.map((entity) => entity.event_id);
    await deleteEvents(tx, winners, days);
    return deleted.length;
  });
}

/** Deletes old rows from the small tables. A rejection holds a body, so it never outlives its source's `bodyDays`. */
export async function pruneRecords(sql: Database, bodyDaysBySource: Record<string, number>): Promise<void> {
  await sql`
    delete from hookwell_private.rejections where received_at < now() - interval '1 day' * least(
      ${REJECTION_CAPS.days}::float8, (${JSON.stringify(bodyDaysBySource)}::text::jsonb ->> source)::float8
    )`;
  await sql`delete from hookwell_private.delivery_counts where minute < now() - interval '31 days'`;
  await pruneProcesses(sql);
  await prunePreviews(sql);
  await deleteUnusedHeaders(sql);
}

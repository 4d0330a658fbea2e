import type { Database, Queryable } from "../connect.ts";
import { REJECTION_CAPS } from "../ingest/rejections.ts";

/** Where a pass has got to. Spared events stay among the oldest, and must not be read again by every batch. */
export interface PruneCursor {
  receivedAt: string;
  id: string;
}

export interface PruneOptions {
  days: number;
  limit: number;
  after: PruneCursor | undefined;
}

export interface Pruned {
  pruned: number;
  /** Undefined at the end of the pass. */
  next: PruneCursor | undefined;
}

/** Whether event `e` is no entity's winner and has no work left. */
const isPrunable = (tx: Queryable) => tx`
  not exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id)
  and not exists (
    select from hookwell_private.runs r where r.event_id = e.id and r.state in ('pending', 'running', 'dead')
  )
  and not exists (
    select from hookwell_private.dispatches d
    join hookwell_private.entities n on (n.id, n.kind, n.source) = (d.entity_id, d.entity_kind, e.source)
    where d.event_id = e.id and n.event_id = e.id
  )`;

/** Locks the prunable events in a page of old ones. Winners stay for ever, so a pass must only read them. */
async function lockPrunable(tx: Queryable, { days, limit, after }: PruneOptions, withBody: boolean) {
  // A resend of a key that is being deleted waits for this transaction, so a frozen worker must not keep it open.
  await tx`set local idle_in_transaction_session_timeout = '10s'`;
  const from = after ?? { receivedAt: "-infinity", id: "0" };
  const page = await tx<PruneCursor[]>`
    select id, received_at::text as "receivedAt" from hookwell_private.events
    where received_at < now() - ${days}::float8 * interval '1 day' ${withBody ? tx`and body is not null` : tx``}
      and received_at >= ${from.receivedAt}::text::timestamptz
      and (received_at, id) > (${from.receivedAt}::text::timestamptz, ${from.id}::bigint)
    order by received_at, id limit ${limit}`;
  const lockAmong = (events: readonly { id: string }[]) => tx<{ id: string }[]>`
    select id from hookwell_private.events e
    where id = any (${events.map((event) => event.id)}::bigint[]) and ${isPrunable(tx)} for update skip locked`;
  // The second time sees every run that a replay made before the locks were taken.
  const prunable = await lockAmong(await lockAmong(page));
  return { ids: prunable.map((event) => event.id), next: page.length === limit ? page.at(-1) : undefined };
}

/** Blanks the bodies, headers and errors of one batch of old events. Their keys stay, to catch late retries. */
export function pruneBodies(sql: Database, options: PruneOptions): Promise<Pruned> {
  return sql.begin("isolation level read committed", async (tx) => {
    const { ids, next } = await lockPrunable(tx, options, true);
    await tx.batch([
      tx`update hookwell_private.events set body = null, headers = null where id = any (${ids}::bigint[])`,
      tx`
        update hookwell_private.runs set error = null, failures = null
        where event_id = any (${ids}::bigint[]) and (error is not null or failures is not null)`,
    ]);
    return { pruned: ids.length, next };
  });
}

/** Deletes one batch of old events, keys and runs included. */
export function pruneKeys(sql: Database, options: PruneOptions): Promise<Pruned> {
  return sql.begin("isolation level read committed", async (tx) => {
    const { ids, next } = await lockPrunable(tx, options, false);
    await tx.batch([
      tx`delete from hookwell_private.runs where event_id = any (${ids}::bigint[])`,
      // A winner that names nobody inherits the subject, or erasure could no longer find it.
      tx`
        with deleted as (
          delete from hookwell_private.dispatches where event_id = any (${ids}::bigint[]) returning *
        )
        update hookwell_private.dispatches won set subject = d.subject
        from deleted d
        join hookwell_private.events e on e.id = d.event_id
        join hookwell_private.entities n on (n.id, n.kind, n.source) = (d.entity_id, d.entity_kind, e.source)
        where won.event_id = n.event_id and won.subject is null and d.subject is not null`,
      tx`delete from hookwell_private.events where id = any (${ids}::bigint[])`,
    ]);
    return { pruned: ids.length, next };
  });
}

/** Ages out the small tables. A rejection holds a body, so it never outlives `bodyDays`. */
export async function pruneRecords(sql: Database, bodyDays: number): Promise<void> {
  const rejectionDays = Math.min(REJECTION_CAPS.days, bodyDays);
  await sql`delete from hookwell_private.rejections where received_at < now() - ${rejectionDays}::float8 * interval '1 day'`;
  await sql`delete from hookwell_private.delivery_counts where minute < now() - interval '31 days'`;
  await sql`delete from hookwell_private.workers where expires_at < now() - interval '1 hour'`;
}

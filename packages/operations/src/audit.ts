import type { PageOptions } from "@hookwell/db";
import { type Database, type Queryable, retryingConflicts } from "@hookwell/db";
import { type AuditedRequest, emptyPreviewOf } from "./previews.ts";

export type Counts = Record<string, number>;

export function addCounts(counts: Counts, more: Counts): Counts {
  const sums = { ...counts };
  for (const [name, count] of Object.entries(more)) sums[name] = (sums[name] ?? 0) + count;
  return sums;
}

export interface NewAuditRecord {
  actor: string;
  action: string;
  request: AuditedRequest;
  total: number;
  /** Where the work starts. Each batch may move it. */
  position?: object;
}

export interface AuditRecord extends Omit<NewAuditRecord, "actor" | "position"> {
  id: string;
  /** Null if nobody was recorded. */
  actor: string | null;
  state: "running" | "done" | "interrupted";
  done: number;
  counts: Counts;
  notes: string[];
  startedAt: Date;
  updatedAt: Date;
}

const json = (sql: Queryable, value: unknown) =>
  sql`${value === undefined ? null : JSON.stringify(value)}::text::jsonb`;

// No batch takes a minute, so a change that has been still for that long has lost its process.
const record = (sql: Queryable) => sql`
  id, actor, action, request, total, done, counts, notes, started_at as "startedAt", updated_at as "updatedAt",
  case when state = 'running' and updated_at < now() - interval '1 minute' then 'interrupted' else state end as state`;

export async function listAudit(sql: Queryable, { cursor, limit }: PageOptions): Promise<AuditRecord[]> {
  return sql<AuditRecord[]>`
    select ${record(sql)} from hookwell_private.audit ${cursor ? sql`where id < ${cursor}` : sql``}
    order by id desc limit ${limit}`;
}

export async function readAudit(sql: Queryable, id: string): Promise<AuditRecord | undefined> {
  const [row] = await sql<AuditRecord[]>`select ${record(sql)} from hookwell_private.audit where id = ${id}`;
  return row;
}

/** The latest change of the last day with the same request. With `count`, the latest in which that count is over 0. */
export async function findSameChange(sql: Queryable, action: string, request: AuditedRequest, count?: string) {
  const [row] = await sql<AuditRecord[]>`
    select ${record(sql)} from hookwell_private.audit
    where updated_at > now() - interval '1 day' and action = ${action} and request = ${json(sql, request)}
      ${count ? sql`and (counts->>${count}::text)::bigint > 0` : sql``}
    order by id desc limit 1`;
  return row;
}

/** The ids of the last week's unfinished changes of one kind. */
export async function listUnfinished(sql: Queryable, action: string): Promise<string[]> {
  const rows = await sql<{ id: string }[]>`
    select id from hookwell_private.audit
    where action = ${action} and state <> 'done' and updated_at > now() - interval '7 days' order by id`;
  return rows.map((row) => row.id);
}

/** Undefined for a change that keeps no position. */
export async function readPosition<Position>(sql: Queryable, id: string): Promise<Position | undefined> {
  const [row] = await sql<
    { position: Position | null }[]
  >`select position from hookwell_private.audit where id = ${id}`;
  return row?.position ?? undefined;
}

/** Runs `work` in a transaction, while no other admin starts a change. */
export async function withAuditLock<Result>(sql: Database, work: (tx: Queryable) => Promise<Result>): Promise<Result> {
  const { result } = await sql.transaction(async (tx) => {
    await tx`
      select pg_advisory_xact_lock(hashtextextended('hookwell audit', 0)),
        set_config('idle_in_transaction_session_timeout', '10s', true)`;
    return { result: await work(tx) };
  });
  return result;
}

/** Opens a change's record and returns its id. */
export async function openAudit(tx: Queryable, opened: NewAuditRecord): Promise<string> {
  const { actor, action, request, total, position } = opened;
  const [row] = await tx<[{ id: string }]>`
    insert into hookwell_private.audit (actor, action, request, total, position)
    values (${actor}, ${action}, ${json(tx, request)}, ${total}, ${json(tx, position)}) returning id`;
  return row.id;
}

/** Records a change that kept its progress elsewhere. */
export async function recordFinishedChange(tx: Queryable, change: NewAuditRecord, counts: Counts): Promise<void> {
  const id = await openAudit(tx, change);
  await tx`update hookwell_private.audit set state = 'done', done = total, counts = ${json(tx, counts)} where id = ${id}`;
}

/** A record names only who started its change, so anyone else who takes it up gets a record of their own. */
export async function reopenAudit(tx: Queryable, id: string, actor: string): Promise<void> {
  await tx`
    with reopened as (
      update hookwell_private.audit set state = 'running', notes = '[]', updated_at = now()
      where id = ${id} and state <> 'done' returning id, actor
    )
    insert into hookwell_private.audit (actor, action, request, total, state)
    select ${actor}::text, 'finish', jsonb_build_object('change', id::text), 0, 'done'
    from reopened where actor is distinct from ${actor}::text`;
}

export interface Progress<Position = unknown> {
  done: number;
  /** Added to the record's. */
  counts: Counts;
  position?: Position;
}

/** Commits one batch together with its record, which is locked so that two processes take turns on one change. */
export function auditBatch<Position, Result extends Progress<Position>>(
  sql: Database,
  id: string,
  work: (tx: Queryable, position: Position) => Promise<Result>,
): Promise<Result> {
  const batch = async (tx: Queryable) => {
    // Postgres frees what a frozen admin holds, since dispatch may be waiting for it.
    const [held] = await tx<[{ counts: Counts; position: Position }]>`
      select counts, position, set_config('idle_in_transaction_session_timeout', '10s', true)
      from hookwell_private.audit where id = ${id} for update`;
    const result = await work(tx, held.position);
    const counts = addCounts(held.counts, result.counts);
    await tx`
      update hookwell_private.audit
      set done = done + ${result.done}, counts = ${json(tx, counts)}, updated_at = clock_timestamp(),
        position = coalesce(${json(tx, result.position)}, position), state = 'running', notes = '[]'
      where id = ${id} and state <> 'done'`;
    return { result };
  };
  return retryingConflicts(async () => (await sql.transaction(batch)).result);
}

export async function closeAudit(sql: Queryable, id: string, state: "done" | "interrupted", notes: string[]) {
  const close = sql`
    update hookwell_private.audit set state = ${state}, notes = ${json(sql, notes)}, updated_at = now()
    where id = ${id} and state <> 'done'`;
  await sql.batch(state === "done" ? [close, emptyPreviewOf(sql, id)] : [close]);
}

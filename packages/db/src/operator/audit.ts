import { type Database, type Queryable, retryingConflicts } from "../connect.ts";
import type { PageOptions } from "./read-events.ts";

export type Counts = Record<string, number>;
export type AuditedRequest = Record<string, string | boolean>;

export interface NewAuditRecord {
  action: string;
  request: AuditedRequest;
  total: number;
  /** Only a change that has one can be taken up again. */
  position?: object;
}

export interface AuditRecord extends Omit<NewAuditRecord, "position"> {
  id: string;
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
  id, action, request, total, done, counts, notes, started_at as "startedAt", updated_at as "updatedAt",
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

/** The same change, asked for within the last day and not finished. */
export async function findUnfinished<Position>(sql: Queryable, action: string, request: AuditedRequest) {
  const [row] = await sql<{ id: string; position: Position }[]>`
    select id, position from hookwell_private.audit
    where state <> 'done' and position is not null and updated_at > now() - interval '1 day'
      and action = ${action} and request = ${json(sql, request)}
    order by id desc limit 1`;
  return row;
}

/** Opens a change's record and gives its id. An unfinished twin is taken up instead, so a double click is one change. */
export function openAudit(sql: Database, { action, request, total, position }: NewAuditRecord): Promise<string> {
  return sql.begin("isolation level read committed", async (tx) => {
    await tx`select pg_advisory_xact_lock(hashtextextended('hookwell audit', 0))`;
    const twin = await findUnfinished(tx, action, request);
    const [row] = twin
      ? await tx`
        update hookwell_private.audit set state = 'running', notes = '[]', updated_at = now()
        where id = ${twin.id} returning id`
      : await tx`
        insert into hookwell_private.audit (action, request, total, position)
        values (${action}, ${json(tx, request)}, ${total}, ${json(tx, position)}) returning id`;
    return row?.id;
  });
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
    const counts = { ...held.counts };
    for (const [name, count] of Object.entries(result.counts)) counts[name] = (counts[name] ?? 0) + count;
    await tx`
      update hookwell_private.audit
      set done = done + ${result.done}, counts = ${json(tx, counts)}, updated_at = clock_timestamp(),
        position = coalesce(${json(tx, result.position)}, position)
      where id = ${id}`;
    return { result };
  };
  return retryingConflicts(async () => (await sql.begin("isolation level read committed", batch)).result);
}

export async function closeAudit(sql: Queryable, id: string, state: "done" | "interrupted", notes: string[]) {
  await sql`
    update hookwell_private.audit set state = ${state}, notes = ${json(sql, notes)}, updated_at = now()
    where id = ${id} and state <> 'done'`;
}

import { MIB, type RefusalCode } from "@hookwell/core";
import { type Queryable, retryingConflicts } from "../connect.ts";
import type { RetryOutcome } from "../ingest/rejections.ts";
import { allOf } from "./event-filter.ts";
import type { PageOptions } from "./read-events.ts";

export interface RejectionRow {
  id: string;
  source: string;
  receivedAt: Date;
  code: RefusalCode;
  detail: string;
  retryable: boolean;
  retryState: RetryOutcome | "requested" | "checking" | null;
  bodyBytes: number | null;
}

export interface KeptRejection extends RejectionRow {
  method: string;
  query: string;
  headers: string;
  body: Buffer | null;
}

const summary = (sql: Queryable) => sql`
  id, source, received_at as "receivedAt", code, detail, retryable, retry_state as "retryState",
  octet_length(body) as "bodyBytes"`;

export async function listRejections(
  sql: Queryable,
  { source, code }: { source?: string; code?: string },
  { cursor, limit }: PageOptions,
): Promise<RejectionRow[]> {
  const wanted = allOf(sql, [
    source && sql`source = ${source}`,
    code && sql`code = ${code}`,
    cursor && sql`id < ${cursor}`,
  ]);
  return sql<RejectionRow[]>`
    select ${summary(sql)} from hookwell_private.rejections where ${wanted} order by id desc limit ${limit}`;
}

export async function readRejection(sql: Queryable, id: string): Promise<KeptRejection | undefined> {
  const [row] = await sql<KeptRejection[]>`
    select ${summary(sql)}, method, query, headers, body from hookwell_private.rejections where id = ${id}`;
  return row;
}

/** The next rejections in full, up to a few megabytes of them. */
export async function readRejectionsAfter(sql: Queryable, afterId: string): Promise<KeptRejection[]> {
  return sql<KeptRejection[]>`
    select ${summary(sql)}, method, query, headers, body
    from (
      select *, sum(bytes) over (order by id) - bytes as before
      from hookwell_private.rejections where id > ${afterId} order by id limit 1000
    ) sized
    where before < ${4 * MIB} order by id`;
}

export async function deleteRejections(sql: Queryable, ids: readonly string[]): Promise<number> {
  return (await sql`delete from hookwell_private.rejections where id = any (${ids}::bigint[])`).count;
}

export async function countRejections(sql: Queryable, source: string): Promise<{ retryable: number; other: number }> {
  const [row] = await sql`
    select count(*) filter (where retryable)::int as retryable,
      count(*) filter (where not retryable and retry_state is null)::int as other
    from hookwell_private.rejections where source = ${source}`;
  return { retryable: row?.retryable, other: row?.other };
}

/** Marks a source's retryable rejections for ingest, and gives their ids. The cap on rejections bounds them. */
export async function requestRetries(sql: Queryable, source: string): Promise<string[]> {
  const rows = await retryingConflicts(
    () => sql`
      update hookwell_private.rejections
      set retry_state = case when retry_state = 'checking' then retry_state else 'requested' end
      where source = ${source} and retryable returning id`,
  );
  return rows.map((row) => row.id);
}

export async function readRetryStates(sql: Queryable, ids: readonly string[]) {
  return sql<Pick<RejectionRow, "id" | "retryState">[]>`
    select id, retry_state as "retryState" from hookwell_private.rejections where id = any (${ids}::bigint[])`;
}

/** Per source and code, for the last hour, less those that a retry has recovered. */
export async function countRecentRejections(sql: Queryable) {
  return sql<{ source: string; code: RefusalCode; count: number; latestId: string }[]>`
    select source, code, count(*)::int, max(id) as "latestId" from hookwell_private.rejections
    where received_at > now() - interval '1 hour' and coalesce(retry_state, '') not in ('accepted', 'duplicate')
    group by 1, 2 order by 1, 2`;
}

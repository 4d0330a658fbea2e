import { MIB, type RefusalCode } from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { allOf, type PageOptions } from "../sql/conditions.ts";
import { decodeRejection, decodeRejectionDetail, REJECTION_BODY_BYTES } from "../store/content/codec.ts";
import type { Keyring } from "../store/content/keyring.ts";
import type { RetryOutcome } from "./keep.ts";

export interface RejectionRow {
  id: string;
  source: string;
  tenant: string | null;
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
  id, source, nullif(tenant, '') as tenant, received_at as "receivedAt", code, detail, retryable, retry_state as "retryState",
  ${REJECTION_BODY_BYTES} as "bodyBytes"`;

export interface RejectionFilter {
  source?: string;
  tenant?: string;
  code?: string;
  since?: string;
  until?: string;
}

const matches = (sql: Queryable, { source, tenant, code, since, until }: RejectionFilter) =>
  allOf(
    source && sql`source = ${source}`,
    tenant && sql`tenant = ${tenant}`,
    code && sql`code = ${code}`,
    since && sql`received_at >= ${since}::text::timestamptz`,
    until && sql`received_at < ${until}::text::timestamptz`,
  );

export async function countKeptRejections(sql: Queryable, filter: RejectionFilter): Promise<number> {
  const [{ count }] = await sql<[{ count: number }]>`
    select count(*)::int from hookwell_private.rejections where ${matches(sql, filter)}`;
  return count;
}

export async function listRejections(
  sql: Queryable,
  keyring: Keyring,
  filter: RejectionFilter,
  { cursor, limit }: PageOptions,
): Promise<RejectionRow[]> {
  const wanted = allOf(matches(sql, filter), cursor && sql`id < ${cursor}`);
  const rows = await sql<RejectionRow[]>`
    select ${summary(sql)} from hookwell_private.rejections where ${wanted} order by id desc limit ${limit}`;
  return rows.map((row) => ({ ...row, detail: decodeRejectionDetail(keyring, row.id, row.detail) }));
}

export async function readRejection(sql: Queryable, keyring: Keyring, id: string): Promise<KeptRejection | undefined> {
  const [row] = await sql<KeptRejection[]>`
    select ${summary(sql)}, method, query, headers, body from hookwell_private.rejections where id = ${id}`;
  return row && decodeRejection(keyring, row);
}

/** The next rejections in full, up to a few megabytes of them. */
export async function readRejectionsAfter(sql: Queryable, keyring: Keyring, afterId: string): Promise<KeptRejection[]> {
  const rows = await sql<KeptRejection[]>`
    select ${summary(sql)}, method, query, headers, body
    from (
      select *, sum(bytes) over (order by id) - bytes as before
      from hookwell_private.rejections where id > ${afterId} order by id limit 1000
    ) sized
    where before < ${4 * MIB} order by id`;
  return rows.map((row) => decodeRejection(keyring, row));
}

export async function deleteRejections(sql: Queryable, ids: readonly string[]): Promise<number> {
  return (await sql`delete from hookwell_private.rejections where id = any (${ids}::bigint[])`).count;
}

/** Locks rejections against ingest, and returns whether ingest is already verifying one of them and may yet store it. */
export async function lockRejections(tx: Queryable, ids: readonly string[]): Promise<{ areInUse: boolean }> {
  const rows = await tx<{ isInUse: boolean | null }[]>`
    select retry_state = 'checking' and retry_at > now() - interval '15 seconds' as "isInUse"
    from hookwell_private.rejections where id = any (${ids}::bigint[]) order by id for update`;
  return { areInUse: rows.some((row) => row.isInUse) };
}

/** A source's rejections, or only those of one of its tenants. */
export interface RejectionOwner {
  source: string;
  tenant?: string;
}

const belongsTo = (sql: Queryable, { source, tenant }: RejectionOwner) =>
  allOf(sql`source = ${source}`, tenant && sql`tenant = ${tenant}`);

/** The rejections that no retry has recovered, newest first. The cap on rejections bounds them. */
export async function listUnrecovered(sql: Queryable, owner: RejectionOwner): Promise<RejectionRow[]> {
  return sql<RejectionRow[]>`
    select ${summary(sql)} from hookwell_private.rejections
    where ${belongsTo(sql, owner)} and (retryable or retry_state is null) order by id desc`;
}

/** Marks rejections for ingest to verify again, and returns the ids of those that are still retryable. */
export async function requestRetries(tx: Queryable, ids: readonly string[]): Promise<string[]> {
  const rows = await tx`
    update hookwell_private.rejections
    set retry_state = case when retry_state = 'checking' then retry_state else 'requested' end
    where id = any (${ids}::bigint[]) and retryable returning id`;
  return rows.map((row) => row.id);
}

export async function readRetryStates(sql: Queryable, ids: readonly string[]) {
  return sql<Pick<RejectionRow, "id" | "retryState">[]>`
    select id, retry_state as "retryState" from hookwell_private.rejections where id = any (${ids}::bigint[])`;
}

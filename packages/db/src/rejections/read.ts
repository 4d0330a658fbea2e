import { MIB } from "@hookwell/core";
import { desc, eq, lt } from "drizzle-orm";
import type { Queryable } from "../connect.ts";
import { rejectionLosses, rejections } from "../schema/operations.ts";
import { allOf, COUNT, exactTime, isAnyOf, isIn, nullIfEmpty, type PageOptions } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { fields, pick, type RowOf } from "../sql/lists.ts";
import { onlyRow } from "../sql/queryable.ts";
import { decodeRejection, decodeRejectionDetail, REJECTION_BODY_BYTES } from "../store/content/codec.ts";
import type { Keyring } from "../store/content/keyring.ts";
import { IS_CHECK_RECENT } from "./keep.ts";
import { RETRYABLE_CODES } from "./losses.ts";

const SUMMARY = {
  ...pick(rejections, "id", "source"),
  tenant: nullIfEmpty(rejections.tenant),
  ...pick(rejections, "receivedAt", "code", "detail", "retryable", "retryState"),
  bodyBytes: REJECTION_BODY_BYTES,
};
const IN_FULL = { ...SUMMARY, ...pick(rejections, "method", "query", "headers", "body") };

export type RejectionRow = RowOf<typeof SUMMARY>;
export type KeptRejection = RowOf<typeof IN_FULL>;

export const isRecovered = (state: RejectionRow["retryState"]) =>
  state === "accepted" || state === "duplicate" || state === "skipped";

const IS_CHECKING = isIn(rejections.retryState, "checking");

export interface RejectionFilter {
  source?: string;
  tenant?: string;
  code?: string;
  since?: string;
  until?: string;
}

const matches = ({ source, tenant, code, since, until }: RejectionFilter) =>
  allOf(
    source && eq(rejections.source, source),
    tenant && eq(rejections.tenant, tenant),
    code && fragment`${rejections.code} = ${code}`,
    since && fragment`${rejections.receivedAt} >= ${exactTime(since)}`,
    until && fragment`${rejections.receivedAt} < ${exactTime(until)}`,
  );

export async function countKeptRejections(sql: Queryable, filter: RejectionFilter): Promise<number> {
  return onlyRow(await sql.select({ count: COUNT }).from(rejections).where(matches(filter))).count;
}

export async function listRejections(
  sql: Queryable,
  keyring: Keyring,
  filter: RejectionFilter,
  { cursor, limit }: PageOptions,
): Promise<RejectionRow[]> {
  const wanted = allOf(matches(filter), cursor && lt(rejections.id, cursor));
  const rows = await sql.select(SUMMARY).from(rejections).where(wanted).orderBy(desc(rejections.id)).limit(limit);
  return rows.map((row) => ({ ...row, detail: decodeRejectionDetail(keyring, row.id, row.detail) }));
}

export async function readRejection(sql: Queryable, keyring: Keyring, id: string): Promise<KeptRejection | undefined> {
  const [row] = await sql.select(IN_FULL).from(rejections).where(eq(rejections.id, id));
  return row && decodeRejection(keyring, row);
}

/** The next rejections in full, up to a few megabytes of them. */
export async function readRejectionsAfter(sql: Queryable, keyring: Keyring, afterId: string): Promise<KeptRejection[]> {
  const { id, bytes } = rejections;
  const rows = await sql`
    select ${fields(IN_FULL)} from (
      select *, sum(${bytes}) over (order by ${id}) - ${bytes} as before
      from ${rejections} where ${id} > ${afterId} order by ${id} limit 1000
    ) sized
    where before < ${4 * MIB} order by ${id}`;
  return rows.map((row) => decodeRejection(keyring, row));
}

export async function deleteRejections(sql: Queryable, ids: readonly string[]): Promise<number> {
  return (await sql.delete(rejections).where(isAnyOf(rejections.id, ids))).count;
}

/** Locks rejections against ingest, and returns whether ingest is already verifying one of them and may yet store it. */
export async function lockRejections(tx: Queryable, ids: readonly string[]): Promise<{ areInUse: boolean }> {
  const select = tx.select({ isInUse: allOf(IS_CHECKING, IS_CHECK_RECENT) }).from(rejections);
  const rows = await select.where(isAnyOf(rejections.id, ids)).orderBy(rejections.id).for("update");
  return { areInUse: rows.some((row) => row.isInUse) };
}

type Owner = Pick<RejectionFilter, "source" | "tenant">;

/** The rejections of a source or of one of its tenants that a retry could recover, newest first. The caps bound them. */
export async function listRetryable(sql: Queryable, owner: Owner): Promise<RejectionRow[]> {
  const wanted = allOf(matches(owner), eq(rejections.retryable, true));
  return sql.select(SUMMARY).from(rejections).where(wanted).orderBy(desc(rejections.id));
}

/** Counts the deliveries that failed on more than the signature, whether they are still kept or not. */
export async function countOtherRefusals(sql: Queryable, { source, tenant }: Owner): Promise<number> {
  const rowsOf = (table: typeof rejections | typeof rejectionLosses) =>
    fragment`from ${table} where ${allOf(
      fragment`not ${isAnyOf(table.code, RETRYABLE_CODES)}`,
      source && eq(table.source, source),
      tenant && eq(table.tenant, tenant),
    )}`;
  const count = fragment<number>`(
    (select count(*) ${rowsOf(rejections)}) +
    (select coalesce(sum(${rejectionLosses.deliveries}), 0) ${rowsOf(rejectionLosses)})
  )::int`;
  return onlyRow(await sql`select ${fields({ count })}`).count;
}

/** Marks rejections for ingest to verify again, and returns the ids of those that are still retryable. */
export async function requestRetries(tx: Queryable, ids: readonly string[]): Promise<string[]> {
  const rows = await tx
    .update(rejections)
    .set({ retryState: fragment`case when ${IS_CHECKING} then 'checking' else 'requested' end` })
    .where(allOf(isAnyOf(rejections.id, ids), eq(rejections.retryable, true)))
    .returning({ id: rejections.id });
  return rows.map((row) => row.id);
}

export async function readRetryStates(sql: Queryable, ids: readonly string[]) {
  const states = pick(rejections, "id", "retryState");
  return sql.select(states).from(rejections).where(isAnyOf(rejections.id, ids));
}

// A preview is stored, so that any admin process can later apply exactly what it counted. It expires after an hour
// unless it is confirmed. A confirmed one is kept for a day after its change last made progress, so that a repeated
// confirmation finds that change.

import {
  aliasOf,
  allOf,
  audit,
  type Fragment,
  fields,
  fragment,
  insertSelect,
  onlyRow,
  pick,
  previews,
  previewTargets,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import { eq, type SQLWrapper } from "drizzle-orm";

/** What an operator asked for, as the audit shows it. */
export type AuditedRequest = Record<string, string | boolean>;

/** A batch must be brief, because ingest or dispatch may wait for a row that it holds. */
const BATCH_SIZE = 1000;

const p = aliasOf(previews, "p");

/** A condition on `p`. */
const IS_CURRENT = fragment`
  case when ${p.changeId} is null then ${p.createdAt} > now() - interval '1 hour'
    else (select ${audit.updatedAt} from ${audit} where ${audit.id} = ${p.changeId}) > now() - interval '1 day'
  end`;

export async function prunePreviews(sql: Queryable): Promise<void> {
  await sql`
    delete from ${previews}
    where ${previews.id} = any (array(select ${p.id} from ${p} where not ${IS_CURRENT} for update skip locked))`;
}

/** Returns the id of a new preview, which cannot be read or confirmed until `fillPreview`. */
export async function openPreview(sql: Queryable, action: string, inputDigest: string): Promise<string> {
  return onlyRow(await sql.insert(previews).values({ action, inputDigest }).returning({ id: previews.id })).id;
}

export async function fillPreview(sql: Queryable, id: string, request: AuditedRequest, content: object): Promise<void> {
  const changes = { request, content: JSON.stringify(content) };
  await sql.update(previews).set(changes).where(eq(previews.id, id));
}

export async function deletePreview(sql: Queryable, id: string): Promise<void> {
  await sql.delete(previews).where(eq(previews.id, id));
}

/** Finds a preview by its own id, or by that of the change that it started. Its content is null once that is done. */
export async function readPreview<Content>(sql: Queryable, by: { id: string } | { changeId: string }) {
  const [row] = await sql
    .select(pick(p, "id", "action", "inputDigest", "request", "changeId", "content"))
    .from(p)
    .where(allOf("id" in by ? eq(p.id, by.id) : eq(p.changeId, by.changeId), IS_CURRENT));
  if (!row?.request) return undefined;
  return { ...row, request: row.request, content: row.content === null ? null : (JSON.parse(row.content) as Content) };
}

export async function markConfirmed(tx: Queryable, id: string, changeId: string): Promise<void> {
  await tx.update(previews).set({ changeId }).where(eq(previews.id, id));
}

/** Drops all that a finished change's preview held, except the link to the change. */
export const emptyPreviewOf = (sql: Queryable, changeId: string) => sql`
  with emptied as (
    update ${p} set ${previews.content} = null where ${p.changeId} = ${changeId} returning ${p.id}
  )
  delete from ${previewTargets} where ${previewTargets.previewId} in (table emptied)`;

const batchesOf = (previewId: string) => fragment`${previewTargets} where ${previewTargets.previewId} = ${previewId}`;

/** `rows` is a query for each target and its place in the order. Returns how many targets it added. */
async function addTargetRows(sql: Queryable, previewId: string, rows: Fragment): Promise<number> {
  const batch = fragment`part + (select count(*) from ${batchesOf(previewId)})`;
  const items = fragment`array_agg(item::text order by place)`;
  const query = sql`
    with added as (
      ${insertSelect(previewTargets, { previewId, batch, items })}
      from (
        select *, (row_number() over (order by place) - 1) / ${BATCH_SIZE}::int as part from (${rows}) given (item, place)
      ) numbered
      group by part
      returning cardinality(${previewTargets.items}) as size
    )
    select ${fields({ count: fragment<number>`coalesce(sum(size), 0)::int` })} from added`;
  return onlyRow(await withCustomPlan(sql, query)).count;
}

/** Adds the ids that a query with one column selects. They never leave Postgres, so there may be millions. */
export function addTargetIds(sql: Queryable, previewId: string, ids: SQLWrapper): Promise<number> {
  return addTargetRows(sql, previewId, fragment`select item, item as place from (${ids}) selected (item)`);
}

/** Like `addTargetIds`, for a query whose second column is a stamp of the state in which each target was counted. */
export function addStampedTargets(sql: Queryable, previewId: string, rows: SQLWrapper): Promise<number> {
  const stamped = fragment`select concat(item, ' ', its_stamp), item from (${rows}) selected (item, its_stamp)`;
  return addTargetRows(sql, previewId, stamped);
}

export const readStamped = <Id extends string>(items: readonly string[]) =>
  items.map((item) => {
    const [id, stamp = ""] = item.split(" ");
    return { id: id as Id, stamp };
  });

export async function addTargets(sql: Queryable, previewId: string, items: readonly string[]): Promise<void> {
  const step = 20 * BATCH_SIZE;
  for (let at = 0; at < items.length; at += step) {
    const some = items.slice(at, at + step);
    await addTargetRows(sql, previewId, fragment`select * from unnest(${some}::text[]) with ordinality`);
  }
}

/** A query for the ids that `addTargetIds` or `addStampedTargets` added. Its one column is `item`. */
export const targetIds = (previewId: string) =>
  fragment`select split_part(unnest(${previewTargets.items}), ' ', 1)::bigint as item from ${batchesOf(previewId)}`;

/** Batches are numbered from 0. Returns undefined after the last one. */
export async function readTargets(sql: Queryable, previewId: string, batch: number): Promise<string[] | undefined> {
  const { items } = previewTargets;
  const [row] =
    await sql`select ${fields({ items })} from ${batchesOf(previewId)} and ${previewTargets.batch} = ${batch}`;
  return row?.items;
}

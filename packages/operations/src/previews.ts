// A preview is stored, so that any admin process can later apply exactly what it counted. It expires after an hour
// unless it is confirmed. A confirmed one is kept for a day after its change last made progress, so that a repeated
// confirmation finds that change.

import type { Queryable } from "@hookwell/db";
import { withCustomPlan } from "@hookwell/db";
import type postgres from "postgres";

/** What an operator asked for, as the audit shows it. */
export type AuditedRequest = Record<string, string | boolean>;

/** A batch must be brief, because ingest or dispatch may wait for a row that it holds. */
const BATCH_SIZE = 1000;

export interface StoredPreview<Content> {
  id: string;
  action: string;
  inputDigest: string;
  request: AuditedRequest;
  /** Null until it is confirmed. */
  changeId: string | null;
  /** Null once its change is done. */
  content: Content | null;
}

/** A condition on `previews p`. */
const isCurrent = (sql: Queryable) => sql`
  case when p.change_id is null then p.created_at > now() - interval '1 hour'
    else (select updated_at from hookwell_private.audit where id = p.change_id) > now() - interval '1 day'
  end`;

export async function prunePreviews(sql: Queryable): Promise<void> {
  await sql`
    delete from hookwell_private.previews
    where id = any (array(select id from hookwell_private.previews p where not ${isCurrent(sql)} for update skip locked))`;
}

/** Returns the id of a new preview, which cannot be read or confirmed until `fillPreview`. */
export async function openPreview(sql: Queryable, action: string, inputDigest: string): Promise<string> {
  const [row] = await sql<[{ id: string }]>`
    insert into hookwell_private.previews (action, input_digest) values (${action}, ${inputDigest}) returning id`;
  return row.id;
}

export async function fillPreview(sql: Queryable, id: string, request: AuditedRequest, content: object): Promise<void> {
  await sql`
    update hookwell_private.previews
    set request = ${JSON.stringify(request)}::text::jsonb, content = ${JSON.stringify(content)} where id = ${id}`;
}

export async function deletePreview(sql: Queryable, id: string): Promise<void> {
  await sql`delete from hookwell_private.previews where id = ${id}`;
}

/** Finds a preview by its own id, or by that of the change that it started. */
export async function readPreview<Content>(
  sql: Queryable,
  by: { id: string } | { changeId: string },
): Promise<StoredPreview<Content> | undefined> {
  const [row] = await sql<StoredPreview<string>[]>`
    select id, action, input_digest as "inputDigest", request, change_id as "changeId", content
    from hookwell_private.previews p
    where ${"id" in by ? sql`id = ${by.id}` : sql`change_id = ${by.changeId}`} and request is not null and ${isCurrent(sql)}`;
  return row && { ...row, content: row.content === null ? null : JSON.parse(row.content) };
}

export async function markConfirmed(tx: Queryable, id: string, changeId: string): Promise<void> {
  await tx`update hookwell_private.previews set change_id = ${changeId} where id = ${id}`;
}

/** Drops all that a finished change's preview held, except the link to the change. */
export const emptyPreviewOf = (sql: Queryable, changeId: string) => sql`
  with emptied as (update hookwell_private.previews set content = null where change_id = ${changeId} returning id)
  delete from hookwell_private.preview_targets where preview_id in (table emptied)`;

/**
 * An erasure's preview holds the subject. This deletes the subject's unconfirmed previews, and those of earlier
 * erasures that the given one has completed.
 */
export async function deleteErasurePreviews(sql: Queryable, changeId: string): Promise<void> {
  await sql`
    delete from hookwell_private.previews p using hookwell_private.audit erasure
    where erasure.id = ${changeId} and p.action = 'erase' and p.content is not null
      and p.request->>'subject' = erasure.request->>'subject'
      and (p.change_id is null or (p.change_id < erasure.id and p.request = erasure.request))`;
}

/** Adds the `id` of each row of a query to a preview's targets, in the order of `place`. Returns how many it added. */
async function addTargetRows(sql: Queryable, previewId: string, rows: postgres.Fragment): Promise<number> {
  const [{ count }] = await withCustomPlan(
    sql,
    sql<[{ count: number }]>`
      with added as (
        insert into hookwell_private.preview_targets (preview_id, batch, items)
        select ${previewId}::uuid,
          batch + (select count(*) from hookwell_private.preview_targets where preview_id = ${previewId}),
          array_agg(id::text order by place)
        from (select id, place, (row_number() over (order by place) - 1) / ${BATCH_SIZE}::int as batch from (${rows}) given) numbered
        group by batch
        returning cardinality(items) as size
      )
      select coalesce(sum(size), 0)::int as count from added`,
  );
  return count;
}

/** Adds the ids that a query selects. They never leave Postgres, so there may be millions. */
export function addTargetIds(sql: Queryable, previewId: string, ids: postgres.Fragment): Promise<number> {
  return addTargetRows(sql, previewId, sql`select id, id as place from (${ids}) selected`);
}

export async function addTargets(sql: Queryable, previewId: string, items: readonly string[]): Promise<void> {
  const step = 20 * BATCH_SIZE;
  for (let at = 0; at < items.length; at += step) {
    const some = items.slice(at, at + step);
    await addTargetRows(sql, previewId, sql`select * from unnest(${some}::text[]) with ordinality as item (id, place)`);
  }
}

/** A query for the `id`s that `addTargetIds` added. */
export const targetIds = (sql: Queryable, previewId: string) => sql`
  select unnest(items)::bigint as id from hookwell_private.preview_targets where preview_id = ${previewId}`;

/** Batches are numbered from 0. Returns undefined after the last one. */
export async function readTargets(sql: Queryable, previewId: string, batch: number): Promise<string[] | undefined> {
  const [row] = await sql<{ items: string[] }[]>`
    select items from hookwell_private.preview_targets where preview_id = ${previewId} and batch = ${batch}`;
  return row?.items;
}

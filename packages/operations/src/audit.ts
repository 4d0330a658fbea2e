import {
  allOf,
  audit,
  type Database,
  fragment,
  insertSelect,
  isIn,
  jsonb,
  limitIdleTime,
  NOW,
  onlyRow,
  type PageOptions,
  pick,
  type Queryable,
  type RowOf,
  retryingConflicts,
} from "@hookwell/db";
import { desc, eq, lt } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { addCounts, type Counts } from "./counts.ts";
import { type AuditedRequest, emptyPreviewOf } from "./previews.ts";
import type { Change } from "./schemas/changes.ts";

export interface NewAuditRecord {
  actor: string;
  action: string;
  request: AuditedRequest;
  total: number;
  /** Where the work starts. Each batch may move it. */
  position?: object;
}

/**
 * No batch takes a minute, so a change that has been still for that long has lost its process. One that has ended with
 * the count `failed` has failed.
 */
export const CHANGE_STATE = fragment<Change["state"]>`
  case when ${isIn(audit.state, "running")} and ${audit.updatedAt} < now() - interval '1 minute' then 'interrupted'
    when ${isIn(audit.state, "done")} and (${audit.counts}->>'failed')::int > 0 then 'failed'
    else ${audit.state} end`;

const RECORD = {
  ...pick(audit, "id", "actor", "action", "request", "total", "done", "counts", "notes", "startedAt", "updatedAt"),
  state: CHANGE_STATE,
};

export type AuditRecord = RowOf<typeof RECORD>;

const IS_UNFINISHED = fragment`${audit.state} <> 'done'`;

const updateUnfinished = (sql: Queryable, id: string, changes: PgUpdateSetSource<typeof audit>) =>
  sql
    .update(audit)
    .set({ updatedAt: NOW, ...changes })
    .where(allOf(eq(audit.id, id), IS_UNFINISHED));

export async function listAudit(sql: Queryable, { cursor, limit }: PageOptions): Promise<AuditRecord[]> {
  const isOnPage = allOf(cursor && lt(audit.id, cursor));
  return sql.select(RECORD).from(audit).where(isOnPage).orderBy(desc(audit.id)).limit(limit);
}

export async function readAudit(sql: Queryable, id: string): Promise<AuditRecord | undefined> {
  const [row] = await sql.select(RECORD).from(audit).where(eq(audit.id, id));
  return row;
}

/** The latest change of the last day with the same request. With `count`, the latest in which that count is over 0. */
export async function findSameChange(sql: Queryable, action: string, request: AuditedRequest, count?: string) {
  const isSame = allOf(
    fragment`${audit.updatedAt} > now() - interval '1 day'`,
    eq(audit.action, action),
    eq(audit.request, jsonb(request)),
    count && fragment`(${audit.counts}->>${count}::text)::bigint > 0`,
  );
  const [row] = await sql.select(RECORD).from(audit).where(isSame).orderBy(desc(audit.id)).limit(1);
  return row;
}

/** The ids of the last week's unfinished changes of one kind. */
export async function listUnfinished(sql: Queryable, action: string): Promise<string[]> {
  const isWanted = allOf(
    eq(audit.action, action),
    IS_UNFINISHED,
    fragment`${audit.updatedAt} > now() - interval '7 days'`,
  );
  const rows = await sql.select({ id: audit.id }).from(audit).where(isWanted).orderBy(audit.id);
  return rows.map((row) => row.id);
}

/** Undefined for a change that keeps no position. */
export async function readPosition<Position>(sql: Queryable, id: string): Promise<Position | undefined> {
  const [row] = await sql.select({ position: audit.position }).from(audit).where(eq(audit.id, id));
  return (row?.position ?? undefined) as Position | undefined;
}

/** Runs `work` in a transaction, while no other admin starts a change. */
export function withAuditLock<Result>(sql: Database, work: (tx: Queryable) => Promise<Result>): Promise<Result> {
  return sql.transaction(async (tx) => {
    await tx`select pg_advisory_xact_lock(hashtextextended('hookwell audit', 0)), ${limitIdleTime()}`;
    return work(tx);
  });
}

/** Opens a change's record and returns its id. */
export async function openAudit(tx: Queryable, opened: NewAuditRecord): Promise<string> {
  return onlyRow(await tx.insert(audit).values(opened).returning({ id: audit.id })).id;
}

/** Records a change that kept its progress elsewhere. */
export async function recordFinishedChange(tx: Queryable, change: NewAuditRecord, counts: Counts): Promise<void> {
  await tx.insert(audit).values({ ...change, state: "done", done: change.total, counts });
}

/** A record names only who started its change, so anyone else who takes it up gets a record of their own. */
export async function reopenAudit(tx: Queryable, id: string, actor: string): Promise<void> {
  const reopened = updateUnfinished(tx, id, { state: "running", notes: [] }).returning(pick(audit, "id", "actor"));
  const request = fragment`jsonb_build_object('change', ${audit.id}::text)`;
  await tx`
    with reopened as (${reopened})
    ${insertSelect(audit, { actor, action: "finish", request, total: 0, state: "done" })}
    from reopened where ${audit.actor} is distinct from ${actor}::text`;
}

export interface Progress<Position = unknown> {
  done: number;
  /** Added to the record's. */
  counts: Counts;
  position?: Position;
  /** Shown until the next batch, such as why the change is waiting. */
  notes?: string[];
}

/** Commits one batch together with its record, which is locked so that two processes take turns on one change. */
export function auditBatch<Position, Result extends Progress<Position>>(
  sql: Database,
  id: string,
  work: (tx: Queryable, position: Position) => Promise<Result>,
): Promise<Result> {
  const batch = async (tx: Queryable) => {
    const selection = { ...pick(audit, "counts", "position"), limited: limitIdleTime() };
    const held = onlyRow(await tx.select(selection).from(audit).where(eq(audit.id, id)).for("update"));
    const result = await work(tx, held.position as Position);
    await updateUnfinished(tx, id, {
      done: fragment`${audit.done} + ${result.done}`,
      counts: addCounts(held.counts, result.counts),
      updatedAt: fragment`clock_timestamp()`,
      position: result.position,
      state: "running",
      notes: result.notes ?? [],
    });
    return result;
  };
  return retryingConflicts(() => sql.transaction(batch));
}

export async function closeAudit(sql: Queryable, id: string, state: "done" | "interrupted", notes: string[]) {
  const close = updateUnfinished(sql, id, { state, notes });
  await sql.batch(state === "done" ? [close, emptyPreviewOf(sql, id)] : [close]);
}

/** Ends a change for good, and counts what it has not done as `failed`. */
export async function failAudit(sql: Queryable, id: string, cause: string) {
  const counts = fragment`${audit.counts} || jsonb_build_object('failed', greatest(${audit.total} - ${audit.done}, 1))`;
  await sql.batch([updateUnfinished(sql, id, { state: "done", counts, notes: [cause] }), emptyPreviewOf(sql, id)]);
}

import type postgres from "postgres";
import type { Queryable } from "../connect.ts";
import { planned } from "./planned.ts";

/** The ids that a change has yet to cover: above `after`, and up to `last`. */
export interface Span {
  after: number;
  last: number;
}

const BATCH = 1000;

/** A batch looks no further than this many ids ahead, so it is short even where few of them match. */
const STRIDE = 20_000;

/** A query for the distinct `id`s that a change would touch. It must hold its ids to `within`. */
export type Targets = (within: (id: postgres.Fragment) => postgres.Fragment) => postgres.Fragment;

function bounded(sql: Queryable, targets: Targets, span: Span | undefined) {
  return targets((id) => (span ? sql`${id} > ${span.after}::bigint and ${id} <= ${span.last}::bigint` : sql`true`));
}

/** Counts the targets and finds their span, which keeps a change from chasing what arrives after its start. */
export async function measure(sql: Queryable, targets: Targets, span?: Span): Promise<{ count: number; span: Span }> {
  const [{ count, after, last }] = await planned(
    sql,
    sql<[Span & { count: number }]>`
      select count(*)::int, coalesce(min(id) - 1, 0)::float8 as after, coalesce(max(id), 0)::float8 as last
      from (${bounded(sql, targets, span)}) targets`,
  );
  return { count, span: { after, last } };
}

export async function nextBatch(sql: Queryable, targets: Targets, span: Span): Promise<{ ids: string[]; rest: Span }> {
  const last = Math.min(span.after + STRIDE, span.last);
  const rows = await planned(
    sql,
    sql<{ id: string }[]>`
      select id from (${bounded(sql, targets, { after: span.after, last })}) targets order by id limit ${BATCH}`,
  );
  const ids = rows.map((row) => row.id);
  return { ids, rest: { after: ids.length === BATCH ? Number(ids.at(-1)) : last, last: span.last } };
}

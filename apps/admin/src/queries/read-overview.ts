import {
  allOf,
  attemptCounts,
  COUNT,
  deliveryCounts,
  e,
  eventWithId,
  fields,
  fragment,
  i,
  n,
  onlyRow,
  pick,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import type { Column } from "drizzle-orm";
import type { Range } from "../operations/ranges.ts";

/** The index of the range's bucket that a minute is in. */
const bucketOf = (minute: Column, { starts, bucketSeconds }: Range) =>
  fragment<number>`floor(date_part('epoch', ${minute} - ${starts[0] as string}::timestamptz) / ${bucketSeconds}::float8)::int`;

const isInRange = (minute: Column, { since }: Range) =>
  fragment`${minute} >= date_trunc('minute', ${since}::timestamptz)`;

const sum = (column: Column) => fragment<number>`sum(${column})::float8`;

export async function readDeliveryCounts(sql: Queryable, range: Range) {
  const { source, minute, accepted, duplicate, rejected, skipped } = deliveryCounts;
  const counts = fields({
    source,
    bucket: bucketOf(minute, range),
    accepted: sum(accepted),
    duplicate: sum(duplicate),
    rejected: sum(rejected),
    skipped: sum(skipped),
  });
  return withCustomPlan(
    sql,
    sql`select ${counts} from ${deliveryCounts} where ${isInRange(minute, range)} group by 1, 2`,
  );
}

export type AttemptCount = Awaited<ReturnType<typeof readAttemptCounts>>[number];

export async function readAttemptCounts(sql: Queryable, handler: string, range: Range) {
  const { minute, done, failures, totalMs, longestMs } = attemptCounts;
  const counts = fields({
    bucket: bucketOf(minute, range),
    done: sum(done),
    failed: sum(failures),
    totalMs: sum(totalMs),
    longestMs: fragment<number>`max(${longestMs})`,
  });
  return sql`
    select ${counts} from ${attemptCounts} where ${attemptCounts.handler} = ${handler} and ${isInRange(minute, range)} group by 1`;
}

export type TypeCount = Awaited<ReturnType<typeof countUndispatchedTypes>>[number];

/** Each type costs a look at the event, and pages ask every few seconds. */
const MOST_TYPED = 20_000;

/** Counts the events that await dispatch by their type. A long backlog is counted only in part. */
export async function countUndispatchedTypes(sql: Queryable, tenant: string | undefined) {
  const isWanted = allOf(tenant && fragment`${i.tenant} = ${tenant} and ${i.tenant} <> ''`);
  return withCustomPlan(
    sql,
    sql`
      select ${fields({ ...pick(e, "source", "type"), count: COUNT })}
      from (select ${i.eventId} from ${i} where ${isWanted} limit ${MOST_TYPED}) i, ${eventWithId(i.eventId)} group by 1, 2`,
  );
}

export async function readTotals(sql: Queryable) {
  const totals = fields({
    empty: fragment<boolean>`not exists (select from ${e})`,
    conflicts: fragment<number>`(select count(*)::int from ${n} where ${n.conflict})`,
  });
  return onlyRow(await sql`select ${totals}`);
}

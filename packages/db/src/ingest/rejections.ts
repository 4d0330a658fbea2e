import { type Delivery, MIB, type Refusal } from "@hookwell/core";
import { type Database, retryingConflicts } from "../connect.ts";

/** Per source. The two kinds are capped apart, so that noise cannot push out what a retry could still recover. */
export const REJECTION_CAPS = {
  retryable: { count: 10_000, bytes: 64 * MIB },
  other: { count: 1000, bytes: 8 * MIB },
  days: 7,
};

export interface NewRejection extends Refusal {
  source: string;
  receivedAtMs: number;
  retryable: boolean;
  bytes: number;
  method: string;
  query: string;
  /** JSON, without credentials. */
  headers: string;
  body: Buffer | null;
}

/** Adds rejections, and drops the oldest beyond the caps in the same commit. */
export async function keepRejections(sql: Database, rejections: readonly NewRejection[]): Promise<void> {
  const rows = rejections.map(({ receivedAtMs, ...row }) => ({ ...row, received_at: new Date(receivedAtMs) }));
  const { retryable, other } = REJECTION_CAPS;
  await retryingConflicts(() =>
    sql.batch([
      sql`insert into hookwell_private.rejections ${sql(rows)}`,
      sql`
        delete from hookwell_private.rejections where id in (
          select id from (
            select id, retryable, retry_state, count(*) over newest as count, sum(bytes) over newest as bytes
            from hookwell_private.rejections where source = any (${[...new Set(rows.map((row) => row.source))]}::text[])
            window newest as (partition by source, retryable order by id desc)
          ) ranked
          where coalesce(retry_state, '') not in ('requested', 'checking') and case
            when retryable then count > ${retryable.count} or bytes > ${retryable.bytes}
            else count > ${other.count} or bytes > ${other.bytes}
          end
        )`,
    ]),
  );
}

export interface RequestedRetry {
  id: string;
  source: string;
  receivedAtMs: number;
  delivery: Delivery;
}

/** Takes rejections that an operator asked to retry, and any that an ingest took and never settled. */
export async function takeRequestedRetries(sql: Database, sources: string[], limit: number): Promise<RequestedRetry[]> {
  const rows = await sql`
    update hookwell_private.rejections set retry_state = 'checking', retry_at = now()
    where id = any (array(
      select id from hookwell_private.rejections
      where retry_state in ('requested', 'checking') and retryable and source = any (${sources}::text[])
        and (retry_state = 'requested' or retry_at < now() - interval '15 seconds')
      order by id limit ${limit} for update skip locked
    ))
    returning id, source, received_at, method, query, headers, body`;
  return rows.map(({ id, source, received_at, method, query, headers, body }) => ({
    id,
    source,
    receivedAtMs: received_at.getTime(),
    delivery: { method, query, headers: JSON.parse(headers), body },
  }));
}

export type RetryOutcome = "accepted" | "duplicate" | "refused";

/** A recovered body now lives in its event, under that event's retention and erasure, so this copy goes. */
export async function settleRetry(sql: Database, id: string, outcome: RetryOutcome): Promise<void> {
  const refused = outcome === "refused";
  await sql`
    update hookwell_private.rejections
    set retry_state = ${outcome}, retry_at = now(), retryable = ${refused},
      body = case when ${refused} then body end,
      bytes = case when ${refused} then bytes else octet_length(headers) end
    where id = ${id} and retry_state = 'checking'`;
}

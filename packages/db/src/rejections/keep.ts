import { type Delivery, MIB, type Refusal } from "@hookwell/core";
import { type Database, retryingConflicts } from "../connect.ts";
import { rejections as rejectionsTable } from "../schema/operations.ts";
import { decodeRejection, encodeRejection, type RejectionContent } from "../store/content/codec.ts";
import type { Keyring } from "../store/content/keyring.ts";
import { UnreadableError } from "../store/content/keyring.ts";

/**
 * Per source. Each kind has its own cap, so that junk requests cannot displace deliveries that a retry could recover.
 */
export const REJECTION_CAPS = {
  retryable: { count: 10_000, bytes: 64 * MIB },
  other: { count: 1000, bytes: 8 * MIB },
  days: 7,
};

/** About what the caps allow for each row, so that many small rejections weigh as much as a few large ones. */
const ROW_BYTES = 8192;

export interface NewRejection extends Refusal, RejectionContent {
  source: string;
  /** The tenant in the URL, or an empty string. */
  tenant: string;
  receivedAtMs: number;
  retryable: boolean;
  bytes: number;
  method: string;
}

/** The rows to insert. Encrypted content is bound to the id of its row, so the ids are taken first. */
async function rowsOf(sql: Database, keyring: Keyring, rejections: readonly NewRejection[]) {
  const cipher = keyring.current;
  const ids = await sql<{ id: string }[]>`
    select nextval('hookwell_private.rejections_id_seq') as id from generate_series(1, ${rejections.length}::int)`;
  return ids.map(({ id }, index) => {
    const { receivedAtMs, ...row } = rejections[index] as NewRejection;
    const content = encodeRejection(cipher, id, row);
    return { ...row, ...content, id, receivedAt: new Date(receivedAtMs), encryptionKey: cipher?.id ?? null };
  });
}

/**
 * Adds rejections, and drops those beyond the caps in the same commit. The tenant that takes the most room loses its
 * oldest first, so one tenant's bad traffic does not push out another's. All unknown tenants count as one.
 */
export async function keepRejections(
  sql: Database,
  keyring: Keyring,
  rejections: readonly NewRejection[],
): Promise<void> {
  const rows = await rowsOf(sql, keyring, rejections);
  const sources = [...new Set(rows.map((row) => row.source))];
  const { retryable, other } = REJECTION_CAPS;
  await retryingConflicts(() =>
    sql.batch([
      sql.insert(rejectionsTable).values(rows),
      sql`
        delete from hookwell_private.rejections where id in (
          select id from (
            select id, retryable, retry_state, count(*) over kept as count, sum(bytes) over kept as bytes
            from (
              select id, source, retryable, retry_state, bytes,
                greatest(count(*) over newest * ${ROW_BYTES}, sum(bytes) over newest) as room
              from hookwell_private.rejections where source = any (${sources}::text[])
              window newest as (
                partition by source, retryable, case when code = 'unknown_tenant' then '' else tenant end
                order by id desc
              )
            ) by_tenant
            window kept as (partition by source, retryable order by room, id desc)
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
  tenant: string;
  receivedAtMs: number;
  delivery: Delivery;
}

/** Takes rejections that an operator asked to retry, and any that an ingest took and never settled. */
export async function takeRequestedRetries(
  sql: Database,
  keyring: Keyring,
  sources: string[],
  limit: number,
): Promise<RequestedRetry[]> {
  type Row = RejectionContent &
    Pick<RequestedRetry, "id" | "source" | "tenant"> & { received_at: Date; method: string };
  const rows = await sql<Row[]>`
    update hookwell_private.rejections set retry_state = 'checking', retry_at = now()
    where id = any (array(
      select id from hookwell_private.rejections
      where retry_state in ('requested', 'checking') and retryable and source = any (${sources}::text[])
        and (encryption_key is null or encryption_key = any (${keyring.keyIds}::int[]))
        and (retry_state = 'requested' or retry_at < now() - interval '15 seconds')
      order by id limit ${limit} for update skip locked
    ))
    returning id, source, tenant, received_at, method, detail, query, headers, body`;
  const retries: RequestedRetry[] = [];
  for (const row of rows) {
    try {
      const { id, source, tenant, received_at, method, query, headers, body } = decodeRejection(keyring, row);
      const delivery = { method, query, headers: JSON.parse(headers), body: body as Buffer };
      retries.push({ id, source, tenant, receivedAtMs: received_at.getTime(), delivery });
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      // The row is damaged, and would otherwise fail every later batch too.
      await settleRetry(sql, row.id, "refused");
    }
  }
  return retries;
}

export type RetryOutcome = "accepted" | "duplicate" | "refused";

/** Records a retry's outcome. A recovered body is deleted here, because its event now holds it. */
export async function settleRetry(sql: Database, id: string, outcome: RetryOutcome): Promise<void> {
  const refused = outcome === "refused";
  await sql`
    update hookwell_private.rejections
    set retry_state = ${outcome}, retry_at = now(), retryable = ${refused},
      body = case when ${refused} then body end,
      bytes = case when ${refused} then bytes else octet_length(headers) end
    where id = ${id} and retry_state = 'checking'`;
}

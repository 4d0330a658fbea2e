import { type Delivery, MIB, type Refusal } from "@hookwell/core";
import { eq } from "drizzle-orm";
import { type Database, retryingConflicts } from "../connect.ts";
import { rejections } from "../schema/operations.ts";
import { allOf, isAnyOf, isIn, NOW } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { fields, list, nextValueOf, pick } from "../sql/lists.ts";
import { decodeRejection, encodeRejection, type RejectionContent } from "../store/content/codec.ts";
import { type Keyring, UnreadableError } from "../store/content/keyring.ts";
import { dropRejections, REJECTION_OWNER } from "./losses.ts";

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
async function rowsOf(sql: Database, keyring: Keyring, refused: readonly NewRejection[]) {
  const cipher = keyring.current;
  const ids = await sql`
    select ${fields({ id: nextValueOf(rejections.id) })} from generate_series(1, ${refused.length}::int)`;
  return ids.map(({ id }, index) => {
    const { receivedAtMs, ...row } = refused[index] as NewRejection;
    const content = encodeRejection(cipher, id, row);
    return { ...row, ...content, id, receivedAt: new Date(receivedAtMs), encryptionKey: cipher?.id ?? null };
  });
}

/** Adds rejections, and drops those beyond the caps in the same commit. */
export async function keepRejections(sql: Database, keyring: Keyring, refused: readonly NewRejection[]): Promise<void> {
  const rows = await rowsOf(sql, keyring, refused);
  const sources = [...new Set(rows.map((row) => row.source))];
  await retryingConflicts(() => sql.batch([sql.insert(rejections).values(rows), dropBeyondCaps(sql, sources)]));
}

const IS_RETRYING = isIn(rejections.retryState, "requested", "checking");

/**
 * The tenant that takes the most room loses its oldest first, so one tenant's bad traffic does not push out another's.
 */
function dropBeyondCaps(sql: Database, sources: string[]) {
  const { id, source, retryable, retryState, bytes } = rejections;
  const exceeds = (cap: typeof REJECTION_CAPS.other) => fragment`kept_rows > ${cap.count} or kept_bytes > ${cap.bytes}`;
  const isBeyond = fragment`
    ${id} in (
      select ${id} from (
        select *, count(*) over kept as kept_rows, sum(${bytes}) over kept as kept_bytes
        from (
          select ${list(id, source, retryable, retryState, bytes)},
            greatest(count(*) over newest * ${ROW_BYTES}, sum(${bytes}) over newest) as room
          from ${rejections} where ${isAnyOf(source, sources)}
          window newest as (partition by ${source}, ${retryable}, ${REJECTION_OWNER} order by ${id} desc)
        ) by_tenant
        window kept as (partition by ${source}, ${retryable} order by room, ${id} desc)
      ) ranked
      where (${IS_RETRYING}) is not true
        and case when ${retryable} then ${exceeds(REJECTION_CAPS.retryable)} else ${exceeds(REJECTION_CAPS.other)} end
    )`;
  return dropRejections(sql, "evicted", isBeyond);
}

/** A condition on a rejection that is `checking`: the ingest that took it may still settle it. */
export const IS_CHECK_RECENT = fragment`${rejections.retryAt} > now() - interval '15 seconds'`;

function awaitsRetry(sources: readonly string[]) {
  const { source, retryable, retryState } = rejections;
  return fragment`${IS_RETRYING} and ${retryable} and ${isAnyOf(source, sources)}
    and (${isIn(retryState, "requested")} or not ${IS_CHECK_RECENT})`;
}

/** Whether an ingest with these sources has a rejection to verify again. */
export const hasRetryRequests = (sources: readonly string[]) =>
  fragment<boolean>`exists (select from ${rejections} where ${awaitsRetry(sources)})`;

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
  const { id, encryptionKey } = rejections;
  const isTaken = fragment`${id} = any (array(
    select ${id} from ${rejections}
    where ${awaitsRetry(sources)} and (${encryptionKey} is null or ${isAnyOf(encryptionKey, keyring.keyIds)})
    order by ${id} limit ${limit} for update skip locked
  ))`;
  const rows = await sql
    .update(rejections)
    .set({ retryState: "checking", retryAt: NOW })
    .where(isTaken)
    .returning(
      pick(rejections, "id", "source", "tenant", "receivedAt", "method", "detail", "query", "headers", "body"),
    );
  const retries: RequestedRetry[] = [];
  for (const row of rows) {
    try {
      const { id, source, tenant, receivedAt, method, query, headers, body } = decodeRejection(keyring, row);
      const delivery = { method, query, headers: JSON.parse(headers), body: body as Buffer };
      retries.push({ id, source, tenant, receivedAtMs: receivedAt.getTime(), delivery });
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      // The row is damaged, and would otherwise fail every later batch too.
      await settleRetry(sql, keyring, row.id, "refused");
    }
  }
  return retries;
}

/** "skipped" is authentic, but a filter or an erasure leaves out all its events. */
export type RetryOutcome = "accepted" | "duplicate" | "skipped" | "refused";

const RECOVERED: RejectionContent = {
  detail: "A retry recovered this delivery. Its events have the headers and the body.",
  query: "",
  headers: "{}",
  body: null,
};

const SKIPPED = { ...RECOVERED, detail: "A retry verified this delivery. A filter or an erasure left its events out." };

/** Records a retry's outcome. A recovered request is removed, because nothing would link it to its person any more. */
export async function settleRetry(
  sql: Database,
  { current }: Keyring,
  id: string,
  outcome: RetryOutcome,
): Promise<void> {
  const content = outcome === "skipped" ? SKIPPED : RECOVERED;
  const emptied = { ...encodeRejection(current, id, content), bytes: 0, encryptionKey: current?.id ?? null };
  const refused = outcome === "refused";
  await sql
    .update(rejections)
    .set({ retryState: outcome, retryAt: NOW, retryable: refused, ...(refused ? {} : emptied) })
    .where(allOf(eq(rejections.id, id), isIn(rejections.retryState, "checking")));
}

import type { RefusalCode } from "@hookwell/core";
import { sql } from "drizzle-orm";
import { boolean, index, integer, primaryKey, text } from "drizzle-orm/pg-core";
import { bytea, checkStates, instant, int8, optionalName, privateSchema } from "./columns.ts";

const RETRY_STATES = ["requested", "checking", "accepted", "duplicate", "skipped", "refused"] as const;
const LOSS_REASONS = ["not_kept", "evicted", "expired"] as const;

/** Refused deliveries. Anyone can cause one, so they are capped in count, bytes and age. */
export const rejections = privateSchema.table(
  "rejections",
  {
    id: int8().primaryKey().generatedByDefaultAsIdentity(),
    receivedAt: instant().notNull(),
    source: text().notNull(),
    code: text().$type<RefusalCode>().notNull(),
    detail: text().notNull(),
    /** Only the signature was wrong, and the whole body was kept. */
    retryable: boolean().notNull(),
    /** Admin sets `requested`. Ingest moves that to `checking`, then to one of the other states. */
    retryState: text({ enum: RETRY_STATES }),
    retryAt: instant(),
    /** What the row counts for against the cap. */
    bytes: integer().notNull(),
    method: text().notNull(),
    query: text().notNull(),
    /** JSON, without credentials. It may hold a valid signature, which must not be shown. */
    headers: text().notNull(),
    /** Null where the body was too large to keep. */
    body: bytea(),
    tenant: optionalName(),
    /** The id of the key that encrypted `detail`, `query`, `headers` and `body`. Null for plain text. */
    encryptionKey: integer(),
  },
  (t) => [
    index("rejections_source").on(t.source, t.id),
    index("rejections_retrying").on(t.id).where(sql`retry_state in ('requested', 'checking')`),
    checkStates("rejections_known_retry_state", t.retryState, RETRY_STATES),
  ],
);

/** Counts the refused deliveries that were never stored as rejections, or were deleted before a retry recovered them. */
export const rejectionLosses = privateSchema.table(
  "rejection_losses",
  {
    source: text().notNull(),
    tenant: optionalName(),
    code: text().$type<RefusalCode>().notNull(),
    reason: text({ enum: LOSS_REASONS }).notNull(),
    receivedHour: instant().notNull(),
    deliveries: integer().notNull(),
    firstReceivedAt: instant().notNull(),
    lastReceivedAt: instant().notNull(),
    /** When the latest of them was lost. */
    lostAt: instant().notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.source, t.tenant, t.code, t.reason, t.receivedHour], name: "rejection_losses_pk" }),
    checkStates("rejection_losses_known_reason", t.reason, LOSS_REASONS),
  ],
);

/** Approximate: ingest adds to these in the background, after it has replied. */
export const deliveryCounts = privateSchema.table(
  "delivery_counts",
  {
    minute: instant().notNull(),
    source: text().notNull(),
    accepted: integer().notNull(),
    duplicate: integer().notNull(),
    rejected: integer().notNull(),
    /** Events, unlike the others, because a filter can leave out a part of a batch. */
    skipped: integer().notNull().default(0),
  },
  (t) => [primaryKey({ columns: [t.minute, t.source] })],
);

export const secretMatches = privateSchema.table(
  "secret_matches",
  { source: text().notNull(), label: text().notNull(), matchedAt: instant().notNull() },
  (t) => [primaryKey({ columns: [t.source, t.label] })],
);

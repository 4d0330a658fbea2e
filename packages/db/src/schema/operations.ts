import { sql } from "drizzle-orm";
import { boolean, index, integer, primaryKey, text } from "drizzle-orm/pg-core";
import { bytea, instant, int8, privateSchema } from "./columns.ts";

/** Refused deliveries. Anyone can cause one, so they are capped in count, bytes and age. */
export const rejections = privateSchema.table(
  "rejections",
  {
    id: int8().primaryKey().generatedAlwaysAsIdentity(),
    receivedAt: instant().notNull(),
    source: text().notNull(),
    code: text().notNull(),
    detail: text().notNull(),
    /** Only the signature was wrong, and the whole body was kept. */
    retryable: boolean().notNull(),
    /** Admin sets `requested`. Ingest moves that to `checking`, then to `accepted`, `duplicate` or `refused`. */
    retryState: text(),
    retryAt: instant(),
    /** What the row counts for against the cap. */
    bytes: integer().notNull(),
    method: text().notNull(),
    query: text().notNull(),
    /** JSON, without credentials. It may hold a valid signature, which must not be shown. */
    headers: text().notNull(),
    /** Null where the body was too large to keep. */
    body: bytea(),
  },
  (t) => [
    index("rejections_source").on(t.source, t.id),
    index("rejections_retrying").on(t.id).where(sql`retry_state in ('requested', 'checking')`),
  ],
);

/** Best effort: ingest adds to these off the reply's path. */
export const deliveryCounts = privateSchema.table(
  "delivery_counts",
  {
    minute: instant().notNull(),
    source: text().notNull(),
    accepted: integer().notNull(),
    duplicate: integer().notNull(),
    rejected: integer().notNull(),
  },
  (t) => [primaryKey({ columns: [t.minute, t.source] })],
);

export const secretMatches = privateSchema.table(
  "secret_matches",
  { source: text().notNull(), label: text().notNull(), matchedAt: instant().notNull() },
  (t) => [primaryKey({ columns: [t.source, t.label] })],
);

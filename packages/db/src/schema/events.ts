import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { bytea, instant, int8, privateSchema } from "./columns.ts";

// There are no foreign keys: each would cost a locked look-up per row on the two hottest statements.

/** Written once by ingest. What dispatch learns goes in `dispatches`, so that these wide rows are never copied. */
export const events = privateSchema.table(
  "events",
  {
    id: int8().primaryKey().generatedByDefaultAsIdentity(),
    receivedAt: instant().notNull(),
    duplicates: integer().notNull().default(0),
    source: text().notNull(),
    key: text().notNull(),
    type: text().notNull(),
    digest: bytea(),
    /** A W3C traceparent, where the delivery was traced. */
    trace: text(),
    /** JSON. Null, like `body`, once pruned or erased, and for a seeded key. */
    headers: text(),
    body: bytea(),
  },
  (t) => [
    uniqueIndex("events_key").on(t.key, t.source),
    uniqueIndex("events_digest").on(t.digest, t.source).where(sql`digest is not null`),
    // The columns after `id` let a search with several filters pass over events without reading their wide rows.
    index("events_source").on(t.source, t.id, t.receivedAt),
    index("events_type").on(t.type, t.id, t.receivedAt, t.source),
    index("events_received").on(t.receivedAt),
    index("events_with_body").on(t.receivedAt).where(sql`body is not null`),
  ],
);

/** The events that await dispatch. A row commits with its event and goes with its dispatch. */
export const inbox = privateSchema.table(
  "inbox",
  {
    eventId: int8().notNull(),
    storedAt: instant().notNull().defaultNow(),
    bytes: integer().notNull(),
    source: text().notNull(),
  },
  (t) => [primaryKey({ columns: [t.source, t.eventId] })],
);

/** What dispatch read in an event, and how that compared with its entity at the time. */
export const dispatches = privateSchema.table(
  "dispatches",
  {
    eventId: int8().primaryKey(),
    changedAtNs: int8(),
    ordering: text(),
    reason: text(),
    entityKind: text(),
    entityId: text(),
    status: text(),
    subject: text(),
  },
  (t) => [
    index("dispatches_entity").on(t.entityId).where(sql`entity_id is not null`),
    index("dispatches_subject").on(t.subject).where(sql`subject is not null`),
    index("dispatches_ordering").on(t.ordering, t.eventId).where(sql`ordering is not null`),
  ],
);

export const entities = privateSchema.table(
  "entities",
  {
    ref: int8().primaryKey().generatedAlwaysAsIdentity(),
    // The defaults make a blank row for dispatch to lock. It is filled in before it commits.
    eventId: int8().notNull().default(sql`0`),
    changedAtNs: int8().notNull().default(sql`0`),
    rank: doublePrecision().notNull().default(0),
    version: integer().notNull().default(0),
    conflict: boolean().notNull().default(false),
    source: text().notNull(),
    kind: text().notNull(),
    id: text().notNull(),
    eventKey: text().notNull().default(""),
    status: text(),
  },
  (t) => [
    uniqueIndex("entities_name").on(t.id, t.kind, t.source),
    index("entities_conflict").on(t.ref).where(sql`conflict`),
  ],
);

import { type EventKey, type EventOrigin, ORDERINGS, type OrderingReason } from "@hookwell/core";
import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { bytea, checkStates, entityRef, eventId, instant, int8, json, optionalName, privateSchema } from "./columns.ts";

// There are no foreign keys: each would cost a locked look-up per row on the two hottest statements.

/** Written once by ingest. What dispatch learns goes in `dispatches`, so that these wide rows are never copied. */
export const events = privateSchema.table(
  "events",
  {
    id: eventId().primaryKey().generatedByDefaultAsIdentity(),
    receivedAt: instant().notNull(),
    duplicates: integer().notNull().default(0),
    source: text().notNull(),
    key: text().$type<EventKey>().notNull(),
    type: text().notNull(),
    digest: bytea(),
    /** A W3C traceparent, where the delivery was traced. */
    trace: text(),
    /** JSON. Null, like `body`, once pruned or erased, and for a seeded key. */
    headers: text(),
    body: bytea(),
    tenant: optionalName(),
    /** The tenant again where each has its own secret, and so its own keys. Otherwise empty, but see shared-keys.ts. */
    keyTenant: optionalName(),
    origin: text().$type<EventOrigin>().notNull().default("delivery"),
    /** Set where the headers are in `batch_headers`. `headers` is then ignored, unless it is null. */
    batchHeadersId: uuid(),
    /** The id of the key that encrypted `body`, which then holds the headers too. Null for plain text. */
    encryptionKey: integer(),
  },
  (t) => [
    uniqueIndex("events_unique_key").on(t.key, t.source, t.keyTenant).concurrently(),
    uniqueIndex("events_unique_digest")
      .on(t.digest, t.source, t.keyTenant)
      .where(sql`digest is not null`)
      .concurrently(),
    index("events_tenant").on(t.tenant, t.id).where(sql`tenant <> ''`).concurrently(),
    // The columns after `id` let a search with several filters pass over events without reading their wide rows.
    index("events_source").on(t.source, t.id, t.receivedAt),
    index("events_type").on(t.type, t.id, t.receivedAt, t.source),
    index("events_received").on(t.receivedAt),
    index("events_with_body").on(t.receivedAt).where(sql`body is not null`),
    index("events_encryption_key")
      .on(t.encryptionKey, t.id)
      .where(sql`encryption_key is not null and body is not null`)
      .concurrently(),
  ],
);

/** The headers of a batch, where a copy for each of its events would be too large. */
export const batchHeaders = privateSchema.table("batch_headers", {
  id: uuid().primaryKey(),
  // The batch's events are among these ids, so finding them needs no further index on `events`.
  firstEventId: eventId().notNull(),
  lastEventId: eventId().notNull(),
  headers: text().notNull(),
  encryptionKey: integer(),
});

/** The events that await dispatch. A row is inserted together with its event, and deleted by dispatch. */
export const inbox = privateSchema.table(
  "inbox",
  {
    eventId: eventId().notNull(),
    storedAt: instant().notNull().defaultNow(),
    /** What dispatch has to read: the body and the headers. */
    bytes: integer().notNull(),
    source: text().notNull(),
    tenant: optionalName(),
    /** The fingerprint of the reading that gave the event its key, type and tenant, if that is known. */
    reading: text(),
    /** How often dispatch has failed on this event alone, and when it may try again. */
    failures: integer().notNull().default(0),
    retryAt: instant(),
    /** Set if the event's key was seeded while it waited. Dispatch then cancels the runs that it makes. */
    seeded: boolean().notNull().default(false),
  },
  (t) => [
    primaryKey({ columns: [t.source, t.eventId] }),
    index("inbox_tenant").on(t.source, t.tenant, t.eventId).where(sql`tenant <> ''`).concurrently(),
  ],
);

/** What dispatch read in an event, and how that compared with its entity at the time. */
export const dispatches = privateSchema.table(
  "dispatches",
  {
    eventId: eventId().primaryKey(),
    changedAtNs: int8(),
    ordering: text({ enum: ORDERINGS }),
    reason: text().$type<OrderingReason>(),
    entityKind: text(),
    entityId: text(),
    status: text(),
    subject: text(),
    entityScope: optionalName(),
    /** The version that the event gave its entity, if it was applied on arrival. */
    entityVersion: int8(),
    /** The keyed hashes of a list of subjects. An erased event has that of `subject` too, so its entity is found again. */
    subjectHashes: uuid().array(),
    erased: boolean().notNull().default(false),
    /** It stays set if a replay lets the event change its entity, so that no replay by a broad filter takes it. */
    otherMode: boolean().notNull().default(false),
  },
  (t) => [
    // With the time, an entity's newest events are found without reading its whole history.
    index("dispatches_history")
      .on(t.entityId, t.entityKind, t.entityScope, t.changedAtNs)
      .where(sql`entity_id is not null`)
      .concurrently(),
    index("dispatches_subject").on(t.subject).where(sql`subject is not null`),
    index("dispatches_subject_hashes")
      .using("gin", t.subjectHashes)
      .where(sql`subject_hashes is not null`)
      .concurrently(),
    index("dispatches_unknown_tenant").on(t.eventId).where(sql`reason = 'tenant_threw'`).concurrently(),
    index("dispatches_other_mode").on(t.eventId).where(sql`other_mode`).concurrently(),
    index("dispatches_ordering").on(t.ordering, t.eventId).where(sql`ordering is not null`),
    checkStates("dispatches_known_ordering", t.ordering, ORDERINGS),
  ],
);

export const entities = privateSchema.table(
  "entities",
  {
    ref: entityRef().primaryKey().generatedAlwaysAsIdentity(),
    // The defaults make a blank row for dispatch to lock. It is filled in before it commits.
    eventId: eventId().notNull().default(sql`0`),
    changedAtNs: int8().notNull().default(sql`0`),
    rank: doublePrecision().notNull().default(0),
    version: int8().notNull().default(sql`0`),
    conflict: boolean().notNull().default(false),
    source: text().notNull(),
    kind: text().notNull(),
    id: text().notNull(),
    eventKey: text().$type<EventKey>().notNull().default(""),
    status: text(),
    tenant: optionalName(),
    scope: optionalName(),
    /** The highest `changedAtNs` of its earlier states. A reindex or a provisional status can move the time back. */
    peakChangedAtNs: int8(),
    /** The time of the latest answer of the vendor's API that showed nothing new, and so was not stored. */
    answeredAtNs: int8(),
  },
  (t) => [
    uniqueIndex("entities_identity").on(t.id, t.kind, t.source, t.tenant, t.scope).concurrently(),
    index("entities_conflict").on(t.ref).where(sql`conflict`),
  ],
);

/** A copy of the object in each entity's winner, for the kinds in `sources.objectKinds`. It goes with that event's body. */
export const objects = privateSchema.table(
  "objects",
  { entityRef: entityRef().primaryKey(), eventId: eventId().notNull(), object: json<unknown>() },
  (t) => [index("objects_event").on(t.eventId)],
);

/** For each source, when an entity last lost its name, as a version. Another entity may have that name now. */
export const renamings = privateSchema.table("renamings", { source: text().primaryKey(), version: int8().notNull() });

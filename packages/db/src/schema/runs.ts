import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { instant, int8, privateSchema } from "./columns.ts";

export const runs = privateSchema.table(
  "runs",
  {
    id: int8().primaryKey().generatedAlwaysAsIdentity(),
    eventId: int8().notNull(),
    /** For `onLatest`: the entity, and the version of it that the run is to deliver. */
    entityRef: int8(),
    createdAt: instant().notNull().defaultNow(),
    /** While pending, when the run may start. While running, when its claim ends unless a worker renews it. */
    dueAt: instant().notNull().defaultNow(),
    startedAt: instant(),
    endedAt: instant(),
    entityVersion: integer(),
    attempts: integer().notNull().default(0),
    /** Grows whenever the run needs a new job; a job of an older generation does nothing. */
    generation: integer().notNull().default(0),
    /** Claims that expired. Such a run may be what killed its worker, so it runs alone from then on. */
    lostClaims: integer().notNull().default(0),
    replay: boolean().notNull().default(false),
    claim: uuid(),
    idempotencyKey: uuid().notNull().defaultRandom(),
    handler: text().notNull(),
    state: text().notNull().default("pending"),
    /** The latest failure's message. It may quote a payload, and so is pruned and erased with it. */
    error: text(),
    /** The latest failed attempts, as `{ attempt, at, error }`. Pruned and erased like `error`. */
    failures: jsonb(),
  },
  (t) => [
    index("runs_event").on(t.eventId),
    index("runs_pending").on(t.handler, t.dueAt).where(sql`state = 'pending'`),
    uniqueIndex("runs_running").on(t.entityRef, t.handler).where(sql`state = 'running'`),
    index("runs_dead").on(t.handler, t.eventId).where(sql`state = 'dead'`),
  ],
);

/** The last status that each `onLatest` handler committed for an entity: its next `previousStatus`. */
export const committedStatuses = privateSchema.table(
  "committed_statuses",
  { entityRef: int8().notNull(), handler: text().notNull(), status: text() },
  (t) => [primaryKey({ columns: [t.entityRef, t.handler] })],
);

/** Every handler that is not retired, whether or not a worker serves it. */
export const handlers = privateSchema.table("handlers", {
  name: text().primaryKey(),
  source: text().notNull(),
  patterns: text().array().notNull(),
  entityKind: text(),
  paused: boolean().notNull().default(false),
  registeredAt: instant().notNull().defaultNow(),
});

/** A worker's lease. Claims are renewed here, since updating the run would fail a REPEATABLE READ `tx`. */
export const workers = privateSchema.table("workers", {
  id: uuid().primaryKey(),
  host: text().notNull(),
  expiresAt: instant().notNull(),
  claims: uuid().array().notNull(),
  /** The handlers that it runs, which `--only` may narrow. */
  serves: text().array().notNull(),
  /** Every subscription in its config. */
  subscriptions: jsonb().notNull(),
});

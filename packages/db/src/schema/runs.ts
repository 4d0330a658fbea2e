// The store has a function for each change of a run's state, whose WHERE holds the state that it expects:
//
//   Dispatch, a task, a timer         dispatchEvents, releaseTasks, followStays
//   Its time has come, the claim      queueDueRuns, claimRuns
//   The end of an attempt             finishRuns, supersedeRuns, failRuns, handBackRuns, recordLateUse
//   An outcome that nobody knows      releaseExpiredClaims, settleRuns
//   Cancel, retire, erase, seed       cancelCountedRuns, cancelRunsOfHandler, cancelRunsOfEvents, stopSeededEvents
//   Replay                            replayRuns, replayTasks, replayTimers, supersedeDeadRuns
//   A new subscription, a reindex     moveRuns, writePlan

import { RUN_STATES, type RunId, type TimerRule } from "@hookwell/core";
import { sql } from "drizzle-orm";
import { boolean, index, integer, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { checkStates, entityRef, eventId, instant, int8, json, optionalName, privateSchema } from "./columns.ts";

export const runs = privateSchema.table(
  "runs",
  {
    id: int8<RunId>().primaryKey().generatedByDefaultAsIdentity(),
    eventId: eventId().notNull(),
    /** For `onLatest`: the entity, and the version of it that the run is to deliver. */
    entityRef: entityRef(),
    createdAt: instant().notNull().defaultNow(),
    /** While scheduled or pending, when the run may start. While running, when its claim ends unless a worker renews it. */
    dueAt: instant().notNull().defaultNow(),
    startedAt: instant(),
    endedAt: instant(),
    entityVersion: int8(),
    attempts: integer().notNull().default(0),
    /** Above 0 while the run is suspected of crashing its process. It then runs in a child process. */
    lostClaims: integer().notNull().default(0),
    replay: boolean().notNull().default(false),
    /** The token of the latest attempt, until its outcome is known. See store/runs/unsettled-runs.ts. */
    claim: uuid(),
    /** See store/runs/run-key.ts. */
    idempotencyKey: uuid().notNull().defaultRandom(),
    handler: text().notNull(),
    state: text({ enum: RUN_STATES }).notNull().default("pending"),
    /** The latest failure's message. It may quote a payload, and so is pruned and erased with it. */
    error: text(),
    /** The latest failed attempts. Pruned and erased like `error`. */
    failures: json<{ attempt: number; at: string; error: string }[]>(),
    tenant: optionalName(),
    /** The id of the key that encrypted the messages in `error` and `failures`: 0 for plain text, -1 if they differ. */
    errorKey: integer().notNull().default(0),
    /** The key of the subscription that the run is for. See store/runs/move-runs.ts. */
    subscription: optionalName(),
    /** Set when a reindex gives the event another entity id: a hash of the kind and id that this run may have committed. */
    committedAs: uuid(),
    /** Whether the latest claim took the run before a slot was free, so that it may never have started. */
    claimedAhead: boolean().notNull().default(false),
    /** Whether the latest attempt chose to wait until `dueAt`, which is no failure. */
    deferred: boolean().notNull().default(false),
    /** Whether it comes from a backfill, replay, import or reindex, and so lets the runs of live events go first. */
    background: boolean().notNull().default(false),
    /** The time that drains have given the current attempt before they had to release it. It counts towards `timeoutMs`. */
    releasedAfterMs: integer().notNull().default(0),
  },
  (t) => [
    index("runs_event").on(t.eventId),
    // With `id`, a claim can continue from the exact place where the last one ended.
    index("runs_in_lane")
      .on(t.handler, t.subscription, t.background, t.dueAt, t.id)
      .where(sql`state = 'pending'`)
      .concurrently(),
    index("runs_in_lane_by_tenant")
      .on(t.handler, t.subscription, t.background, t.tenant, t.dueAt, t.id)
      .where(sql`state = 'pending' and tenant <> ''`)
      .concurrently(),
    // Scheduled runs are in no index that a claim or a check reads, so any number of them slows nothing down.
    index("runs_scheduled").on(t.dueAt).where(sql`state = 'scheduled'`).concurrently(),
    index("runs_scheduled_by_handler")
      .on(t.handler, t.subscription, t.dueAt, t.id)
      .where(sql`state = 'scheduled'`)
      .concurrently(),
    uniqueIndex("runs_running").on(t.entityRef, t.handler).where(sql`state = 'running'`),
    index("runs_unsettled")
      .on(t.handler, t.entityRef)
      .where(sql`claim is not null and state <> 'running'`)
      .concurrently(),
    index("runs_dead").on(t.handler, t.eventId).where(sql`state = 'dead'`),
    index("runs_set_aside")
      .on(t.handler)
      .where(sql`state = 'superseded' and entity_ref is null and entity_version is not null`)
      .concurrently(),
    index("runs_error_key").on(t.errorKey, t.id).where(sql`error is not null or failures is not null`).concurrently(),
    checkStates("runs_known_state", t.state, RUN_STATES),
  ],
);

/** A failure whose message went to several runs of a batch. That message may quote any of their events. */
export const sharedErrors = privateSchema.table(
  "shared_errors",
  {
    id: int8().primaryKey().generatedAlwaysAsIdentity(),
    /** The `at` of its entry in each run's `failures`. */
    failedAt: instant().notNull(),
    handler: text().notNull(),
    eventIds: eventId().array().notNull(),
  },
  (t) => [index("shared_errors_events").using("gin", t.eventIds)],
);

/** The runs whose handlers have committed writes in this database. A handler's own transaction inserts the row. */
export const receipts = privateSchema.table("receipts", { runId: int8<RunId>().primaryKey() });

/** The last status that each `onLatest` handler committed for an entity: its next `previousStatus`. */
export const committedStatuses = privateSchema.table(
  "committed_statuses",
  { entityRef: int8().notNull(), handler: text().notNull(), status: text() },
  (t) => [primaryKey({ columns: [t.entityRef, t.handler] })],
);

/** The newest definition of every handler that is not retired, whether or not a worker serves it. */
export const handlers = privateSchema.table("handlers", {
  name: text().primaryKey(),
  source: text().notNull(),
  patterns: text().array().notNull(),
  entityKind: text(),
  paused: boolean().notNull().default(false),
  registeredAt: instant().notNull().defaultNow(),
  /** The key of that subscription. */
  subscription: optionalName(),
  timer: json<TimerRule>(),
});

/** The calls that each rate-limited handler has started in its current window, across all workers. */
export const rateWindows = privateSchema.table("rate_windows", {
  handler: text().primaryKey(),
  startedAt: instant().notNull(),
  calls: integer().notNull(),
});

import type { RunId } from "@hookwell/core";
import { doublePrecision, index, integer, numeric, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { literal } from "../sql/fragment.ts";
import { bytea, entityRef, eventId, instant, int8, privateSchema } from "./columns.ts";

/** What a handler gave to `enqueue`. It is a task only once it has a run. See store/tasks/stage-tasks.ts. */
export const tasks = privateSchema.table(
  "tasks",
  {
    /** The id that its run has, or will have. */
    id: int8<RunId>().primaryKey(),
    eventId: eventId().notNull(),
    /** The run that enqueued it, and the token of that attempt. */
    parentId: int8<RunId>().notNull(),
    claim: uuid().notNull(),
    delayMs: doublePrecision().notNull(),
    /** Its place among the tasks of its name that the parent enqueued. */
    ordinal: integer().notNull(),
    depth: integer().notNull(),
    /** 0 for plain text. */
    encryptionKey: integer().notNull(),
    /** The keyed hash of the option `key`. */
    keyHash: uuid(),
    handler: text().notNull(),
    /** The data, as JSON. */
    body: bytea().notNull(),
  },
  (t) => [index("tasks_parent").on(t.eventId, t.parentId), index("tasks_encryption_key").on(t.encryptionKey, t.id)],
);

/** The function that inserts rows of `tasks`. Its definition is in a migration. */
export const STAGE_TASKS = literal("hookwell.stage_tasks");

/** The keys that tasks have used. Each is a keyed hash of the task's name, the tenant and the key. */
export const taskKeys = privateSchema.table(
  "task_keys",
  { hash: uuid().primaryKey(), createdAt: instant().notNull().defaultNow(), source: text().notNull() },
  (t) => [index("task_keys_age").on(t.source, t.createdAt)],
);

/** The current stay of an entity, for each `onStuck` handler that has a run for it. See store/timers/follow-stays.ts. */
export const stays = privateSchema.table(
  "stays",
  {
    entityRef: entityRef().notNull(),
    /** The latest state of the entity that is known to be part of the stay. */
    entityVersion: int8().notNull(),
    /** Retention may delete the run after it has finished. */
    runId: int8<RunId>().notNull(),
    beganAt: instant().notNull(),
    firstPosition: numeric().notNull(),
    handler: text().notNull(),
  },
  (t) => [primaryKey({ columns: [t.entityRef, t.handler] })],
);

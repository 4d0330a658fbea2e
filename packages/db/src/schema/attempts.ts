import type { FailedRun } from "@hookwell/core";
import { sql } from "drizzle-orm";
import { boolean, doublePrecision, integer, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, json, privateSchema } from "./columns.ts";

/** Approximate: workers add to these in the background. A wait that a handler chose is not counted. */
export const attemptCounts = privateSchema.table(
  "attempt_counts",
  {
    handler: text().notNull(),
    minute: instant().notNull(),
    done: integer().notNull(),
    failures: integer().notNull(),
    totalMs: doublePrecision().notNull(),
    longestMs: doublePrecision().notNull(),
  },
  (t) => [primaryKey({ columns: [t.handler, t.minute] })],
);

/** Each handler's `FailureTrend`. `failingSince` counts only while that says that the handler is failing. */
export const failureTrends = privateSchema.table("failure_trends", {
  handler: text().primaryKey(),
  failingSince: instant().notNull().defaultNow(),
  failureLead: integer().notNull().default(0),
  failedRuns: json<FailedRun[]>().notNull().default(sql`'[]'`),
  hasSucceeded: boolean().notNull().default(false),
});

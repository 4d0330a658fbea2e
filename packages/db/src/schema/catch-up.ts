import { integer, text } from "drizzle-orm/pg-core";
import { instant, json, privateSchema } from "./columns.ts";

/** A pass's period in Unix milliseconds, its next page and its counts so far. */
export interface CatchUpPass {
  sinceMs: number;
  untilMs: number;
  /** The options that its cursor depends on. */
  settings: string;
  cursor?: string;
  listed: number;
  recovered: number;
  unrecoverable: number;
}

/** One row for each source that has had a catch-up schedule. Its turn says when the next pass is due. */
export const catchUps = privateSchema.table("catch_ups", {
  source: text().primaryKey(),
  everyMs: integer().notNull(),
  /** The schedule never lists anything earlier. */
  switchedOnAt: instant().notNull(),
  /** When a worker started with a config that has the source but no schedule for it. */
  switchedOffAt: instant(),
  /** The cursor: the end of the last complete pass's period. */
  coveredUntil: instant().notNull(),
  /** The pass under way. */
  pass: json<CatchUpPass>(),
  lastPassAt: instant(),
  lastListed: integer().notNull().default(0),
  lastRecovered: integer().notNull().default(0),
  /** The events recovered since the last whole day without any. */
  recovered: integer().notNull().default(0),
  recoveredAt: instant(),
  /** Missing events that could not be stored, in the last pass that met any. */
  unrecoverable: integer().notNull().default(0),
  unrecoverableAt: instant(),
  /** The last period that went out of reach before a pass had listed it. */
  gapSince: instant(),
  gapUntil: instant(),
  gapFoundAt: instant(),
  /** Failures in a row. */
  failures: integer().notNull().default(0),
  /** One of Hookwell's own sentences. It never quotes an answer or a key. */
  problem: text(),
});

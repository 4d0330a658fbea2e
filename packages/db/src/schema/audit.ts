import { integer, jsonb, text } from "drizzle-orm/pg-core";
import { instant, int8, privateSchema } from "./columns.ts";

/** One row for each change that an operator asked for. It is never pruned, and so holds no payload or subject. */
export const audit = privateSchema.table("audit", {
  id: int8().primaryKey().generatedAlwaysAsIdentity(),
  startedAt: instant().notNull().defaultNow(),
  /** Moves with every batch, so that a change whose process died can be told from one under way. */
  updatedAt: instant().notNull().defaultNow(),
  total: integer().notNull(),
  done: integer().notNull().default(0),
  action: text().notNull(),
  state: text().notNull().default("running"),
  request: jsonb().notNull(),
  counts: jsonb().notNull().default({}),
  notes: jsonb().notNull().default([]),
  /** Where a replay has got to. It commits with each batch, so one that is taken up again repeats nothing. */
  position: jsonb(),
  /** A token's name, or the name that `authenticate` returned. Null if nobody was recorded. */
  actor: text(),
});

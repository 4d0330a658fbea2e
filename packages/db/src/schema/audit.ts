import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/pg-core";
import { checkStates, instant, int8, json, privateSchema } from "./columns.ts";

const CHANGE_STATES = ["running", "done", "interrupted"] as const;

/** One row for each change that an operator asked for. It is never pruned, and so holds no payload or subject. */
export const audit = privateSchema.table(
  "audit",
  {
    id: int8().primaryKey().generatedAlwaysAsIdentity(),
    startedAt: instant().notNull().defaultNow(),
    /** Moves with every batch, so that a change whose process died can be told from one under way. */
    updatedAt: instant().notNull().defaultNow(),
    total: integer().notNull(),
    done: integer().notNull().default(0),
    action: text().notNull(),
    state: text({ enum: CHANGE_STATES }).notNull().default("running"),
    request: json<Record<string, string | boolean>>().notNull(),
    counts: json<Record<string, number>>().notNull().default({}),
    notes: json<string[]>().notNull().default([]),
    /** Where a replay has got to. It commits with each batch, so one that is taken up again repeats nothing. */
    position: json<unknown>(),
    /** A token's name, or the name that `authenticate` returned. Null if nobody was recorded. */
    actor: text(),
  },
  (t) => [
    index("audit_naming").on(t.id).where(sql`request ?| '{subject,key,entity,tenant}'`).concurrently(),
    checkStates("audit_known_state", t.state, CHANGE_STATES),
  ],
);

import { primaryKey, text } from "drizzle-orm/pg-core";
import { instant, optionalName, privateSchema } from "./columns.ts";

/** The jobs that only one process may do at a time. See processes/turns.ts. */
export const turns = privateSchema.table(
  "turns",
  {
    name: text().notNull(),
    /** Empty for a job that is about no single source. */
    source: optionalName(),
    /** Null once the turn has ended. */
    holder: text(),
    /** When the turn expires, and after it has ended, the earliest time for the next. */
    heldUntil: instant().notNull(),
    /** What a holder leaves for the next, if the job has no table of its own. */
    state: text(),
  },
  (t) => [primaryKey({ columns: [t.name, t.source] })],
);

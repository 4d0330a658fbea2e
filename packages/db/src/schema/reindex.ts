import { index, text } from "drizzle-orm/pg-core";
import { eventId, int8, privateSchema } from "./columns.ts";

/** The events that a reindex has found to read differently, and has yet to correct. It holds nothing to erase. */
export const reindexQueue = privateSchema.table(
  "reindex_queue",
  {
    eventId: eventId().primaryKey(),
    changedAtNs: int8().notNull(),
    source: text().notNull(),
    /** A digest of the name of the entity that the event describes today. Empty for none. */
    target: text().notNull(),
  },
  (t) => [index("reindex_queue_order").on(t.source, t.target, t.changedAtNs)],
);

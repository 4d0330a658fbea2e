import { boolean, integer } from "drizzle-orm/pg-core";
import { eventId, privateSchema } from "./columns.ts";

/** One row, once encryption has begun. Plain events have no index, so this says how far they have been looked for. */
export const encryptionProgress = privateSchema.table("encryption_progress", {
  isOnlyRow: boolean().primaryKey().default(true),
  /** No event up to this id is stored in plain text. */
  checkedEventId: eventId().notNull(),
});

/** The keys that have encrypted rows, and those that were in the config when this record began. See key-history.ts. */
export const keyHistory = privateSchema.table("key_history", {
  id: integer().primaryKey(),
  hasEncrypted: boolean().notNull(),
});

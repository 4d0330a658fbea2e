import { boolean } from "drizzle-orm/pg-core";
import { eventId, privateSchema } from "./columns.ts";

/** One row, once encryption has begun. Plain events have no index, so this says how far they have been looked for. */
export const encryptionProgress = privateSchema.table("encryption_progress", {
  isOnlyRow: boolean().primaryKey().default(true),
  /** No event up to this id is stored in plain text. */
  checkedEventId: eventId().notNull(),
});

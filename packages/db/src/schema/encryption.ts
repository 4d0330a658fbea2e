import { boolean, integer, text, uuid } from "drizzle-orm/pg-core";
import { eventId, instant, privateSchema } from "./columns.ts";

/** The processes that have encryption keys, and the ids of those keys. Empty where encryption is off. */
export const keyUsers = privateSchema.table("key_users", {
  /** For a worker, the id of its lease. */
  id: uuid().primaryKey(),
  role: text().notNull(),
  host: text().notNull(),
  /** The first one encrypts. */
  keyIds: integer().array().notNull(),
  expiresAt: instant().notNull(),
});

/** One row, once encryption has begun. Plain events have no index, so this says how far they have been looked for. */
export const encryptionProgress = privateSchema.table("encryption_progress", {
  isOnlyRow: boolean().primaryKey().default(true),
  /** No event up to this id is stored in plain text. */
  checkedEventId: eventId().notNull(),
});

import { text } from "drizzle-orm/pg-core";
import { instant, privateSchema } from "./columns.ts";

/** Which process sends alerts now, and what has been sent. There are at most a few rows. */
export const alertLedgers = privateSchema.table("alert_ledgers", {
  name: text().primaryKey(),
  holder: text().notNull(),
  heldUntil: instant().notNull(),
  /** JSON that only the sender of alerts reads. */
  state: text(),
});

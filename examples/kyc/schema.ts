import { boolean, pgTable, text, timestamp } from "drizzle-orm/pg-core";

export const checks = pgTable("checks", {
  id: text().primaryKey(),
  /** Null after the customer was deleted. */
  customerId: text(),
  status: text(),
  /** Whether Toden's API has confirmed the approval. */
  confirmed: boolean().notNull().default(false),
  startedAt: timestamp({ withTimezone: true, mode: "string" }).notNull().defaultNow(),
});

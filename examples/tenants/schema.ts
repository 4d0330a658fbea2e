import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";

/** A real app would encrypt the secrets in this table. */
export const customers = pgTable("customers", {
  id: text().primaryKey(),
  todenSecret: text().notNull(),
  /** Set only during a rotation. */
  todenOldSecret: text(),
  todenApiKey: text(),
});

export const verifications = pgTable(
  "verifications",
  { customerId: text().notNull(), id: text().notNull(), status: text() },
  // Two customers' Toden accounts may use the same id.
  (table) => [primaryKey({ columns: [table.customerId, table.id] })],
);

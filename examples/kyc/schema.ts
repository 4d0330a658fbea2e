import { boolean, integer, pgTable, serial, text } from "drizzle-orm/pg-core";

export const customers = pgTable("customers", {
  id: text().primaryKey(),
  verificationId: text().notNull().unique(),
  kycStatus: text(),
});

/** Messages for the app to send. */
export const notices = pgTable("notices", {
  id: serial().primaryKey(),
  customerId: text().notNull(),
  decision: text().notNull(),
});

export const payouts = pgTable("payouts", {
  id: serial().primaryKey(),
  customerId: text().notNull(),
  cents: integer().notNull(),
  released: boolean().notNull().default(false),
});

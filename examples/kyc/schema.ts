import { boolean, integer, pgTable, serial, text } from "drizzle-orm/pg-core";

export const customers = pgTable("customers", {
  id: text().primaryKey(),
  verificationId: text().notNull().unique(),
  kycStatus: text(),
});

export const payouts = pgTable("payouts", {
  id: serial().primaryKey(),
  customerId: text().notNull(),
  cents: integer().notNull(),
  released: boolean().notNull().default(false),
});

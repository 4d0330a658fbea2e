import { boolean, pgTable, text } from "drizzle-orm/pg-core";

export const customers = pgTable("customers", {
  id: text().primaryKey(),
  verificationId: text().notNull().unique(),
  kycStatus: text(),
  /** On the customer, and not on each payout, so that it also holds for a payout that is created later. */
  payoutsAllowed: boolean().notNull().default(false),
});

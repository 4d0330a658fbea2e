import { instant, int8, privateSchema } from "./columns.ts";

/** Our journal, apart from any Drizzle journal of the user's. A step is named by the time it was generated. */
export const migrations = privateSchema.table("migrations", {
  step: int8().primaryKey(),
  appliedAt: instant().notNull().defaultNow(),
});

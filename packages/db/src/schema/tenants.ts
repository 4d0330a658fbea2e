import { integer, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, privateSchema } from "./columns.ts";

/** The ids under which tenants with their own secrets are stored. Each is listed under the forms that it has. */
export const tenantSpellings = privateSchema.table(
  "tenant_spellings",
  {
    source: text().notNull(),
    form: text().notNull(),
    /** The order of arrival within a form. Two processes that record a spelling at once conflict on it. */
    seniority: integer().notNull(),
    tenant: text().notNull(),
  },
  (t) => [primaryKey({ columns: [t.source, t.form, t.seniority] })],
);

/** When a tenant with its own secret last sent an authentic delivery that left no event, such as a duplicate. */
export const tenantDeliveries = privateSchema.table(
  "tenant_deliveries",
  { source: text().notNull(), tenant: text().notNull(), receivedAt: instant().notNull() },
  (t) => [primaryKey({ columns: [t.source, t.tenant] })],
);

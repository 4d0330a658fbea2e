import { bigint, customType, pgSchema, timestamp } from "drizzle-orm/pg-core";

/** The tables, which any release may change. The views in `hookwell` are the public face. */
export const privateSchema = pgSchema("hookwell_private");

export const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });
export const int8 = () => bigint({ mode: "bigint" });
export const instant = () => timestamp({ withTimezone: true });

import { bigint, customType, pgSchema, text, timestamp } from "drizzle-orm/pg-core";

/** The tables, which any release may change. Only the views in the `hookwell` schema are public. */
export const privateSchema = pgSchema("hookwell_private");

export const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });
export const int8 = () => bigint({ mode: "bigint" });
/** A part of an identity that may be absent. It is empty and never null, because a null defeats a unique index. */
export const optionalName = () => text().notNull().default("");
export const instant = () => timestamp({ withTimezone: true });

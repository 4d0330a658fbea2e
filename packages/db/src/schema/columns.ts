import type { EntityRef, EventId } from "@hookwell/core";
import { type Column, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { bigint, check, customType, pgSchema, text, timestamp } from "drizzle-orm/pg-core";
import { jsonb } from "../sql/conditions.ts";

/** The tables, which any release may change. Only the views in the `hookwell` schema are public. */
export const privateSchema = pgSchema("hookwell_private");

export const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** The driver returns it as text, because a number could lose digits. */
export const int8 = <Type extends string = string>() => bigint({ mode: "bigint" }).$type<Type>();
export const eventId = int8<EventId>;
export const entityRef = int8<EntityRef>;

export const json = <Type>() => customType<{ data: Type }>({ dataType: () => "jsonb", toDriver: jsonb })();

/** A part of an identity that may be absent. It is empty and never null, because a null defeats a unique index. */
export const optionalName = () => text().notNull().default("");

export const instant = () => timestamp({ withTimezone: true });

/** Makes Postgres refuse a value that the column's type does not list. */
export function checkStates(name: string, column: Column, states: readonly string[]) {
  return check(name, sql.raw(`${toSnakeCase(column.name)} = any ('{${states.join()}}'::text[])`));
}

import { text } from "drizzle-orm/pg-core";
import { instant, privateSchema } from "./columns.ts";

/** Console sessions that were signed out, kept until their cookies would have expired. */
export const endedSessions = privateSchema.table("ended_sessions", {
  /** A digest of the cookie, so that a backup holds nothing that could sign in. */
  digest: text().primaryKey(),
  expiresAt: instant().notNull(),
});

/** Random keys that all of admin's replicas share. None of them admits anyone. */
export const adminKeys = privateSchema.table("admin_keys", {
  name: text().primaryKey(),
  value: text().notNull(),
});

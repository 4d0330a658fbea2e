import { integer, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant, int8, json, privateSchema } from "./columns.ts";

/** What an operator was shown before a change, and what confirming it will do. See packages/operations. */
export const previews = privateSchema.table("previews", {
  id: uuid().primaryKey().defaultRandom(),
  createdAt: instant().notNull().defaultNow(),
  /** The audit record of the change, once the preview is confirmed. */
  changeId: int8().unique(),
  action: text().notNull(),
  /** A digest of the request as it was sent, to check a confirmation that repeats the request. */
  inputDigest: text().notNull(),
  /** As in the audit record. Null until the count has finished. */
  request: json<Record<string, string | boolean>>(),
  /** JSON. An erasure's holds the subject, so this is cleared when the change is done. */
  content: text(),
});

/** The ids or keys that a preview counted. Each row is one batch of the change. */
export const previewTargets = privateSchema.table(
  "preview_targets",
  {
    previewId: uuid()
      .notNull()
      .references(() => previews.id, { onDelete: "cascade" }),
    batch: integer().notNull(),
    items: text().array().notNull(),
  },
  (t) => [primaryKey({ columns: [t.previewId, t.batch] })],
);

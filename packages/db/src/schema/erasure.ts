// What an erasure leaves so that nothing comes back. Both tables hold only keyed hashes. See keyed-hash.ts.
import { index, uuid } from "drizzle-orm/pg-core";
import { eventId, instant, privateSchema } from "./columns.ts";

/** A subject, entity or tenant that was erased. It is never pruned, because an old export can be imported at any time. */
export const erasures = privateSchema.table("erasures", { hash: uuid().primaryKey(), erasedAt: instant().notNull() });

/** The key or digest of an erased event that no longer has it. It is deleted with that event. */
export const erasedKeys = privateSchema.table(
  "erased_keys",
  { hash: uuid().primaryKey(), eventId: eventId().notNull() },
  (t) => [index("erased_keys_event").on(t.eventId)],
);

// A reindex's corrections and an erasure take turns, a batch at a time. Otherwise a reindex could copy a status or a
// subject out of a body after the erasure had chosen what to clear.
// Both locks last until `tx` ends.
import type { Queryable } from "../connect.ts";

export async function lockAgainstErasure(tx: Queryable): Promise<void> {
  await tx`select pg_advisory_xact_lock(hashtextextended('hookwell reindex', 0))`;
}

/** It is shared, so erasures do not wait for each other. */
export async function lockAgainstReindex(tx: Queryable): Promise<void> {
  await tx`select pg_advisory_xact_lock_shared(hashtextextended('hookwell reindex', 0))`;
}

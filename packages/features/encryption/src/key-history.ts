// The first step of a rotation, `[old, new]`, looks the same as the end of the second, `[new, old]`: the second key
// encrypts no row. Only the past tells them apart, so workers record which keys have encrypted.

import { keyHistory, type Queryable } from "@hookwell/db";

export interface KeyHistory {
  /** "unknown" is for a key that was in the config before the record began, and has not encrypted since. */
  ageOf(keyId: number): "new" | "old" | "unknown";
}

export async function readKeyHistory(sql: Queryable): Promise<KeyHistory> {
  const rows = await sql.select().from(keyHistory);
  return {
    ageOf(keyId) {
      const row = rows.find((one) => one.id === keyId);
      if (row?.hasEncrypted) return "old";
      return row || rows.length === 0 ? "unknown" : "new";
    },
  };
}

/** Records that the first key has encrypted. It writes nothing if that is known. */
export async function recordKeys(sql: Queryable, [first, ...others]: readonly number[]): Promise<void> {
  const known = await sql.select().from(keyHistory);
  if (first === undefined || known.some(({ id, hasEncrypted }) => id === first && hasEncrypted)) return;
  const earlier = known.length === 0 ? others.map((id) => ({ id, hasEncrypted: false })) : [];
  await sql.batch([
    sql
      .insert(keyHistory)
      .values({ id: first, hasEncrypted: true })
      .onConflictDoUpdate({ target: keyHistory.id, set: { hasEncrypted: true } }),
    ...earlier.map((row) => sql.insert(keyHistory).values(row).onConflictDoNothing()),
  ]);
}

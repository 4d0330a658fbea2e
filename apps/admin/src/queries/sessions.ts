import { adminKeys, endedSessions, fragment, fromNow, onlyRow, type Queryable } from "@hookwell/db";
import { eq } from "drizzle-orm";

export async function hasSessionEnded(sql: Queryable, digest: string): Promise<boolean> {
  return (await sql`select from ${endedSessions} where ${endedSessions.digest} = ${digest}`).length > 0;
}

/** Also removes the sessions that expired long enough ago for any replica's clock to agree. */
export async function endSession(sql: Queryable, digest: string, lifetimeMs: number): Promise<void> {
  const session = { digest, expiresAt: fromNow(lifetimeMs) };
  await sql.batch([
    sql.insert(endedSessions).values(session).onConflictDoNothing(),
    sql.delete(endedSessions).where(fragment`${endedSessions.expiresAt} < now() - interval '1 day'`),
  ]);
}

/** Returns the key with this name. The first replica to ask stores its `candidate` for all. */
export async function shareAdminKey(sql: Queryable, name: string, candidate: string): Promise<string> {
  const { value } = adminKeys;
  const [known] = await sql.select({ value }).from(adminKeys).where(eq(adminKeys.name, name));
  if (known) return known.value;
  const store = sql.insert(adminKeys).values({ name, value: candidate });
  return onlyRow(await store.onConflictDoUpdate({ target: adminKeys.name, set: { value } }).returning({ value })).value;
}

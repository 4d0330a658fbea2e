import type { Queryable } from "@hookwell/db";

export async function hasSessionEnded(sql: Queryable, digest: string): Promise<boolean> {
  return (await sql`select from hookwell_private.ended_sessions where digest = ${digest}`).length > 0;
}

/** Also removes the sessions that expired long enough ago for any replica's clock to agree. */
export async function endSession(sql: Queryable, digest: string, lifetimeMs: number): Promise<void> {
  await sql`
    with expired as (delete from hookwell_private.ended_sessions where expires_at < now() - interval '1 day')
    insert into hookwell_private.ended_sessions (digest, expires_at)
    values (${digest}, now() + ${lifetimeMs} * interval '1 millisecond') on conflict do nothing`;
}

/** Returns the key with this name. The first replica to ask stores its `candidate` for all. */
export async function shareAdminKey(sql: Queryable, name: string, candidate: string): Promise<string> {
  const [known] = await sql<{ value: string }[]>`select value from hookwell_private.admin_keys where name = ${name}`;
  if (known) return known.value;
  const [stored] = await sql<[{ value: string }]>`
    insert into hookwell_private.admin_keys (name, value) values (${name}, ${candidate})
    on conflict (name) do update set value = admin_keys.value returning value`;
  return stored.value;
}

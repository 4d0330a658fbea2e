// Each process that has encryption keys says which, by their ids. From this, doctor knows whether a process still writes
// with an old key or lacks a new one, and workers know when a deploy has finished and re-encryption may begin.

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Database, Queryable } from "../connect.ts";
import type { Keyring } from "../store/content/keyring.ts";

const RENEW_MS = 3000;
const EXPIRY_SECONDS = 15;

export interface KeyUser {
  role: "ingest" | "worker" | "admin";
  host: string;
  /** The first one encrypts. Empty for a worker whose config has no encryption. */
  keyIds: number[];
}

/**
 * Announces the pool's keys until the returned function is called. It does nothing where encryption is off. A worker
 * gives the id of its lease.
 *
 * @example
 * const withdrawKeys = announceKeys(sql, keyring, "ingest", onError);
 */
export function announceKeys(
  sql: Database,
  keyring: Keyring,
  role: KeyUser["role"],
  onError: (error: unknown) => void,
  id: string = randomUUID(),
): () => Promise<void> {
  if (keyring.ciphers.length === 0) return async () => {};
  let renewing: Promise<unknown> | undefined;
  function renew(): void {
    renewing ??= sql`
      insert into hookwell_private.key_users (id, role, host, key_ids, expires_at)
      values (${id}, ${role}, ${hostname()}, ${keyring.keyIds}::int[], now() + ${EXPIRY_SECONDS}::int * interval '1 second')
      on conflict (id) do update set key_ids = excluded.key_ids, expires_at = excluded.expires_at`
      .catch(onError)
      .finally(() => (renewing = undefined));
  }
  renew();
  const timer = setInterval(renew, RENEW_MS).unref();
  return async () => {
    clearInterval(timer);
    await renewing;
    // If this fails, the row expires.
    await sql`delete from hookwell_private.key_users where id = ${id}`.catch(() => {});
  };
}

/** The live processes that have keys, and the live workers that have none. */
export async function readKeyUsers(sql: Queryable): Promise<KeyUser[]> {
  return sql<KeyUser[]>`
    select role, host, key_ids as "keyIds" from hookwell_private.key_users where expires_at > now()
    union
    select 'worker', host, '{}' from hookwell_private.workers w
    where expires_at > now() and not exists (select from hookwell_private.key_users u where u.id = w.id)
    order by 1, 2`;
}

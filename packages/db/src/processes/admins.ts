import type { Queryable } from "../sql/queryable.ts";
import type { Keyring } from "../store/content/keyring.ts";
import { createPresence } from "./presence.ts";

const ANNOUNCE_MS = 3000;

/**
 * Announces admin until the returned function is called, so that `migrate` knows its format and workers know its keys.
 * Inside an app it is announced only if it has keys, because the writes would keep an idle database from sleeping.
 */
export function announceAdmin(
  sql: Queryable,
  keyring: Keyring,
  onError: (error: unknown) => void,
  { hasOwnProcess = false } = {},
) {
  if (!hasOwnProcess && !keyring.current) return async () => {};
  const presence = createPresence(sql, { role: "admin", keyring, validMs: 5 * ANNOUNCE_MS });
  let announcing: Promise<unknown> | undefined;
  function announce(): void {
    announcing ??= Promise.resolve(presence.announce())
      .catch(onError)
      .finally(() => (announcing = undefined));
  }
  announce();
  const timer = setInterval(announce, ANNOUNCE_MS).unref();
  return async () => {
    clearInterval(timer);
    await announcing;
    // If this fails, the row expires.
    await presence.end().catch(() => {});
  };
}

// Each process says which encryption keys it has, by their ids. From this, doctor knows whether a process still writes
// with an old key or lacks a new one, and workers know when a deploy has finished and re-encryption may begin.

import { or } from "drizzle-orm";
import { p } from "../sql/aliases.ts";
import { allOf, isIn } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { pick } from "../sql/lists.ts";
import type { Queryable } from "../sql/queryable.ts";
import type { Keyring } from "../store/content/keyring.ts";
import { createPresence, isDeployed } from "./presence.ts";

const ANNOUNCE_MS = 3000;

/** Announces admin until the returned function is called. Only its keys matter, so it does nothing if it has none. */
export function announceAdmin(sql: Queryable, keyring: Keyring, onError: (error: unknown) => void) {
  if (!keyring.current) return async () => {};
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

export type KeyUser = Awaited<ReturnType<typeof readKeyUsers>>[number];

/** The live processes that have keys, and the live workers that have none. */
export async function readKeyUsers(sql: Queryable) {
  return sql
    .selectDistinct(pick(p, "role", "host", "keyIds"))
    .from(p)
    .where(allOf(isDeployed, or(isIn(p.role, "worker"), fragment`${p.keyIds} <> '{}'`)))
    .orderBy(p.role, p.host);
}

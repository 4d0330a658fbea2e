// Each process says which encryption keys it has, by their ids. From this, doctor knows whether a process still writes
// with an old key or lacks a new one, and workers know when a deploy has finished and re-encryption may begin.

import { or } from "drizzle-orm";
import { p } from "../sql/aliases.ts";
import { allOf, isIn } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { pick } from "../sql/lists.ts";
import type { Queryable } from "../sql/queryable.ts";
import { isDeployed } from "./presence.ts";

export type KeyUser = Awaited<ReturnType<typeof readKeyUsers>>[number];

/** The live processes that have keys, and the live workers that have none. */
export async function readKeyUsers(sql: Queryable) {
  return sql
    .selectDistinct(pick(p, "role", "host", "keyIds"))
    .from(p)
    .where(allOf(isDeployed, or(isIn(p.role, "worker"), fragment`${p.keyIds} <> '{}'`)))
    .orderBy(p.role, p.host);
}

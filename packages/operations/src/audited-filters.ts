// The audit is kept for ever, so a filter that could identify a person is recorded only as a keyed hash.
import { looksPersonal, normalizeSubject } from "@hookwell/core";
import { type Hasher, type Queryable, readHasher } from "@hookwell/db";
import { audited } from "./changes/change-kind.ts";
import type { AuditedRequest } from "./previews.ts";

/** Starts a keyed hash that stands for a subject or a filter. */
export const KEYED = "keyed:";

/** Returns the request with a hash in place of a key or an entity's id that is personal. */
export function withKeyedFilters(
  hasher: Hasher,
  request: AuditedRequest,
  isPersonal: (id: string) => boolean,
): AuditedRequest {
  const hidden = { ...request };
  for (const name of ["key", "entity"]) {
    const id = request[name];
    if (typeof id === "string" && !id.startsWith(KEYED) && isPersonal(id))
      hidden[name] = KEYED + hasher.of("filter", id);
  }
  return hidden;
}

/** Like `audited`, for a request with filters of events. */
export async function auditedFilters(sql: Queryable, typed: { subject?: string } & Parameters<typeof audited>[0]) {
  const hasher = await readHasher(sql);
  const subject = typed.subject && KEYED + hasher.subject(normalizeSubject(typed.subject));
  return withKeyedFilters(hasher, audited({ ...typed, subject }), looksPersonal);
}

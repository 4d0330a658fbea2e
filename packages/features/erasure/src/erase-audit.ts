// Finds a person in the audit, and removes her from the filters that operators gave.
import { mentionsAnyOf } from "@hookwell/core";
import * as db from "@hookwell/db";
import { allOf, audit, fragment } from "@hookwell/db";
import { type AuditedRequest, KEYED, withKeyedFilters } from "@hookwell/operations";
import { eq } from "drizzle-orm";
import { isUnderTenant, isWholeTenant, namesOf, type Person } from "./person.ts";

/** The condition of the index `audit_naming`. */
const NAMES_SOMEONE = fragment`${audit.request} ?| '{subject,key,entity,tenant}'`;

/** The changes that have erased one of the subjects, or the tenant, before. */
export async function findEarlierErasures(sql: db.Queryable, person: Person): Promise<string[]> {
  const subjects = person.hashes.map((hash) => KEYED + hash);
  const tenant = fragment`${audit.request}->>'tenant'`;
  const isSame = isWholeTenant(person)
    ? fragment`${tenant} = ${person.hasher.erasedTenant(person.tenant as string)} and not ${audit.request} ? 'subject'`
    : allOf(
        fragment`string_to_array(${audit.request}->>'subject', ' ') && ${subjects}::text[]`,
        person.tenant && fragment`coalesce(${tenant}, ${person.tenant}) = ${person.tenant}`,
      );
  const isWanted = allOf(NAMES_SOMEONE, eq(audit.action, "erase"), db.isIn(audit.state, "done"), isSame);
  return (await sql.select({ id: audit.id }).from(audit).where(isWanted).orderBy(audit.id)).map(({ id }) => id);
}

export const isOfAnother = (person: Person, { tenant }: AuditedRequest) =>
  tenant !== undefined && !isUnderTenant(person, String(tenant));

/** Returns undefined if the request says nothing about the person. */
export function withoutPerson(person: Person, request: AuditedRequest): AuditedRequest | undefined {
  const { hasher, tenant } = person;
  const isOfTenant = isWholeTenant(person) && request.tenant === tenant;
  const hidden = withKeyedFilters(
    hasher,
    request,
    isOfTenant ? () => true : mentionsAnyOf(isOfAnother(person, request) ? [] : namesOf(person)),
  );
  if (isOfTenant) hidden.tenant = hasher.erasedTenant(tenant as string);
  return JSON.stringify(hidden) === JSON.stringify(request) ? undefined : hidden;
}

export async function eraseFromAudit(tx: db.Queryable, person: Person): Promise<void> {
  const tenant = isWholeTenant(person) ? (person.tenant as string) : null;
  const mayMatch = fragment`${audit.request} ?| '{key,entity}' or ${audit.request}->>'tenant' = ${tenant}`;
  const rows = await tx
    .select(db.pick(audit, "id", "request", "position"))
    .from(audit)
    .where(allOf(NAMES_SOMEONE, mayMatch));
  for (const row of rows) {
    const request = withoutPerson(person, row.request);
    if (!request) continue;
    // A refresh's position names the tenant whose API key it uses.
    const entries = Object.entries(Object(row.position)).map(([name, value]) => [
      name,
      value === tenant && tenant ? request.tenant : value,
    ]);
    await tx
      .update(audit)
      .set({ request, position: row.position ? Object.fromEntries(entries) : undefined })
      .where(eq(audit.id, row.id));
  }
}

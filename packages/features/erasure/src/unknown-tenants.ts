// An event on which `tenants.from` failed has no recorded tenant. An erasure under one tenant takes it if its content
// names that tenant. Otherwise it may be another tenant's, so it stays, and the receipt says so.
import { type EventId, parsePayload, type ReadEvent } from "@hookwell/core";
import { type Content, DISPATCHED, d, e, fields, isIn, type Queryable, withCustomPlan } from "@hookwell/db";
import { hasSubjectOf, type Person } from "./person.ts";

export const hasUnknownTenant = ({ observation }: ReadEvent) =>
  observation.kind === "unordered" && observation.reason === "tenant_threw";

/** Whether a header or a value in the payload is the tenant's id. A short number is too common to mean that. */
function namesTenant({ body, headers }: Content, tenant: string): boolean {
  if (/^\d{1,5}$/.test(tenant)) return false;
  const values: unknown[] = [headers, parsePayload(body, headers)];
  for (const value of values) {
    if (typeof value !== "object" || value === null) {
      if (String(value) === tenant) return true;
    } else for (const inner of Object.values(value)) values.push(inner);
  }
  return false;
}

/** Whose such an event is: the person's, possibly the person's (`unattributed`), or someone else's. */
export function attributeEvent(person: Person, tenant: string, event: ReadEvent, content: Content) {
  const isNamed = hasSubjectOf(person, event);
  if (isNamed && namesTenant(content, tenant)) return "own";
  return isNamed || event.subject === null ? "unattributed" : "other";
}

/** The dispatched ones that still have a body. */
export async function listWithUnknownTenant(sql: Queryable, source: string): Promise<EventId[]> {
  const query = sql`
    select ${fields({ id: e.id })} from ${DISPATCHED}
    where ${isIn(d.reason, "tenant_threw")} and ${e.source} = ${source} and ${e.body} is not null order by ${e.id}`;
  return (await withCustomPlan(sql, query)).map(({ id }) => id);
}

import type { EntityName as StoredName } from "@hookwell/core";
import { counted, indexableId, type SourcedEntityName, storableScope } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { allOf, type Queryable, withCustomPlan } from "@hookwell/db";
import { z } from "zod";
import { countAwaitingDispatch } from "./awaiting-dispatch.ts";
import { OperationError, parseInput } from "./operation-error.ts";
import { name, tenantId, typed } from "./schemas/common.ts";

export const entityName = z.strictObject({
  source: name,
  kind: name,
  id: typed,
  tenant: tenantId.optional().describe("Needed if several tenants have this id"),
  scope: typed.optional().describe("Needed if several scopes have this id"),
});

export type EntityName = z.input<typeof entityName>;

/** The first few entities that fit a name whose tenant or scope may be left out. Those that have none come first. */
async function completeEntityName(
  sql: Queryable,
  { source, tenant, kind, scope, id }: Omit<SourcedEntityName, "tenant" | "scope"> & Partial<StoredName>,
): Promise<SourcedEntityName[]> {
  return withCustomPlan(
    sql,
    sql<SourcedEntityName[]>`
      select distinct e.source, e.tenant, d.entity_kind as kind, d.entity_scope as scope, d.entity_id as id
      from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
      where d.entity_id = ${id} and d.entity_kind = ${kind} and d.ordering is not null and e.source = ${source}
        and ${allOf(tenant && sql`e.tenant = ${tenant}`, scope && sql`d.entity_scope = ${scope}`)}
      order by tenant, scope limit 5`,
  );
}

/** A tenant or a scope may be left out if only one entity fits the rest. */
export async function findEntity(sql: db.Database, input: EntityName): Promise<SourcedEntityName> {
  const { source, tenant = "", kind, ...typed } = parseInput(entityName, input);
  const scope = storableScope(typed.scope ?? "");
  const names = await completeEntityName(sql, { source, tenant, kind, scope, id: indexableId(typed.id) });
  const [first] = names;
  if (!first) {
    const awaiting = await countAwaitingDispatch(sql, source);
    const advice =
      awaiting > 0
        ? `${counted(awaiting, "event awaits", "events await")} dispatch, so it may appear once a worker has caught up.`
        : "Search for the id alone, in case it is another's.";
    throw new OperationError("not_found", `Source "${source}" has no ${kind} with that id. ${advice}`);
  }
  if (names.length === 1 || (first.tenant === tenant && first.scope === scope)) return first;
  const examples = names.map((name) =>
    [name.tenant && `tenant ${name.tenant}`, name.scope && `scope ${name.scope}`].filter(Boolean).join(" with "),
  );
  throw new OperationError(
    "invalid_request",
    `Several entities have that id. Give the tenant or the scope too, such as ${examples.join(" or ")}.`,
  );
}

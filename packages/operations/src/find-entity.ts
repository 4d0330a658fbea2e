import { counted, type EntityName, indexableId, type SourcedEntityName, storableScope } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { allOf, d, e, fields, fragment, pick, type Queryable, withCustomPlan } from "@hookwell/db";
import { z } from "zod";
import { countAwaitingDispatch } from "./awaiting-dispatch.ts";
import { OperationError } from "./operation-error.ts";
import { name, tenantId, typed } from "./schemas/common.ts";

export const entityName = z.strictObject({
  source: name,
  kind: name,
  id: typed,
  tenant: tenantId.optional().describe("Needed if several tenants have this id"),
  scope: typed.optional().describe("Needed if several scopes have this id"),
});

export const ENTITY_FLAGS = {
  "--tenant <id>": "its tenant, if several have this id",
  "--scope <scope>": "its scope, if several have this id",
};

/** The first few entities that fit a name whose tenant or scope may be left out. Those that have none come first. */
async function completeEntityName(
  sql: Queryable,
  { source, tenant, kind, scope, id }: Omit<SourcedEntityName, "tenant" | "scope"> & Partial<EntityName>,
): Promise<SourcedEntityName[]> {
  const names = { ...pick(e, "source", "tenant"), kind: d.entityKind, scope: d.entityScope, id: d.entityId };
  const rows = await withCustomPlan(
    sql,
    sql`
      select distinct ${fields(names)} from ${d} join ${e} on ${e.id} = ${d.eventId}
      where ${d.entityId} = ${id} and ${d.entityKind} = ${kind} and ${d.ordering} is not null and ${e.source} = ${source}
        and ${allOf(tenant && fragment`${e.tenant} = ${tenant}`, scope && fragment`${d.entityScope} = ${scope}`)}
      order by ${e.tenant}, ${d.entityScope} limit 5`,
  );
  return rows.map((row) => ({ ...row, kind, id }));
}

/** A tenant or a scope may be left out if only one entity fits the rest. */
export async function findEntity(sql: db.Database, input: z.output<typeof entityName>): Promise<SourcedEntityName> {
  const { source, tenant = "", kind, ...typed } = input;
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

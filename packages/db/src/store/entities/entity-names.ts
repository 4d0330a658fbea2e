// The conditions that find an entity by its name.
import type { EntityName, SourcedEntityName } from "@hookwell/core";
import type { Column, SQL } from "drizzle-orm";
import { entities } from "../../schema/events.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { fragment } from "../../sql/fragment.ts";
import { list, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** A condition on `n`, whose columns are in the order of the unique index. */
export const isEntityNamed = ({
  id,
  kind,
  source,
  tenant,
  scope,
}: Record<keyof SourcedEntityName, string | Column | SQL>) =>
  fragment<boolean>`(${list(n.id, n.kind, n.source, n.tenant, n.scope)}) = (${list(id, kind, source, tenant, scope)})`;

export async function findEntityRef(sql: Queryable, name: SourcedEntityName) {
  const [row] = await sql.select({ ref: n.ref }).from(n).where(isEntityNamed(name));
  return row?.ref;
}

/** A join condition for `n`, `d` and `e`. */
export const IS_ENTITY_OF_EVENT = isEntityNamed({
  id: d.entityId,
  kind: d.entityKind,
  source: e.source,
  tenant: e.tenant,
  scope: d.entityScope,
});

/** A condition on `d`, whose columns are in the order of the index of histories. The source and tenant are on its event. */
export const describesEntity = ({ id, kind, scope }: Record<"id" | "kind" | "scope", Column | SQL>) =>
  fragment<boolean>`(${list(d.entityId, d.entityKind, d.entityScope)}) = (${list(id, kind, scope)})`;

/** A join condition: the event of dispatch `d` is the winner of entity `n`. */
export const IS_WINNER = fragment`${n.id} = ${d.entityId} and ${n.kind} = ${d.entityKind} and ${n.eventId} = ${d.eventId}`;

export const ENTITY_NAME = pick(entities, "tenant", "kind", "scope", "id");

export const SOURCED_NAME = { source: entities.source, ...ENTITY_NAME };

export const namedRows = (names: readonly EntityName[]) => rowsAs("named", names, ENTITY_NAME);

/** A condition on `n`: it has one of the names. With a subquery for each name, it always uses the unique index. */
export function isAmongNamed(source: string, names: readonly EntityName[]) {
  const named = namedRows(names);
  return fragment<boolean>`${n.ref} = any (array(
    select (select ${n.ref} from ${n} where ${isEntityNamed({ ...named, source })}) from ${named}
  ))`;
}

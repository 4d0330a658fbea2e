import {
  type EntityName,
  type EntityRef,
  type EntityState,
  type EventId,
  entityKey,
  type HeldEntity,
} from "@hookwell/core";
import type { Queryable } from "../../connect.ts";

export interface EntityStateRow extends EntityName {
  ref: EntityRef;
  status: string | null;
  changed_at_ns: string;
  rank: number;
  event_id: EventId;
  event_key: string;
  conflict: boolean;
  version: string;
}

export function stateOf(row: EntityStateRow): EntityState {
  const { status, rank, conflict } = row;
  const [changedAtNs, version] = [BigInt(row.changed_at_ns), Number(row.version)];
  return { eventId: row.event_id, eventKey: row.event_key, changedAtNs, status, rank, conflict, version };
}

/** The names as rows of a table called `named`. */
export const namedRows = (tx: Queryable, names: readonly EntityName[]) => tx`
  unnest(
    ${names.map((name) => name.tenant)}::text[], ${names.map((name) => name.kind)}::text[],
    ${names.map((name) => name.scope)}::text[], ${names.map((name) => name.id)}::text[]
  ) as named (tenant, kind, scope, id)`;

/** The `ref` of the entity in `named`. As a subquery for each name, it always uses the unique index. */
export const refOfNamed = (tx: Queryable, source: string) => tx`(
  select ref from hookwell_private.entities n
  where (n.id, n.kind, n.source, n.tenant, n.scope) = (named.id, named.kind, ${source}, named.tenant, named.scope)
)`;

/** A join condition for `entities n`, `dispatches d` and `events e`. */
export const isEntityOfEvent = (tx: Queryable) => tx`
  (n.id, n.kind, n.source, n.tenant, n.scope) = (d.entity_id, d.entity_kind, e.source, e.tenant, d.entity_scope)`;

/**
 * Locks entities until `tx` ends, and creates those that are new. Both steps use a fixed order, to avoid deadlocks.
 * `names` must not repeat a name.
 */
export async function holdEntities(tx: Queryable, source: string, names: readonly EntityName[]): Promise<HeldEntity[]> {
  if (names.length === 0) return [];
  const [, rows] = await tx.batch([
    tx`
      insert into hookwell_private.entities (source, tenant, kind, scope, id)
      select ${source}, tenant, kind, scope, id from ${namedRows(tx, names)}
      order by id collate "C", kind collate "C", tenant collate "C", scope collate "C"
      on conflict do nothing`,
    tx<EntityStateRow[]>`
      select ref, tenant, kind, scope, id, status, changed_at_ns, rank, event_id, event_key, conflict, version
      from hookwell_private.entities
      where ref = any (array(select ${refOfNamed(tx, source)} from ${namedRows(tx, names)}))
      order by ref for no key update`,
  ]);
  // Another transaction may have renamed or deleted a row while this one waited for its lock.
  const found = new Set(rows.map(entityKey));
  if (names.some((name) => !found.has(entityKey(name)))) return holdEntities(tx, source, names);
  return rows.map((row) => {
    const { ref, tenant, kind, scope, id } = row;
    return { ref, tenant, kind, scope, id, state: row.version === "0" ? undefined : stateOf(row) };
  });
}

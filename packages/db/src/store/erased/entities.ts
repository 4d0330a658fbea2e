// An erased entity loses a name that is personal, and keeps its state under the hash of that name. A later event has the
// name in its own body, so it gives the name back, and is ordered against that state.

import type { EntityName, SourcedEntityName } from "@hookwell/core";
import { ERASED, Hasher, INSTALLATION_SECRET, isErasedName } from "../../keyed-hash.ts";
import { withCustomPlan } from "../../planner.ts";
import { dispatches, entities, events } from "../../schema/events.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, fields, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { describesEntity, isEntityNamed, SOURCED_NAME } from "../entities/entity-names.ts";
import { HAS_ERASURES } from "./erasures.ts";

const RENAMING = { ...SOURCED_NAME, newTenant: entities.tenant, newScope: entities.scope, newId: entities.id };

const renamingRows = (pairs: readonly (readonly [from: SourcedEntityName, to: EntityName])[]) =>
  rowsAs(
    "given",
    pairs.map(([from, to]) => ({ ...from, newTenant: to.tenant, newScope: to.scope, newId: to.id })),
    RENAMING,
  );

type Given = ReturnType<typeof renamingRows>;

/** A condition on `d` and `e`. */
const isEventOf = (given: Pick<Given, keyof typeof SOURCED_NAME>) => fragment`
  ${describesEntity(given)}
    and ${e.id} = ${d.eventId} and ${e.source} = ${given.source} and ${e.tenant} = ${given.tenant}`;

function rename(tx: Queryable, given: Given) {
  const name = assignments(entities, { tenant: given.newTenant, scope: given.newScope, id: given.newId });
  return withCustomPlan(
    tx,
    tx`
      with renamed as (update ${n} set ${name} from ${given} where ${isEntityNamed(given)}), moved as (
        update ${d} set ${assignments(dispatches, { entityScope: given.newScope, entityId: given.newId })}
        from ${given}, ${e} where ${isEventOf(given)}
        returning ${d.eventId} as its_event, ${given.newTenant} as owner
      )
      update ${e} set ${events.tenant} = owner from moved where ${e.id} = its_event and ${e.tenant} <> owner`,
  );
}

/**
 * Hides the names of those entities that have no event with a body, and returns the others. With `hideTenant`, the
 * entities and their events also move to the hash of their tenant.
 */
export async function hideEntityNames(
  tx: Queryable,
  hasher: Hasher,
  names: readonly SourcedEntityName[],
  { hideTenant }: { hideTenant: boolean },
): Promise<SourcedEntityName[]> {
  const given = rowsAs("given", names, SOURCED_NAME, { numbered: true });
  await withCustomPlan(
    tx,
    tx`select from ${given} join ${n} on ${isEntityNamed(given)} order by ${n.ref} for update of n`,
  );
  const rows = await withCustomPlan(
    tx,
    tx`
      select ${fields({ isInUse: fragment<boolean>`exists (select from ${d}, ${e} where ${isEventOf(given)} and ${e.body} is not null offset 0)` })}
      from ${given} order by ${given.place}`,
  );
  const hidden = (name: SourcedEntityName) => ({
    kind: name.kind,
    tenant: hideTenant && !isErasedName(name.tenant) ? hasher.erasedTenant(name.tenant) : name.tenant,
    scope: "",
    id: isErasedName(name.id) ? name.id : ERASED + hasher.entity(name),
  });
  await rename(tx, renamingRows(names.filter((_, at) => !rows[at]?.isInUse).map((name) => [name, hidden(name)])));
  return names.filter((_, at) => rows[at]?.isInUse);
}

/** Gives erased entities these names back, in place of any blank row. Returns whether there were such entities. */
export async function restoreEntityNames(
  tx: Queryable,
  source: string,
  names: readonly EntityName[],
): Promise<boolean> {
  if (names.length === 0) return false;
  const [key] = await tx`select ${fields({ secret: INSTALLATION_SECRET })} where ${HAS_ERASURES}`;
  if (!key) return false;
  const hasher = new Hasher(key.secret);
  const byHiddenId = new Map(names.map((name) => [ERASED + hasher.entity({ ...name, source }), name]));
  const wanted = rowsAs(
    "wanted",
    [...byHiddenId.keys()].map((id) => ({ id })),
    { id: entities.id },
  );
  const found = await tx`
    select ${fields({ id: wanted.id, tenant: e.tenant })} from ${wanted},
      lateral (select ${d.eventId} from ${d} where ${d.entityId} = ${wanted.id} order by ${d.entityId} limit 1) d,
      lateral (select ${e.tenant} from ${e} where ${e.id} = ${d.eventId} limit 1) e`;
  if (found.length === 0) return false;
  const given = renamingRows(
    found.map(({ id, tenant }) => {
      const name = byHiddenId.get(id) as EntityName;
      return [{ source, tenant, kind: name.kind, scope: "", id }, name];
    }),
  );
  const hasHiddenRow = fragment`exists (select from ${n} where ${isEntityNamed(given)})`;
  const isBlank = isEntityNamed({ ...given, tenant: given.newTenant, scope: given.newScope, id: given.newId });
  await withCustomPlan(
    tx,
    tx`delete from ${n} using ${given} where ${isBlank} and ${n.version} = 0 and ${hasHiddenRow}`,
  );
  await rename(tx, given);
  return true;
}

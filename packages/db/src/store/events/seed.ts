import { type EventKey, ownPlaceOf, SEEDED_TYPE } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";
import { events } from "../../schema/events.ts";
import { e } from "../../sql/aliases.ts";
import { NOW } from "../../sql/conditions.ts";
import { fields, insertSelect, rowsAs } from "../../sql/lists.ts";
import { idOfErased } from "../erased/keys.ts";
import { eventWithId, findStoredKeys, type KeyPlace } from "./look-up.ts";
import { idAt } from "./shared-keys.ts";

export interface SeedPlace extends Required<KeyPlace> {
  tenant: string;
}

const keyRows = (keys: readonly EventKey[]) =>
  rowsAs(
    "given",
    keys.map((key) => ({ key })),
    { key: events.key },
  );

/** A shared key that another tenant's event has does not stop this tenant's event. So it goes in the tenant's own place. */
async function splitByPlace(sql: Queryable, place: SeedPlace, keys: readonly EventKey[]) {
  const { source, tenant, keyTenant } = place;
  if (!tenant || keyTenant || keys.length === 0) return [{ place, keys }];
  const given = keyRows(keys);
  const rows = await withCustomPlan(
    sql,
    sql`
      select ${fields({ key: given.key })} from ${given}, ${eventWithId(idAt({ source, keyTenant, key: given.key, digest: null }))}
      where ${e.tenant} <> ${tenant} and ${e.type} <> ${SEEDED_TYPE}`,
  );
  const taken = new Set(rows.map(({ key }) => key));
  return [
    { place, keys: keys.filter((key) => !taken.has(key)) },
    { place: { ...place, keyTenant: ownPlaceOf(tenant) }, keys: [...taken] },
  ];
}

/** How many of these distinct keys `seedKeys` would not store. */
export async function countKnownKeys(sql: Queryable, owner: SeedPlace, all: readonly EventKey[]): Promise<number> {
  let known = 0;
  for (const { place, keys } of await splitByPlace(sql, owner, all))
    known += (await findStoredKeys(sql, place, keys)).size;
  return known;
}

/** Stores keys as events that have no body and await no dispatch. They go in by key, as ingest's do. */
export async function seedKeys(tx: Queryable, owner: SeedPlace, all: readonly EventKey[]): Promise<number> {
  let seeded = 0;
  for (const { place, keys } of await splitByPlace(tx, owner, all)) {
    const given = keyRows(keys);
    const { source, tenant, keyTenant } = place;
    const { count } = await tx`
      ${insertSelect(events, { source, tenant, keyTenant, key: given.key, type: SEEDED_TYPE, receivedAt: NOW })}
      from ${given} where ${idOfErased({ source, keyTenant, key: given.key })} is null
      order by ${given.key} collate "C"
      on conflict do nothing`;
    seeded += count;
  }
  return seeded;
}

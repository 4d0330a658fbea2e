import { type EventKey, SEEDED_TYPE } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { events } from "../../schema/events.ts";
import { NOW } from "../../sql/conditions.ts";
import { insertSelect, rowsAs } from "../../sql/lists.ts";
import { idOfErased } from "../erased/keys.ts";
import type { KeyPlace } from "./look-up.ts";

export interface SeedPlace extends Required<KeyPlace> {
  tenant: string;
}

/** Stores keys as events that have no body and await no dispatch. They go in by key, as ingest's do. */
export async function seedKeys(tx: Queryable, place: SeedPlace, keys: readonly EventKey[]): Promise<number> {
  const given = rowsAs(
    "given",
    keys.map((key) => ({ key })),
    { key: events.key },
  );
  const { source, tenant, keyTenant } = place;
  const seeded = await tx`
    ${insertSelect(events, { source, tenant, keyTenant, key: given.key, type: SEEDED_TYPE, receivedAt: NOW })}
    from ${given} where ${idOfErased({ source, keyTenant, key: given.key })} is null
    order by ${given.key} collate "C"
    on conflict do nothing`;
  return seeded.count;
}

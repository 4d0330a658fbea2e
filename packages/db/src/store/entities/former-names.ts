// A reindex finds an entity's new name by reading its events. If the winner cannot be read, because its body is gone or
// it is an answer, only `formerly` in another event links the two names. That event may arrive long after the reindex,
// so dispatch calls this too.

import { entityKey, type HeldEntity, planTakeovers, type StatusUpdate } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { e, n } from "../../sql/aliases.ts";
import { fields, pick } from "../../sql/lists.ts";
import { restoreEntityNames } from "../erased/entities.ts";
import { isAnswerOrigin } from "../events/basis.ts";
import { isAmongNamed } from "./entity-names.ts";
import { holdEntities } from "./hold-entities.ts";
import { writePlan } from "./write-plan.ts";

/** Renames such entities to the new ones among `held`. If it returns true, the caller must read its entities again. */
export async function followFormerNames(
  tx: Queryable,
  source: string,
  held: readonly HeldEntity[],
  updates: readonly StatusUpdate[],
): Promise<boolean> {
  const declaring = updates.filter(({ formerly }) => formerly.length > 0);
  if (declaring.length === 0) return false;
  const blank = new Map(held.filter(({ state }) => !state).map((entity) => [entityKey(entity), entity]));
  const claims = declaring.filter((update) => blank.has(entityKey(update)));
  if (claims.length === 0) return false;

  const declared = claims.flatMap(({ formerly }) => formerly);
  await restoreEntityNames(tx, source, declared);
  const names = await tx`
    select ${fields(pick(n, "tenant", "kind", "scope", "id"))} from ${n}
    where ${isAmongNamed(source, declared)}
      and (select ${e.body} is null or ${isAnswerOrigin(e)} from ${e} where ${e.id} = ${n.eventId})`;
  if (names.length === 0) return false;
  const formers = await holdEntities(tx, source, names);
  const byName = new Map(formers.map((former) => [entityKey(former), former]));
  const takeovers = new Map<string, { to: HeldEntity; formers: HeldEntity[] }>();
  for (const claim of claims) {
    const takeover = takeovers.get(entityKey(claim)) ?? { to: blank.get(entityKey(claim)) as HeldEntity, formers: [] };
    takeover.formers.push(...claim.formerly.flatMap((name) => byName.get(entityKey(name)) ?? []));
    takeovers.set(entityKey(claim), takeover);
  }
  const plan = planTakeovers([...takeovers.values()]);
  // A former entity may have been removed while this waited for its lock, and is then a blank row.
  for (const name of formers) if (!name.state) plan.removals.push({ name, successor: undefined });
  const removed = new Set(plan.removals.map(({ name }) => entityKey(name)));
  await writePlan(tx, source, plan, [
    ...plan.renames.map(({ to }) => to),
    ...formers.filter((one) => removed.has(entityKey(one))),
  ]);
  return true;
}

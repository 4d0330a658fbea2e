import { canAsk, type Doubt, type Source } from "@hookwell/core";
import { refreshChecks } from "../../schema/refresh.ts";
import { fromNow } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, insertSelect, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** The tenant whose own API key is used for an entity. Empty for the source's key. */
export const keyOwnerOf = ({ options }: Source, { tenant }: { tenant: string }) => (options.tenants?.api ? tenant : "");

/**
 * Statements for a batch. They plan a check of each entity, in the transaction that raised the doubt, so a crash loses
 * none. A source that cannot ask its vendor gets none.
 */
export function planDoubts(tx: Queryable, source: Source, doubts: readonly Doubt[]) {
  if (doubts.length === 0 || !canAsk(source)) return [];
  const rows = doubts.map((doubt) => ({ ...doubt, outcome: doubt.outcome, keyOwner: keyOwnerOf(source, doubt) }));
  const given = rowsAs("given", rows, {
    ref: refreshChecks.entityRef,
    keyOwner: refreshChecks.keyOwner,
    outcome: refreshChecks.outcome,
    inMs: "float8",
  });
  const doubtedAt = fragment`clock_timestamp()`;
  const check = {
    entityRef: given.ref,
    keyOwner: given.keyOwner,
    outcome: given.outcome,
    dueAt: fromNow(given.inMs),
    doubtedAt,
  };
  const dueAt = fragment`least(${refreshChecks}.${refreshChecks.dueAt}, excluded.${refreshChecks.dueAt})`;
  const outcome = fragment`coalesce(excluded.${refreshChecks.outcome}, ${refreshChecks}.${refreshChecks.outcome})`;
  return [
    tx`
      ${insertSelect(refreshChecks, { ...check, source: source.name, entityVersion: "0" })} from ${given} order by ${given.ref}
      on conflict (${refreshChecks.entityRef}) do update set ${assignments(refreshChecks, { dueAt, doubtedAt, outcome })}`,
  ];
}

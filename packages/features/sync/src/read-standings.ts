// One query tells all waiting calls how their entities stand.
import { type EventId, TIMER_PREFIX } from "@hookwell/core";
import {
  CONTENT,
  type Database,
  d,
  ENTITY_STATE,
  e,
  entities,
  fields,
  fragment,
  h,
  IS_LATEST_RUN,
  isAnyOf,
  isInUnindexed,
  keepIndexedPlan,
  list,
  n,
  pick,
  type RowOf,
  r,
  rowsAs,
} from "@hookwell/db";

/** An entity's name as it is stored. Without a scope, it fits the entities of every scope. */
export interface Wanted {
  source: string;
  tenant: string;
  kind: string;
  id: string;
  scope: string | undefined;
}

/** A condition on `n`. A cancelled run will not commit either, but a retired handler no longer counts. */
const HAS_OPEN_RUN = fragment`exists (
  select from ${r}
  where ${r.eventId} = ${n.eventId} and ${r.entityRef} is not null and not starts_with(${r.subscription}, ${TIMER_PREFIX})
    and ${IS_LATEST_RUN} and (
      ${isInUnindexed(r.state, "pending", "running", "dead")}
        or (${isInUnindexed(r.state, "cancelled")} and ${r.handler} in (select ${h.name} from ${h}))
    )
  offset 0
)`;

const STANDING = {
  ...ENTITY_STATE,
  isHandled: fragment<boolean>`not ${HAS_OPEN_RUN}`,
  isErased: fragment<boolean>`(select ${d.erased} from ${d} where ${d.eventId} = ${n.eventId}) is true`,
};

export type Standing = RowOf<typeof STANDING>;

/**
 * Returns a row for each entity that fits a name, with the name's `place` in the list, from 1. It leaves out an entity
 * that still has `seenVersion`, so a long wait costs one index lookup in each round.
 */
export async function readStandings(sql: Database, wanted: readonly (Wanted & { seenVersion: string | undefined })[]) {
  const columns = { ...pick(entities, "source", "tenant", "kind", "id", "scope"), seenVersion: entities.version };
  const asked = rowsAs("asked", wanted, columns, { numbered: true });
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      select ${fields({ ...STANDING, place: fragment<number>`${asked.place}::int` })} from ${asked}, lateral (
        select * from ${n}
        where (${list(n.id, n.kind, n.source, n.tenant)}) = (${list(asked.id, asked.kind, asked.source, asked.tenant)})
          and (${asked.scope} is null or ${n.scope} = ${asked.scope})
        order by ${n.scope} limit 2
      ) n
      where ${n.version} is distinct from ${asked.seenVersion}`,
  ]);
  return rows;
}

export async function isAnotherTenants(sql: Database, { source, tenant, kind, id }: Wanted): Promise<boolean> {
  const rows = await sql`
    select from ${n}
    where (${list(n.id, n.kind, n.source)}) = (${list(id, kind, source)}) and ${n.tenant} not in ('', ${tenant}) limit 1`;
  return rows.length > 0;
}

export const readContents = (sql: Database, ids: readonly EventId[]) =>
  sql
    .select({ ...pick(e, "id", "origin"), ...CONTENT })
    .from(e)
    .where(isAnyOf(e.id, ids));

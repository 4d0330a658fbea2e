import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";

export interface InboxTurn {
  tenant: string;
  eventIds: string[];
}

/** The oldest undispatched events of each of the next tenants after `lastTenant`, in the order of their ids. */
export async function findInboxTurns(
  sql: Database,
  source: string,
  lastTenant: string,
  limits: { tenants: number; eventsEach: number },
): Promise<InboxTurn[]> {
  const ofSource = () => sql`hookwell_private.inbox i where i.source = ${source} and i.tenant <> ''`;
  const [, turns] = await sql.batch([
    keepIndexedPlan(sql, { avoidSorts: true }),
    sql<InboxTurn[]>`
      with recursive turns as (
        select 0 as place, ${lastTenant}::text as tenant
        union all
        select place + 1, next.tenant from turns, lateral (
          select i.tenant from ${ofSource()} and i.tenant > turns.tenant order by i.tenant limit 1
        ) next
        where place < ${limits.tenants}
      )
      select tenant, array(
        -- A range, because with "=" Postgres could use the primary key and read other tenants' events.
        select event_id::text from ${ofSource()} and i.tenant >= turns.tenant and i.tenant <= turns.tenant
        order by i.tenant, i.event_id limit ${limits.eventsEach}
      ) as "eventIds"
      from turns where place > 0 order by place`,
  ]);
  return turns;
}

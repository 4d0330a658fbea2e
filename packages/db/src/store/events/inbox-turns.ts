import type { EventId } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { i } from "../../sql/aliases.ts";
import { fragment, literal } from "../../sql/fragment.ts";
import { fields } from "../../sql/lists.ts";

/** The oldest undispatched events of each of the next tenants after `lastTenant`, in the order of their ids. */
export async function findInboxTurns(
  sql: Database,
  source: string,
  lastTenant: string,
  limits: { tenants: number; eventsEach: number },
) {
  const ofSource = fragment`${i} where ${i.source} = ${source} and ${i.tenant} <> ''`;
  // A range, because with "=" Postgres could use the primary key and read other tenants' events.
  const eventIds = fragment<EventId[]>`array(
    select ${i.eventId}::text from ${ofSource} and ${i.tenant} >= turn_of and ${i.tenant} <= turn_of
    order by ${i.tenant}, ${i.eventId} limit ${limits.eventsEach}
  )`;
  const [, turns] = await sql.batch([
    keepIndexedPlan(sql, { avoidSorts: true }),
    sql`
      with recursive in_turn as (
        select 0 as place, ${lastTenant}::text as turn_of
        union all
        select place + 1, next.* from in_turn, lateral (
          select ${i.tenant} from ${ofSource} and ${i.tenant} > turn_of order by ${i.tenant} limit 1
        ) next
        where place < ${limits.tenants}
      )
      select ${fields({ tenant: literal<string>("turn_of"), eventIds })} from in_turn where place > 0 order by place`,
  ]);
  return turns;
}

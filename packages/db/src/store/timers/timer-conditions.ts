import type { TimerRule } from "@hookwell/core";
import { isLiveWorker } from "../../processes/presence.ts";
import { i, n, p, r, stay } from "../../sql/aliases.ts";
import { fromNow } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { IS_ASIDE } from "../events/inbox.ts";

/** Longer than an event waits for dispatch while Redis is down, so that timers go on then. */
const BEHIND_MS = 5000;

/**
 * A condition on a timer `r`. An event that awaits dispatch may end its stay. So the timer waits for the events that were
 * stored before it became pending, or before the newest worker started, and for all of them while dispatch is behind.
 */
export const followsDispatch = (source: string) => fragment`${r.dueAt} < coalesce((
  select case
    when ${i.storedAt} > greatest(${fromNow(-BEHIND_MS)}, (select max(${p.startedAt}) from ${p} where ${isLiveWorker}))
    then ${i.storedAt} else '-infinity'
  end
  from ${i} where ${i.source} = ${source} and not ${IS_ASIDE} order by ${i.eventId} limit 1
), 'infinity')`;

/** What follows FROM for the entity `n` of a timer `r`. It has no row once the timer's stay has ended. */
export const entityStillStuck = ({ statuses }: TimerRule) => fragment`
  ${stay} join ${n} on ${n.ref} = ${r.entityRef} and ${n.version} = ${stay.entityVersion}
  where ${stay.entityRef} = ${r.entityRef} and ${stay.handler} = ${r.handler} and ${stay.runId} = ${r.id}
    and ${n.status} = any (${statuses}::text[])`;

import type { TimerRule } from "@hookwell/core";
import { isLiveWorker } from "../../processes/presence.ts";
import { audit } from "../../schema/audit.ts";
import { catchUps } from "../../schema/catch-up.ts";
import { turns } from "../../schema/turns.ts";
import { e, i, n, p, r, stay } from "../../sql/aliases.ts";
import { fromNow, isAnyOf, isIn } from "../../sql/conditions.ts";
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
    and ${isAnyOf(n.status, statuses)}`;

/** A condition on `e`. An interrupted change is usually taken up again soon. */
const MAY_BE_OF_OPEN_CHANGE = fragment`exists (
  select from ${audit} where ${audit.state} <> 'done' and ${audit.updatedAt} > now() - interval '1 hour'
    and ${audit.action} = case when ${isIn(e.origin, "import")} then 'import' else 'catch-up' end
)`;

/** A condition on `e`. A pass has a cursor between its pages, and holds its turn while it reads one. */
const MAY_BE_OF_OPEN_PASS = fragment`exists (
  select from ${catchUps}
  where ${catchUps.source} = ${e.source} and ${catchUps.switchedOffAt} is null
    and (${catchUps.lastPassAt} >= ${e.receivedAt}) is not true
    and (${catchUps.pass} ? 'cursor' or exists (
      select from ${turns} where ${turns.name} = 'catch-up' and ${turns.source} = ${e.source} and ${turns.holder} is not null
    ))
)`;

/**
 * A condition on `r`: it is a timer whose event came from a catch-up or an import that is not finished. Those events are
 * old, so the timer is overdue at once, although the end of its stay may be on a later page.
 */
export const AWAITS_HISTORY = fragment<boolean>`(${r.entityRef} is not null and exists (
  select from ${e} where ${e.id} = ${r.eventId} and ${isIn(e.origin, "catch_up", "import")}
    and (${MAY_BE_OF_OPEN_CHANGE} or ${MAY_BE_OF_OPEN_PASS})
  offset 0
))`;

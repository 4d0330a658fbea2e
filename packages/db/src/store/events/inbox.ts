import type { EventId } from "@hookwell/core";
import { inbox } from "../../schema/events.ts";
import { e, i } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** A condition on `e`: it awaits dispatch. */
export const IS_IN_INBOX = fragment<boolean>`exists (
  select from ${i} where ${i.source} = ${e.source} and ${i.eventId} = ${e.id}
)`;

/** Returns those of the events that were still waiting. If a worker is dispatching one, this waits for that worker. */
export const removeFromInbox = (tx: Queryable, source: string, ids: readonly EventId[]) => tx`
  delete from ${inbox} where ${inbox.source} = ${source} and ${isAnyOf(inbox.eventId, ids)}
  returning ${fields({ id: inbox.eventId })}`;

/** A condition on `i`: the event is not waiting after a failed dispatch. */
export const IS_NOT_POSTPONED = fragment`(${i.retryAt} is null or ${i.retryAt} <= now())`;

/** One failure may have been a lock or an outage. */
const REPEATED_FAILURES = 2;

/** A condition on `i`: dispatch keeps failing on the event. */
export const IS_ASIDE = fragment`(${i.failures} >= ${REPEATED_FAILURES})`;

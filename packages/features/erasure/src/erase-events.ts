// The steps of an erasure that change events, in the order in which they run.

import type { EventId, ReadEvent, Source } from "@hookwell/core";
import {
  cancelRunsOfEvents,
  clearBodies,
  clearEntityStatuses,
  clearErrors,
  clearStatusesAndSubjects,
  DISPATCHED,
  d,
  deleteUnusedHeaders,
  dispatchEvents,
  e,
  fields,
  fragment,
  isAnyOf,
  type Keyring,
  lockAgainstReindex,
  n,
  type Queryable,
  recordSubject,
  removeFromInbox,
  withCustomPlan,
} from "@hookwell/db";
import { IS_WINNER, type Person, unnamedEventsOf } from "./person-events.ts";

/**
 * Dispatches events without creating runs, and records the subject on them so that `listErasable` finds them. Their
 * entities are still updated, so that an older event which arrives later is stale. If a worker is dispatching one of
 * the events, this waits for it, and that worker records the subject.
 */
export async function withdrawEvents(
  tx: Queryable,
  keyring: Keyring,
  { source, subject }: { source: Source; subject: string },
  events: readonly ReadEvent[],
): Promise<void> {
  if (events.length === 0) return;
  const ids = events.map(({ id }) => id);
  const taken = new Set((await removeFromInbox(tx, source.name, ids)).map(({ id }) => id));
  const filed = events.filter(({ id }) => taken.has(id)).map((event) => ({ ...event, subject }));
  await dispatchEvents(tx, keyring, source, filed, []);
}

/**
 * Records the subject on later events of the person's entities that have no subject. An erasure removes the only link
 * between the person and those entities, so a second erasure could not find these events otherwise.
 */
export function fileLaterEvents(tx: Queryable, person: Person): Promise<void> {
  const later = fragment`
    select ${d.eventId} from ${unnamedEventsOf({ ...person, cutoff: undefined })}
    except select ${d.eventId} from ${unnamedEventsOf(person)}`;
  return recordSubject(tx, person.subject, later);
}

/** Erases some of the events that `listErasable` returned. Another admin may have erased some of them meanwhile. */
export async function eraseBatch(tx: Queryable, listed: readonly EventId[]) {
  await lockAgainstReindex(tx);
  const found = await withCustomPlan(
    tx,
    tx`
      select ${fields({ id: e.id })} from ${DISPATCHED}
      where ${isAnyOf(e.id, listed)} and (${e.body} is not null or ${d.status} is not null or ${d.subject} is not null)`,
  );
  const ids = found.map((row) => row.id);
  const won = await withCustomPlan(
    tx,
    tx`
      select ${fields({ ref: n.ref })} from ${n}
      where ${n.ref} = any (array(select ${n.ref} from ${d} join ${n} on ${IS_WINNER} where ${isAnyOf(d.eventId, ids)}))
        and ${isAnyOf(n.eventId, ids)}
      order by ${n.ref} for no key update`,
  );
  const refs = won.map((row) => row.ref);
  // Runs come before committed statuses: once their claims are gone, no worker can write a status or error back.
  const [, , , cancelled] = await tx.batch([
    tx`select from ${e} where ${isAnyOf(e.id, ids)} order by ${e.id} for update`,
    clearBodies(tx, ids),
    clearStatusesAndSubjects(tx, ids),
    cancelRunsOfEvents(tx, ids),
    clearErrors(tx, ids),
    ...clearEntityStatuses(tx, refs),
    deleteUnusedHeaders(tx, ids),
  ]);
  return { events: ids.length, entities: refs.length, runs: cancelled.count };
}

// Work that a worker cannot decrypt must wait, without holding up the work behind it. When a worker meets such an event,
// it leaves the event where it is and notes why. Its next queries then pass over everything with that cause, so another
// worker that has the key can take it. Until something is noted, those queries have no extra condition.

import type { EventId } from "@hookwell/core";
import type { Column } from "drizzle-orm";
import { events } from "../../schema/events.ts";
import { t } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { aliasOf, type Fragment, fragment } from "../../sql/fragment.ts";
import { type Content, type ContentRow, decodeContent } from "./codec.ts";
import { type Keyring, tryDecode, UnreadableError } from "./keyring.ts";

/** After this long the worker tries again, in case a row was restored, and repeats its warning. */
const FORGET_AFTER_MS = 30_000;

interface Notes {
  missingKeyIds: Set<number>;
  /** Events that are damaged, or that need shared headers or an earlier event whose key is missing. */
  eventIds: Set<EventId>;
  /** The keys that the worker had at the time. */
  ciphers: Keyring["ciphers"];
  forgetAt: number;
}

const notesOfKeyrings = new WeakMap<Keyring, Notes>();

function notesOf(keyring: Keyring): Notes | undefined {
  const notes = notesOfKeyrings.get(keyring);
  return notes && notes.ciphers === keyring.ciphers && performance.now() < notes.forgetAt ? notes : undefined;
}

/** Notes that an event cannot be decrypted, and returns the error to report. */
export function setAside(
  keyring: Keyring,
  eventId: EventId,
  keyId: number | null,
  error: UnreadableError,
  what = "It",
) {
  const notes = notesOf(keyring) ?? {
    missingKeyIds: new Set(),
    eventIds: new Set(),
    ciphers: keyring.ciphers,
    forgetAt: performance.now() + FORGET_AFTER_MS,
  };
  if (error.missingKeyId === keyId) notes.missingKeyIds.add(keyId);
  else notes.eventIds.add(eventId);
  notesOfKeyrings.set(keyring, notes);
  return Object.assign(new UnreadableError(`Event ${eventId} has to wait. ${what}`, error.missingKeyId), {
    isSetAside: true,
  });
}

/**
 * Sets aside readable events that need an earlier event, whose decryption threw `error`. Returns the error to report,
 * and rethrows any other kind.
 */
export function setAsideDependents(keyring: Keyring, eventIds: readonly EventId[], error: unknown) {
  if (!(error instanceof UnreadableError)) throw error;
  return eventIds.map((id) => setAside(keyring, id, null, error, "An earlier event that it needs"))[0] ?? error;
}

/** Like `decodeContent`, but an event that cannot be decrypted is set aside, and its error is returned. */
export function decodeOrSetAside(
  keyring: Keyring,
  eventId: EventId,
  row: ContentRow,
): Content | UnreadableError | undefined {
  const content = tryDecode(() => decodeContent(keyring, row));
  return content instanceof UnreadableError ? setAside(keyring, eventId, row.encryptionKey, content) : content;
}

const aside = aliasOf(events, "aside");

/** A condition that is false for the events that this worker has set aside. A task's data has a key of its own. */
export function isNotSetAside(keyring: Keyring, eventId: Column, taskId?: Column): Fragment {
  const notes = notesOf(keyring);
  if (!notes) return fragment`true`;
  if (taskId) {
    return fragment`not exists (
      select from ${t} where ${t.id} = ${taskId}
        and (${isAnyOf(t.encryptionKey, [...notes.missingKeyIds])} or ${isAnyOf(t.eventId, [...notes.eventIds])})
      offset 0
    )`;
  }
  // Without a body there is nothing to decrypt, and the run must still be cancelled.
  return fragment`not exists (
    select from ${aside} where ${aside.id} = ${eventId} and ${aside.body} is not null
      and (${isAnyOf(aside.encryptionKey, [...notes.missingKeyIds])} or ${isAnyOf(aside.id, [...notes.eventIds])})
    offset 0
  )`;
}

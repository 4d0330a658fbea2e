// A follower's place among the events. The follower keeps it, so admin holds no state for any number of them.
import { type EventId, NO_EVENT } from "@hookwell/core";
import { z } from "zod";

/** It keeps a cursor short enough for a URL. */
export const MAX_WAITING = 300;

export interface Cursor {
  /** Every event up to this one has been sent, has not matched, or is `waiting`. */
  after: EventId;
  /** When that event arrived. After a reset or a restore, its id is missing or belongs to an event with another time. */
  afterMs: number;
  /** Where to go on if that happens. */
  fromMs: number;
  /** Earlier events of which it is too soon to say whether they match. */
  waiting: EventId[];
}

export const cursorAt = (fromMs: number): Cursor => ({ after: NO_EVENT, afterMs: 0, fromMs, waiting: [] });

export const cursorText = z
  .string()
  .refine(
    (text) => /^\d{1,18}(-\d{1,14}){2}(-\d{1,18})*$/.test(text) && text.split("-").length <= 3 + MAX_WAITING,
    "must be the cursor of an earlier answer",
  );

export const formatCursor = ({ after, afterMs, fromMs, waiting }: Cursor) =>
  [after, afterMs, fromMs, ...waiting].join("-");

export function parseCursor(text: string): Cursor {
  const [after = NO_EVENT, afterMs, fromMs, ...waiting] = text.split("-") as EventId[];
  return { after, afterMs: Number(afterMs), fromMs: Number(fromMs), waiting };
}

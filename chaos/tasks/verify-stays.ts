// What `onStuck` must and must not do, by the sender's record. This shares no code with Hookwell's own rules.
// While the event between two stays is late, Hookwell rightly sees them as one. So a reminder may count from any listed
// event that had been sent, unless Hookwell had been told in time that the stay of that event was over.
import { groupBy } from "@hookwell/core";
import type { Report } from "../findings.ts";
import { STUCK } from "../settings.ts";

export interface Review {
  key: string;
  entity: string;
  status: string;
  changedAt: number;
  /** When it was first sent. It arrived between this time and `acknowledgedAt`. */
  sentAt: number;
  acknowledgedAt: number;
}

/** A committed run of the handler, with the key of the event that it was given. */
interface Reminder {
  key: string;
  at: number;
}

export interface StayCounts {
  reminded: number;
  /** Reminders for an event that a later one followed. There are few if timers ran only after the sender had finished. */
  midHistory: number;
  /** Stays that must have no reminder, because their end was acknowledged in time. */
  endedInTime: number;
}

/** An event that is acknowledged just as a timer comes due may lose the race. */
const NOTICE_MS = 500;

const isListed = ({ status }: Review) => STUCK.statuses.includes(status);
const earliestDueAt = ({ changedAt, sentAt }: Review) => Math.min(changedAt, sentAt) + STUCK.afterMs;

function verifyEntity(history: Review[], reminders: Map<string, Reminder[]>, report: Report): number {
  const ends = history.filter((review) => !isListed(review));
  const stayOf = (review: Review) => ends.filter((end) => end.changedAt < review.changedAt).length;
  const endedInTime = (start: Review) =>
    ends.some((end) => end.changedAt > start.changedAt && end.acknowledgedAt < earliestDueAt(start) - NOTICE_MS);
  const describe = () =>
    JSON.stringify(
      history.map((review) => ({ ...review, remindedAt: reminders.get(review.key)?.map(({ at }) => at) })),
    );

  /** Returns the events that the reminder can have counted from. */
  function findStarts(given: Review, { key, at }: Reminder): Review[] {
    const known = history.filter((one) => isListed(one) && one.changedAt <= given.changedAt && one.sentAt <= at);
    const due = known.filter((start) => earliestDueAt(start) <= at);
    const starts = due.filter((start) => !endedInTime(start));
    if (due.length === 0) report("wrong", `${key} was reminded early: ${describe()}`);
    else if (starts.length === 0) report("wrong", `${key} was reminded after its stay had ended: ${describe()}`);
    return starts;
  }

  for (const { key } of ends) if (reminders.has(key)) report("wrong", `${key} was reminded, and is not listed`);
  const stays = groupBy(history.filter(isListed), stayOf);
  for (const [number, stay] of stays) {
    const starts = stay.flatMap((given) => (reminders.get(given.key) ?? []).map((one) => findStarts(given, one)));
    // A second reminder is right only if the first can have been for an earlier stay that seemed to continue.
    const allowed = Math.max(1, new Set(starts.flat().map(stayOf)).size);
    if (starts.length > allowed) report("doubled", `a stay was reminded ${starts.length} times: ${describe()}`);
    if (number === ends.length && starts.length === 0) report("lost", `a final stay was not reminded: ${describe()}`);
  }
  return [...stays.values()].filter((stay) => stay.every(endedInTime)).length;
}

/** Each history is one entity's events, oldest first. No two of them have the same `changedAt`. */
export function verifyStays(histories: Review[][], reminders: Reminder[], report: Report): StayCounts {
  const byEvent = groupBy(reminders, (reminder) => reminder.key);
  let endedInTime = 0;
  for (const history of histories) endedInTime += verifyEntity(history, byEvent, report);
  if (endedInTime === 0) report("untested", "no stay ended before its timer was due");
  const lastKeys = new Set(histories.map((history) => history.at(-1)?.key));
  const midHistory = reminders.filter(({ key }) => !lastKeys.has(key)).length;
  return { reminded: reminders.length, midHistory, endedInTime };
}

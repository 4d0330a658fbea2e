// The sentences of an erasure's preview and receipt. A receipt is kept for ever, so it never holds a subject.
import { counted, firstFew } from "@hookwell/core";
import { type Counts, KEYED } from "@hookwell/operations";
import type { FurtherSubject } from "./further-subjects.ts";

export const KEPT =
  "Event keys, entity ids and times are kept, the personal ones as keyed hashes, so a retry is a duplicate and a late " +
  "event is stale. What handlers wrote elsewhere, and backups, are not touched.";

export const NOT_FOUND =
  "Nothing has exactly this subject, or not under this tenant. Letter case counts except in an email address, and an " +
  "entity's id is not a subject.";

export const TENANT_NOT_FOUND = "Nothing has exactly this tenant. Letter case counts.";

export const SUBJECT_IN_TENANT =
  "Not erased: the tenant's id, which holds the subject. Erase the whole tenant to remove it.";

export function describeErasure({ events = 0, entities = 0, runs = 0, rejections = 0 }: Counts): string {
  const kept = counted(rejections, "kept rejection");
  const statuses = counted(entities, "entity status", "entity statuses");
  return `${counted(events, "event")}, ${statuses} and ${kept}, cancelling ${counted(runs, "run")}`;
}

export const OFFER = "These events also name further subjects, each with this many other events:";

export function describeOffer(offered: readonly FurtherSubject[]): string[] {
  if (offered.length === 0) return [];
  const subjects = offered.map(({ subject, count }) => `${subject} (${count})`);
  return [`${OFFER} ${firstFew(subjects, 20)}. If one is the same person, add it as another subject.`];
}

export function describeDeclinedOffer(offered: readonly FurtherSubject[]): string[] {
  if (offered.length === 0) return [];
  const ids = [...new Set(offered.flatMap(({ eventId }) => eventId ?? []))];
  const examples =
    ids.length > 0 ? `, such as event ${firstFew(ids)}` : ", which are refused or could come with a catch-up";
  const hashes = offered.map(({ hash }) => KEYED + hash);
  return [
    `Not erased: the other events of ${counted(offered.length, "further subject")} that the erased events also named${examples}. ` +
      `Erase each that is the same person. Preview this erasure again to see them, or give their hashes: ${firstFew(hashes, 3)}.`,
  ];
}

export const describeEarlier = (changeIds: readonly string[]) =>
  changeIds.length > 0 ? [`It was erased before. See change ${firstFew(changeIds)} in the audit.`] : [];

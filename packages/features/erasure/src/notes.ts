// The sentences of an erasure's preview and receipt. A receipt is kept for ever, so it never holds a subject.
import { counted, firstFew } from "@hookwell/core";
import type { Counts } from "@hookwell/operations";
import type { FurtherSubject } from "./further-subjects.ts";

export const KEPT =
  "Event keys, entity ids and times are kept, the personal ones as keyed hashes, so a retry is a duplicate and a late " +
  "event is stale. What handlers wrote elsewhere, and backups, are not touched.";

export const NOT_FOUND =
  "Nothing has exactly this subject. Letter case counts except in an email address, and an entity's id is not a subject.";

export const TENANT_NOT_FOUND = "Nothing has exactly this tenant. Letter case counts.";

export const SUBJECT_IN_TENANT =
  "Not erased: the tenant's id, which holds the subject. Erase the whole tenant to remove it.";

export function describeErasure({ events = 0, entities = 0, runs = 0, rejections = 0 }: Counts): string {
  const kept = counted(rejections, "kept rejection");
  const statuses = counted(entities, "entity status", "entity statuses");
  return `${counted(events, "event")}, ${statuses} and ${kept}, cancelling ${counted(runs, "run")}`;
}

export const OFFER = "These events also name further subjects, which have other events:";

export function describeOffer(offered: readonly FurtherSubject[]): string[] {
  if (offered.length === 0) return [];
  const subjects = offered.map(({ subject, count }) => `${subject} (${count})`);
  return [`${OFFER} ${firstFew(subjects, 20)}. Add each one that is the same person as another subject.`];
}

export function describeDeclinedOffer(offered: readonly FurtherSubject[]): string[] {
  if (offered.length === 0) return [];
  const ids = [...new Set(offered.flatMap(({ eventId }) => eventId ?? []))];
  const examples = ids.length > 0 ? `, such as event ${firstFew(ids)}` : "";
  return [
    `Not erased: the other events of ${counted(offered.length, "further subject")} that the erased events also named${examples}. ` +
      "Preview this erasure again to see those subjects, and add each one that is the same person.",
  ];
}

export const describeEarlier = (changeIds: readonly string[]) =>
  changeIds.length > 0 ? [`It was erased before. See change ${firstFew(changeIds)} in the audit.`] : [];

// Removes a person from the previews of other changes. Each stays usable, unless it is about this person.
import type { EventId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { allOf, e, fragment, isAnyOf, previews, previewTargets } from "@hookwell/db";
import type { Content, Preview } from "@hookwell/operations";
import { eq } from "drizzle-orm";
import { isOfAnother, withoutPerson } from "./erase-audit.ts";
import { OFFER } from "./notes.ts";
import { holdsNameOf, isWholeTenant, namesOf, type Person, type PersonTerms, readPerson } from "./person.ts";
import { listErasable, namingPerson } from "./person-events.ts";

/** Whether another erasure's preview is about this person. One under another tenant is about someone else. */
async function isOfPerson(
  tx: db.Queryable,
  person: Person,
  other: PersonTerms,
  { counts }: Preview,
  isConfirmed: boolean,
) {
  const isErased = (subject: string) => namesOf(person).includes(subject);
  const isCovered = person.tenant === undefined || other.tenant === person.tenant;
  if (isWholeTenant(other)) return isCovered && isWholeTenant(person);
  if (isCovered && isWholeTenant(person)) return true;
  // An unfinished erasure of further subjects must still be finished, and then clears its own preview.
  if (isConfirmed) return isCovered && other.subjects.every(isErased);
  const hasFoundNothing = !counts.events && !counts.rejections;
  if (other.subjects.some(isErased) && (isCovered || other.tenant === undefined || hasFoundNothing)) return true;
  // It may know her by another subject. Its events are then erased, and none is left.
  const whose = await readPerson(tx, other);
  const erased = await tx`select from ${namingPerson(whose)} and ${db.d.erased} limit 1`;
  return erased.length > 0 && (await listErasable(tx, whose)).length === 0;
}

/** Another erasure's preview may offer her subjects, or hold them as other names. */
function withoutNames(person: Person, content: Content, other: PersonTerms): Content {
  if (person.tenant !== undefined && (other.tenant ?? person.tenant) !== person.tenant) return content;
  const isKept = (subject: string) => !namesOf(person).includes(subject);
  const { shown } = content;
  const furtherSubjects = shown.furtherSubjects?.filter(({ subject }) => isKept(subject));
  const isOfferChanged = furtherSubjects?.length !== shown.furtherSubjects?.length;
  return {
    ...content,
    shown: {
      ...shown,
      furtherSubjects,
      notes: shown.notes.filter((note) => !(isOfferChanged && note.startsWith(OFFER))),
    },
    terms: { ...Object(content.terms), person: { ...other, otherNames: other.otherNames?.filter(isKept) } },
  };
}

/** A preview without the examples whose keys were erased, and without an erased tenant's id. */
async function withoutErased(tx: db.Queryable, person: Person, content: Content): Promise<Content> {
  const { shown } = content;
  const ids = shown.examples.flatMap(({ eventId }) => eventId ?? []) as EventId[];
  const readable = await tx
    .select({ id: e.id })
    .from(e)
    .where(allOf(isAnyOf(e.id, ids), db.HAS_READABLE_KEY));
  const examples = shown.examples.filter(({ eventId }) => !eventId || readable.some(({ id }) => id === eventId));
  const breakdown = shown.breakdown.filter(
    ({ by, name }) => !(isWholeTenant(person) && by === "tenant" && name === person.tenant),
  );
  return { ...content, shown: { ...shown, examples, breakdown } };
}

/** A preview that only continues this erasure must stay, so that a repeated confirmation finds the change. */
const withoutSubjects = (content: Content): Content => ({
  ...content,
  shown: { ...content.shown, subject: undefined, subjects: [], furtherSubjects: [], notes: [] },
});

/** `changeId` is the erasure's own change, whose preview is emptied when it ends. */
export async function eraseFromPreviews(tx: db.Queryable, person: Person, changeId: string): Promise<void> {
  const seedsKeyOfPerson = fragment<boolean>`${previews.action} = 'seed' and exists (
    select from ${previewTargets}
    where ${previewTargets.previewId} = ${previews.id} and ${holdsNameOf(person, fragment`${previewTargets.items}::text`)}
  )`;
  const selection = { ...db.pick(previews, "id", "action", "changeId", "request", "content"), seedsKeyOfPerson };
  for (const row of await tx`select ${db.fields(selection)} from ${previews} order by ${previews.id} for update`) {
    if (!row.request || row.changeId === changeId) continue;
    const isThis = eq(previews.id, row.id);
    let content: Content | undefined = row.content ? JSON.parse(row.content) : undefined;
    const other: PersonTerms | undefined = row.action === "erase" ? Object(content?.terms).person : undefined;
    const isAboutPerson =
      other && content
        ? await isOfPerson(tx, person, other, content.shown, row.changeId !== null)
        : (row.seedsKeyOfPerson && !isOfAnother(person, row.request)) ||
          (isWholeTenant(person) && row.request.tenant === person.tenant);
    if (isAboutPerson) {
      await tx.delete(previews).where(isThis);
      continue;
    }
    if (content?.continues === changeId) content = withoutSubjects(content);
    if (content && other) content = withoutNames(person, content, other);
    const text = content ? JSON.stringify(await withoutErased(tx, person, content)) : null;
    const request = withoutPerson(person, row.request);
    if (request || text !== row.content) await tx.update(previews).set({ request, content: text }).where(isThis);
  }
}

// Removes a person from what operators have left behind: the filters in the audit, and other changes' previews.
import { type EventId, isDistinctive, mentionsAnyOf } from "@hookwell/core";
import * as db from "@hookwell/db";
import { allOf, audit, fragment, isAnyOf, previews, previewTargets, refreshChecks, refreshPauses } from "@hookwell/db";
import { type AuditedRequest, type Content, KEYED, type Preview, withKeyedFilters } from "@hookwell/operations";
import { eq } from "drizzle-orm";
import { OFFER } from "./notes.ts";
import { isWholeTenant, type Person, type PersonTerms } from "./person.ts";

/** The condition of the index `audit_naming`. */
const NAMES_SOMEONE = fragment`${audit.request} ?| '{subject,key,entity,tenant}'`;

/** The changes that have erased one of the subjects, or the tenant, before. */
export async function findEarlierErasures(sql: db.Queryable, person: Person): Promise<string[]> {
  const subjects = person.hashes.map((hash) => KEYED + hash);
  const tenant = fragment`${audit.request}->>'tenant'`;
  const isSame = isWholeTenant(person)
    ? fragment`${tenant} = ${person.hasher.erasedTenant(person.tenant as string)} and not ${audit.request} ? 'subject'`
    : allOf(
        fragment`string_to_array(${audit.request}->>'subject', ' ') && ${subjects}::text[]`,
        person.tenant && fragment`coalesce(${tenant}, ${person.tenant}) = ${person.tenant}`,
      );
  const isWanted = allOf(NAMES_SOMEONE, eq(audit.action, "erase"), db.isIn(audit.state, "done"), isSame);
  return (await sql.select({ id: audit.id }).from(audit).where(isWanted).orderBy(audit.id)).map(({ id }) => id);
}

/** Returns undefined if the request says nothing about the person. */
function withoutPerson(person: Person, request: AuditedRequest): AuditedRequest | undefined {
  const { hasher, tenant } = person;
  const isOfTenant = isWholeTenant(person) && request.tenant === tenant;
  const hidden = withKeyedFilters(hasher, request, isOfTenant ? () => true : mentionsAnyOf(person.subjects));
  if (isOfTenant) hidden.tenant = hasher.erasedTenant(tenant as string);
  return JSON.stringify(hidden) === JSON.stringify(request) ? undefined : hidden;
}

async function eraseFromAudit(tx: db.Queryable, person: Person): Promise<void> {
  const mayMatch = isWholeTenant(person)
    ? fragment`${audit.request}->>'tenant' = ${person.tenant as string}`
    : fragment`${audit.request} ?| '{key,entity}'`;
  for (const row of await tx
    .select({ id: audit.id, request: audit.request })
    .from(audit)
    .where(allOf(NAMES_SOMEONE, mayMatch))) {
    const request = withoutPerson(person, row.request);
    if (request) await tx.update(audit).set({ request }).where(eq(audit.id, row.id));
  }
}

/** Whether another erasure's preview holds one of the person's subjects, under no tenant but theirs. */
function isOfPerson({ subjects, tenant }: Person, other: PersonTerms, isConfirmed: boolean): boolean {
  if (tenant !== undefined && other.tenant !== tenant) return false;
  if (subjects.length === 0) return true;
  const isErased = (subject: string) => subjects.includes(subject);
  // An unfinished erasure of further subjects must still be finished, and then clears its own preview.
  return other.subjects.some(isErased) && (!isConfirmed || other.subjects.every(isErased));
}

/** A preview without its examples of erased events, its offers of erased subjects, and an erased tenant's name. */
async function withoutErased(tx: db.Queryable, person: Person, shown: Preview, mayOffer: boolean): Promise<Preview> {
  const ids = shown.examples.flatMap(({ eventId }) => eventId ?? []) as EventId[];
  const isKept = allOf(isAnyOf(db.e.id, ids), fragment`not starts_with(${db.e.key}, ${db.ERASED})`);
  const readable = await tx.select({ id: db.e.id }).from(db.e).where(isKept);
  const isOffered = mayOffer && shown.furtherSubjects?.some(({ subject }) => person.subjects.includes(subject));
  return {
    ...shown,
    examples: shown.examples.filter(({ eventId }) => !eventId || readable.some(({ id }) => id === eventId)),
    breakdown: shown.breakdown.filter(
      ({ by, name }) => !(isWholeTenant(person) && by === "tenant" && name === person.tenant),
    ),
    ...(isOffered && {
      furtherSubjects: shown.furtherSubjects?.filter(({ subject }) => !person.subjects.includes(subject)),
      notes: shown.notes.filter((note) => !note.startsWith(OFFER)),
    }),
  };
}

/** A preview stays usable, unless it is about this person. Seeding, for example, holds the keys that it will store. */
async function eraseFromPreviews(tx: db.Queryable, person: Person, changeId: string): Promise<void> {
  const texts = person.subjects.filter(isDistinctive).map((subject) => subject.toLowerCase());
  const hasKeyOfPerson = fragment<boolean>`${previews.action} = 'seed' and exists (
    select from ${previewTargets}, unnest(${texts}::text[]) one
    where ${previewTargets.previewId} = ${previews.id} and strpos(lower(${previewTargets.items}::text), one) > 0
  )`;
  const selection = { ...db.pick(previews, "id", "action", "changeId", "request", "content"), hasKeyOfPerson };
  for (const row of await tx`select ${db.fields(selection)} from ${previews} order by ${previews.id} for update`) {
    if (!row.request || row.changeId === changeId) continue;
    const isThis = eq(previews.id, row.id);
    const content: Content | undefined = row.content ? JSON.parse(row.content) : undefined;
    const other = row.action === "erase" ? (content?.terms as { person: PersonTerms } | undefined)?.person : undefined;
    const isAboutPerson = other
      ? isOfPerson(person, other, row.changeId !== null)
      : row.hasKeyOfPerson || (isWholeTenant(person) && row.request.tenant === person.tenant);
    if (isAboutPerson) {
      await tx.delete(previews).where(isThis);
      continue;
    }
    const mayOffer = other !== undefined && (person.tenant === undefined || other.tenant === person.tenant);
    const text =
      content && JSON.stringify({ ...content, shown: await withoutErased(tx, person, content.shown, mayOffer) });
    const request = withoutPerson(person, row.request);
    if (request || (text ?? null) !== row.content)
      await tx.update(previews).set({ request, content: text }).where(isThis);
  }
}

/** `changeId` is the erasure's own change, whose preview is emptied when it ends. */
export async function eraseRecords(tx: db.Queryable, person: Person, changeId: string): Promise<void> {
  await eraseFromAudit(tx, person);
  await eraseFromPreviews(tx, person, changeId);
  if (!isWholeTenant(person)) return;
  const tenant = person.tenant as string;
  await tx.batch([
    db.forgetTenantSpellings(tx, tenant),
    tx.delete(refreshChecks).where(eq(refreshChecks.keyOwner, tenant)),
    tx.delete(refreshPauses).where(eq(refreshPauses.keyOwner, tenant)),
  ]);
}

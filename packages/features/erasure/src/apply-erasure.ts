// Erases in the order in which data moves, so that nothing can move into a place that was already cleared.
import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import { type AuditRecord, type Batch, type Parts, readAudit, type Work } from "@hookwell/operations";
import { eq, or } from "drizzle-orm";
import { eraseFromAudit } from "./erase-audit.ts";
import { eraseDispatched, withdrawUndispatched } from "./erase-events.ts";
import { eraseFromPreviews } from "./erase-previews.ts";
import { searchCurrent, searchWithFurtherSubjects } from "./find-person.ts";
import { describeDeclinedOffer } from "./notes.ts";
import { isWholeTenant, type Person, type PersonTerms, readPerson } from "./person.ts";
import { previewErasure } from "./person-events.ts";

export interface Terms {
  person: PersonTerms;
  rejectionIds: string[];
  notes: string[];
  /** The note on the preview's offers, which may not be found again once the erasure has begun. */
  declined?: string[];
}

/** Waits for any retry that is in progress, also of those that stay, or it could store events after the erasure had passed. */
async function deleteRejections(
  ids: readonly string[],
  staying: readonly string[],
  batch: Batch<object>,
): Promise<void> {
  for (;;) {
    const { areInUse } = await batch(async (tx) => {
      const { areInUse } = await db.lockRejections(tx, [...ids, ...staying]);
      const rejections = areInUse ? 0 : await db.deleteRejections(tx, ids);
      return { done: rejections, counts: { rejections }, areInUse };
    });
    if (!areInUse) return;
    await sleep(200);
  }
}

async function eraseRecords(tx: db.Queryable, person: Person, changeId: string): Promise<void> {
  await eraseFromAudit(tx, person);
  await eraseFromPreviews(tx, person, changeId);
  if (!isWholeTenant(person)) return;
  const tenant = person.tenant as string;
  await tx.batch([
    db.forgetTenantSpellings(tx, tenant),
    db.forgetTenantLosses(tx, tenant),
    tx.delete(db.tenantDeliveries).where(eq(db.tenantDeliveries.tenant, tenant)),
    tx.delete(db.refreshChecks).where(or(eq(db.refreshChecks.keyOwner, tenant), eq(db.refreshChecks.account, tenant))),
    tx.delete(db.refreshPauses).where(eq(db.refreshPauses.keyOwner, tenant)),
  ]);
}

async function describeLaterArrivals(parts: Parts, whose: Person): Promise<string[]> {
  const person = { ...whose, cutoff: undefined };
  const { undispatched, rejections } = await searchCurrent(parts, person);
  const ids = undispatched.events.map(({ id }) => id);
  const { events } = (await previewErasure(parts.sql, person, { ids, entities: [] })).counts;
  if (events + rejections.own.length === 0) return [];
  const later = `${counted(events, "event")} and ${counted(rejections.own.length, "rejection")}`;
  const owner = isWholeTenant(person) ? "tenant" : "subject";
  return [`Not erased: ${later} of this ${owner} that arrived after the preview. Erase again to remove them.`];
}

export async function applyErasure(parts: Parts, { id, terms, batch }: Work<Terms, object>): Promise<string[]> {
  const { sql, config } = parts;
  const person = await readPerson(sql, terms.person);
  const inBatch = (work: (tx: db.Queryable) => Promise<void>) =>
    batch((tx) => work(tx).then(() => ({ done: 0, counts: {} })));

  const { entities, linkedHashes, offered, rejections } = await searchWithFurtherSubjects(parts, person);
  const erased = { tenant: person.tenant, subjectHashes: person.hashes, linkedHashes, entities };
  const { startedAt } = (await readAudit(sql, id)) as AuditRecord;
  await inBatch((tx) => db.recordErasure(tx, person.hasher, erased, startedAt));

  await deleteRejections(
    terms.rejectionIds,
    [...rejections.own, ...rejections.shared].map((one) => one.id),
    batch,
  );
  for (const source of config.sources) await withdrawUndispatched(parts, source, person, batch);
  const remaining = await eraseDispatched(sql, person, batch);
  await inBatch((tx) => eraseRecords(tx, person, id));
  return [
    ...remaining,
    ...(await describeLaterArrivals(parts, person)),
    ...(terms.declined?.length ? terms.declined : describeDeclinedOffer(offered)),
    ...terms.notes,
  ];
}

// Erases what one person had in Hookwell when the preview was made. Rejections are fixed by id. Events are fixed by a
// cutoff and found again, because they move from the inbox to the dispatched events while the operator is reading.

import { setTimeout as sleep } from "node:timers/promises";
import { counted, firstFew, indexableId, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  audited,
  type Batch,
  type Counted,
  type Counts,
  defineChange,
  deleteErasurePreviews,
  describeEvents,
  OperationError,
  type Parts,
  PREVIEW_ROWS,
  rejectionExample,
  tenantId,
  typed,
} from "@hookwell/operations";
import { z } from "zod";
import { eraseBatch, fileLaterEvents, withdrawEvents } from "./erase-events.ts";
import { Ownership, readUndispatched } from "./find-events.ts";
import { findPerson, searchCurrent } from "./find-person.ts";
import { listErasable, type Person, previewErasure, readSubjectEntities, readSubjectTenants } from "./person-events.ts";

interface Terms {
  person: Person;
  rejectionIds: string[];
  notes: string[];
}

const BATCH_EVENTS = 1000;

const KEPT =
  "Event keys, entity ids and times are kept, so a vendor's retry is a duplicate. " +
  "What handlers wrote elsewhere, and backups, are not touched.";

const NOT_FOUND = "Nothing has exactly this subject. Letter case counts, and an entity's id is not a subject.";

function describeErasure({ events = 0, entities = 0, runs = 0, rejections = 0 }: Counts): string {
  const kept = counted(rejections, "kept rejection");
  const statuses = counted(entities, "entity status", "entity statuses");
  return `${counted(events, "event")}, ${statuses} and ${kept}, cancelling ${counted(runs, "run")}`;
}

/** A catch-up skips only stored keys, and neither a missed event nor a deleted rejection leaves one. */
function warnOfCatchUp(sources: readonly Source[]): string[] {
  const names = sources.filter(({ options }) => options.catchUp).map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    `A catch-up of ${names.join(", ")} can still fetch this person's events that never arrived or were refused. Catch up first, or erase again afterwards.`,
  ];
}

/** Removes the spaces and invisible marks that a paste brings along, unless they are really part of a stored subject. */
async function readSubject(sql: db.Database, typed: string): Promise<string> {
  const cleaned = typed.replace(/^[\s\p{Cf}]+/u, "").replace(/(?<![\s\p{Cf}])[\s\p{Cf}]+$/u, "");
  if (cleaned === typed) return typed;
  if ((await readSubjectTenants(sql, { subject: indexableId(typed), tenant: undefined })).length > 0) return typed;
  if (cleaned === "") throw new OperationError("invalid_request", "subject: must not be empty.");
  return cleaned;
}

/** The same subject under two tenants may be two people, so the operator must say which is meant. */
function requireNoTenant(found: readonly string[]): void {
  const tenants = [...new Set(found)].filter(Boolean).sort();
  if (tenants.length === 0) return;
  throw new OperationError(
    "invalid_request",
    `That subject occurs under ${counted(tenants.length, "tenant")}: ${firstFew(tenants, 5)}. Choose one with --tenant, or all with --all-tenants.`,
  );
}

/** Waits for any retry that is in progress, or ingest could store its events after the erasure had passed. */
async function deleteRejections(ids: readonly string[], batch: Batch<object>): Promise<void> {
  for (;;) {
    const { areInUse } = await batch(async (tx) => {
      const { areInUse } = await db.lockRejections(tx, ids);
      const rejections = areInUse ? 0 : await db.deleteRejections(tx, ids);
      return { done: rejections, counts: { rejections }, areInUse };
    });
    if (!areInUse) return;
    await sleep(200);
  }
}

async function withdrawUndispatched(
  sql: db.Database,
  keyring: db.Keyring,
  source: Source,
  person: Person,
  batch: Batch<object>,
): Promise<void> {
  const ownership = new Ownership(person, source.name, await readSubjectEntities(sql, person));
  // Repeat while new entities are found, because one may have had an event without a subject earlier in the pass.
  for (let known = -1; known < ownership.entityCount; ) {
    known = ownership.entityCount;
    for await (const events of readUndispatched(sql, keyring, source, person)) {
      ownership.learn(events);
      const owned = events.filter((event) => ownership.owns(event));
      await batch(async (tx) => {
        await withdrawEvents(tx, keyring, { source, subject: person.subject }, owned);
        return { done: 0, counts: {} };
      });
    }
  }
}

/** Finding the events takes time in proportion to their number, so one search serves many batches. Returns notes. */
async function eraseDispatched(sql: db.Database, person: Person, batch: Batch<object>): Promise<string[]> {
  let unconfirmed = 0;
  for (let ids = await listErasable(sql, person); ids.length > 0; ids = await listErasable(sql, person)) {
    for (let at = 0; at < ids.length; at += BATCH_EVENTS) {
      const eventIds = ids.slice(at, at + BATCH_EVENTS);
      const { counts } = await batch(async (tx) => {
        const counts = await eraseBatch(tx, eventIds);
        return { done: counts.events, counts };
      });
      if (counts.runs > 0) unconfirmed += await db.waitForCancelledAttempts(sql, { eventIds });
    }
  }
  if (unconfirmed === 0) return [];
  return [
    `No worker has confirmed the end of ${counted(unconfirmed, "cancelled run")} that had started. One that was already committing will show as done, and its writes stay.`,
  ];
}

async function describeLaterArrivals(parts: Parts, { subject, tenant }: Person): Promise<string[]> {
  const person = { subject, tenant };
  const { undispatched, rejections } = await searchCurrent(parts, person);
  const ids = undispatched.events.map(({ id }) => id);
  const { events } = (await previewErasure(parts.sql, person, { ids, entities: [] })).counts;
  if (events + rejections.own.length === 0) return [];
  const later = `${counted(events, "event")} and ${counted(rejections.own.length, "rejection")}`;
  return [`Not erased: ${later} of this subject that arrived after the preview. Erase again to remove them.`];
}

export const eraseChange = defineChange({
  action: "erase",
  path: "/erase",
  summary: "Erase a subject's data",
  input: z.strictObject({
    subject: typed,
    tenant: tenantId.optional().describe("Only under this tenant"),
    allTenants: z.boolean().optional().describe("Under every tenant, and where there is none"),
  }),
  command: {
    usage: "erase",
    description: "erase one person's data, keeping the keys that stop it from coming back",
    flags: {
      "--subject <subject>": "whose data, as the source's subject option names them",
      "--tenant <id>": "only under this tenant",
      "--all-tenants": "under every tenant",
    },
  },
  receiptTitle: "Erasure receipt",
  summarize: (_, counts) => `Erased ${describeErasure(counts)}.`,

  async count(parts, { tenant, allTenants, ...typed }): Promise<Counted<Terms, object>> {
    const { sql } = parts;
    if (tenant && allTenants) throw new OperationError("invalid_request", "Give a tenant or all tenants, not both.");
    const subject = await readSubject(sql, typed.subject);
    const { person, undispatched, rejections, gaps } = await findPerson(parts, {
      subject: indexableId(subject),
      tenant,
    });
    if (!tenant && !allTenants) {
      requireNoTenant([
        ...(await readSubjectTenants(sql, person)),
        ...undispatched.events.map((event) => event.tenant),
        ...[...rejections.own, ...rejections.shared].flatMap((rejection) => rejection.tenants),
      ]);
    }

    const ids = undispatched.events.map(({ id }) => id);
    const { counts: stored, ...found } = await previewErasure(sql, person, { ids, entities: undispatched.entities });
    const entities = stored.entities + undispatched.entities.length;
    const counts = { ...stored, entities, rejections: rejections.own.length };
    const count = counts.events + counts.rejections;
    const { breakdown, examples } = describeEvents(found, counts.events, ["source", "type"]);
    const rejectionExamples = rejections.own.slice(-PREVIEW_ROWS).map(rejectionExample);
    const under = allTenants ? "Under all tenants, erase" : tenant ? `Under tenant ${tenant}, erase` : "Erase";
    const notes = [
      ...(count === 0 && undispatched.uncounted.length === 0 ? [NOT_FOUND] : []),
      ...gaps,
      ...warnOfCatchUp(parts.config.sources),
      KEPT,
    ];
    return {
      request: audited({ subject, tenant, allTenants }),
      terms: {
        // A tenant's events are erased only on request, even if they were too deep in a backlog for the preview to see.
        person: { ...person, tenant: allTenants ? undefined : (tenant ?? "") },
        rejectionIds: rejections.own.map(({ id }) => id),
        notes,
      },
      // Each batch finds what is still left, so there is no place to remember, and two admins may share the work.
      position: {},
      preview: {
        count,
        subject,
        summary: `${under} ${describeErasure(counts)}. This cannot be undone.`,
        counts,
        breakdown,
        examples: [...examples, ...rejectionExamples.reverse()],
        notes: [...undispatched.uncounted, ...notes],
      },
    };
  },

  // Erases in the order in which data moves, so that nothing can move into a place that was already cleared.
  async apply(parts, { id, terms: { person, rejectionIds, notes }, batch }) {
    const { sql, keyring, config } = parts;
    await deleteRejections(rejectionIds, batch);
    for (const source of config.sources) await withdrawUndispatched(sql, keyring, source, person, batch);
    await fileLaterEvents(sql, person);
    const unconfirmed = await eraseDispatched(sql, person, batch);
    await deleteErasurePreviews(sql, id);
    return [...unconfirmed, ...(await describeLaterArrivals(parts, person)), ...notes];
  },
});

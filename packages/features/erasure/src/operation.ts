// Erases what one person or tenant had in Hookwell when the preview was made. Rejections are fixed by id. Events are fixed
// by a cutoff and found again, because they move from the inbox to the dispatched events while the operator is reading.

import { counted, firstFew, isDistinctive, mentionsAnyOf } from "@hookwell/core";
import { findTenantsWithEvents } from "@hookwell/db";
import {
  audited,
  type Counted,
  defineChange,
  describeEvents,
  KEYED,
  OperationError,
  PREVIEW_ROWS,
  rejectionExample,
  tenantId,
  typed,
} from "@hookwell/operations";
import { z } from "zod";
import { applyErasure, type Terms } from "./apply-erasure.ts";
import { findEarlierErasures } from "./erase-audit.ts";
import { findPerson } from "./find-person.ts";
import * as notes from "./notes.ts";
import { isWholeTenant, readPerson } from "./person.ts";
import { previewErasure, readTenants } from "./person-events.ts";
import { readTypedSubject } from "./subject-texts.ts";
import { requireStoredSpelling } from "./tenant-spellings.ts";

const MAX_SUBJECTS = 1000;

/** The same subject under two tenants may be two people, so the operator must say which is meant. */
function requireNoTenant(found: readonly string[]): void {
  const tenants = [...new Set(found)].filter(Boolean).sort();
  if (tenants.length === 0) return;
  throw new OperationError(
    "invalid_request",
    `That subject occurs under ${counted(tenants.length, "tenant")}: ${firstFew(tenants, 5)}. Choose one with --tenant, or all with --all-tenants.`,
  );
}

export const eraseChange = defineChange({
  action: "erase",
  path: "/erase",
  summary: "Erase a subject's data, or a tenant's",
  input: z.strictObject({
    subject: z
      .union(
        [typed, z.array(typed).min(1, "must not be empty").max(MAX_SUBJECTS)],
        "must be a subject, or a list of them",
      )
      .optional()
      .describe("Whose data. Leave it out to erase the whole tenant"),
    tenant: tenantId.optional().describe("Only under this tenant"),
    allTenants: z.boolean().optional().describe("Under every tenant, and where there is none"),
  }),
  command: {
    usage: "erase",
    description: "erase one person's data or one tenant's, and keep it from coming back",
    flags: {
      "--subject <subject>": "whose data, as the source's subject option names them; repeat it for more",
      "--tenant <id>": "only under this tenant; with no --subject, the whole tenant",
      "--all-tenants": "under every tenant",
    },
    // The API refuses a list of tenants. Otherwise only the last would be erased.
    repeatable: ["subject", "tenant"],
  },
  // One erasure has one receipt, however often it was interrupted.
  continuesUnfinished: true,
  receiptTitle: "Erasure receipt",
  summarize: (_, counts) => `Erased ${notes.describeErasure(counts)}.`,

  async count(parts, { subject = [], tenant, allTenants }): Promise<Counted<Terms, object>> {
    const { sql } = parts;
    if (tenant && allTenants) throw new OperationError("invalid_request", "Give a tenant or all tenants, not both.");
    const subjects = [...new Set(await Promise.all([subject].flat().map((one) => readTypedSubject(parts, one))))];
    if (subjects.length === 0 && !tenant) {
      throw new OperationError("invalid_request", "Give a subject, or a tenant to erase that whole tenant.");
    }
    if (tenant) await requireStoredSpelling(parts, tenant);
    const { person, undispatched, rejections, offered, gaps } = await findPerson(
      parts,
      await readPerson(sql, { subjects, tenant }),
    );
    if (!tenant && !allTenants) {
      const unstored = [...undispatched.events, ...rejections.events, ...rejections.own];
      requireNoTenant([...(await readTenants(sql, person)), ...unstored.map((one) => one.tenant)]);
    }

    const ids = undispatched.events.map(({ id }) => id);
    const { counts: stored, ...found } = await previewErasure(sql, person, { ids, entities: undispatched.entities });
    const entities = stored.entities + undispatched.entities.length;
    const counts = { ...stored, entities, rejections: rejections.own.length };
    const count = counts.events + counts.rejections;
    const { breakdown, examples } = describeEvents(found, counts.events, ["source", "type"]);
    const rejectionExamples = rejections.own.slice(-PREVIEW_ROWS).map(rejectionExample);

    const { hasher, hashes, ...terms } = person;
    const isWhole = isWholeTenant(person);
    const under = allTenants ? "Under all tenants, erase" : tenant ? `Under tenant ${tenant}, erase` : "Erase";
    const earlier = await findEarlierErasures(sql, person);
    // A tenant whose people were all erased has nothing to count, but its id is still there.
    const isKnown = isWhole && (await findTenantsWithEvents(sql, [tenant as string])).length > 0;
    const isNotFound = count === 0 && !isKnown && earlier.length === 0 && undispatched.uncounted.length === 0;
    const isInTenant =
      tenant !== undefined && mentionsAnyOf(subjects.filter((one) => isDistinctive(one) || one === tenant))(tenant);
    const receiptNotes = [
      ...(isNotFound ? [isWhole ? notes.TENANT_NOT_FOUND : notes.NOT_FOUND] : []),
      ...notes.describeEarlier(earlier),
      ...gaps,
      ...(isInTenant ? [notes.SUBJECT_IN_TENANT] : []),
      notes.KEPT,
    ];
    return {
      request: audited({
        subject: hashes.map((hash) => KEYED + hash).join(" "),
        tenant: tenant && isWhole ? hasher.erasedTenant(tenant) : tenant,
        allTenants,
      }),
      terms: {
        // A tenant's events are erased only on request, even if they were too deep in a backlog for the preview to see.
        person: { ...terms, tenant: allTenants ? undefined : (tenant ?? "") },
        rejectionIds: rejections.own.map(({ id }) => id),
        notes: receiptNotes,
        declined: notes.describeDeclinedOffer(offered),
      },
      // Each step finds what is still left, so there is no place to remember, and two admins may share the work.
      position: {},
      preview: {
        count,
        subject: subjects[0],
        subjects,
        furtherSubjects: offered
          .slice(0, MAX_SUBJECTS - subjects.length)
          .map(({ subject, count }) => ({ subject, count })),
        summary: `${isWhole ? `Erase the whole tenant ${tenant}:` : under} ${notes.describeErasure(counts)}. This cannot be undone.`,
        counts,
        breakdown,
        examples: [...examples, ...rejectionExamples.reverse()],
        notes: [...undispatched.uncounted, ...notes.describeOffer(offered), ...receiptNotes],
      },
    };
  },

  apply: applyErasure,
});

import { formsOf, textFormOf } from "@hookwell/core";
import { eq } from "drizzle-orm";
import { type Database, type Queryable, sqlState } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";
import { tenantSpellings as spellings } from "../../schema/tenants.ts";
import { e } from "../../sql/aliases.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { insertSelect, pick, rowsAs } from "../../sql/lists.ts";

/**
 * Thousands of UUIDs start with the same digit, and each one that is listed under that number costs a newcomer a lookup.
 * A lookup that really reads ids as numbers has only one tenant for each.
 */
const MAX_UNDER_A_NUMBER = 4;

const UNIQUE_VIOLATION = "23505";

const SPELLING = pick(spellings, "form", "seniority", "tenant");

export type Spelling = Pick<typeof spellings.$inferSelect, keyof typeof SPELLING>;

/** For each id, the recorded spellings that share a form with it, oldest first within a form. */
export async function findSimilarSpellings(sql: Queryable, source: string, ids: readonly string[]) {
  const forms = ids.map(formsOf);
  const isSimilar = allOf(eq(spellings.source, source), isAnyOf(spellings.form, forms.flat()));
  const rows = await withCustomPlan(
    sql,
    sql.select(SPELLING).from(spellings).where(isSimilar).orderBy(spellings.seniority),
  );
  const byForm = new Map<string, Spelling[]>(forms.flat().map((form) => [form, []]));
  for (const row of rows) byForm.get(row.form)?.push(row);
  return forms.map((own) => own.flatMap((form) => byForm.get(form) ?? []));
}

/** The rows go in by form, so that two processes do not deadlock. */
function insertAfter(source: string, tenant: string, similar: readonly Spelling[]) {
  const rows = formsOf(tenant).flatMap((form) => {
    const earlier = similar.filter((spelling) => spelling.form === form);
    if (form !== textFormOf(tenant) && earlier.length >= MAX_UNDER_A_NUMBER) return [];
    return [{ form, seniority: (earlier.at(-1)?.seniority ?? 0) + 1 }];
  });
  const given = rowsAs("given", rows, pick(spellings, "form", "seniority"));
  const insert = insertSelect(spellings, { source, tenant, form: given.form, seniority: given.seniority });
  return fragment`${insert} from ${given} order by ${given.form} collate "C"`;
}

/** Records a new tenant. Returns false if a similar spelling has been recorded since `similar` was read. */
export async function recordSpelling(sql: Database, source: string, tenant: string, similar: readonly Spelling[]) {
  try {
    await sql`${insertAfter(source, tenant, similar)}`;
    return true;
  } catch (error) {
    if (sqlState(error) === UNIQUE_VIOLATION) return false;
    throw error;
  }
}

/** Records the tenants that the transaction stores events for, whatever similar spellings there are. */
export async function keepSpellings(tx: Queryable, source: string, keyTenants: readonly string[]): Promise<void> {
  const tenants = [...new Set(keyTenants)].filter((tenant) => tenant !== "").sort();
  if (tenants.length === 0) return;
  const found = await findSimilarSpellings(tx, source, tenants);
  for (const [index, tenant] of tenants.entries()) {
    if (found[index]?.some((spelling) => spelling.tenant === tenant)) continue;
    // The tenant before this one may have been listed under one of its forms.
    const [similar = []] = await findSimilarSpellings(tx, source, [tenant]);
    await tx`${insertAfter(source, tenant, similar)} on conflict do nothing`;
  }
}

/** Whether any key is stored under exactly this spelling. */
export async function hasOwnKeys(sql: Queryable, source: string, tenant: string): Promise<boolean> {
  const isOwn = allOf(eq(e.tenant, tenant), eq(e.keyTenant, tenant), eq(e.source, source));
  return (await withCustomPlan(sql, sql.select({ id: e.id }).from(e).where(isOwn).limit(1))).length > 0;
}

/** Removes a tenant's id from the spellings of every source. */
export const forgetTenantSpellings = (tx: Queryable, tenant: string) =>
  tx.delete(spellings).where(eq(spellings.tenant, tenant));

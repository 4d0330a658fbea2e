import { formsOf, textFormOf } from "@hookwell/core";
import { eq } from "drizzle-orm";
import { type Database, type Queryable, sqlState } from "../../connect.ts";
import { withCustomPlan } from "../../planner.ts";
import { tenantSpellings as spellings } from "../../schema/tenants.ts";
import { e } from "../../sql/aliases.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { insertSelect, pick, pickLike, rowsAs } from "../../sql/lists.ts";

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

export interface NewSpelling {
  tenant: string;
  /** The recorded spellings that it has been compared with. */
  similar: readonly Spelling[];
}

function rowsFor({ tenant, similar }: NewSpelling): Spelling[] {
  return formsOf(tenant).flatMap((form) => {
    const earlier = similar.filter((spelling) => spelling.form === form);
    if (form !== textFormOf(tenant) && earlier.length >= MAX_UNDER_A_NUMBER) return [];
    return [{ form, seniority: (earlier.at(-1)?.seniority ?? 0) + 1, tenant }];
  });
}

/** The rows go in by form, so that two processes do not deadlock. */
function insertRows(source: string, rows: readonly Spelling[]) {
  const given = rowsAs("given", rows, SPELLING);
  const insert = insertSelect(spellings, { source, ...pickLike(given, SPELLING) });
  return fragment`${insert} from ${given} order by ${given.form} collate "C"`;
}

/** Returns whether each was recorded. One that was not must be compared again, because there may be a new spelling. */
export async function recordSpellings(sql: Database, source: string, offered: readonly NewSpelling[]) {
  const tenants = offered.map(({ tenant }) => tenant);
  const current = await findSimilarSpellings(sql, source, tenants);
  const byForm = new Map<string, Spelling>();
  const recorded = offered.map((spelling, index) => {
    const isOutdated = current[index]?.length !== spelling.similar.length;
    if (isOutdated || formsOf(spelling.tenant).some((form) => byForm.has(form))) return false;
    for (const row of rowsFor(spelling)) byForm.set(row.form, row);
    return true;
  });
  try {
    if (byForm.size > 0) await sql`${insertRows(source, [...byForm.values()])}`;
    return recorded;
  } catch (error) {
    if (sqlState(error) === UNIQUE_VIOLATION) return offered.map(() => false);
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
    await tx`${insertRows(source, rowsFor({ tenant, similar }))} on conflict do nothing`;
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

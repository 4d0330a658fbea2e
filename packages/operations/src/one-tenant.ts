// Two tenants may have the same subject, entity id or key for different people. An operation that acts on one of those
// must not take both by accident.
import { counted, firstFew } from "@hookwell/core";
import { e, fields, type Queryable, withCustomPlan } from "@hookwell/db";
import { z } from "zod";
import { type EventFilter, matches } from "./event-filter.ts";
import { OperationError } from "./operation-error.ts";

export const ALL_TENANTS_FLAG = { "--all-tenants": "go on although several tenants have that subject, entity or key" };

const ABOUT = "Go on although several tenants have that subject, entity or key";
export const allTenants = z.boolean().optional().describe(ABOUT);
export const allTenantsInQuery = z.stringbool().optional().describe(ABOUT);

export async function requireOneTenant(
  sql: Queryable,
  filter: EventFilter,
  isAllowed: boolean | undefined,
): Promise<void> {
  if (filter.tenant && isAllowed)
    throw new OperationError("invalid_request", "Give a tenant or all tenants, not both.");
  const named = (["subject", "entity", "key"] as const).find((name) => filter[name] !== undefined);
  if (!named || filter.tenant || isAllowed) return;
  const query = sql`select distinct ${fields({ tenant: e.tenant })} from ${e} where ${matches(filter)} order by 1`;
  const tenants = (await withCustomPlan(sql, query)).map(({ tenant }) => tenant || "no tenant");
  if (tenants.length < 2) return;
  throw new OperationError(
    "invalid_request",
    `That ${named} occurs under ${counted(tenants.length, "tenant")}: ${firstFew(tenants, 5)}. Choose one with --tenant, or all with --all-tenants.`,
  );
}

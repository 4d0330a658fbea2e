import type { Column } from "drizzle-orm";
import { type Database, sqlState } from "./connect.ts";
import { events } from "./schema/events.ts";
import { deliveryCounts, rejections, secretMatches } from "./schema/operations.ts";
import { tenantDeliveries } from "./schema/tenants.ts";
import { fragment } from "./sql/fragment.ts";
import { insertSelect, list, pickLike, rowsAs } from "./sql/lists.ts";

export interface DeliveryCount {
  source: string;
  minute: string;
  accepted: number;
  duplicate: number;
  rejected: number;
  skipped: number;
}

export interface SecretMatch {
  source: string;
  label: string;
  at: string;
}

const NEVER_SENT = ["QUEUE_TIMEOUT", "CONNECT_TIMEOUT", "ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];
const CANCELLED = "57014";

/** Whether a write that failed is known to have changed nothing, so that repeating it cannot count anything twice. */
export function wasNotCommitted(error: unknown): boolean {
  const state = sqlState(error);
  // Postgres may end a session just after its commit.
  if (state) return !/^(08|57P0[12])/.test(state);
  const { code, cause } = Object(error);
  return NEVER_SENT.includes(code) || cause?.code === CANCELLED;
}

function addCounts(sql: Database, counts: DeliveryCount[]) {
  const { minute, source, accepted, duplicate, rejected, skipped } = deliveryCounts;
  const types = { minute: "text", source, accepted, duplicate, rejected, skipped };
  const given = rowsAs("given", counts, types);
  const add = (column: Column) => fragment`${column} = ${deliveryCounts}.${column} + excluded.${column}`;
  return sql`
    ${insertSelect(deliveryCounts, pickLike(given, types))} from ${given} order by 1, 2
    on conflict (${minute}, ${source}) do update set ${list(add(accepted), add(duplicate), add(rejected), add(skipped))}`;
}

function addMatches(sql: Database, matches: SecretMatch[]) {
  const { source, label, matchedAt } = secretMatches;
  const given = rowsAs("given", matches, { source, label, at: "text" });
  return sql`
    ${insertSelect(secretMatches, { source: given.source, label: given.label, matchedAt: given.at })}
    from ${given} order by 1, 2
    on conflict (${source}, ${label}) do update
    set ${matchedAt} = greatest(${secretMatches}.${matchedAt}, excluded.${matchedAt})`;
}

export async function addTallies(sql: Database, counts: DeliveryCount[], matches: SecretMatch[]): Promise<void> {
  await sql.batch([addCounts(sql, counts), addMatches(sql, matches)]);
}

/** When each secret last matched. The newest of a source's is its last authentic delivery. */
export async function readSecretMatches(sql: Database) {
  return sql.select().from(secretMatches).orderBy(secretMatches.source, secretMatches.label);
}

export interface TenantDelivery {
  source: string;
  tenant: string;
  at: string;
}

/** Leaves out a tenant that has no event and no rejection, so that a duplicate cannot bring back an erased tenant's id. */
export async function addTenantDeliveries(sql: Database, deliveries: TenantDelivery[]): Promise<void> {
  const { source, tenant, receivedAt } = tenantDeliveries;
  const given = rowsAs("given", deliveries, { source, tenant, at: "text" });
  const hasRowIn = (table: typeof events | typeof rejections) => fragment`exists (
    select from ${table} where ${table.tenant} = ${given.tenant} and ${table.tenant} <> '' offset 0
  )`;
  await sql`
    ${insertSelect(tenantDeliveries, { source: given.source, tenant: given.tenant, receivedAt: given.at })}
    from ${given} where ${hasRowIn(events)} or ${hasRowIn(rejections)} order by 1, 2
    on conflict (${source}, ${tenant}) do update
    set ${receivedAt} = greatest(${tenantDeliveries}.${receivedAt}, excluded.${receivedAt})`;
}

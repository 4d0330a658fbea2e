// Verification for a source whose tenants each have their own secret. Only the secrets of the tenant in the URL are ever
// tried, so one tenant's secret cannot verify for another.
import {
  type Delivery,
  forTenant,
  isRefusal,
  type Keys,
  type LiveSecret,
  type Refusal,
  refuse,
  type Verified,
} from "@hookwell/core";
import type { Endpoint } from "../endpoints.ts";
import { verifySignature } from "../find-keys.ts";
import type { TenantSecretCache } from "./secret-cache.ts";

export const UNKNOWN_TENANT = refuse("unknown_tenant", "The source has no tenant with the id in the URL.");
export const MISSING_TENANT = refuse(
  "unknown_tenant",
  "The URL must end in a valid tenant id, after the source's name.",
);

/** The refusals that another secret could undo. Some schemes compare credentials in place of a signature. */
const MISMATCHES = new Set<Refusal["code"]>(["signature_mismatch", "credentials_invalid"]);

export interface TenantDelivery {
  tenant: string;
  delivery: Delivery;
  receivedAtMs: number;
}

/** Checks the signature with these secrets of the tenant. An empty list means that there is no such tenant. */
export function verifyWithSecrets(
  endpoint: Endpoint,
  secrets: readonly LiveSecret[],
  { tenant, delivery, receivedAtMs }: TenantDelivery,
): Verified | Refusal | Promise<Verified | Refusal> {
  if (secrets.length === 0) return UNKNOWN_TENANT;
  const keys = { ...endpoint.keys, secrets };
  return verifySignature({ source: forTenant(endpoint.source, tenant), keys }, keys, delivery, receivedAtMs);
}

/** If the cached secrets do not match, the tenant may have a new one, so they are looked up again. */
export async function verifyForTenant(
  endpoint: Endpoint,
  cache: TenantSecretCache,
  { secrets }: Keys,
  arrival: TenantDelivery,
): Promise<Verified | Refusal> {
  let verdict = await verifyWithSecrets(endpoint, secrets, arrival);
  if (isRefusal(verdict) && MISMATCHES.has(verdict.code)) {
    const current = await cache.recheck(arrival.tenant);
    if (current !== secrets) verdict = await verifyWithSecrets(endpoint, current, arrival);
  }
  if (!isRefusal(verdict)) cache.prove(arrival.tenant);
  return verdict;
}

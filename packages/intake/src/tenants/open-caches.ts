import { hasTenantSecrets } from "@hookwell/core";
import { findTenantsWithEvents } from "@hookwell/db";
import { batchCalls, type Log, warnSparingly } from "@hookwell/service";
import type { Endpoint } from "../endpoints.ts";
import { TenantSecretCache } from "./secret-cache.ts";
import { createIdSettler, type Pools } from "./stored-id.ts";

/** Gives a cache to each endpoint whose tenants have their own secrets. */
export function openTenantCaches(endpoints: Iterable<Endpoint>, pools: Pools, log: Log): void {
  const onPostgresError = warnSparingly(log, "a tenant's id could not be read or recorded, so its delivery gets 503");
  // However many made-up ids arrive, they share one query at a time.
  const hasEvents = batchCalls({ maxWeight: 5000 }, async (tenants: string[]) => {
    const found = new Set(await findTenantsWithEvents(pools.maintenance, tenants));
    return tenants.map((tenant) => found.has(tenant));
  });
  for (const endpoint of endpoints) {
    if (!hasTenantSecrets(endpoint.source)) continue;
    const onStale = warnSparingly(
      log.child({ source: endpoint.source.name }),
      "tenants.secrets failed; known tenants' last secrets stay in use for now",
    );
    const settleId = createIdSettler(pools, endpoint.source.name);
    endpoint.tenants = new TenantSecretCache(endpoint.source, { hasEvents, onStale, settleId, onPostgresError });
  }
}

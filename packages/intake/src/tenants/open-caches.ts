import { hasTenantSecrets } from "@hookwell/core";
import { type Database, findTenantsWithEvents } from "@hookwell/db";
import { batchCalls, type Log, warnSparingly } from "@hookwell/service";
import type { Endpoint } from "../endpoints.ts";
import { TenantSecretCache } from "./secret-cache.ts";

/** Gives a cache to each endpoint whose tenants have their own secrets. */
export function openTenantCaches(endpoints: Iterable<Endpoint>, sql: Database, log: Log): void {
  // However many made-up ids arrive, they share one query at a time.
  const hasEvents = batchCalls({ maxWeight: 5000 }, async (tenants: string[]) => {
    const found = new Set(await findTenantsWithEvents(sql, tenants));
    return tenants.map((tenant) => found.has(tenant));
  });
  for (const endpoint of endpoints) {
    if (!hasTenantSecrets(endpoint.source)) continue;
    const onStale = warnSparingly(
      log.child({ source: endpoint.source.name }),
      "tenants.secrets failed; known tenants' last secrets stay in use for now",
    );
    endpoint.tenants = new TenantSecretCache(endpoint.source, { hasEvents, onStale });
  }
}

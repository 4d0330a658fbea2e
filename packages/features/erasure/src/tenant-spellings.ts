// With `tenants.secrets`, events are stored under the first spelling of their tenant's id. An operator may type another,
// and a rejection keeps the one in its URL.
import { hasTenantSecrets, type Source, textFormOf, wholeNumberOf } from "@hookwell/core";
import { type Database, findTenantsWithEvents } from "@hookwell/db";
import { findStoredTenantId } from "@hookwell/intake";
import { OperationError, type Parts } from "@hookwell/operations";
import { resolveTenantSecrets } from "@hookwell/service";

const resembles = (id: string, other: string) =>
  textFormOf(id) === textFormOf(other) || (wholeNumberOf(id) ?? id) === (wholeNumberOf(other) ?? other);

/** Returns `tenant` if the id in a rejection's URL is a spelling of it, and otherwise that id. */
export async function resolveSpelling(
  sql: Database,
  source: Source,
  id: string,
  tenant: string | undefined,
): Promise<string> {
  if (!tenant || id === tenant || !hasTenantSecrets(source) || !resembles(id, tenant)) return id;
  // The lookup may have forgotten a tenant that is leaving. A spelling that it does not know is no other tenant.
  const isUnknown = (await resolveTenantSecrets(source, id)).length === 0;
  return isUnknown || (await findStoredTenantId(sql, source, id)) === tenant ? tenant : id;
}

/** An erasure under another spelling would find nothing, and its receipt would look clean. */
export async function requireStoredSpelling({ sql, config }: Parts, typed: string): Promise<void> {
  if ((await findTenantsWithEvents(sql, [typed])).length > 0) return;
  for (const source of config.sources) {
    const stored = await findStoredTenantId(sql, source, typed);
    if (stored === typed) continue;
    throw new OperationError(
      "invalid_request",
      `That tenant's events are stored under the id ${stored}. Give that spelling.`,
    );
  }
}

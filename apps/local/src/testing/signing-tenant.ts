// What it means to send a test event as a tenant. A tenant with its own secret is named by the URL. Any other tenant is
// named by the event, which only the sender's payload can change.
import {
  type Delivery,
  hasTenantSecrets,
  isTenantId,
  SetupError,
  type Source,
  TENANT_ID_RULE,
  webhookPath,
} from "@hookwell/core";
import { resolveTenantSecrets } from "@hookwell/service";
import { eventsOf } from "./read-draft.ts";

/** The path without a query. It has no tenant if none is given, so that a test can see the 404. */
export const deliveryPath = (source: Source, tenant: string | undefined) =>
  webhookPath(source, tenant && encodeURIComponent(tenant));

/** Throws if a tenant was asked for and ingest would not give the delivery to it. */
export function checkTenant(source: Source, tenant: string | undefined, delivery: Delivery): void {
  if (tenant === undefined || hasTenantSecrets(source)) return;
  if (!source.options.tenants) throw new SetupError(`Source "${source.name}" has no tenants. Leave the tenant out.`);
  if (eventsOf(source, delivery).every((event) => event.tenant === tenant)) return;
  throw new SetupError(
    `Source "${source.name}" reads the tenant from the event, and this event does not name "${tenant}". ` +
      "Send a payload that does.",
  );
}

/** For the command line: the secret that was given, or else the tenant's first. Undefined means the source's own. */
export async function findSigningSecret(
  source: Source,
  { tenant, secret }: { tenant?: string; secret?: string },
): Promise<string | undefined> {
  if (!hasTenantSecrets(source)) return secret || undefined;
  if (!tenant) throw new SetupError(`Each tenant of "${source.name}" has its own secret. Choose one with --tenant.`);
  if (!isTenantId(tenant)) throw new SetupError(`--tenant ${TENANT_ID_RULE}.`);
  const found = secret || (await resolveTenantSecrets(source, tenant))[0]?.value;
  if (found) return found;
  throw new SetupError(`Source "${source.name}" has no tenant "${tenant}": tenants.secrets returns nothing for it.`);
}

// Calls the user's `tenants.secrets` function. It is their code on their database, so it may hang, throw or return
// anything. None of those may be mistaken for "no such tenant", which would tell the vendor to stop retrying.
import { isSetupError, type LiveSecret, SetupError, type Source, tryRead } from "@hookwell/core";
import { traceError } from "./errors.ts";
import { withoutLineEnds } from "./secrets.ts";

/** Leaves time to store the delivery within three seconds, which is the shortest vendor timeout. */
export const TENANT_LOOKUP_DEADLINE_MS = 2000;

/** The same for all tenants, because it becomes a metric's label. */
export const TENANT_SECRETS_LABEL = "tenants.secrets";

const lookupError = (source: Source, problem: string) =>
  new SetupError(`Source "${source.name}": ${TENANT_SECRETS_LABEL} ${problem}`);

export const lookupTimeout = (source: Source) =>
  lookupError(source, `did not answer within ${TENANT_LOOKUP_DEADLINE_MS} ms. Check the database that it reads.`);

/** Rejects at the deadline. The work itself goes on, because the user's function cannot be cancelled. */
export function withinLookupDeadline<Result>(source: Source, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(lookupTimeout(source)), TENANT_LOOKUP_DEADLINE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Returns the tenant's secrets, or an empty list if there is no such tenant. */
export async function lookUpTenantSecrets(source: Source, tenant: string): Promise<string[]> {
  const answer = await withinLookupDeadline(source, Promise.resolve(source.options.tenants?.secrets?.(tenant)));
  // An empty column, such as that of the previous secret outside a rotation, is not a secret.
  const given = [answer].flat().filter((secret) => secret !== undefined && secret !== null);
  if (given.some((secret) => typeof secret !== "string")) {
    throw lookupError(source, "must return a string, a list of strings, or undefined for no such tenant.");
  }
  return given.filter((secret) => secret.trim()).map(withoutLineEnds);
}

/** Leaves out a secret that the scheme cannot use, so that it does not block the others. Throws if none is left. */
export function importTenantSecrets(source: Source, tenant: string, values: readonly string[]): LiveSecret[] {
  const importOne = (value: string) => ({ label: TENANT_SECRETS_LABEL, value, key: source.scheme.importKey(value) });
  const usable = values.flatMap((value) => tryRead(() => importOne(value)) ?? []);
  try {
    // Importing again reports what is wrong with them.
    return usable.length > 0 ? usable : values.map(importOne);
  } catch (error) {
    const expected = (error as Error).message;
    throw lookupError(source, `returned no valid ${source.provider.name} secret for "${tenant}": ${expected}.`);
  }
}

/** Leaves out the message of the user's own error, which may quote a secret or a connection string. */
export function asLookupFailure(source: Source, tenant: string, error: unknown): SetupError {
  if (isSetupError(error)) return error;
  const { code = "an error" } = traceError(error);
  return lookupError(source, `threw ${code} for "${tenant}". Check that it can reach its database from here.`);
}

/** One uncached lookup, for the tools that an operator uses. Every failure is a SetupError that is safe to show. */
export async function resolveTenantSecrets(source: Source, tenant: string): Promise<LiveSecret[]> {
  try {
    return importTenantSecrets(source, tenant, await lookUpTenantSecrets(source, tenant));
  } catch (error) {
    throw asLookupFailure(source, tenant, error);
  }
}

import { isSetupError, type ListEvents, type Source } from "@hookwell/core";
import { ApiKeyError, findApiAccess, settlesWithin, traceError } from "@hookwell/service";
import { CatchUpError } from "./catch-up-error.ts";

const LOOKUP_DEADLINE_MS = 10_000;

/** The key, host and webhook to list. Throws a CatchUpError if one of them cannot be found. */
export async function findAccess(source: Source, list: ListEvents, tenant: string | undefined, directory: string) {
  const failure = (problem: string) =>
    new CatchUpError(`tenants.api of "${source.name}" ${problem} for tenant "${tenant}".`);
  const lookup = findApiAccess(source, tenant, directory);
  if (!(await settlesWithin(LOOKUP_DEADLINE_MS, lookup))) throw failure("did not answer");
  const { key, hook, baseUrl } = await lookup.catch((error) => {
    if (error instanceof ApiKeyError || isSetupError(error)) throw new CatchUpError(error.message);
    // The message of the user's own error may quote a key or a connection string.
    throw failure(`threw ${traceError(error).code ?? "an error"}`);
  });
  if (list.hook && !list.hook.pattern.test(hook ?? "")) {
    throw failure(`must also return a hook such as "${list.hook.example}"`);
  }
  return { key, hook, baseUrl: baseUrl ?? (typeof list.baseUrl === "function" ? list.baseUrl(key) : list.baseUrl) };
}

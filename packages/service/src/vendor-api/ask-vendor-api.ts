import { type ApiAnswer, type ApiRequest, isSetupError, type ListEvents, type Source } from "@hookwell/core";
import { ApiKeyError, findApiAccess } from "../api-access.ts";
import { traceError } from "../errors.ts";
import { settlesWithin } from "../loop.ts";
import { callApi } from "./call-api.ts";
import { VendorApiError } from "./vendor-api-error.ts";

const LOOKUP_DEADLINE_MS = 10_000;

interface AskOptions {
  source: Source;
  list: Pick<ListEvents, "baseUrl" | "advice" | "hook" | "rateLimitWaitMs">;
  tenant: string | undefined;
  /** Where relative secret files are. */
  directory: string;
  signal: AbortSignal;
}

interface OpenApi {
  key: string;
  hook: string | undefined;
  call(request: ApiRequest): Promise<ApiAnswer>;
}

/** The key, host and webhook to call. Throws a VendorApiError if one of them cannot be found. */
async function findAccess({ source, list, tenant, directory }: AskOptions) {
  const failure = (problem: string) =>
    new VendorApiError(`tenants.api of "${source.name}" ${problem} for tenant "${tenant}".`);
  const lookup = findApiAccess(source, tenant, directory);
  if (!(await settlesWithin(LOOKUP_DEADLINE_MS, lookup))) throw failure("did not answer");
  const { key, hook, baseUrl } = await lookup.catch((error) => {
    if (error instanceof ApiKeyError || isSetupError(error)) throw new VendorApiError(error.message);
    // The message of the user's own error may quote a key or a connection string.
    throw failure(`threw ${traceError(error).code ?? "an error"}`);
  });
  if (list.hook && !list.hook.pattern.test(hook ?? "")) {
    throw failure(`must also return a hook such as "${list.hook.example}"`);
  }
  return { key, hook, baseUrl: baseUrl ?? (typeof list.baseUrl === "function" ? list.baseUrl(key) : list.baseUrl) };
}

/** Runs a provider's own code. Its errors may quote an answer, so only their class is kept. */
export async function askProvider<Result>(
  { source, signal }: Pick<AskOptions, "source" | "signal">,
  ask: () => Promise<Result>,
): Promise<Result> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof VendorApiError || signal.aborted) throw error;
    const { class: kind } = traceError(error);
    throw new VendorApiError(`The ${source.provider.name} provider could not read the API's answer (${kind}).`);
  }
}

/**
 * Lets a provider call its vendor's API with the key of the source or tenant. Unless `signal` is aborted, every failure
 * is a VendorApiError, so keep other work, such as SQL, out of `ask`.
 */
export function askVendorApi<Result>(options: AskOptions, ask: (api: OpenApi) => Promise<Result>): Promise<Result> {
  const { source, list, signal } = options;
  return askProvider(options, async () => {
    const { key, hook, baseUrl } = await findAccess(options);
    const { advice, rateLimitWaitMs } = list;
    const api = { name: `The ${source.provider.name} API`, baseUrl, advice, rateLimitWaitMs };
    return ask({ key, hook, call: (request) => callApi(api, request, signal) });
  });
}

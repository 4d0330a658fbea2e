// Finds the key and host for calls to a vendor's API, for `fetchCurrent`, refresh and catch-up alike. The risk is calling
// with someone else's key: where tenants have their own, a tenant without one never falls back to the source's.
import type { Source } from "@hookwell/core";
import { findSecret, requireSecret } from "./secrets.ts";

export interface ApiAccess {
  key: string;
  /** Undefined for the vendor's own host. */
  baseUrl: string | undefined;
  /** The webhook's path in the vendor's API. */
  hook: string | undefined;
}

/** There is no usable key. The message never quotes one. */
export class ApiKeyError extends Error {
  override name = "ApiKeyError";
  /** Whether a key may appear without a change of the config, as when a customer adds theirs after their first event. */
  readonly temporary: boolean;

  constructor(message: string, { temporary = false } = {}) {
    super(message);
    this.temporary = temporary;
  }
}

const placeOfKey = (name: string, directory: string) => ({ owner: `Source "${name}"`, field: "api.key", directory });

/** The source's own key. Throws a SetupError for a key that is missing and not optional. */
export function resolveApiKey({ name, options }: Source, directory: string): string | undefined {
  return options.api && findSecret(options.api.key, placeOfKey(name, directory))?.trim();
}

async function findOwner(source: Source, tenant: string | undefined, directory: string) {
  const { name, options } = source;
  const lookUp = options.tenants?.api;
  if (tenant && lookUp) {
    const found = await lookUp(tenant);
    if (typeof found?.key === "string" && found.key.trim()) return found;
    throw new ApiKeyError(`tenants.api of "${name}" returned no { key } for tenant "${tenant}".`, { temporary: true });
  }
  // An optional key lets a process start, but this call needs it.
  if (options.api) return { key: requireSecret(options.api.key, placeOfKey(name, directory)) };
  const option = options.tenants?.secrets ? "tenants.api" : "api: { key }";
  throw new ApiKeyError(`Source "${name}" has no API key. Give it ${option}.`);
}

/**
 * Throws an ApiKeyError, a SetupError, or whatever `tenants.api` throws.
 *
 * @example
 * const { key, baseUrl } = await findApiAccess(source, event.tenant, directory);
 */
export async function findApiAccess(source: Source, tenant: string | undefined, directory: string): Promise<ApiAccess> {
  const { name, options } = source;
  const found: Partial<ApiAccess> & { key: string } = await findOwner(source, tenant, directory);
  const key = found.key.trim();
  // fetch would quote a header that it cannot send, and so put the key in an error.
  if (/[^ -~]/.test(key)) throw new ApiKeyError(`api.key of "${name}" is not one line of ASCII.`);
  const baseUrl = (found.baseUrl ?? options.api?.baseUrl)?.replace(/\/+$/, "");
  return { key, baseUrl, hook: found.hook ?? options.catchUp?.hook };
}

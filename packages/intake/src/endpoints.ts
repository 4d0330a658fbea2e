import type { Keys, Source } from "@hookwell/core";
import { findPastedSecrets, type Log, resolveKeys } from "@hookwell/service";
import type { TenantSecretCache } from "./tenants/secret-cache.ts";

/** A source with the current values of its secrets. */
export interface Endpoint {
  source: Source;
  keys: Keys;
  /** Set if each tenant has its own secret. `keys` then holds only what they share. */
  tenants?: TenantSecretCache;
}

/** Throws a SetupError for the first secret that is missing. */
export function openEndpoints(sources: readonly Source[], directory: string): Map<string, Endpoint> {
  return new Map(sources.map((source) => [source.name, { source, keys: resolveKeys(source, directory) }]));
}

/** This is a warning and not an error, because some vendors let users choose a secret with such characters. */
export function warnOfPastedSecrets({ source, keys }: Endpoint, log: Log): void {
  for (const { label, problem } of findPastedSecrets(source, keys)) {
    log.warn(
      { source: source.name, secret: label },
      `${label} has ${problem}. That counts as part of the secret: remove it, unless the vendor's copy is the same`,
    );
  }
}

/**
 * Reads secret files again. Polling also follows Kubernetes, which swaps a link that a watcher would miss. A source
 * whose file is briefly missing or empty keeps the secrets that it had.
 */
export function refreshEndpoints(endpoints: Iterable<Endpoint>, directory: string, onError: (error: Error) => void) {
  for (const endpoint of endpoints) {
    try {
      endpoint.keys = resolveKeys(endpoint.source, directory);
    } catch (error) {
      onError(error as Error);
    }
  }
}

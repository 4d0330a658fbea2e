import type { Keys, Source } from "@hookwell/core";
import { resolveKeys } from "@hookwell/service";

/** A source with its secrets as they stand now. */
export interface Endpoint {
  source: Source;
  keys: Keys;
}

/** Throws a SetupError for the first secret that is missing. */
export function openEndpoints(sources: readonly Source[], directory: string): Map<string, Endpoint> {
  return new Map(sources.map((source) => [source.name, { source, keys: resolveKeys(source, directory) }]));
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
